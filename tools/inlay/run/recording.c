#include "run/recording.h"

#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"

enum { COPY_SIZE = 1 << 18 };

static const char *recording_path(const struct journal_file *process)
{
    return temporary(text_format("%s" RECORDING_ENDING, process->stem));
}

/* NULL if the process has no recording. */
static inlay_table *load_part(struct run *run, const struct journal_file *process)
{
    const char *path = recording_path(process);
    /* A process that outlives the command may still be writing. */
    inlay_options options = {.flags = process->is_settled ? 0 : INLAY_COPY, .warn = say_warning};
    inlay_table *part = NULL;
    inlay_error error;
    if (access(path, F_OK) == 0 && inlay_table_load(&part, path, &options, &error) != INLAY_OK)
        run_note_trouble(run, &error);
    return part;
}

static void move_methods(struct builder *builder, inlay_table *part)
{
    builder_copy_methods(builder, part);
    inlay_table_free(part);
}

inlay_table *recording_load(struct run *run)
{
    inlay_table *first = NULL;
    struct builder joined;
    size_t parts = 0;
    for (size_t i = 0; i < run->journals.count; i++) {
        inlay_table *part = load_part(run, &run->journals.processes[i]);
        if (!part)
            continue;
        if (++parts == 1) {
            first = part;
            continue;
        }
        if (parts == 2) {
            builder_begin_like(&joined, first);
            move_methods(&joined, first);
        }
        move_methods(&joined, part);
    }
    if (parts < 2)
        return first;
    inlay_error error;
    inlay_table *whole = builder_finish(&joined, &error);
    if (!whole)
        run_note_trouble(run, &error);
    return whole;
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
