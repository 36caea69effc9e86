/* The scripts that bisect tries: a failing script with some of its decisions taken back. */
#ifndef INLAY_SEARCH_BISECT_TRIAL_SCRIPTS_H
#define INLAY_SEARCH_BISECT_TRIAL_SCRIPTS_H

#include "compare/alignment.h"
#include "model/builder.h"
#include "search/bisect/culprits.h"

/*
 * A suspect is an inline of the failing script (NEW) that the good one (OLD) lacks, or the other way round.
 * Applied, it has the failing script's decision.
 */
struct trial_scripts {
    struct alignment scripts;
    struct suspect *suspects;
    uint32_t count;
    uint32_t *rows;       /* by suspect */
    uint32_t *suspect_of; /* by row; NO_SUSPECT for most with a good script */
    bool keeps_roots; /* a closed trial lists every root, so that its journal tells which were optimised */
};

/* `good` may be NULL. Suspects are grouped by callee, or else by site, across variants and duplicates. */
struct trial_scripts trial_scripts_make(const inlay_table *good, const inlay_table *failing,
                                        name_keys_function *name_keys, bool by_callee);
void trial_scripts_free(struct trial_scripts *trial_scripts);

/* Equal for the calls of one method, whichever script lists them. */
uint64_t trial_scripts_callee(const struct trial_scripts *trial_scripts, uint32_t suspect);

/* Whether the suspect is an inline that only the good script has. */
bool trial_scripts_is_lost_inline(const struct trial_scripts *trial_scripts, uint32_t suspect);

/* The row of a lost inline that the good script has under another token or offset, or 0 if there is none. */
uint32_t trial_scripts_find_renumbered(const struct trial_scripts *trial_scripts);

enum trial_form {
    /* The failing script in every other respect. */
    TRIAL_WHOLE,
    /*
     * Nothing is inlined in unlisted methods, so methods with no inline or profile are left out. Otherwise a
     * vetoed callee would be compiled by itself, and the compiler would inline the culprit there.
     */
    TRIAL_CLOSED,
    /* Also without the methods and calls that inline nothing, although they can affect the code. */
    TRIAL_BARE
};

/* Begins the builder and fills it. The caller may add rules, and then finishes it. */
void trial_scripts_build(struct builder *builder, const struct trial_scripts *trial_scripts,
                         const bool *applied, enum trial_form form);

#endif
