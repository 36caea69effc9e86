/* Checking a recording against rules that say what should have been inlined, and what should not. */
#ifndef INLAY_ANALYSIS_EXPECTATIONS_H
#define INLAY_ANALYSIS_EXPECTATIONS_H

#include "base/message.h"
#include "model/method_index.h"
#include "model/rules/rule_parts.h"

enum { EXPECTATION_EXAMPLES = 10 };

/* An expectation that nothing was seen to test does not hold. The comments say what its nodes then are. */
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

/* A rule, or one of its parts, since each item of a list must be tested too. */
struct expectation {
    inlay_rule rule;
    const char *item; /* of a part; NULL for a whole rule */
    bool has_untested_item, is_untested_item;
    enum expectation_outcome outcome;
    uint32_t calls;        /* that it was tested on */
    uint32_t unoptimised;  /* methods that match its root pattern, but were never optimised */
    inlay_node stuck_root; /* one that the compiler will never optimise and that may make the call; or none */
    size_t node_count;
    inlay_node examples[EXPECTATION_EXAMPLES]; /* the first of those nodes */
};

struct expectations {
    struct expectation *items; /* one for each of `parts` */
    size_t count;
    size_t rule_count, failed; /* of whole rules */
    struct rule_parts parts;
};

/*
 * Tests the rules of one table on the final compilations in another. As in a replay, the last rule that
 * matches a call is the one that counts. The first few patterns that match nothing get the note that a
 * filter's would. The rules must outlive the result.
 */
struct expectations expectations_check(const inlay_table *rules, struct method_index *recording,
                                       struct notes *notes);
bool expectation_holds(const struct expectation *expectation);
void expectations_free(struct expectations *expectations);

/* For each node, whether it is the first root of a method that has no final one. The caller frees it. */
bool *roots_never_optimised(const inlay_table *table, const bool *is_final);

#endif
