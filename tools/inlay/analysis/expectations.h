/* Checking a recording against rules that say what should have been inlined, and what should not. */
#ifndef INLAY_ANALYSIS_EXPECTATIONS_H
#define INLAY_ANALYSIS_EXPECTATIONS_H

#include "model/method_index.h"

/* An expectation that nothing was seen to test does not hold. The comments say what `nodes` then are. */
enum expectation_outcome {
    EXPECTATION_HOLDS,
    EXPECTATION_BROKEN,       /* the calls that break it */
    EXPECTATION_OVERRULED,    /* later expectations say the opposite of all its calls */
    EXPECTATION_NO_CALL,      /* the calls that were not inlined, and whose callees make such a call */
    EXPECTATION_OTHER_OFFSET, /* the calls of that callee at other offsets */
    EXPECTATION_UNKNOWN_CALLEE,
    EXPECTATION_ROOT_UNOPTIMISED, /* the calls that inlined the root into other methods */
    EXPECTATION_ROOT_NOT_COMPILED /* the same */
};

struct expectation {
    inlay_rule rule;
    enum expectation_outcome outcome;
    uint32_t calls;       /* that it was tested on */
    uint32_t unoptimised; /* methods that match its root pattern, but were never optimised */
    inlay_node *nodes;
    size_t node_count, node_capacity;
};

struct expectations {
    struct expectation *items; /* one for each rule */
    size_t count, failed;
};

/*
 * Tests the rules of one table on the final compilations in another. As in a replay, the last rule that
 * matches a call is the one that counts. A pattern that matches nothing gets the message that a filter's
 * would. The rules must outlive the result.
 */
struct expectations expectations_check(const inlay_table *rules, struct method_index *recording);
void expectations_free(struct expectations *expectations);

#endif
