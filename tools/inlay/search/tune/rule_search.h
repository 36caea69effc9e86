/*
 * Searching for the set of rules that makes a program fastest. It knows nothing of scripts or processes.
 *
 * Each pair of runs splits the rules that are still in doubt between its two sides at random, so that every
 * pair tells something of every rule (effects.h). Large gains do not add up: either of two rules may cure the
 * same fault. So a set that is far faster is cut down to the rules that it needs, and the search goes on with
 * those always on. The best set is then timed against no rules, on runs that took no part in choosing it.
 */
#ifndef INLAY_SEARCH_TUNE_RULE_SEARCH_H
#define INLAY_SEARCH_TUNE_RULE_SEARCH_H

#include "search/tune/search_request.h"

/* Returns false if it was stopped. */
bool rule_search_run(const struct rule_search *request, struct search_result *result);

#endif
