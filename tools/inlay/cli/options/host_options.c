#include "cli/options/host_options.h"

#include <string.h>

#include "base/memory.h"
#include "hosts/hosts.h"

static const char *host_words(struct strings *strings, const char *between, const char *before_last)
{
    const char *words = hosts[0]->word;
    for (size_t i = 1; hosts[i]; i++)
        words =
            strings_format(strings, "%s%s%s", words, hosts[i + 1] ? between : before_last, hosts[i]->word);
    return words;
}

static const char *replace(struct strings *strings, const char *text, const char *mark, const char *value)
{
    const char *at = strstr(text, mark);
    if (!at)
        return text;
    return strings_format(strings, "%.*s%s%s", (int)(at - text), text, value,
                          replace(strings, at + strlen(mark), mark, value));
}

const char *cli_fill_in(struct strings *strings, const char *text)
{
    if (!text)
        return NULL;
    text = replace(strings, text, "${hosts}", host_words(strings, "|", "|"));
    text = replace(strings, text, "${default-host}", host_by_default()->word);
    return replace(strings, text, "${program}", host_by_default()->example_program);
}

static const struct host *first_host_taking(const char *name)
{
    const struct host *const *host = hosts;
    while (*host && host_option_index(*host, name) < 0)
        host++;
    return *host;
}

struct option_list {
    struct option_spec *items;
    size_t count, capacity;
};

static void add_option(struct option_list *list, struct option_spec option)
{
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof *list->items);
    list->items[list->count++] = option;
}

static void add_options_of_hosts(struct option_list *list)
{
    for (const struct host *const *host = hosts; *host; host++)
        for (const struct host_option *option = (*host)->options; option->name; option++)
            if (first_host_taking(option->name) == *host)
                add_option(list, (struct option_spec){option->name, 0, option->argument, option->help});
}

const struct option_spec *cli_expand_options(struct strings *strings, const struct option_spec *options)
{
    struct option_list list = {0};
    for (const struct option_spec *option = options; option && option->name; option++) {
        if (strcmp(option->name, OPTIONS_OF_HOSTS_NAME) == 0)
            add_options_of_hosts(&list);
        else
            add_option(&list, (struct option_spec){option->name, option->letter,
                                                   cli_fill_in(strings, option->argument),
                                                   cli_fill_in(strings, option->help)});
    }
    add_option(&list, (struct option_spec){0});
    strings_keep(strings, (char *)list.items);
    return list.items;
}

const struct host *cli_host(const struct arguments *arguments, const struct host *usual)
{
    LOCAL_STRINGS(strings);
    const char *word = cli_value(arguments, "host");
    const struct host *host = word ? host_named(word) : usual;
    if (!host)
        cli_usage_error(arguments, "--host takes %s, not '%s'", host_words(strings, ", ", " or "),
                        escaped(strings, word));
    return host;
}

void cli_take_host_options(const struct arguments *arguments, const struct host *host,
                           struct run_options *options)
{
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *given = &arguments->options[i];
        int index = host_option_index(host, given->name);
        const struct host *taker = first_host_taking(given->name);
        if (index >= 0)
            options->of_host[index] = given->value ? given->value : "";
        else if (taker)
            cli_usage_error(arguments, "--%s is only for %s", given->name, taker->name);
    }
}
