#include "cli/scripts.h"

#include <string.h>
#include <unistd.h>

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

inlay_status cli_try_load(inlay_table **table, const char *path, const inlay_options *options,
                          inlay_error *error)
{
    inlay_status status = cli_is_standard_stream(path)
                              ? inlay_table_read(table, stdin, cli_input_name(path), options, error)
                              : inlay_table_load(table, path, options, error);
    progress_erase();
    return status;
}

inlay_table *cli_load(const struct arguments *arguments, const char *path)
{
    inlay_options options = cli_options();
    if (cli_has(arguments, "lenient"))
        options.flags |= INLAY_LENIENT;
    inlay_table *table = NULL;
    inlay_error error;
    cli_must(cli_try_load(&table, path, &options, &error), &error);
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
