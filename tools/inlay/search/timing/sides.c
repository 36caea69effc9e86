/* Recording one side of an experiment, and comparing the two. */
#include "search/timing/experiment.h"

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
