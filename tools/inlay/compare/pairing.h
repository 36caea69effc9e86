/* Finding the same method, and the same call, in two scripts of perhaps different builds and runtimes. */
#ifndef INLAY_COMPARE_PAIRING_H
#define INLAY_COMPARE_PAIRING_H

#include "base/keyed.h"
#include "dialects/name_keys.h"
#include "model/method_index.h"

enum side { OLD, NEW, SIDES };

/* The two scripts that are compared. */
struct script_pair {
    struct method_index side[SIDES];
    name_keys_function *name_keys;
    bool only_final; /* of the roots, only each method's last optimised compilation takes part */
    bool
        marks_insides; /* a change inside a call may show that it has moved; to a diff, it is just a change */
    struct callee_index *callee_indexes; /* by new node; see callee_index.h */
};

enum pair_kind {
    PAIR_SURE,  /* the same method or call, or one that the other script does not have */
    PAIR_DOUBT, /* one of a callee's calls that cannot be told apart; any partner is a guess */
    PAIR_REPEAT /* a duplicate that the other script does not repeat, and that never decides a replay */
};

struct pair {
    inlay_node node[SIDES]; /* one may be INLAY_NONE */
    enum pair_kind kind;
    bool again;            /* an earlier pair has this new node, which stands for several old ones */
    uint32_t calls[SIDES]; /* in one pair of those in doubt, how many calls of the callee each side has */
    bool is_reordered;     /* and in that pair: the doubt is about their order */
};

struct pairs {
    struct pair *items;
    size_t count, capacity;
};

/* These append every child of each side: the new script's in their order, then the remaining old ones. */
void pair_roots(struct script_pair *scripts, struct pairs *out);
void pair_calls(struct script_pair *scripts, const inlay_node parents[SIDES], struct pairs *out);

/* As pair_calls, but it may leave out the new calls that no old one could be paired with. */
void pair_old_calls(struct script_pair *scripts, const inlay_node parents[SIDES], struct pairs *out);

/* Whether a method's body seems unchanged: both sides know its size, and agree. */
bool pair_has_same_body(const struct script_pair *scripts, const inlay_node nodes[SIDES]);

/* ---- What pair_roots and pair_calls share ---- */

/* A child of either side. In an array of them, the old come first. */
struct member {
    enum side side;
    inlay_node node;
    struct member *partner;
    enum pair_kind kind;
    uint32_t calls[SIDES];
    bool is_reordered;
    bool taken; /* some new member has this one as its partner */
};

/* Members with one key, as indices into their array. */
struct group {
    struct keyed *side[SIDES];
    size_t count[SIDES];
};

/* The children of each parent; INLAY_SCRIPT gives the roots. The caller frees the array. */
struct member *members_of(const struct script_pair *scripts, const inlay_node parents[SIDES], size_t *count);

/* Takes the group at `*at` from sorted keys in which the old come first, and steps past it. */
struct group group_take(const struct member *members, struct keyed *keys, size_t count, size_t *at);

void members_link(struct member *one, struct member *other, enum pair_kind kind);
void members_emit(struct member *members, size_t count, struct pairs *out);
void pairs_add(struct pairs *pairs, struct pair pair);

#endif
