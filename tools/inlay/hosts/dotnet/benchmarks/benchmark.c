#include "hosts/dotnet/benchmarks/benchmark.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/benchmarks/harness_log.h"
#include "run/scratch.h"

enum { MILLISECONDS_IN_SECOND = 1000 };

/* It ends in NULL, and its texts belong to a `struct strings`. */
struct word_list {
    char **items;
    size_t count, capacity;
};

static struct word_list empty_list(void)
{
    return (struct word_list){memory_zeroed(1, sizeof(char *)), 0, 1};
}

static void append(struct word_list *list, struct strings *texts, char *word)
{
    strings_keep(texts, word);
    list->items = memory_grow(list->items, list->count + 1, &list->capacity, sizeof word);
    list->items[list->count++] = word;
    list->items[list->count] = NULL;
}

/* The texts of one kind of item, in their order. */
static struct word_list items_of(const struct journal_file *process, enum launch_item item,
                                 struct strings *texts)
{
    struct word_list list = empty_list();
    struct journal_entry entry;
    for (size_t position = 0; journal_next(process, &position, &entry);)
        if (entry.event.kind == LAUNCH_DESCRIBED && entry.event.flags == item)
            append(&list, texts, text_format("%s", entry.texts[0]));
    return list;
}

static char *first_item(const struct journal_file *process, enum launch_item item, struct strings *texts)
{
    struct word_list list = items_of(process, item, texts);
    char *first = list.items[0];
    free(list.items);
    return first;
}

/* The process's copy of the build, or NULL. It will be removed, so its name must be that of this run's
 * copies. */
static const char *kept_build(const struct run *run, const struct journal_file *process,
                              struct strings *texts)
{
    const char *start = strings_format(texts, ".%s-", basename(run->folder));
    const char *folder = first_item(process, LAUNCH_KEPT_FOLDER, texts);
    return folder && strncmp(basename(folder), start, strlen(start)) == 0 ? folder : NULL;
}

/* ---- Launches ---- */

/* How many words, from this one on, tell the process how to reach its host. */
static size_t words_of_connection(const char *word)
{
    return strcmp(word, "--anonymousPipes") == 0 ? 3 : strcmp(word, "--ipcPort") == 0 ? 2 : 0;
}

/* With no host to reach, the process writes its log to standard output and waits for no answer. */
static char **words_of(const struct journal_file *process, char *executable, struct strings *texts)
{
    struct word_list words = items_of(process, LAUNCH_WORD, texts);
    if (words.count == 0)
        append(&words, texts, text_format("%s", executable));
    words.items[0] = executable;
    size_t kept = 1;
    for (size_t i = 1; i < words.count;) {
        size_t skipped = words_of_connection(words.items[i]);
        if (skipped)
            i += skipped;
        else
            words.items[kept++] = words.items[i++];
    }
    words.items[kept] = NULL;
    return words.items;
}

/* What the SDK, a script or the job changed. All that is left of this run's own variables is the same. */
static char **changed_variables(const struct run *run, const struct journal_file *process,
                                struct strings *texts)
{
    LOCAL_STRINGS(strings);
    struct word_list list = items_of(process, LAUNCH_VARIABLE, strings), changes = empty_list();
    const struct environment found = {list.items, list.count, list.capacity}, *given = &run->environment;
    for (size_t i = 0; i < given->count; i++) {
        const char *name =
            strings_format(strings, "%.*s", (int)strcspn(given->entries[i], "="), given->entries[i]);
        if (!environment_get(&found, name))
            append(&changes, texts, text_format("%s", name));
    }
    for (size_t i = 0; i < found.count; i++) {
        size_t at = 0;
        while (at < given->count && strcmp(given->entries[at], found.entries[i]) != 0)
            at++;
        if (at == given->count)
            append(&changes, texts, text_format("%s", found.entries[i]));
    }
    free(list.items);
    return changes.items;
}

static double seconds_of(const struct journal_file *process)
{
    uint32_t milliseconds = 0;
    struct journal_entry entry;
    for (size_t position = 0; journal_next(process, &position, &entry);)
        milliseconds = entry.event.kind == HARNESS_LOGGED ? entry.event.milliseconds : milliseconds;
    return (double)milliseconds / MILLISECONDS_IN_SECOND;
}

static bool add_launch(struct benchmark *benchmark, const struct run *run, size_t index)
{
    const struct journal_file *process = &run->journals.processes[index];
    struct strings *texts = &benchmark->texts;
    char *executable = first_item(process, LAUNCH_EXECUTABLE, texts);
    const char *folder = first_item(process, LAUNCH_FOLDER, texts),
               *cores = first_item(process, LAUNCH_CORES, texts);
    if (!executable || !folder)
        return false;
    struct launch *launch = &benchmark->launches[benchmark->launch_count++];
    *launch = (struct launch){.words = words_of(process, executable, texts),
                              .variables = changed_variables(run, process, texts),
                              .folder = folder,
                              .build = kept_build(run, process, texts)};
    for (size_t core = 0; cores && cores[core] && core < CPU_SETSIZE; core++)
        if (cores[core] == '1')
            CPU_SET(core, &launch->cores);
    benchmark->launch_seconds += seconds_of(process);
    return true;
}

/* Any other command may do more for the host than to build it, as a test runner does. */
static bool is_dotnet_run(char *const *program)
{
    return strcmp(basename(program[0]), "dotnet") == 0 && program[1] && strcmp(program[1], "run") == 0;
}

/* A host that also has cases in other processes would build those again, so nothing is gained by it. */
static bool add_launches(struct benchmark *benchmark, const struct run *run, const struct harness_log *log)
{
    const struct logged_case *first = log->cases;
    benchmark->launches = memory_zeroed(log->case_count, sizeof *benchmark->launches);
    for (const struct logged_case *it = first; it < first + log->case_count; it++) {
        if (it->is_in_host != first->is_in_host || (it->is_in_host && it->process != first->process))
            return false;
        if (!it->is_in_host && !isnan(it->result.nanoseconds) && !add_launch(benchmark, run, it->process))
            return false;
    }
    return !first->is_in_host ||
           (is_dotnet_run(run->request.program) && add_launch(benchmark, run, first->process));
}

/* ---- The host's functions ---- */

void dotnet_read_benchmark(const struct run *run, struct benchmark *benchmark)
{
    struct harness_log log = harness_log_read(&run->journals);
    if (log.case_count) {
        *benchmark = (struct benchmark){
            .harness = HARNESS_NAME,
            .to_count_bytes = "add --memory to its arguments, or [MemoryDiagnoser] to the class",
            .to_shorten = "add --job short or a --filter to its arguments",
            .cases = memory_zeroed(log.case_count, sizeof *benchmark->cases),
            .case_count = log.case_count,
        };
        for (size_t i = 0; i < log.case_count; i++) {
            benchmark->cases[i] = log.cases[i].result;
            benchmark->cases[i].name = strings_format(&benchmark->texts, "%s", log.cases[i].result.name);
        }
        if (run->request.options.keeps_launches && !add_launches(benchmark, run, &log))
            benchmark_drop_launches(benchmark);
    }
    harness_log_free(&log);
}

void dotnet_adopt_kept_builds(const struct run *run)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < run->journals.count; i++) {
        const char *folder = kept_build(run, &run->journals.processes[i], strings);
        if (folder)
            scratch_adopt(text_format("%s", folder));
    }
}

const char *dotnet_kept_path(struct strings *strings, const struct journal_file *process, const char *path)
{
    struct journal_entry entry;
    for (size_t position = 0; journal_next(process, &position, &entry);) {
        if (entry.event.kind != LAUNCH_DESCRIBED || entry.event.flags != LAUNCH_KEPT_FOLDER)
            continue;
        size_t length = strlen(entry.texts[1]);
        if (strncmp(path, entry.texts[1], length) == 0 && path[length] == '/')
            return strings_format(strings, "%s%s", entry.texts[0], path + length);
    }
    return NULL;
}

void dotnet_explain_benchmark(const struct run *run)
{
    struct harness_log log = harness_log_read(&run->journals);
    if (log.was_seen && !log.case_count)
        say("warning: inlay saw no case of BenchmarkDotNet's run, so it takes the harness for the program; a "
            "case must build, and run on a supported .NET");
    harness_log_free(&log);
}
