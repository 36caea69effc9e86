#include "model/filter.h"

#include <stdlib.h>
#include <string.h>

struct filter {
    const struct arguments *arguments;
    const inlay_table *table;
    bool *has_matched; /* for each option given */
    bool met_a_name;
};

/* Tries every pattern of this option, to learn which of them match nothing. */
static bool matches(struct filter *filter, const char *option, inlay_node node)
{
    const char *name = inlay_node_entry(filter->table, node).name;
    bool found = false;
    for (size_t i = 0; name && i < filter->arguments->option_count; i++) {
        const struct given_option *given = &filter->arguments->options[i];
        if (strcmp(given->name, option) == 0 && inlay_name_matches(name, given->value))
            found = filter->has_matched[i] = true;
    }
    filter->met_a_name |= name != NULL;
    return found;
}

/* Says which patterns of this option have matched nothing. */
static bool all_matched(const struct filter *filter, const char *option, const char *what)
{
    bool all = true;
    for (size_t i = 0; i < filter->arguments->option_count; i++) {
        const struct given_option *given = &filter->arguments->options[i];
        if (strcmp(given->name, option) != 0 || filter->has_matched[i])
            continue;
        char *pattern = cli_escaped(given->value);
        cli_say("no %s matches '%s'%s", what, pattern, filter->met_a_name ? "" : "; none has a name");
        free(pattern);
        all = false;
    }
    return all;
}

/* These rely on a parent's number being lower than its children's. */

static bool choose_methods(struct filter *filter, bool *chosen, uint32_t count)
{
    bool is_narrowed = cli_has(filter->arguments, "method");
    for (inlay_node node = 1; node < count; node++) {
        inlay_node parent = inlay_node_parent(filter->table, node);
        chosen[node] =
            parent == INLAY_SCRIPT ? !is_narrowed || matches(filter, "method", node) : chosen[parent];
    }
    return all_matched(filter, "method", "method");
}

static bool choose_callees(struct filter *filter, bool *chosen, uint32_t count)
{
    filter->met_a_name = false;
    for (inlay_node node = 1; node < count; node++) {
        chosen[node] = chosen[node] && inlay_node_parent(filter->table, node) != INLAY_SCRIPT &&
                       matches(filter, "callee", node);
    }
    for (inlay_node node = count - 1; node > 0; node--)
        chosen[inlay_node_parent(filter->table, node)] |= chosen[node];
    return all_matched(filter, "callee",
                       cli_has(filter->arguments, "method") ? "call in those methods" : "call");
}

bool *filter_nodes(const struct arguments *arguments, const inlay_table *table)
{
    uint32_t count = inlay_table_sizes(table).nodes;
    bool *chosen = cli_calloc(count, sizeof *chosen);
    struct filter filter = {arguments, table, cli_calloc(arguments->option_count + 1, sizeof(bool)), false};
    if (!choose_methods(&filter, chosen, count) ||
        (cli_has(arguments, "callee") && !choose_callees(&filter, chosen, count))) {
        free(chosen);
        chosen = NULL;
    }
    free(filter.has_matched);
    return chosen;
}
