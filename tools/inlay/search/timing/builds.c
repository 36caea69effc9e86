#include "search/timing/builds.h"

#include "base/message.h"

/* Otherwise something that was built with the change would be part of the baseline too. */
static bool wrote_the_same_files(const struct built_files *files, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    for (const struct built_file *file = files->items; file && file < files->items + files->count; file++)
        if (!file->versions[OLD].exists || !file->versions[NEW].exists)
            return fail(
                error,
                "only the %s of the two builds wrote %s; make the command build the same files every time",
                file->versions[NEW].exists ? "first" : "second", escaped(strings, file->path));
    return true;
}

static bool build(struct experiment *experiment, struct stopwatch *stopwatch, struct built_files *files,
                  enum side side, void (*show_audit)(const struct run *run))
{
    built_files_before(files);
    return experiment_record(experiment, stopwatch, side, show_audit) &&
           built_files_after(files, side, &stopwatch->error);
}

bool builds_make(struct experiment *experiment, struct stopwatch *stopwatch, struct built_files *files,
                 void (*show_audit)(const struct run *run))
{
    if (!build(experiment, stopwatch, files, NEW, show_audit) ||
        !build(experiment, stopwatch, files, OLD, NULL))
        return false;
    if (!files->count)
        return fail(
            &stopwatch->error,
            "the command built no program or object in %s; say where with --built, or if it compiles as it "
            "runs, time it with --metric cpu",
            files->has_named_places ? "those places" : "this folder");
    if (!stopwatch->rivals.old_program && !wrote_the_same_files(files, &stopwatch->error))
        return false;
    built_files_keep_differing(files);
    experiment_compare(experiment, stopwatch);
    return true;
}

static void explain_nothing(const struct run *run)
{
    (void)run;
}

bool builds_prepare_timing(const struct experiment *experiment, struct stopwatch *stopwatch,
                           struct built_files *files, char *const *program)
{
    if (!built_files_can_swap(files))
        return fail(&stopwatch->error,
                    "no program that both builds wrote differs, so a run would be the same on "
                    "both sides; name the program with --built");
    const struct host *compiler = stopwatch->request.host;
    struct rivals *rivals = &stopwatch->rivals;
    rivals->no_compiler =
        (struct host){.name = compiler->name, .dialect = compiler->dialect, .explain_run = explain_nothing};
    rivals->built = files;
    rivals->old_program = NULL;
    rivals->needs_no_hook = true;
    stopwatch->request.host = &rivals->no_compiler;
    stopwatch->request.program = program;
    if (stopwatch->has_own_timeout)
        stopwatch->request.timeout = 0;

    bool ran = true;
    for (enum side side = OLD; ran && side < SIDES; side++) {
        struct run run = {.request = stopwatch->request};
        run.request.script = experiment->scripts[side];
        ran = stopwatch_observe(stopwatch, &run);
        run_free(&run);
    }
    return ran;
}
