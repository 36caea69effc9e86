#include "run/recording.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "attributes.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"
#include "run/processes.h"

enum { COPY_SIZE = 1 << 18 };

static const char *recording_path(const struct journal_file *process)
{
    return temporary(text_format("%s" RECORDING_ENDING, process->stem));
}

/* Leaves `*part` NULL if the process has no recording. */
static bool load_part(inlay_table **part, const struct journal_file *process, inlay_error *error)
{
    const char *path = recording_path(process);
    inlay_options options = {.warn = say_warning};
    if (!process->is_settled) {
        /* A process that has not compiled anything may not have written its header yet. */
        if (process->methods == 0)
            return true;
        /* It may be in the middle of a write, and the method that the file then ends in is not finished. */
        options = (inlay_options){.flags = INLAY_COPY | INLAY_LENIENT};
    }
    return access(path, F_OK) != 0 || inlay_table_load(part, path, &options, error) == INLAY_OK;
}

static void move_methods(struct builder *builder, inlay_table *part, const struct journal_file *process)
{
    char *label = text_format("%s (%d)", process->program, process->pid);
    for (inlay_node root = inlay_node_child(part, INLAY_SCRIPT); root; root = inlay_node_next(part, root))
        builder_set_attribute(builder, builder_copy_tree(builder, INLAY_SCRIPT, part, root), KEY_PROCESS,
                              label);
    free(label);
    inlay_table_free(part);
}

bool recording_load(inlay_table **recording, const struct journals *journals, inlay_error *error)
{
    struct builder joined;
    bool whole = true, is_begun = false;
    *recording = NULL;
    for (size_t i = 0; i < journals->count; i++) {
        inlay_table *part = NULL;
        whole &= load_part(&part, &journals->processes[i], error);
        if (part && journals->hooked == 1) {
            *recording = part;
        } else if (part) {
            if (!is_begun)
                builder_begin_like(&joined, part);
            is_begun = true;
            move_methods(&joined, part, &journals->processes[i]);
        }
    }
    if (is_begun)
        *recording = builder_finish(&joined, error);
    return whole && (*recording || !is_begun);
}

char *recording_folder_of(pid_t pid, inlay_error *error)
{
    /* The command comes first, since under a nested run its environment names the outer one. */
    char *folder = process_open_file(pid, "*/inlay-*/" SETTINGS_FILE);
    if (folder)
        *strrchr(folder, '/') = '\0';
    else
        folder = process_variable(pid, RUN_VARIABLE);
    if (folder)
        return folder;
    if (kill(pid, 0) != 0)
        describe_failure(error, "cannot look at process %d: %s", pid, strerror(errno));
    else
        describe_failure(error,
                         "process %d (%s) is neither 'inlay record' nor a program that it is recording", pid,
                         process_label(pid));
    return NULL;
}

const struct journal_file *recording_lone_process(const struct run *run)
{
    if (run->journals.hooked != 1 || run->has_trouble)
        return NULL;
    const struct journal_file *process = run->journals.processes;
    while (!process->is_hooked)
        process++;
    return process->is_settled && process->methods ? process : NULL;
}

inlay_status recording_copy(void *process, FILE *stream, inlay_error *error)
{
    const char *path = recording_path(process);
    FILE *part = fopen(path, "re");
    char *block = memory_zeroed(COPY_SIZE, 1);
    for (size_t size; part && !ferror(stream) && (size = fread(block, 1, COPY_SIZE, part)) > 0;)
        fwrite(block, 1, size, stream);
    free(block);
    bool was_read = (part && !ferror(part)) || fail_on_file(error, "read", path);
    if (part)
        fclose(part);
    fputs("</Methods>\n</InlineForest>\n", stream);
    return was_read ? INLAY_OK : INLAY_ERROR_IO;
}
