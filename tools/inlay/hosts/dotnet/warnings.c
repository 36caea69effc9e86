#include "hosts/dotnet/warnings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/mapped_file.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "coreclr/versions/known_versions.h"
#include "hosts/dotnet/benchmarks/benchmark.h"
#include "hosts/dotnet/compilations.h"

/* So that a build that starts one program a hundred times gets one message. */
static bool repeats_earlier(const struct journals *journals, size_t index)
{
    const struct journal_file *process = &journals->processes[index];
    for (const struct journal_file *earlier = journals->processes; earlier < process; earlier++)
        if (earlier->why_left_alone == process->why_left_alone &&
            strcmp(earlier->program, process->program) == 0 &&
            strcmp(earlier->version, process->version) == 0)
            return true;
    return false;
}

static void explain_unhooked(const struct journal_file *process, bool none_hooked)
{
    LOCAL_STRINGS(strings);
    const char *program = escaped(strings, process->program);
    const char *version = escaped(strings, process->version);
    if (process->why_left_alone == PROCESS_IS_SINGLE_FILE)
        say("warning: %s ran untouched: a self-contained single file has no separate JIT; publish it with "
            "-p:PublishSingleFile=false",
            program);
    else if (process->why_left_alone == PROCESS_HAS_UNKNOWN_RUNTIME)
        say("warning: %s ran untouched: its runtime%s%s is unknown; run it on " ANY_KNOWN_VERSION, program,
            version[0] ? " " : "", version);
    else if (process->why_left_alone == PROCESS_IS_SDK_TOOL && none_hooked)
        say("  %s was left alone as a tool of the SDK; choose it with --process '%s'", program, program);
    else if (process->why_left_alone == PROCESS_IS_NOT_CHOSEN && none_hooked)
        say("  %s does not match --process", program);
}

/* NativeAOT puts the managed code in a section of this name. */
static bool is_native_aot(const char *path)
{
    static const char sign[] = "__managedcode";
    struct mapped_file program;
    if (!strchr(path, '/') || !mapped_file_open(&program, path))
        return false;
    bool has_sign = memmem(program.bytes, program.size, sign, sizeof sign) != NULL;
    mapped_file_close(&program);
    return has_sign;
}

static void suggest_why_none_started(const struct run *run)
{
    const struct process_result *result = &run->result;
    LOCAL_STRINGS(strings);
    if (is_native_aot(run->request.program[0]))
        say("  %s was compiled by NativeAOT, and has no JIT; publish it with -p:PublishAot=false",
            escaped(strings, run->request.program[0]));
    else if (result->timed_out)
        say("  the command timed out, perhaps before its .NET program had started; try a longer --timeout");
    else if (WIFSIGNALED(result->status))
        say("  a signal ended the command, perhaps before its .NET program had started");
    else
        say("  the command must start a " ANY_KNOWN_VERSION
            " program, not a single-file or native one, and pass "
            "its environment on; if that turns diagnostics off, add --preload%s",
            advice_suffix(strings, run->request.other_hosts));
}

static void warn_of_unhooked(const struct run *run)
{
    const struct journals *journals = &run->journals;
    if (journals->hooked == 0)
        say("warning: no .NET process was hooked, so nothing was %s",
            run->request.script ? "replayed" : "recorded");
    if (journals->count == 0 && run->missed.count == 0 && !run->has_trouble)
        suggest_why_none_started(run);
    for (size_t i = 0; i < journals->count; i++)
        if (!repeats_earlier(journals, i))
            explain_unhooked(&journals->processes[i], journals->hooked == 0);
}

/* A self-contained program tells only its major version. */
static bool versions_agree(const char *one, const char *other)
{
    if (strchr(one, '.') && strchr(other, '.'))
        return strcmp(one, other) == 0;
    return strtoul(one, NULL, 10) == strtoul(other, NULL, 10);
}

/* For each runtime that is not `expected`, which `source` names. */
static void warn_of_other_versions(const struct journals *journals, const char *expected, const char *source)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; expected && i < journals->count; i++) {
        const struct journal_file *process = &journals->processes[i];
        if (!process->is_hooked || !process->version[0] || versions_agree(process->version, expected) ||
            repeats_earlier(journals, i))
            continue;
        say("warning: %s is for .NET %s, but %s ran on %s, whose methods may have other tokens; record again "
            "there, and carry edits over with 'inlay rebase'",
            source, escaped(strings, expected), escaped(strings, process->program),
            escaped(strings, process->version));
    }
}

static const char *first_hooked_version(const struct journals *journals)
{
    for (size_t i = 0; i < journals->count; i++)
        if (journals->processes[i].is_hooked && journals->processes[i].version[0])
            return journals->processes[i].version;
    return NULL;
}

void dotnet_explain_run(const struct run *run)
{
    const struct journals *journals = &run->journals;
    warn_of_unhooked(run);
    dotnet_explain_benchmark(run);
    if (journals->hooked && !run->has_trouble)
        dotnet_explain_compilations(run);
    if (run->request.script)
        warn_of_other_versions(journals, inlay_node_value(run->request.script, INLAY_SCRIPT, KEY_VERSION),
                               "the script");
    if (run->request.options.records)
        warn_of_other_versions(journals, first_hooked_version(journals), "the recording");
}
