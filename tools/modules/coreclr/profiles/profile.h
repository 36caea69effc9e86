/*
 * The profile of one compilation: what the runtime said, for the root and each inlinee, of how often its
 * edges ran and which classes its virtual calls saw. Classes and methods appear as their ids. It all lives in
 * an arena.
 *
 * In a script it is text, in the root's attribute "profile" and if need be "profile-2" and so on;
 * docs/reference/formats/xml.md has the grammar. The module and the command share this file.
 */
#ifndef INLAY_CORECLR_PROFILE_H
#define INLAY_CORECLR_PROFILE_H

#include "coreclr/arena.h"
#include "inlay.h"

/* The low bits of a row's kind say what its values are. */
enum { ELEMENT_NONE, ELEMENT_U32, ELEMENT_U64, ELEMENT_CLASS, ELEMENT_METHOD, ELEMENT_MASK = 15 };

/* In a histogram, a handle of 0 is an empty slot, and those from 1 to this stand for unknown classes. */
enum { LAST_UNKNOWN_HANDLE = 33 };

enum { MAX_ROW_VALUES = 256, PROFILE_KEY_SIZE = 32 };

struct profile_row {
    int32_t kind, il_offset, other;
    uint32_t count;
    uint64_t *values;
};

struct method_profile {
    struct method_profile *next;
    uint64_t id;
    bool has_data;  /* if not, the rest is 0 */
    uint64_t shape; /* a hash of its name and its IL, without tokens */
    int32_t source;
    uint32_t row_count;
    struct profile_row *rows;
};

/* The name of a class or method that is likely enough to be guessed. */
struct profile_name {
    struct profile_name *next;
    uint64_t id;
    const char *text;
};

/* See uninitialised_statics.h. The key is the id of a class, or a hash of that and of the method that must
 * check it. */
struct pending_class {
    struct pending_class *next;
    uint64_t key;
    bool is_pretended; /* it was pending only in the recording; this is not stored */
};

/* See helper_calls.h. */
enum { HELPER_NOT_CALLED, HELPER_CALLED_DIRECTLY, HELPER_CALLED_THROUGH_CELL };
enum { MAX_HELPERS = 256 };

/* Starts as {0}. */
struct profile {
    struct method_profile *methods;
    struct profile_name *names;
    struct pending_class *pending;
    uint8_t helper_calls[MAX_HELPERS]; /* by the runtime's number for the helper */
};

static inline bool profile_row_has_handles(int32_t kind)
{
    return (kind & ELEMENT_MASK) >= ELEMENT_CLASS;
}

/* The key of the attribute that holds part `index` of the text, from 0. */
const char *profile_key(uint32_t index, char key[PROFILE_KEY_SIZE]);

/* The text, or NULL if memory ran out. The caller frees it. */
char *profile_print(const struct profile *profile);

/* Returns false if the text is damaged, or memory ran out. */
bool profile_parse(struct profile *profile, const char *text, struct arena *arena);

enum profile_state { PROFILE_ABSENT, PROFILE_WHOLE, PROFILE_DAMAGED };

/* Reads a root's profile from its attributes. Unless it is whole, the profile is empty. */
enum profile_state profile_of_root(struct profile *profile, const inlay_table *script, inlay_node root,
                                   struct arena *arena);

#endif
