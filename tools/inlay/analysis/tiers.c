#include "analysis/tiers.h"

#include <string.h>

#include "base/text.h"

struct tier_counts tiers_of_script(const inlay_table *script)
{
    struct tier_counts counts = {0};
    for (inlay_node root = inlay_node_child(script, INLAY_SCRIPT); root; root = inlay_node_next(script, root))
        counts.by_tier[tier_of(inlay_node_entry(script, root).variant)]++;
    return counts;
}

struct tier_counts tiers_of_process(const struct journal_file *process)
{
    struct tier_counts counts = {0};
    struct journal_entry entry;
    for (size_t position = 0; journal_next(process, &position, &entry);)
        if (entry.event.kind >= METHOD_OPTIMISED)
            counts.by_tier[tier_of(entry.event.variant)]++;
    return counts;
}

const char *tier_label(struct strings *strings, uint32_t tier)
{
    char text[INLAY_VARIANT_TEXT_SIZE];
    inlay_variant_text(tier, text);
    return strings_format(strings, "%.*s", (int)strcspn(text, "@"), text);
}
