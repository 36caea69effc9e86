/* Loading and saving the scripts that the command line names. */
#include "cli/frame.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static void print_warning(void *user, const inlay_error *warning)
{
    (void)user;
    cli_report("warning: ", warning);
}

inlay_options cli_options(const struct arguments *arguments)
{
    return (inlay_options){
        .flags = cli_has(arguments, "lenient") ? INLAY_LENIENT : 0,
        .warn = print_warning,
        .progress = isatty(STDERR_FILENO) ? progress_show : NULL,
    };
}

const char *cli_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

inlay_status cli_try_load(inlay_table **table, const char *path, const inlay_options *options,
                          inlay_error *error)
{
    inlay_status status = strcmp(path, "-") == 0
                              ? inlay_table_read(table, stdin, cli_input_name(path), options, error)
                              : inlay_table_load(table, path, options, error);
    progress_erase();
    return status;
}

inlay_table *cli_load(const struct arguments *arguments, const char *path)
{
    inlay_options options = cli_options(arguments);
    inlay_table *table = NULL;
    inlay_error error;
    cli_must(cli_try_load(&table, path, &options, &error), &error);
    return table;
}

bool cli_format_of_path(const char *path, inlay_format *format)
{
    static const struct {
        const char *ending;
        inlay_format format;
    } forms[] = {
        {".xml", INLAY_FORMAT_XML},
        {".yaml", INLAY_FORMAT_YAML},
        {".yml", INLAY_FORMAT_YAML},
        {".inlay", INLAY_FORMAT_IMAGE},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(forms); i++) {
        if (strcasecmp(ending, forms[i].ending) == 0) {
            *format = forms[i].format;
            return true;
        }
    }
    return false;
}

void cli_save(const struct arguments *arguments, const inlay_table *table, const char *path,
              inlay_format format)
{
    inlay_options options = cli_options(arguments);
    inlay_error error;
    if (strcmp(path, "-") != 0) {
        cli_must(inlay_table_save(table, path, format, &options, &error), &error);
    } else {
        if (isatty(STDOUT_FILENO))
            options.progress = NULL; /* it would land in the middle of the script */
        cli_must(inlay_table_write(table, stdout, "<stdout>", format, &options, &error), &error);
    }
    progress_erase();
}
