/* inlay convert: write a script in another form. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/filter.h"
#include "model/tree.h"

#define FORM_WORDS "xml, yaml, image, jit-hex or jit-decimal"

static const struct {
    const char *word, *ending;
} forms[] = {
    [INLAY_FORMAT_XML] = {"xml", ".xml"},
    [INLAY_FORMAT_YAML] = {"yaml", ".yaml"},
    [INLAY_FORMAT_IMAGE] = {"image", ".inlay"},
    [INLAY_FORMAT_JIT_HEX] = {"jit-hex", ".jit-hex.xml"},
    [INLAY_FORMAT_JIT_DECIMAL] = {"jit-decimal", ".jit-decimal.xml"},
};

static bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

static bool has_ending(const char *path, inlay_format format)
{
    size_t size = strlen(path), ending = strlen(forms[format].ending);
    return size >= ending && strcasecmp(path + size - ending, forms[format].ending) == 0;
}

static inlay_format choose_format(const struct arguments *arguments)
{
    const char *word = cli_value(arguments, "to");
    const char *output = cli_value(arguments, "output");
    for (size_t i = 0; word && i < COUNT_OF(forms); i++) {
        if (strcmp(word, forms[i].word) == 0)
            return (inlay_format)i;
    }
    if (word)
        cli_usage_error(arguments, "--to takes " FORM_WORDS ", not '%s'", cli_escaped(word));
    for (inlay_format jit = INLAY_FORMAT_JIT_HEX; output && jit <= INLAY_FORMAT_JIT_DECIMAL; jit++) {
        if (has_ending(output, jit))
            return jit;
    }
    inlay_format format = INLAY_FORMAT_YAML;
    if (output && !is_standard_stream(output) && !cli_format_of_path(output, &format))
        cli_usage_error(arguments, "'%s' does not end in .xml, .yaml or .inlay; name its form with --to",
                        cli_escaped(output));
    return format;
}

/* The script's path with the form's ending in place of its own. The caller frees it. */
static char *path_beside(const struct arguments *arguments, const char *script, inlay_format format)
{
    const char *slash = strrchr(script, '/');
    const char *file = slash ? slash + 1 : script;
    const char *dot = strrchr(file, '.');
    size_t stem = dot && dot != file ? (size_t)(dot - script) : strlen(script);
    char *path = cli_format("%.*s%s", (int)stem, script, forms[format].ending);

    struct stat existing;
    if (strcmp(path, script) == 0)
        cli_usage_error(
            arguments,
            "%s would be written over itself; name another file with -o, or another form with --to",
            cli_escaped(path));
    if (!cli_has(arguments, "force") && lstat(path, &existing) == 0)
        cli_die("%s exists and may hold edits; use --force to replace it, or -o", cli_escaped(path));
    return path;
}

/* Takes the table over. NULL if a pattern matches nothing. */
static inlay_table *cut(const struct arguments *arguments, inlay_table *whole)
{
    inlay_table *part = NULL;
    bool *chosen = filter_nodes(arguments, whole);
    if (chosen) {
        inlay_builder *builder = tree_copy_header(whole);
        for (inlay_node root = inlay_node_child(whole, INLAY_SCRIPT); root;
             root = inlay_node_next(whole, root)) {
            if (chosen[root])
                tree_copy(builder, INLAY_SCRIPT, whole, root);
        }
        part = tree_finish(builder);
    }
    free(chosen);
    inlay_table_free(whole);
    return part;
}

static int run(const struct arguments *arguments)
{
    const char *script = arguments->operands[0];
    inlay_format format = choose_format(arguments);
    const char *output = cli_value(arguments, "output");
    char *beside = output || is_standard_stream(script) ? NULL : path_beside(arguments, script, format);
    if (!output)
        output = beside ? beside : "-";
    if (format == INLAY_FORMAT_IMAGE && is_standard_stream(output) && isatty(STDOUT_FILENO))
        cli_usage_error(arguments, "an image is not text; write it to a file or a pipe");

    inlay_table *table = cli_load(arguments, script);
    if (cli_has(arguments, "method"))
        table = cut(arguments, table);
    int status = table ? EXIT_YES : EXIT_NO;
    if (table)
        cli_save(arguments, table, output, format);
    if (table && beside && isatty(STDERR_FILENO)) {
        char *name = cli_escaped(beside);
        cli_say("wrote %s", name);
        free(name);
    }
    inlay_table_free(table);
    free(beside);
    return status;
}

const struct command convert_command = {
    .name = "convert",
    .synopsis = "SCRIPT [-o OUT] [--to FORM] [--method PATTERN]",
    .summary = "write a script in another form",
    .description = "Write a script in another form. It may be XML, YAML, an image or a text inline\n"
                   "tree, told by its content. The new form is that of --to, or else of OUT's ending\n"
                   "(.xml, .yaml, .inlay, .jit-hex.xml or .jit-decimal.xml), or else YAML.\n"
                   "\n"
                   "  yaml         the sidecar, to read and edit\n"
                   "  xml          CoreCLR's inline XML, with inlay's own fields\n"
                   "  image        the table itself, which opens fastest\n"
                   "  jit-hex      for the replay policy of a Checked JIT, .NET 5 or later\n"
                   "  jit-decimal  the same for .NET Core 3.1 and older\n"
                   "\n"
                   "The first three lose nothing; the last two warn of what they cannot hold.\n"
                   "\n"
                   "With no -o the result goes beside the script, so app.xml gives app.yaml, and\n"
                   "only --force replaces a file there. From standard input it goes to standard\n"
                   "output. A failed write leaves the old file whole.\n"
                   "\n" FILTER_HELP,
    .examples = "inlay convert app.xml\n"
                "inlay convert app.yaml -o app.inlay\n"
                "inlay convert app.xml --method 'Cart:*' -o cart.yaml\n"
                "inlay convert jitdump.txt --to jit-hex -o replay.xml",
    .options =
        (const struct option_spec[]){
            {"output", 'o', "OUT", "the file to write, or - for standard output"},
            {"to", 0, "FORM", FORM_WORDS},
            METHOD_OPTION,
            {"force", 'f', NULL, "replace the file beside the script"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
