#include "cli/scripts.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/compression.h"
#include "cli/forms.h"
#include "model/facts.h"
#include "model/nested.h"

/* Decompressed text is held in memory. This is about twenty times the recording of a large program. */
enum { MAX_DECOMPRESSED_MIB = 2048 };

bool cli_is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *cli_input_name(const char *path)
{
    return cli_is_standard_stream(path) ? "<stdin>" : path;
}

inlay_options cli_options(void)
{
    return (inlay_options){.warn = say_warning, .progress = isatty(STDERR_FILENO) ? progress_show : NULL};
}

struct loading {
    inlay_table **table;
    const char *name;
    const inlay_options *options;
};

static inlay_status read_script(void *user, FILE *stream, inlay_error *error)
{
    const struct loading *loading = user;
    return inlay_table_read(loading->table, stream, loading->name, loading->options, error);
}

/* A pipe can be read only once, so it counts as possibly compressed. */
static bool may_be_compressed(FILE *file)
{
    uint8_t start[CODEC_MAGIC_SIZE] = {0};
    return pread(fileno(file), start, sizeof start, 0) < 0 ? errno == ESPIPE
                                                           : codec_of_content(start) != NULL;
}

inlay_status cli_try_load(inlay_table **table, const char *path, const inlay_options *options,
                          inlay_error *error)
{
    struct loading loading = {table, cli_input_name(path), options};
    FILE *file = cli_is_standard_stream(path) ? stdin : fopen(path, "rbe");
    /* The library maps a plain file, and explains why one cannot be opened. */
    inlay_status status =
        file == stdin || (file && may_be_compressed(file))
            ? read_decompressed(file, loading.name, MAX_DECOMPRESSED_MIB, read_script, &loading, error)
            : inlay_table_load(table, path, options, error);
    if (file && file != stdin)
        fclose(file);
    progress_erase();
    return status;
}

bool cli_note_missing_inlines(const inlay_table *table, const char *path)
{
    LOCAL_STRINGS(strings);
    uint32_t count = 0;
    if (fact_number(table, INLAY_SCRIPT, FACT_MISSING_INLINES, &count))
        fprintf(stderr, "%s: note: the ordinals show that %s had been cut out of the pasted trees\n",
                escaped(strings, cli_input_name(path)), counted(strings, count, "inline"));
    return count > 0;
}

/*
 * An image stays mapped. If someone overwrote it while a program runs, the command would die of SIGBUS
 * afterwards and lose the program's status. XML can be large, and is mapped only while it is parsed.
 */
static bool must_be_copied(const struct arguments *arguments, const char *path)
{
    inlay_format format = INLAY_FORMAT_IMAGE;
    form_of_path(path, &format);
    return arguments->program && format != INLAY_FORMAT_XML;
}

inlay_table *cli_load(const struct arguments *arguments, const char *path)
{
    inlay_options options = cli_options();
    if (cli_has(arguments, "lenient"))
        options.flags |= INLAY_LENIENT;
    if (must_be_copied(arguments, path))
        options.flags |= INLAY_COPY;
    inlay_table *table = NULL;
    inlay_error error;
    cli_must(cli_try_load(&table, path, &options, &error), &error);
    cli_note_missing_inlines(table, path);
    return table;
}

void cli_load_both(const struct arguments *arguments, const char *old, const char *new,
                   inlay_table *tables[2])
{
    if (old && cli_is_standard_stream(old) && cli_is_standard_stream(new))
        cli_usage_error(arguments, "only one of the scripts can be standard input");
    tables[0] = old ? cli_load(arguments, old) : NULL;
    tables[1] = cli_load(arguments, new);
}

bool cli_see_nested_inlines(inlay_table **table)
{
    inlay_table *view = NULL;
    inlay_error error;
    if (!nested_view(&view, *table, &error)) {
        say("the inlines that callees bring along are left out, because %s; choose part of the recording "
            "with 'inlay convert --assembly'",
            error.message);
        return false;
    }
    if (view) {
        inlay_table_free(*table);
        *table = view;
    }
    return true;
}
