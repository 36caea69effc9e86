#include "recording.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../tree.h"
#include "warnings.h"

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0;
}

void recording_check_path(const char *path)
{
    struct stat about;
    bool exists = stat(path, &about) == 0;
    if (is_standard_output(path) || (exists && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode)))
        return;
    if (!path[0] || (exists && S_ISDIR(about.st_mode)))
        cli_die("cannot write '%s': %s", cli_escaped(path), strerror(exists ? EISDIR : ENOENT));
    char *copy = cli_format("%s", path);
    if (access(dirname(copy), W_OK | X_OK) != 0)
        cli_die("cannot write '%s': %s", cli_escaped(path), strerror(errno));
    free(copy);
}

/* NULL if the process has no recording. */
static inlay_table *load_part(struct run *run, const struct process_journal *process)
{
    char *path = cli_format("%s" RECORDING_ENDING, process->stem);
    inlay_options options = cli_options(run->arguments);
    options.flags |= INLAY_COPY; /* the process may outlive the program, and still be writing */
    inlay_table *part = NULL;
    inlay_error error;
    if (access(path, F_OK) == 0 && cli_try_load(&part, path, &options, &error) != INLAY_OK) {
        cli_report("", &error);
        run->lost_records = true;
    }
    free(path);
    return part;
}

void recording_move_methods(inlay_builder *builder, inlay_table *part)
{
    for (inlay_node root = inlay_node_child(part, INLAY_SCRIPT); root; root = inlay_node_next(part, root))
        tree_copy(builder, INLAY_SCRIPT, part, root);
    inlay_table_free(part);
}

/* The header is the first process's. */
static inlay_table *join_parts(struct run *run)
{
    inlay_table *first = NULL;
    inlay_builder *joined = NULL;
    for (size_t i = 0; i < run->journals.count; i++) {
        inlay_table *part = load_part(run, &run->journals.processes[i]);
        if (!part)
            continue;
        if (!first && !joined) {
            first = part;
            warn_of_other_versions(&run->journals, inlay_node_value(first, INLAY_SCRIPT, KEY_VERSION),
                                   "the recording");
            continue;
        }
        if (!joined) {
            joined = tree_copy_header(first);
            recording_move_methods(joined, first);
        }
        recording_move_methods(joined, part);
    }
    return joined ? tree_finish(joined) : first;
}

static void summarise(const struct run *run, const inlay_table *recording, const char *path)
{
    size_t methods = 0, inlines = 0;
    uint32_t nodes = inlay_table_sizes(recording).nodes;
    for (inlay_node node = INLAY_SCRIPT + 1; node < nodes; node++) {
        if (inlay_node_parent(recording, node) == INLAY_SCRIPT)
            methods++;
        else
            inlines += !(inlay_node_entry(recording, node).flags & INLAY_FAILED);
    }
    char *name = cli_escaped(path);
    cli_say("recorded %zu method%s and %zu inline%s in %s", COUNTED(methods), COUNTED(inlines), name);
    free(name);
    if (run->hooked > 1)
        cli_say("they are from %zu processes; --process chooses among programs", run->hooked);
}

void recording_save(struct run *run, const char *path)
{
    inlay_table *recording = join_parts(run);
    if (!recording)
        return;

    inlay_format format = INLAY_FORMAT_XML;
    cli_format_of_path(path, &format);
    inlay_error error;
    inlay_status status = is_standard_output(path)
                              ? inlay_table_write(recording, stdout, "<stdout>", format, NULL, &error)
                              : inlay_table_save(recording, path, format, NULL, &error);
    if (status != INLAY_OK) {
        cli_report("", &error);
        char *folder = cli_escaped(run->folder);
        cli_say("each process's recording is kept as %s/*" RECORDING_ENDING, folder);
        free(folder);
        run_keep_folder();
        run->lost_records = true;
    } else if (!cli_has(run->arguments, "quiet")) {
        summarise(run, recording, path);
    }
    inlay_table_free(recording);
}
