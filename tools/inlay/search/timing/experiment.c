#include "search/timing/experiment.h"

#include "base/memory.h"
#include "base/message.h"

bool experiment_record(struct experiment *experiment, struct stopwatch *stopwatch, enum side side,
                       void (*show_audit)(const struct run *run))
{
    struct run run = {.request = stopwatch->request};
    run.request.script = experiment->scripts[side];
    run.request.options.samples = run.request.host->can_be_sampled;
    run.request.options.audits = show_audit != NULL;
    /* What is wrong with one command, such as a debug build, may be right in the other. */
    stopwatch->has_explained &= !stopwatch->rivals.old_program;
    experiment->recordings[side] = stopwatch_record(stopwatch, &run);
    if (experiment->recordings[side] && show_audit)
        show_audit(&run);
    run_free(&run);
    return experiment->recordings[side] != NULL;
}

void experiment_compare(struct experiment *experiment, const struct stopwatch *stopwatch)
{
    name_keys_function *name_keys = stopwatch->request.host->dialect->name_keys;
    experiment->has_two_programs = stopwatch->rivals.old_program != NULL;
    if (experiment->has_two_programs) {
        experiment->changes = changes_between_programs(experiment->recordings, name_keys);
        return;
    }
    experiment->changes = changes_find(experiment->recordings, experiment->scripts[NEW], name_keys);
    experiment->refused = refused_forces_find(&experiment->changes, experiment->scripts[NEW]);
}

bool experiment_find_changes(struct experiment *experiment, struct stopwatch *stopwatch,
                             void (*show_audit)(const struct run *run))
{
    if (!experiment_record(experiment, stopwatch, OLD, NULL) ||
        !experiment_record(experiment, stopwatch, NEW, show_audit))
        return false;
    experiment_compare(experiment, stopwatch);
    return true;
}

bool experiment_is_worth_timing(const struct experiment *experiment)
{
    return experiment->has_two_programs ||
           (experiment->changes.calls && !experiment->refused.leave_nothing_to_time);
}

bool experiment_disassemble(struct experiment *experiment, struct stopwatch *stopwatch)
{
    const struct host *host = stopwatch->request.host;
    struct changes *changes = &experiment->changes;
    if (!host->listing)
        return fail(&stopwatch->error, "%s gives no disassembly", host->name);
    inlay_entry roots[MAX_DISASSEMBLED_METHODS];
    size_t count = 0;
    for (; count < changes->method_count && count < COUNT_OF(roots); count++)
        roots[count] = alignment_describe(&changes->difference.scripts, changes->methods[count].row);
    experiment->listing_count = count;

    bool ran = true;
    for (enum side side = OLD; ran && count && side < SIDES; side++) {
        struct run run = {.request = stopwatch->request};
        run.request.script = experiment->scripts[side];
        run.request.disassembled = roots;
        run.request.disassembled_count = count;
        ran = stopwatch_observe(stopwatch, &run);
        for (size_t i = 0; ran && i < count; i++)
            experiment->listings[i][side] = host->listing(&run, &roots[i]);
        run_free(&run);
    }
    return ran;
}

void experiment_free(struct experiment *experiment)
{
    free(experiment->refused.items);
    changes_free(&experiment->changes);
    for (enum side side = OLD; side < SIDES; side++) {
        inlay_table_free(experiment->recordings[side]);
        for (size_t i = 0; i < experiment->listing_count; i++)
            free(experiment->listings[i][side]);
    }
}
