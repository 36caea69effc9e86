/* Questions that several diagnoses ask of a sampled recording. Amounts of time are in samples. */
#ifndef INLAY_ANALYSIS_FINDINGS_SAMPLED_RUN_H
#define INLAY_ANALYSIS_FINDINGS_SAMPLED_RUN_H

#include "analysis/time/code_costs.h"
#include "base/keyed.h"
#include "model/facts.h"
#include "model/method_index.h"

struct sampled_run {
    const inlay_table *table;
    struct method_index *script;
    struct time_tree tree; /* empty if the recording has no stacks */
    double samples;
    inlay_node entry_point; /* or INLAY_NONE */

    /* The roots, with the hottest compilation first among those of each key. */
    struct keyed *roots_by_method, *roots_by_name;
    size_t root_count;
    struct keyed *codes;       /* those of the tree, by name and size */
    struct code_costs **costs; /* by code; each is computed when first needed */
    struct keyed *lines;       /* by method and line; each `index` is the samples that may be there */
    size_t line_count;
};

struct sampled_run sampled_run_open(struct method_index *script);
void sampled_run_close(struct sampled_run *run);

/* A number, or 0 if it is not known. */
uint32_t run_number(const struct sampled_run *run, inlay_node node, struct number_fact fact);

/* The hottest compilation of a node's method, or INLAY_NONE. */
inlay_node run_root_of(const struct sampled_run *run, inlay_node node);

/* The same for a method's name, whatever its signature. */
inlay_node run_root_named(const struct sampled_run *run, const char *name);

/* The machine code of a root and its costs, or NULL if the recording lacks that code. */
const struct time_code *run_code(const struct sampled_run *run, inlay_node root);
const struct code_costs *run_code_costs(struct sampled_run *run, inlay_node root);

/* The samples that are on a line of a method, or may be. */
double run_samples_on_line(const struct sampled_run *run, const char *method, uint32_t line);

/*
 * Whether the user can edit a node's method. That is so in the assembly of the program's entry point, and in
 * any whose source lies near the entry point's. A package has no source lines, or those of another machine.
 */
bool run_is_users(const struct sampled_run *run, inlay_node node);

/*
 * How much of the time in a callee's own code and at its return address inlining is likely to save. A call
 * has a fixed cost, so that is none of the time in its loops, and less of the rest the more of its code runs.
 */
double run_saving(struct sampled_run *run, inlay_node callee, double samples, double returning);

#endif
