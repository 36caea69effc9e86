/* inlay snapshot: save what a running `inlay record` has so far. */
#include <string.h>
#include <unistd.h>

#include "cli/options/running.h"
#include "cli/recordings.h"
#include "hosts/hosts.h"
#include "report/recording_text.h"
#include "run/files.h"
#include "run/recording.h"

/* The caller frees it. */
static char *folder_of(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *text = arguments->operands[0];
    bool is_number = !text[strspn(text, "0123456789")];
    if (!is_number && access(strings_format(strings, "%s/" SETTINGS_FILE, text), F_OK) == 0)
        return text_format("%s", text);
    long pid = strtol(text, NULL, 10);
    if (!is_number || pid < 1 || pid > INT32_MAX)
        cli_usage_error(arguments, "'%s' is not the number of a process, or the folder of a run",
                        escaped(strings, text));
    inlay_error error;
    char *folder = recording_folder_of((pid_t)pid, &error);
    if (!folder)
        cli_die_of(&error);
    return folder;
}

/* `*script` is NULL if nothing has been recorded. Returns false if a part of it was lost. */
static bool take_script(inlay_table **script, const struct journals *journals, bool quiet, inlay_error *error)
{
    struct recording parts = recording_of(journals);
    const inlay_table *first = NULL;
    for (size_t i = 0; i < parts.count && !first; i++)
        first = recording_table(&parts, &parts.parts[i]);
    if (first)
        recording_annotate(&parts, host_of_script(first));
    if (parts.note && !quiet)
        say("%s", parts.note);
    bool is_whole = recording_join(script, &parts, error);
    recording_free(&parts);
    return is_whole && journals_are_complete(journals, error);
}

static void save(const inlay_table *recording, const struct journals *journals, struct output output,
                 bool is_complete, bool quiet)
{
    char *beside = is_complete ? NULL : cli_place_for_incomplete(output.path);
    if (beside)
        output.path = beside;
    output_save(&output, recording);
    if (!quiet)
        recording_print_summary(recording, journals->hooked, output.path);
    free(beside);
}

static int run_snapshot(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    struct journals journals = {0};
    inlay_error error;
    char *folder = folder_of(arguments);
    if (!run_files_are_of_this_release(folder, &error) || !journals_read(&journals, folder, &error))
        cli_die_of(&error);
    if (!journals.count && !run_files_allow_snapshot(folder))
        cli_usage_error(arguments, "a run of that compiler cannot be saved before it ends");

    bool quiet = cli_has(arguments, "quiet");
    inlay_table *recording = NULL;
    bool is_complete = take_script(&recording, &journals, quiet, &error);
    if (!is_complete)
        say_error("", &error);
    if (recording)
        save(recording, &journals, output, is_complete, quiet);
    else if (is_complete)
        say("that run has recorded nothing so far; a replay records only with --record");
    int status = !is_complete ? EXIT_TROUBLE : recording ? EXIT_YES : EXIT_NO;
    inlay_table_free(recording);
    journals_free(&journals);
    free(folder);
    return status;
}

const struct command snapshot_command = {
    .name = "snapshot",
    .synopsis = "PID|FOLDER -o OUT",
    .summary = "save what a running 'inlay record' has so far",
    .description = "Writes a script of every method that a running 'inlay record' has recorded, for\n"
                   "a service that should not be stopped. The program and its recording go on.\n"
                   "\n"
                   "PID is that of inlay, or of any process that it started. Run this as the same\n"
                   "user, or as root. FOLDER is what a run left in TMPDIR, if inlay was killed or\n"
                   "could not save the recording.\n"
                   "\n"
                   "The exit status is 1 if nothing has been recorded yet. It is 2 if a part of the\n"
                   "recording was lost; the rest then goes beside an OUT that exists.",
    .examples = "inlay record -o final.xml -- ${program} &\n"
                "inlay snapshot $! -o warm.xml",
    .options = (const struct option_spec[]){OUTPUT_OPTION, QUIET_OPTION, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_snapshot,
};
