#include "hosts/dotnet/warnings.h"

#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"

/* So that a build that starts one program a hundred times gets one message. */
static bool repeats_earlier(const struct journals *journals, size_t index)
{
    const struct process_journal *process = &journals->processes[index];
    for (const struct process_journal *earlier = journals->processes; earlier < process; earlier++)
        if (earlier->kind == process->kind && strcmp(earlier->program, process->program) == 0 &&
            strcmp(earlier->version, process->version) == 0)
            return true;
    return false;
}

static void explain_unhooked(const struct process_journal *process, bool none_hooked)
{
    char *program = cli_escaped(process->program);
    char *version = cli_escaped(process->version);
    if (process->kind == PROCESS_SINGLE_FILE)
        cli_say(
            "warning: %s ran untouched: a self-contained single file has no separate JIT; publish it with "
            "-p:PublishSingleFile=false",
            program);
    else if (process->kind == PROCESS_UNKNOWN_RUNTIME)
        cli_say("warning: %s ran untouched: its runtime%s%s is unknown; run it on .NET 8, 9 or 10", program,
                version[0] ? " " : "", version);
    else if (process->kind == PROCESS_SDK_TOOL && none_hooked)
        cli_say("  %s was left alone as a tool of the SDK; choose it with --process '%s'", program, program);
    else if (process->kind == PROCESS_NOT_CHOSEN && none_hooked)
        cli_say("  %s does not match --process", program);
    free(program);
    free(version);
}

void warn_of_unhooked(const struct journals *journals, size_t hooked, const struct settings *settings)
{
    if (hooked == 0)
        cli_say("warning: no .NET process was hooked, so nothing was %s",
                settings->replays ? "replayed" : "recorded");
    if (journals->count == 0)
        cli_say(
            "  the command must start a .NET 8, 9 or 10 program, not a single-file or native one, and pass "
            "its environment on; if that turns diagnostics off, add --preload");
    for (size_t i = 0; i < journals->count; i++)
        if (!repeats_earlier(journals, i))
            explain_unhooked(&journals->processes[i], hooked == 0);
}

void warn_of_unoptimised(const struct journals *journals)
{
    size_t optimised = 0, tier0 = 0, tier1 = 0, debug = 0, unoptimised = 0;
    const char *first_debug = NULL;
    for (size_t i = 0; i < journals->count; i++) {
        struct happening it;
        for (size_t position = 0; journal_next(&journals->processes[i], &position, &it);) {
            optimised += it.event.kind == METHOD_OPTIMISED;
            tier1 += it.event.kind == METHOD_OPTIMISED && it.event.flags & METHOD_IS_TIER1;
            tier0 += it.event.kind == METHOD_TIER0;
            unoptimised += it.event.kind == METHOD_UNOPTIMISED;
            if (it.event.kind == METHOD_DEBUG && debug++ == 0)
                first_debug = it.texts[0];
        }
    }
    if (debug) {
        char *name = cli_escaped(first_debug);
        cli_say(
            "warning: nothing was optimised or inlined in %zu method%s of a Debug build, such as %s; build "
            "with -c Release",
            COUNTED(debug), name);
        free(name);
    } else if (unoptimised && !optimised && !tier0) {
        cli_say("warning: nothing was optimised: the JIT's optimisations are off; unset DOTNET_JITMinOpts");
    } else if (optimised == 0 || (tier0 && tier1 == 0)) {
        cli_say("warning: nothing was optimised: the run was too short for a method to tier up; run it for "
                "longer, or add --repeatable");
    }
}

static void say_loss(const struct process_journal *process, const char *cause)
{
    char *program = cli_escaped(process->program);
    cli_say("the results%s%s are incomplete: %s", program[0] ? " of " : "", program, cause);
    free(program);
}

bool warn_of_losses(const struct journals *journals)
{
    bool lost = false;
    for (size_t i = 0; i < journals->count; i++) {
        const struct process_journal *process = &journals->processes[i];
        if (process->write_error) {
            say_loss(process, strerror(process->write_error));
            lost = true;
        }
        struct happening it;
        for (size_t position = 0; journal_next(process, &position, &it);) {
            if (it.event.kind == EVENT_TROUBLE) {
                say_loss(process, it.texts[0]);
                lost = true;
            }
        }
    }
    return lost;
}

/* A self-contained program tells only its major version. */
static bool versions_agree(const char *one, const char *other)
{
    if (strchr(one, '.') && strchr(other, '.'))
        return strcmp(one, other) == 0;
    return strtoul(one, NULL, 10) == strtoul(other, NULL, 10);
}

void warn_of_other_versions(const struct journals *journals, const char *expected, const char *source)
{
    for (size_t i = 0; expected && i < journals->count; i++) {
        const struct process_journal *process = &journals->processes[i];
        if (process->kind != PROCESS_HOOKED || !process->version[0] ||
            versions_agree(process->version, expected) || repeats_earlier(journals, i))
            continue;
        char *texts[] = {cli_escaped(expected), cli_escaped(process->program), cli_escaped(process->version)};
        cli_say("warning: %s is for .NET %s, but %s ran on %s, whose methods have other tokens; record again "
                "there, and carry edits over with 'inlay rebase'",
                source, texts[0], texts[1], texts[2]);
        for (size_t text = 0; text < COUNT_OF(texts); text++)
            free(texts[text]);
    }
}
