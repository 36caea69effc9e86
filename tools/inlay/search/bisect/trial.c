#include "search/bisect/trial.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "base/message.h"

enum {
    STATUS_SKIP = 125,
    STATUS_NOT_EXECUTABLE = 126,
    STATUS_NOT_FOUND = 127,
    STATUS_SIGNALLED = 128 /* a shell adds the number of the signal that killed its child */
};

#define STOP(trials, ...) (describe_failure(&(trials)->error, __VA_ARGS__), STOPPED)

static enum result judge_exit(struct trials *trials, const struct process_result *result)
{
    int code =
        WIFEXITED(result->status) ? WEXITSTATUS(result->status) : STATUS_SIGNALLED + WTERMSIG(result->status);
    trials->has_timed_out |= result->timed_out;
    if (result->timed_out || (code > STATUS_SIGNALLED && code < STATUS_SIGNALLED + NSIG)) {
        snprintf(trials->last_exit, sizeof trials->last_exit, "%s",
                 result->timed_out ? "timed out" : strsignal(code - STATUS_SIGNALLED));
        return FAILS;
    }
    snprintf(trials->last_exit, sizeof trials->last_exit, "exit %d", code);
    if (trials->runs == 1 && (code == STATUS_NOT_EXECUTABLE || code == STATUS_NOT_FOUND))
        return STOP(trials, "the first run exited with %d, which means that the command could not be started",
                    code);
    if (code >= STATUS_SIGNALLED)
        return STOP(trials,
                    "the command exited with %d, which asks to stop; a failure is 1 to 127, or a signal",
                    code);
    return code == 0 ? PASSES : code == STATUS_SKIP ? SKIPPED : FAILS;
}

static enum result judge(struct trials *trials, const struct run *run)
{
    LOCAL_STRINGS(strings);
    const struct host *host = run->request.host;
    trials->interruption = run->interruption;
    if (run->interruption)
        return STOP(trials, "interrupted");
    if (run->has_trouble)
        return STOP(trials, "%s; the search stops, since this is no fault of the command",
                    run->trouble.message);
    if (!run->started)
        return STOP(trials, "the command could not be started: %s: %s",
                    escaped(strings, run->request.program[0]), strerror(run->result.start_error));

    if (run->missed.count && !trials->has_warned_of_missed_processes)
        trials->warn_of_missed_processes(&run->missed);
    trials->has_warned_of_missed_processes |= run->missed.count > 0;
    enum result result = judge_exit(trials, &run->result);
    /* A nested inlay may have replayed the script in our place. */
    bool had_no_effect =
        !run->journals.hooked && !run->missed.has_nested_run && (result == PASSES || result == FAILS);
    if (had_no_effect || (trials->runs == 1 && run->journals.hooked))
        host->explain_run(run);
    if (had_no_effect)
        return STOP(trials, "the search stops, since the script had no effect on this run (%s)",
                    trials->last_exit);
    return result;
}

static enum result run_once(struct trials *trials, const inlay_table *script)
{
    struct run run = {.request = trials->request};
    run.request.script = script;
    run_programs(&run, 1);
    trials->runs++;
    enum result result = judge(trials, &run);
    if (result == PASSES || result == FAILS)
        suspect_roots_observe(&trials->suspect_roots, &run, result);
    free(trials->output_tail);
    trials->output_tail = run.interruption ? NULL : process_output_tail(&run.result);
    run_free(&run);
    return result;
}

enum result trial_run(struct trials *trials, const inlay_table *script)
{
    enum result result = PASSES;
    for (uint64_t i = 0; i < trials->repeats && result == PASSES; i++)
        result = run_once(trials, script);
    for (int i = 1;
         i < TRIAL_ATTEMPTS && result == PASSES && suspect_roots_count_absent(&trials->suspect_roots); i++)
        result = run_once(trials, script);
    return result;
}

void trials_free(struct trials *trials)
{
    suspect_roots_free(&trials->suspect_roots);
    free(trials->output_tail);
}
