/* The state of a search for rules, and its two basic steps: timing a pair, and tracing a failure. */
#ifndef INLAY_SEARCH_TUNE_SEARCHER_H
#define INLAY_SEARCH_TUNE_SEARCHER_H

#include "search/tune/search_request.h"

struct searcher {
    const struct rule_search *request;
    struct search_result *result;
    struct random random;
    struct effort spent;
    bool is_stopped;
    size_t count, split_count; /* of all rules, and of those that have been in a pair */
    rule_set banned;
    rule_set base; /* always on, since a leap */
    double base_cost, base_gain;
    bool ignores_leaps;
    rule_set tried_alone;
    struct observation *observations;
    size_t observed, capacity;
    struct effects effects;
    rule_set suspects; /* of the failure that is being traced */
    size_t unexplained_failures;
    rule_set in_each_unexplained;
    bool is_wrong; /* a run has given a wrong result since the last failure was traced */
    rule_set in_unexplained_result;
};

void searcher_show_progress(const struct searcher *searcher, const struct speedup *confirmation);

/* The result has the sets in the order given, whichever ran first. Once stopped, every run fails. */
struct tried_pair searcher_time_in_order(struct searcher *searcher, rule_set one, rule_set other,
                                         bool swapped);

/* NAN if a run failed. */
double pair_gain(const struct tried_pair *pair);

/* What a rule does without the base says little of what it does with it. */
void searcher_observe(struct searcher *searcher, struct observation seen);

struct tried_pair searcher_time_sets(struct searcher *searcher, rule_set one, rule_set other);

void searcher_set_base(struct searcher *searcher, rule_set base, double cost);

/* Returns whether it found a rule to ban. Of rules that fail only together, that is the least promising. */
bool searcher_trace_failure(struct searcher *searcher, rule_set rules);

/*
 * A rule that fails only now and then cannot be traced, and could pass a short confirmation by luck. One
 * crash may be the machine's, but one wrong result is too many.
 */
void searcher_drop_distrusted(struct searcher *searcher);

#endif
