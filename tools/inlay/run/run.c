#include "run/run.h"

#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "notice.h"
#include "run/files.h"
#include "run/scratch.h"
#include "run/signals.h"

bool run_has_full_journals(const struct run *run)
{
    uint64_t limit = run_journal_limit(&run->request);
    for (size_t i = 0; limit && i < run->journals.count; i++)
        if (run->journals.processes[i].size >= limit)
            return true;
    return limit && run->journals.count >= MAX_LIMITED_JOURNALS;
}

/* ---- Before the clock starts ---- */

static bool write_files(struct run *run, inlay_error *error)
{
    const struct run_request *request = &run->request;
    inlay_table *adjusted = NULL;
    if (request->host->adjust_script && !request->host->adjust_script(request, &adjusted, error))
        return false;
    bool written = run_files_write(run, adjusted ? adjusted : request->script, error);
    inlay_table_free(adjusted);
    return written;
}

static bool prepare(struct run *run, inlay_error *error)
{
    if (!write_files(run, error))
        return false;
    const struct run_options *options = &run->request.options;
    if (options->samples && !sampler_start(&run->sampler, run->folder, options->sample_delay, error))
        return false;
    run->notices = notice_listen(run->folder);
    run->environment = environment_inherit();
    run_files_export(run, &run->environment);
    const struct host *host = run->request.host;
    return !host->prepare_environment || host->prepare_environment(run, &run->environment, error);
}

/* ---- After it has stopped ---- */

static bool audit(struct run *run, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    /* Only the sealed file is safe to map, and its path needs /proc. */
    bool is_sealed = access(run->sealed_script.path, R_OK) == 0;
    const char *path = is_sealed ? run->sealed_script.path : run_files_script_path(strings, run);
    if (inlay_open(&run->audited_script, path, &(inlay_options){.flags = is_sealed ? 0 : INLAY_COPY},
                   error) != INLAY_OK)
        return false;
    run->audit = audit_journals(&run->journals, run->audited_script, run->request.options.verbose);
    return true;
}

static void read_journals(struct run *run)
{
    inlay_error error;
    if (run->request.host->collect && !run->request.host->collect(run, &error))
        run_note_missing_results(run, &error);
    if (!journals_read(&run->journals, run->folder, &error) || !journals_are_complete(&run->journals, &error))
        run_note_missing_results(run, &error);
    if (journals_report_trouble(&run->journals, &error))
        run_note_trouble(run, &error);
}

static void gather_results(struct run *run)
{
    inlay_error error;
    if (run->has_folder && run->request.options.records)
        scratch_note_recording(run->folder);
    missed_processes_find_survivors(&run->missed, run->folder);
    if (run->has_folder)
        read_journals(run);
    if (!missed_processes_read_notices(&run->missed, run->notices, &error))
        run_note_trouble(run, &error);
    if (run->missed.has_unwritten_results)
        run_note_missing_results(run, &run->missed.why_unwritten);
    if (run->request.options.audits && run->journals.hooked && !audit(run, &error))
        run_note_missing_results(run, &error);
    if (run->request.host->clean_up)
        run->request.host->clean_up(run);
}

/* ---- The run ---- */

static struct child child_of(struct run *run)
{
    const struct run_request *request = &run->request;
    return (struct child){.program = request->program,
                          .environment = run->environment.entries,
                          .child_mode = request->child_mode,
                          .timeout = request->timeout,
                          .result = &run->result,
                          .shares_core = request->options.shares_core};
}

static bool launch_and_wait(struct run *run, const struct launch *launch, inlay_error *error)
{
    struct environment environment = environment_changed(&run->environment, launch->variables);
    struct child child = child_of(run);
    child.program = launch->words;
    child.environment = environment.entries;
    child.folder = launch->folder;
    child.cores = CPU_COUNT(&launch->cores) ? &launch->cores : NULL;
    bool ran = children_run(&child, 1, &run->interruption, error);
    environment_free(&environment);
    return ran;
}

/* The first launch that fails is the last. */
static bool launch_in_turn(struct run *run, inlay_error *error)
{
    const struct process_result *result = &run->result;
    if (!launches_renew_builds(run->request.launches, run->request.launch_count, error))
        return false;
    for (size_t i = 0; i < run->request.launch_count; i++) {
        if (!launch_and_wait(run, &run->request.launches[i], error))
            return false;
        if (result->status || result->timed_out || run->interruption)
            break;
    }
    return true;
}

static bool start_and_wait(struct run *runs, size_t count, inlay_error *error)
{
    missed_processes_tell_outer_run(runs[0].request.program);
    if (count == 1 && runs->request.launch_count)
        return launch_in_turn(runs, error);
    struct child *children = memory_zeroed(count, sizeof *children);
    for (size_t i = 0; i < count; i++)
        children[i] = child_of(&runs[i]);
    int interruption = 0;
    bool ran = children_run(children, count, &interruption, error);
    for (size_t i = 0; i < count; i++)
        runs[i].interruption = interruption;
    free(children);
    return ran;
}

void run_programs(struct run *runs, size_t count)
{
    inlay_error error;
    bool ready = true;
    for (size_t i = 0; i < count; i++) {
        signals_hold();
        runs[i].notices = -1;
        ready = ready && prepare(&runs[i], &error);
    }
    bool ran = ready && start_and_wait(runs, count, &error);
    for (size_t i = 0; i < count; i++) {
        runs[i].started = ran && !runs[i].result.start_error;
        if (!ran)
            run_note_trouble(&runs[i], &error);
        runs[i].has_lost_sampler = !sampler_stop(&runs[i].sampler);
        if (runs[i].started)
            gather_results(&runs[i]);
        /* From now on, a process that starts late reports on its own standard error. */
        if (runs[i].notices >= 0)
            close(runs[i].notices);
        run_files_close(&runs[i]);
    }
}

void run_keep_folder(struct run *run)
{
    scratch_keep(run->folder);
    run->folder = NULL;
}

void run_free(struct run *run)
{
    audit_free(&run->audit);
    inlay_close(run->audited_script);
    inlay_table_free(run->shared_recording);
    journals_free(&run->journals);
    missed_processes_free(&run->missed);
    environment_free(&run->environment);
    printed_free(run->result.printed);
    scratch_remove(run->folder);
    if (run->started && run->request.child_mode == CHILD_ATTENDED)
        signals_discard();
    signals_release();
}
