#include "run/recording.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hosts/dotnet/warnings.h"
#include "model/tree.h"

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0;
}

static char *part_path(const struct process_journal *process)
{
    return cli_format("%s" RECORDING_ENDING, process->stem);
}

/* NULL if the process has no recording. */
static inlay_table *load_part(struct run *run, const struct process_journal *process)
{
    char *path = part_path(process);
    inlay_options options = cli_options(run->arguments);
    if (!process->is_settled)
        options.flags |= INLAY_COPY; /* it may have outlived the program, and still be writing */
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

struct totals {
    size_t methods, inlines;
};

static struct totals totals_of(const inlay_table *recording)
{
    struct totals totals = {0};
    uint32_t nodes = inlay_table_sizes(recording).nodes;
    for (inlay_node node = INLAY_SCRIPT + 1; node < nodes; node++) {
        if (inlay_node_parent(recording, node) == INLAY_SCRIPT)
            totals.methods++;
        else
            totals.inlines += !(inlay_node_entry(recording, node).flags & INLAY_FAILED);
    }
    return totals;
}

static void keep_parts(struct run *run)
{
    char *folder = cli_escaped(run->folder);
    cli_say("each process's recording is kept as %s/*" RECORDING_ENDING, folder);
    free(folder);
    run_keep_folder();
    run->lost_records = true;
}

/* Gives whether it wrote a script. */
static bool save_joined(struct run *run, const char *path, inlay_format format, struct totals *totals)
{
    inlay_table *recording = join_parts(run);
    if (!recording)
        return false;
    inlay_error error;
    inlay_status status = is_standard_output(path)
                              ? inlay_table_write(recording, stdout, "<stdout>", format, NULL, &error)
                              : inlay_table_save(recording, path, format, NULL, &error);
    *totals = totals_of(recording);
    inlay_table_free(recording);
    if (status != INLAY_OK) {
        cli_report("", &error);
        keep_parts(run);
    }
    return status == INLAY_OK;
}

/* Like inlay_table_save, it replaces a file only by one with its mode that is safely on disk, and no link. */
static bool finish_and_rename(const char *part, const char *path)
{
    struct stat old;
    bool replaces = lstat(path, &old) == 0;
    if (replaces && (!S_ISREG(old.st_mode) || chmod(part, (old.st_mode | S_IWUSR) & DEFFILEMODE) != 0))
        return false;
    int file = open(part, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return false;
    bool finished = dprintf(file, "</Methods>\n</InlineForest>\n") > 0 && (!replaces || fsync(file) == 0);
    return close(file) == 0 && finished && rename(part, path) == 0;
}

/*
 * The recording of a lone process is the script already, but for its footer. Reading it and writing it again
 * would cost half as much as all the rest of recording. Gives whether it could be moved into place.
 */
static bool move_lone_part(const struct run *run, const char *path, struct totals *totals)
{
    if (run->hooked != 1 || run->lost_records || is_standard_output(path))
        return false;
    const struct process_journal *process = run->journals.processes;
    while (process->kind != PROCESS_HOOKED)
        process++;
    *totals = (struct totals){process->methods, process->inlines};
    char *part = part_path(process);
    bool moved = process->is_settled && finish_and_rename(part, path);
    free(part);
    return moved;
}

void recording_save(struct run *run, const char *path)
{
    inlay_format format = INLAY_FORMAT_XML;
    cli_format_of_path(path, &format);
    struct totals totals;
    bool saved = (format == INLAY_FORMAT_XML && move_lone_part(run, path, &totals)) ||
                 save_joined(run, path, format, &totals);
    if (!saved || cli_has(run->arguments, "quiet"))
        return;

    char *name = cli_escaped(path);
    cli_say("recorded %zu method%s and %zu inline%s in %s", COUNTED(totals.methods), COUNTED(totals.inlines),
            name);
    free(name);
    if (run->hooked > 1)
        cli_say("they are from %zu processes; --process chooses among programs", run->hooked);
}
