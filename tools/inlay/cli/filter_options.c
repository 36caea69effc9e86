#include "cli/filter_options.h"

#include <string.h>

static struct patterns patterns_of(const struct arguments *arguments, const char *option)
{
    struct patterns patterns = {.items = memory_zeroed(arguments->option_count, sizeof *patterns.items)};
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].name, option) == 0)
            patterns.items[patterns.count++] = arguments->options[i].value;
    return patterns;
}

bool *cli_choose_nodes(const struct arguments *arguments, struct method_index *script)
{
    struct filter filter = {patterns_of(arguments, "method"), patterns_of(arguments, "callee")};
    bool *chosen = filter_nodes(&filter, script);
    free(filter.methods.items);
    free(filter.callees.items);
    return chosen;
}
