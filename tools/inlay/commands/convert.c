/* inlay convert: write a script in another form. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/forms.h"
#include "cli/options/filter_options.h"
#include "cli/output.h"
#include "cli/scripts.h"
#include "model/profiles.h"

/* Its path is NULL if none was given. */
static struct output choose_output(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *word = cli_value(arguments, "to");
    struct output output = {cli_value(arguments, "output"), INLAY_FORMAT_YAML};
    if (word && !form_of_word(word, &output.format))
        cli_usage_error(arguments, "--to takes " FORM_WORDS ", not '%s'", escaped(strings, word));
    if (!output.path || cli_is_standard_stream(output.path))
        return output;
    return word ? output_in_form(output.path, output.format) : output_named(output.path);
}

/* The script's path with the form's ending in place of its own. The caller frees it. */
static char *path_beside(const struct arguments *arguments, const char *script, inlay_format format)
{
    LOCAL_STRINGS(strings);
    char *path = text_format("%.*s%s", (int)path_stem_length(script), script, form_ending(format));
    struct stat existing;
    if (strcmp(path, script) == 0)
        cli_usage_error(
            arguments,
            "%s would be written over itself; name another file with -o, or another form with --to",
            escaped(strings, path));
    if (!cli_has(arguments, "force") && lstat(path, &existing) == 0)
        cli_die("%s exists and may hold edits; use --force to replace it, or -o", escaped(strings, path));
    return path;
}

/* Takes the table over. Returns NULL if the filters leave nothing. */
static inlay_table *cut(const struct arguments *arguments, inlay_table *whole)
{
    struct method_index script = {.table = whole};
    struct selection selection;
    bool found =
        cli_select(arguments, &script, 1, &selection) && !cli_selected_nothing(arguments, &selection);
    inlay_error error;
    inlay_table *part = found ? selection_copy(whole, &selection, &error) : NULL;
    if (found && !part)
        cli_die_of(&error);
    selection_free(&selection);
    method_index_free(&script);
    inlay_table_free(whole);
    return part;
}

/* Takes the table over. */
static inlay_table *drop_profiles(inlay_table *whole)
{
    inlay_error error;
    inlay_table *plain = table_without_profiles(whole, &error);
    if (!plain)
        cli_die_of(&error);
    inlay_table_free(whole);
    return plain;
}

static int run_convert(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *script = arguments->operands[0];
    struct output output = choose_output(arguments);
    char *beside =
        output.path || cli_is_standard_stream(script) ? NULL : path_beside(arguments, script, output.format);
    if (!output.path)
        output.path = beside ? beside : "-";
    if (output.format == INLAY_FORMAT_IMAGE && output_is_standard(output.path) && isatty(STDOUT_FILENO))
        cli_usage_error(arguments, "an image is not text; write it to a file or a pipe");

    inlay_table *table = cli_load(arguments, script);
    if (cli_has_filter(arguments))
        table = cut(arguments, table);
    if (table && cli_has(arguments, "no-profile"))
        table = drop_profiles(table);
    int status = table ? EXIT_YES : EXIT_NO;
    if (table)
        output_save(&output, table);
    if (table && beside && isatty(STDERR_FILENO))
        say("wrote %s", escaped(strings, beside));
    inlay_table_free(table);
    free(beside);
    return status;
}

const struct command convert_command = {
    .name = "convert",
    .synopsis = "SCRIPT [-o OUT] [--to FORM] [FILTER]...",
    .summary = "write a script in another form",
    .description = "Write a script in another form: that of --to, or else that of OUT's ending. With\n"
                   "neither, it writes YAML. The forms are:\n"
                   "\n"
                   "  yaml         the sidecar, to read and edit\n"
                   "  xml          CoreCLR's inline XML, with inlay's own fields\n"
                   "  image        the table itself, which opens fastest\n"
                   "  jit-hex      only the inlines, with tokens in hex, for a compiler's own replay\n"
                   "  jit-decimal  the same with tokens in decimal\n"
                   "\n"
                   "The first three lose nothing; the last two warn of what they cannot hold. An OUT\n"
                   "whose ending names another form or format, such as .json, is refused.\n"
                   "\n"
                   "With no -o the result goes beside the script, so app.xml gives app.yaml, and\n"
                   "only --force replaces a file there. From standard input it goes to standard\n"
                   "output. A failed write leaves the old file whole.\n"
                   "\n"
                   "Filters keep the chosen calls and their parents. The calls that they take out of\n"
                   "a method are left to the compiler in a replay; the methods that they take out\n"
                   "get the script's fallback, which is jit in a recording and noinline in\n"
                   "CoreCLR's XML.\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay convert app.xml\n"
                "inlay convert app.yaml -o app.inlay\n"
                "inlay convert app.xml --method 'Cart:*' -o cart.yaml\n"
                "inlay convert jitdump.txt --to jit-hex -o replay.xml",
    .options =
        (const struct option_spec[]){
            {"output", 'o', "OUT", "the file to write, or - for standard output"},
            {"to", 0, "FORM", FORM_WORDS},
            FILTER_OPTIONS,
            {"no-profile", 0, NULL, "leave out the profiles of a recording"},
            {"force", 'f', NULL, "replace the file beside the script"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_convert,
};
