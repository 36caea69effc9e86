#include "report/recording_text.h"

#include <inttypes.h>

#include "analysis/tiers.h"
#include "base/message.h"
#include "model/cases.h"

static void print_summary(const struct tier_counts *tiers, size_t inlines, size_t processes, const char *path)
{
    LOCAL_STRINGS(strings);
    struct text_stream list;
    FILE *out = text_stream_open(&list);
    uint64_t methods = 0;
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        if (tiers->by_tier[tier])
            fprintf(out, "%s%" PRIu64 " %s", methods ? ", " : "", tiers->by_tier[tier],
                    tier_label(strings, tier));
        methods += tiers->by_tier[tier];
    }
    const char *by_tier = strings_keep(strings, text_stream_close(&list));
    say("recorded %s and %s in %s", counted(strings, methods, "method"), counted(strings, inlines, "inline"),
        escaped(strings, path));
    if (processes > 1)
        say("they are from %zu processes; --process chooses among programs", processes);
    if (methods > tiers->by_tier[0])
        say("by tier: %s", by_tier);
}

void recording_print_summary(const inlay_table *recording, size_t processes, const char *path)
{
    LOCAL_STRINGS(strings);
    size_t inlines = 0;
    uint32_t nodes = inlay_table_sizes(recording).nodes;
    for (inlay_node node = INLAY_SCRIPT + 1; node < nodes; node++)
        inlines +=
            inlay_node_parent(recording, node) && !(inlay_node_entry(recording, node).flags & INLAY_FAILED);
    struct tier_counts tiers = tiers_of_script(recording);
    size_t cases = cases_count(recording);
    print_summary(&tiers, inlines, cases ? 1 : processes, path);
    if (cases)
        say("it has %s of a benchmark, and leaves out any process that ran none",
            counted(strings, cases, "case"));
}
