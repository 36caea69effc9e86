#include "process.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_assembly(const char *path)
{
    return fnmatch("*.dll", path, FNM_CASEFOLD) == 0 || fnmatch("*.exe", path, FNM_CASEFOLD) == 0;
}

/*
 * Reads "dotnet [exec] [--OPTION VALUE]... ASSEMBLY". Any other use of `dotnet` is a command of the SDK, and
 * so is an assembly that does not exist.
 */
static void find_assembly(struct process *process)
{
    FILE *words = fopen("/proc/self/cmdline", "re");
    if (!words)
        return;
    char *word = NULL;
    size_t capacity = 0;
    process->is_sdk_command = true;
    for (bool skip = true, is_config = false; getdelim(&word, &capacity, '\0', words) > 0;) {
        if (is_config)
            snprintf(process->config_path, sizeof process->config_path, "%s", word);
        is_config = !skip && strcmp(word, "--runtimeconfig") == 0;
        if (skip || strcmp(word, "exec") == 0) {
            skip = false;
        } else if (strncmp(word, "--", 2) == 0) {
            skip = true;
        } else {
            process->is_sdk_command = !is_assembly(word) || access(word, F_OK) != 0;
            if (!process->is_sdk_command)
                snprintf(process->path, sizeof process->path, "%s", word);
            break;
        }
    }
    free(word);
    fclose(words);
}

/* Unless an option names it, the file is beside the real assembly or apphost, and is named after it. */
static void find_config(struct process *process)
{
    char real[PATH_MAX];
    if (process->config_path[0] || !realpath(process->path, real))
        return;
    size_t stem = strlen(real) - (is_assembly(real) ? strlen(".dll") : 0);
    snprintf(process->config_path, sizeof process->config_path, "%.*s.runtimeconfig.json", (int)stem, real);
}

void process_identify(struct process *process)
{
    *process = (struct process){0};
    if (readlink("/proc/self/exe", process->path, sizeof process->path - 1) > 0 &&
        strcmp(process_name(process), "dotnet") == 0)
        find_assembly(process);
    find_config(process);
}

const char *process_name(const struct process *process)
{
    const char *slash = strrchr(process->path, '/');
    return slash ? slash + 1 : process->path;
}

/* So that "app" chooses both the apphost and app.dll. */
static bool matches(const struct process *process, const char *pattern)
{
    const char *name = process_name(process);
    char stem[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(name) - (is_assembly(name) ? strlen(".dll") : 0)), name);
    char assembly[sizeof stem + sizeof ".dll"];
    snprintf(assembly, sizeof assembly, "%s.dll", stem);
    return fnmatch(pattern, process->path, 0) == 0 || fnmatch(pattern, name, 0) == 0 ||
           fnmatch(pattern, stem, 0) == 0 || fnmatch(pattern, assembly, 0) == 0;
}

/*
 * The SDK's compiler is a tool when an SDK command started it, and the program when the user did. So a
 * command leaves a mark for the processes that follow.
 */
enum process_choice process_choose(const struct process *process, const char *run, const char *pattern)
{
    if (pattern[0])
        return matches(process, pattern) ? PROCESS_IS_CHOSEN : PROCESS_IS_NOT_CHOSEN;

    char mark[PATH_MAX];
    snprintf(mark, sizeof mark, "%s/sdk-command", run);
    if (process->is_sdk_command) {
        mkdir(mark, S_IRWXU);
        return PROCESS_IS_SDK_TOOL;
    }
    bool in_sdk = fnmatch("*/sdk/[0-9]*.[0-9]*.[0-9]*/*", process->path, 0) == 0;
    return in_sdk && access(mark, F_OK) == 0 ? PROCESS_IS_SDK_TOOL : PROCESS_IS_CHOSEN;
}
