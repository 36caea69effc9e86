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
    process->is_sdk_tool = true;
    for (bool skip = true, is_config = false; getdelim(&word, &capacity, '\0', words) > 0;) {
        if (is_config)
            snprintf(process->config_path, sizeof process->config_path, "%s", word);
        is_config = !skip && strcmp(word, "--runtimeconfig") == 0;
        if (skip || strcmp(word, "exec") == 0) {
            skip = false;
        } else if (strncmp(word, "--", 2) == 0) {
            skip = true;
        } else {
            process->is_sdk_tool = !is_assembly(word) || access(word, F_OK) != 0;
            if (!process->is_sdk_tool)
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

/* Publishing takes its trimmer and its compilers from packages, and a project can take csc from one too. */
static bool comes_with_sdk(const char *path)
{
    static const char *const places[] = {
        "*/sdk/[0-9]*.[0-9]*.[0-9]*/*",          "*/microsoft.net.compilers.toolset*/[0-9]*/*",
        "*/microsoft.net.illink.tasks/[0-9]*/*", "*/microsoft.netcore.app.crossgen2.*/[0-9]*/*",
        "*microsoft.dotnet.ilcompiler/[0-9]*/*",
    };
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (fnmatch(places[i], path, 0) == 0)
            return true;
    return false;
}

static const char *mark_of(pid_t pid, const char *run, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/sdk-command-%d", run, pid);
    return path;
}

/* 0 if it is not known. */
static pid_t parent_of(pid_t pid)
{
    char line[128];
    snprintf(line, sizeof line, "/proc/%d/status", pid);
    FILE *status = fopen(line, "re");
    if (!status)
        return 0;
    pid_t parent = 0;
    while (!parent && fgets(line, sizeof line, status))
        if (strncmp(line, "PPid:", strlen("PPid:")) == 0)
            parent = (pid_t)strtol(line + strlen("PPid:"), NULL, 10);
    fclose(status);
    return parent;
}

static bool is_below_sdk_command(const char *run)
{
    char mark[PATH_MAX];
    pid_t ancestor = getppid();
    while (ancestor && access(mark_of(ancestor, run, mark), F_OK) != 0)
        ancestor = parent_of(ancestor);
    return ancestor != 0;
}

/*
 * The SDK's compiler is a tool when an SDK command started it, and the program when the user did. So a
 * command leaves a mark for its descendants.
 */
void process_identify(struct process *process, const char *run)
{
    *process = (struct process){0};
    if (readlink("/proc/self/exe", process->path, sizeof process->path - 1) > 0 &&
        strcmp(process_name(process), "dotnet") == 0)
        find_assembly(process);
    find_config(process);
    char mark[PATH_MAX];
    if (process->is_sdk_tool)
        mkdir(mark_of(getpid(), run, mark), S_IRWXU);
    else
        process->is_sdk_tool = comes_with_sdk(process->path) && is_below_sdk_command(run);
}

/* An apphost has its assembly beside it. */
bool process_can_restart(const struct process *process)
{
    char assembly[sizeof process->path + sizeof ".dll"];
    snprintf(assembly, sizeof assembly, "%s.dll", process->path);
    return process->is_sdk_tool || is_assembly(process->path) || access(assembly, F_OK) == 0;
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

enum process_choice process_choose(const struct process *process, const char *pattern)
{
    if (pattern[0] ? matches(process, pattern) : !process->is_sdk_tool)
        return PROCESS_IS_CHOSEN;
    return process->is_sdk_tool ? PROCESS_IS_SDK_TOOL : PROCESS_IS_NOT_CHOSEN;
}
