/*
 * What a diagnosis is given, and how it reports. To add one, write its function in a file of its own, and
 * list it in findings.c or, if it knows a compiler, in that dialect's diagnoses/. It must report only what
 * the recording shows, and only a cure that this user can apply and that is not in place already.
 */
#ifndef INLAY_ANALYSIS_FINDINGS_DIAGNOSIS_H
#define INLAY_ANALYSIS_FINDINGS_DIAGNOSIS_H

#include "analysis/findings/finding.h"
#include "analysis/findings/sampled_run.h"
#include "analysis/refusals.h"
#include "dialects/dialect.h"
#include "model/rules/call_rules.h"

/* A call that has samples and was not inlined, or the call that remains beside a guess. */
struct hot_call {
    inlay_node call, root;
    bool is_missed_guess;
    struct cause cause;
    double samples; /* in its callees, in the stubs before them and at its return address */
    double in_stubs;
    /*
     * The method with most of the time: the call itself if it names that, else a root. It is INLAY_NONE if
     * that is precompiled, or if the targets are too short for any sample to fall in them.
     */
    inlay_node target;
    double target_part; /* of the time in all its targets, from 0 to 1; it is 1 if they have none */
    double saving;      /* the samples that inlining that target is likely to save, with those in stubs */
    bool is_explained;  /* a diagnosis has found its cause, so later ones must leave it alone */
};

struct examination {
    const inlay_table *table;
    struct method_index *script;
    const struct dialect *dialect;
    struct sampled_run run;
    struct rule_maker rules;
    struct strings *texts; /* they last as long as the findings */
    const bool *chosen;    /* or NULL for every node */

    struct hot_call *calls;
    size_t call_count;
    /* The chosen compilations that were optimised and have samples, but for those of a warm-up. */
    inlay_node *roots;
    size_t root_count;

    const char *kind; /* that of the diagnosis that is running */
    struct finding *found;
    struct keyed *subjects; /* of those */
    size_t count, capacity, subject_capacity;
};

struct diagnosis {
    const char *kind; /* NULL at the end of a list */
    void (*examine)(struct examination *exam);
};

/*
 * Reports a finding, whose `share` and `gain` are in samples. Those of one kind with the same subject have
 * one cure, so they are added up, and the one with the largest gain speaks for all. Without a place, it gets
 * that of its node.
 */
void examination_report(struct examination *exam, uint64_t subject, struct finding finding);

bool examination_has_chosen(const struct examination *exam, inlay_node node);

/* A node's method as a subject. All its instantiations are one, as they have one source. */
uint64_t subject_method(struct examination *exam, inlay_node node);

/* A call as a subject, which is the same wherever its parent is inlined. */
uint64_t subject_site(struct examination *exam, inlay_node call);

/* "Cart:Total", with no namespace, type arguments or signature. */
const char *brief_name(struct examination *exam, const char *name);

/* The same for a node's method, or for the method in the source that it stands for. */
const char *brief_method(struct examination *exam, inlay_node node);

/* "12%" for a number of samples. */
const char *brief_share(struct examination *exam, double samples);

/* Each adds a rule to a finding, unless no pattern can name the method. */

/* Forces every call of the callee, as an attribute on it would. */
void finding_force_callee(struct examination *exam, struct finding *finding, inlay_node call);
void finding_force_call(struct examination *exam, struct finding *finding, inlay_node call);

/* Vetoes the calls of an inline's method in its root. */
void finding_veto(struct examination *exam, struct finding *finding, inlay_node inlined);

/* Sentences on how to make such a force or veto last, in the source if the user can. */
const char *cure_by_force(struct examination *exam, inlay_node call);
const char *cure_by_veto(struct examination *exam, inlay_node inlined);

/* Whether a force is likely to inline the call. */
bool force_would_work(const struct cause *cause);

/* Whether the target of an indirect call is small enough to be inlined once the call is direct. */
bool target_would_be_inlined(struct examination *exam, inlay_node target);

#endif
