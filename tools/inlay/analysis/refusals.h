/* The calls that a program's optimised code still makes, grouped by callee and ranked. */
#ifndef INLAY_ANALYSIS_REFUSALS_H
#define INLAY_ANALYSIS_REFUSALS_H

#include "analysis/causes.h"
#include "analysis/heat.h"
#include "analysis/site_ranks.h"
#include "model/source.h"

struct refused_site {
    inlay_node call, root;
    uint64_t samples;          /* with those of the same site in the method's earlier compilations */
    const char *missed_target; /* if set, this is the callee, and `call` is the guess that it was not */
    struct site_rank rank;
};

struct refusal {
    inlay_entry callee; /* with the fullest name that the script has */
    struct source_place definition;
    const struct refused_site *sites; /* the hottest first */
    size_t site_count;
    uint64_t samples;                /* in the callee's own code, when called from these sites */
    struct site_rank rank;           /* that of the first site, with the runs of all */
    struct cause cause;              /* at the first site */
    size_t cached_sites, tail_calls; /* how many of the sites are such */
    bool is_long_running;            /* its time is in its own loops, so inlining it would save little */
};

/* The calls in one compilation that the compiler does not report, such as those through a function pointer.
 */
struct unreported_calls {
    inlay_node root; /* INLAY_NONE if there are none worth mentioning */
    uint32_t samples;
    const char *targets;
};

enum refusal_ranking { RANKED_BY_SITES, RANKED_BY_SAMPLES, RANKED_BY_PROFILE, RANKED_BY_LOOPS };

struct refusal_list {
    enum refusal_ranking ranking;
    /* By samples, by site_rank and then by sites, but long-running ones follow the other sampled ones. */
    struct refusal *items;
    size_t count;
    struct heat heat;
    struct unreported_calls unreported; /* those of the compilation where they take the most time */
    struct refused_site *all_sites;
};

/*
 * It takes each method's last optimised compilation, and leaves throw helpers out. `chosen` is a selection's,
 * or NULL for every call. The result borrows from the table.
 */
struct refusal_list refusals_find(struct method_index *script, const struct reason_table *reasons,
                                  const bool *chosen);
void refusals_free(struct refusal_list *refusals);

#endif
