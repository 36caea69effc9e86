#include "run/recording.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"
#include "model/cases.h"
#include "model/facts.h"
#include "model/recorded_processes.h"
#include "model/time/stored_time.h"
#include "run/journalled_methods.h"
#include "run/processes.h"

/* Leaves `*part` NULL if the process has no recording. */
static bool load_part(inlay_table **part, const struct journal_file *process, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *beside = strings_format(strings, "%s" RECORDING_ENDING, process->stem);
    if (access(beside, F_OK) == 0)
        return inlay_table_load(part, beside, &(inlay_options){.flags = INLAY_COPY}, error) == INLAY_OK;
    return journalled_methods_build(part, process, error);
}

struct recording recording_of(const struct journals *journals)
{
    struct recording recording = {.journals = journals, .count = journals->count, .hooked = journals->hooked};
    recording.parts = memory_zeroed(recording.count, sizeof *recording.parts);
    for (size_t i = 0; i < recording.count; i++)
        recording.parts[i].process = &journals->processes[i];
    return recording;
}

static void empty_part(struct recording_part *part)
{
    annotations_free(&part->annotations);
    inlay_table_free(part->table);
    part->table = NULL;
}

void recording_leave_out(struct recording_part *part)
{
    empty_part(part);
    part->is_loaded = true;
}

void recording_free(struct recording *recording)
{
    for (size_t i = 0; i < recording->count; i++)
        empty_part(&recording->parts[i]);
    free(recording->parts);
    time_tree_free(&recording->time);
    for (size_t i = 0; i < recording->case_count; i++) {
        free(recording->cases[i].name);
        time_tree_free(&recording->cases[i].time);
    }
    free(recording->cases);
    free(recording->note);
}

const inlay_table *recording_table(struct recording *recording, struct recording_part *part)
{
    if (!part->is_loaded && !load_part(&part->table, part->process, &recording->error))
        recording->has_error = true;
    part->is_loaded = true;
    /* With no method at all, a run must not replace an earlier recording. */
    if (part->table && !inlay_node_child(part->table, INLAY_SCRIPT))
        empty_part(part);
    return part->table;
}

void recording_annotate(struct recording *recording, const struct host *host)
{
    if (host->annotate)
        host->annotate(recording);
}

static void note_process(struct recording_part *part)
{
    const inlay_table *table = part->table;
    LOCAL_STRINGS(strings);
    const char *label = recorded_process_label(strings, part->process->program, part->process->pid);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        fact_set_text(&part->annotations, root, FACT_PROCESS, label);
}

bool recording_join(inlay_table **script, struct recording *recording, inlay_error *error)
{
    struct builder joined;
    bool is_begun = false;
    *script = NULL;
    for (size_t i = 0; i < recording->count; i++) {
        struct recording_part *part = &recording->parts[i];
        if (!recording_table(recording, part))
            continue;
        if (recording->hooked != 1) {
            note_process(part);
        } else if (part->annotations.count == 0) {
            *script = part->table;
            part->table = NULL;
            continue;
        }
        if (!is_begun)
            builder_begin_like(&joined, part->table);
        is_begun = true;
        annotations_copy_methods(&part->annotations, &joined, part->table);
        empty_part(part);
    }
    if (recording->has_error)
        *error = recording->error;
    if (is_begun) {
        time_tree_store(&recording->time, &joined);
        for (size_t i = 0; i < recording->case_count; i++)
            case_store(&joined, i, recording->cases[i].name, &recording->cases[i].time);
        *script = builder_finish(&joined, error);
    }
    return !recording->has_error && (*script || !is_begun);
}

char *recording_folder_of(pid_t pid, inlay_error *error)
{
    LOCAL_STRINGS(strings);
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
                         process_label(strings, pid));
    return NULL;
}
