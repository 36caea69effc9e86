#include "hosts/dotnet/allocation.h"

#include <stdlib.h>

#include "base/message.h"
#include "coreclr/terms.h"

/* The runtime counts a block of this size as allocated when it hands it to a thread. */
enum { BLOCK_SIZE = 8192 };

static bool add_process(const struct journal_file *process, struct allocation *allocation, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *program = process->program[0] ? escaped(strings, process->program) : "a process";
    if (process->why_left_alone == PROCESS_IS_SDK_TOOL || process->why_left_alone == PROCESS_IS_NOT_CHOSEN) {
        allocation->processes_left_out++;
        return true;
    }
    if (!process->is_hooked)
        return fail(error, "%s was not hooked", program);
    struct journal_entry entry;
    for (size_t position = 0; journal_next(process, &position, &entry);) {
        if (entry.event.kind != PROCESS_ALLOCATED)
            continue;
        char *end = NULL;
        long long bytes = strtoll(entry.texts[0], &end, 10);
        if (end == entry.texts[0] || *end || bytes < 0)
            return fail(error, "the runtime of %s has no counter that inlay can read", program);
        allocation->bytes += (double)bytes;
        allocation->resolution += (double)BLOCK_SIZE * entry.event.flags;
        return true;
    }
    return fail(
        error, "%s gave no count, as happens if it is killed, outlives the command or has nothing to compile",
        program);
}

bool dotnet_count_allocation(const struct run *run, struct allocation *allocation, inlay_error *error)
{
    *allocation = (struct allocation){0};
    for (size_t i = 0; i < run->journals.count; i++)
        if (!add_process(&run->journals.processes[i], allocation, error))
            return false;
    if (run->missed.count)
        return fail(error, "some process was not followed to its end");
    return true;
}

static bool add_cpu_time(const struct journal_file *process, double *seconds)
{
    struct journal_entry entry;
    for (size_t position = 0; journal_next(process, &position, &entry);) {
        if (entry.event.kind == PROCESS_ALLOCATED && strtoll(entry.texts[1], NULL, 10) > 0) {
            *seconds += 1e-9 * (double)strtoll(entry.texts[1], NULL, 10);
            return true;
        }
    }
    return false;
}

bool dotnet_leave_out_tools(const struct run *run, double *cpu_seconds, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const struct journals *journals = &run->journals;
    bool has_tools = false;
    for (size_t i = 0; i < journals->count; i++)
        has_tools |= journals->processes[i].why_left_alone == PROCESS_IS_SDK_TOOL;
    if (!has_tools || !journals->hooked)
        return true;
    *cpu_seconds = 0;
    for (size_t i = 0; i < journals->count; i++)
        if (journals->processes[i].is_hooked && !add_cpu_time(&journals->processes[i], cpu_seconds))
            return fail(error,
                        "ran %s, which did not give its CPU time apart from the SDK's, as happens if it is "
                        "killed; start it without the SDK, or use --metric wall",
                        escaped(strings, journals->processes[i].program));
    return true;
}
