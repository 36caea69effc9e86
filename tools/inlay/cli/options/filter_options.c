#include "cli/options/filter_options.h"

#include <string.h>

static struct patterns patterns_of(const struct arguments *arguments, const char *option)
{
    struct patterns patterns = {.items = memory_zeroed(arguments->option_count, sizeof *patterns.items)};
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].name, option) == 0)
            patterns.items[patterns.count++] = arguments->options[i].value;
    return patterns;
}

struct filter cli_filter(const struct arguments *arguments)
{
    uint32_t depth = (uint32_t)cli_number(arguments, "depth", 0, UINT32_MAX, 0);
    return (struct filter){
        .methods = patterns_of(arguments, "method"),
        .assemblies = patterns_of(arguments, "assembly"),
        .only_final = cli_has(arguments, "final"),
        .callees = patterns_of(arguments, "callee"),
        .reasons = patterns_of(arguments, "reason"),
        .only_failed = cli_has(arguments, "failed"),
        .has_depth = cli_has(arguments, "depth"),
        .depth = depth,
    };
}

struct filter cli_difference_filter(const struct arguments *arguments)
{
    if (cli_has(arguments, "all-tiers") && cli_has(arguments, "final"))
        cli_usage_error(arguments, "give either --all-tiers or --final");
    struct filter filter = cli_filter(arguments);
    filter.only_final = !cli_has(arguments, "all-tiers");
    return filter;
}

void cli_filter_free(struct filter *filter)
{
    free(filter->methods.items);
    free(filter->assemblies.items);
    free(filter->callees.items);
    free(filter->reasons.items);
}

bool cli_has_filter(const struct arguments *arguments)
{
    struct filter filter = cli_filter(arguments);
    bool is_empty = filter_is_empty(&filter);
    cli_filter_free(&filter);
    return !is_empty;
}

char *cli_spell_filters(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    static const struct option_spec filters[] = {FILTER_OPTIONS};
    if (!cli_has_filter(arguments))
        return NULL;
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *option = &arguments->options[i];
        for (size_t known = 0; known < COUNT_OF(filters); known++)
            if (strcmp(option->name, filters[known].name) == 0)
                fprintf(out, "%s--%s%s%s", ftell(out) ? " " : "", option->name, option->value ? " " : "",
                        option->value ? shell_word(strings, option->value) : "");
    }
    return text_stream_close(&text);
}

bool cli_select(const struct arguments *arguments, struct method_index *scripts, size_t count,
                struct selection *selections)
{
    struct filter filter = cli_filter(arguments);
    struct notes notes = {0};
    bool matched = filter_select(&filter, scripts, count, selections, &notes);
    say_notes(&notes);
    cli_filter_free(&filter);
    return matched;
}

bool cli_selected_nothing(const struct arguments *arguments, const struct selection *selection)
{
    if (selection->roots || !cli_has_filter(arguments))
        return false;
    say("nothing in the script passes the filters");
    return true;
}
