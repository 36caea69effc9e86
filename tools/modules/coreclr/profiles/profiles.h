/*
 * Keeping the profiles that the JIT is given, and giving it those of a script in place of the live ones.
 *
 * A stored profile names classes by id. The module turns an id back into a handle only if the process has
 * already loaded that class. So it never loads anything.
 */
#ifndef INLAY_CORECLR_PROFILES_H
#define INLAY_CORECLR_PROFILES_H

#include "coreclr/methods.h"
#include "profile.h"

/* A class, or the method of a delegate, that the profile of a virtual call lists. */
struct likely_target {
    struct likely_target *next;
    uint64_t id;
    const char *name;
    uint32_t percent;
};

/* To initialise it, set `methods` and zero the rest. */
struct profiles {
    struct methods *methods;
    struct profile recorded; /* from the script */
    struct profile given;
    struct method_profile **end_of_given;
    struct known handles;          /* the handles in the live profiles, by id */
    struct likely_target *missing; /* likely enough to have been guessed, but not found */
    bool has_searched;
};

/* Replaces the runtime's answer by the recorded one, if there is one for this IL, and notes what the JIT
 * gets. */
void profiles_answer(struct profiles *profiles, struct method *method, struct profile_answer *answer);

/* The targets of the call at this offset, in the profile that the JIT was given. The likeliest is first. */
struct likely_target *profiles_targets(struct profiles *profiles, const struct method *caller,
                                       uint32_t offset);

#endif
