/*
 * Loaded into every process of a build. It hands the plugin to lld, withholds it from a clang that could not
 * use it, and keeps linkers and rustc from their caches. stand_ins.c does the rest. It leaves other programs
 * alone.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "process.h"
#include "protocol.h"
#include "response_files.h"
#include "terms.h"
#include "versions.h"

#define NO_LLD_CACHE "--thinlto-cache-dir="
#define NO_GOLD_CACHE "-plugin-opt=cache-dir="

static bool has_argument(const char *pattern)
{
    return arguments_match(process_arguments(),
                           process_tool() == TOOL_RUSTC ? RESPONSE_LINES : RESPONSE_WORDS, pattern);
}

static bool has_exact_argument(const char *argument)
{
    for (char **it = process_arguments(); *it; it++)
        if (strcmp(argument, *it) == 0)
            return true;
    return false;
}

/* Starts the program again with one or two more arguments. */
static void restart(const char *first, const char *second)
{
    char program[PATH_MAX] = "", **arguments = process_arguments();
    size_t count = 0;
    while (arguments[count])
        count++;
    const char **changed = calloc(count + 3, sizeof *changed);
    if (changed && readlink("/proc/self/exe", program, sizeof program - 1) > 0) {
        memcpy(changed, arguments, count * sizeof *changed);
        changed[count] = first;
        changed[count + 1] = second;
        execv(program, (char **)changed);
    }
    free(changed);
}

/* A clang that is older than 14 would reject the edits. */
static void prepare_clang(void)
{
    const char *edits = getenv(CLANG_EDITS_VARIABLE), *last = edits ? strstr(edits, LAST_CLANG_EDIT) : NULL;
    char **arguments = process_arguments();
    /* One option alone is a question, such as --version. One file may be a response file. */
    bool only_answers = !arguments[1] || (!arguments[2] && arguments[1][0] == '-');
    if (!last || (!only_answers && advisor_is_installed()))
        return;
    char *others = NULL;
    if (asprintf(&others, "#%s", last + strlen(LAST_CLANG_EDIT)) >= 0)
        setenv(CLANG_EDITS_VARIABLE, others, 1);
    free(others);
}

/* The ThinLTO cache knows nothing of the script. The last option that names it counts. */
static void prepare_lld(const char *plugin)
{
    char option[sizeof "--load-pass-plugin=" + PATH_MAX];
    snprintf(option, sizeof option, "--load-pass-plugin=%s", plugin);
    bool has_plugin = has_exact_argument(option);
    if (has_plugin && has_exact_argument(NO_LLD_CACHE))
        return;
    /* Clang adds that option for -flto. A link of machine code alone is nothing to warn of. */
    if (has_argument("-plugin-opt=mcpu=*") ? advisor_is_installed() : advisor_exists())
        restart(NO_LLD_CACHE, has_plugin ? NULL : option);
}

/* The same for LLVMgold.so, whose option may be one argument or two. */
static void prepare_other_linker(void)
{
    bool has_cache = has_argument("-*plugin-opt=cache-dir=?*") || has_argument("cache-dir=?*");
    if (has_cache && !has_exact_argument(NO_GOLD_CACHE))
        restart(NO_GOLD_CACHE, NULL);
}

/* The incremental cache knows nothing of the script. Without any, rustc would divide a crate in another way.
 */
static void prepare_rustc(void)
{
    const char *run = getenv(RUN_VARIABLE);
    char option[sizeof "-Cincremental=/incremental" + PATH_MAX];
    snprintf(option, sizeof option, "-Cincremental=%s/incremental", run ? run : "");
    /* The last such option counts. */
    bool has_cache = has_argument("incremental=*") || has_argument("-Cincremental=*");
    if (run && has_cache && !has_exact_argument(option) && advisor_exists())
        restart(option, NULL);
}

__attribute__((constructor)) static void prepare_tool(void)
{
    const char *plugin = getenv(PLUGIN_VARIABLE);
    enum tool tool = plugin ? process_tool() : TOOL_OTHER;
    if (tool == TOOL_OTHER || !process_arguments() || !process_arguments()[0])
        return;
    if (tool == TOOL_CLANG)
        prepare_clang();
    else if (tool == TOOL_LLD)
        prepare_lld(plugin);
    else if (tool == TOOL_RUSTC)
        prepare_rustc();
    else
        prepare_other_linker();
}
