#include "cli/recordings.h"

#include "cli/exit.h"
#include "report/recording_text.h"
#include "run/recording.h"

void cli_keep_recording(struct run *run)
{
    if (run->has_trouble)
        return;
    cli_say_recording_is_kept(run->folder);
    run_keep_folder(run);
}

static void report_failure(struct run *run, const inlay_error *error)
{
    say_error("", error);
    cli_keep_recording(run);
    run_note_trouble(run, error);
}

static struct recording annotated_parts(const struct run *run, bool quiet)
{
    struct recording parts = recording_of(&run->journals);
    recording_annotate(&parts, run->request.host);
    if (parts.note && !quiet)
        say("%s", parts.note);
    return parts;
}

static inlay_table *join_parts(struct run *run, struct recording *parts)
{
    inlay_table *recording = NULL;
    inlay_error error;
    if (!recording_join(&recording, parts, &error))
        report_failure(run, &error);
    return recording;
}

char *cli_place_for_incomplete(const char *path)
{
    LOCAL_STRINGS(strings);
    char *beside = output_path_beside(path, "partial");
    if (beside)
        say("%s is left as it was, and the incomplete recording goes to %s", escaped(strings, path),
            escaped(strings, beside));
    return beside;
}

static void save_table(struct run *run, const inlay_table *recording, struct output output, bool quiet)
{
    inlay_error error;
    char *beside = run->has_trouble ? cli_place_for_incomplete(output.path) : NULL;
    if (beside)
        output.path = beside;
    if (!output_try_save(&output, recording, &error))
        report_failure(run, &error);
    else if (!quiet)
        recording_print_summary(recording, run->journals.hooked, output.path);
    free(beside);
}

inlay_table *cli_take_recording(struct run *run, const struct output *output, bool quiet)
{
    struct recording parts = annotated_parts(run, quiet);
    inlay_table *recording = join_parts(run, &parts);
    recording_free(&parts);
    if (recording && output)
        save_table(run, recording, *output, quiet);
    return recording;
}

void cli_save_recording(struct run *run, const struct output *output, bool quiet)
{
    inlay_table_free(cli_take_recording(run, output, quiet));
}
