/* Comparing what the journals say happened with what the script asked for. */
#ifndef INLAY_RUN_AUDIT_AUDIT_H
#define INLAY_RUN_AUDIT_AUDIT_H

#include "model/names/suggestions.h"
#include "model/path.h"
#include "run/journals.h"

/* One thing that the audit counted. Its strings point into the journals or the script. */
struct audited {
    enum finding_kind {
        FOUND_HONOURED,
        FOUND_REFUSED,
        FOUND_ADDED,
        FOUND_VETOED_BY_RULE,
        FOUND_VETOED_AS_UNLISTED,
        FOUND_UNREACHED,
        FOUND_UNLISTED_METHOD,
        FOUND_UNCOMPILED_METHOD,
        FOUND_UNOPTIMISED_METHOD,
        FINDING_KINDS
    } kind;
    struct call_path path;
    const char *reason; /* the compiler's, for a refusal */
};

/* The inlines that the compiler refused for one reason. */
struct refusals {
    struct audited first;
    size_t count;
};

struct rule_use {
    size_t honoured, refused;
    size_t unchanged; /* of the honoured: they would surely have ended the same way without the rule */
};

static inline bool rule_is_used(const struct rule_use *use)
{
    return use->honoured || use->refused;
}

/* An item of a rule's list that matched no call, although another did. */
struct unused_item {
    uint32_t rule;
    char *pattern;
};

/* An example of a call of one virtual method. */
struct virtual_call {
    struct call_path path; /* it ends in the virtual method */
    const char *guess;     /* the target that the compiler guessed, or "" */
};

struct audit {
    size_t counts[FINDING_KINDS];
    size_t listed_methods;    /* in the script */
    size_t matched_methods;   /* compilations of those */
    size_t differing_methods; /* compilations whose inlines are not those that the script asks for */
    size_t namesakes;         /* unlisted methods whose name is listed under another token */
    const char *first_namesake;
    const char *first_renumbered; /* a namesake that cannot be an overload, or NULL */
    struct refusals *refusals;
    size_t reason_count;
    struct rule_use *rules;           /* one for each of the script's */
    struct unused_item *unused_items; /* see itemised_rules.h */
    size_t unused_item_count, unused_item_capacity;
    struct audited *findings; /* all of them, but only from a verbose run */
    size_t finding_count;
    struct virtual_call *virtual_calls; /* only under a script with rules */
    size_t virtual_call_count;
    struct known_names
        names; /* of the methods that the rules met, or if the module gives none, the script's */
};

struct audit audit_journals(const struct journals *journals, inlay_engine *script, bool verbose);
void audit_free(struct audit *audit);

#endif
