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

const char *tier_label(struct strings *strings, uint32_t tier)
{
    char text[INLAY_VARIANT_TEXT_SIZE];
    inlay_variant_text(tier, text);
    return strings_format(strings, "%.*s", (int)strcspn(text, "@"), text);
}
