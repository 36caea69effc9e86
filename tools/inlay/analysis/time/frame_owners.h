/* Which frames of a time tree are one method: its tiers, its instantiations and its inlined copies. */
#ifndef INLAY_ANALYSIS_TIME_FRAME_OWNERS_H
#define INLAY_ANALYSIS_TIME_FRAME_OWNERS_H

#include "model/time/time_tree.h"

/* A method, a stub, a library or the like; or the shared frames that have the same methods as candidates. */
struct frame_owner {
    enum frame_role role; /* never FRAME_INLINE */
    char *name;           /* in full; but if it is generic, with no type arguments or signature */
    char *label;          /* as short as tells it from the others */
    const char *assembly; /* or "" */
};

struct frame_owners {
    struct frame_owner *items;
    size_t count;
    uint32_t *of_frame;
};

/* The tree must outlive the result. */
struct frame_owners frame_owners_find(const struct time_tree *tree);
void frame_owners_free(struct frame_owners *owners);

bool frame_is_method(const struct time_frame *frame);

/* A hash of a method's name that its frames and the script's entries for it have in common. */
uint64_t key_of_overload(const char *name);

#endif
