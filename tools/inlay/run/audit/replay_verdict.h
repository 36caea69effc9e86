/* Whether a replay was as its script says, and put that script to the test. */
#ifndef INLAY_RUN_AUDIT_REPLAY_VERDICT_H
#define INLAY_RUN_AUDIT_REPLAY_VERDICT_H

#include "run/audit/coverage.h"

enum replay_fault {
    REPLAY_NO_RESULTS = 1 << 0,        /* nothing is known of the run, so no other fault is set */
    REPLAY_NO_METHOD_MATCHED = 1 << 1, /* the script lists methods, and none of them was compiled */
    REPLAY_OTHER_BUILD = 1 << 2,       /* a listed method was compiled under another token */
    REPLAY_TREES_DIFFER = 1 << 3,
    REPLAY_UNUSED_PATTERNS = 1 << 4, /* a rule, or an item of its lists, decided no call */
    REPLAY_NOT_COVERED = 1 << 5      /* the run missed the methods that would have tested the script */
};

/* It lives as long as the run's script. */
struct replay_verdict {
    unsigned faults; /* of enum replay_fault; the replay passes if there is none */
    size_t differing_methods, unused_patterns;
    /* With REPLAY_NOT_COVERED: what was missed, and a root of the script as an example. */
    enum coverage_gap gap;
    inlay_entry missed_root;
};

/* Judges an audited run. `script` has the rules as the user wrote them, even if the run's were itemised. */
struct replay_verdict replay_judge(const struct run *run, const inlay_table *script);

#endif
