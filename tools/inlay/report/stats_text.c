#include "report/stats_text.h"

#include <inttypes.h>

#include "base/text.h"
#include "report/json.h"

enum { TOTAL_COUNT = 8 };

struct totals {
    struct {
        const char *label, *key;
        uint64_t value;
    } items[TOTAL_COUNT];
};

static struct totals totals_of(const struct stats *stats)
{
    return (struct totals){{
        {"methods", "methods", stats->methods},
        {"inlines", "inlines", stats->calls.inlines},
        {"failures", "failures", stats->calls.failures},
        {"depth", "depth", stats->depth},
        {"rules", "rules", stats->sizes.rules},
        {"table bytes", "table_bytes", stats->sizes.table_bytes},
        {"key bytes", "key_bytes", stats->sizes.key_bytes},
        {"id bytes", "id_bytes", stats->sizes.id_bytes},
    }};
}

static void print_ranking(const struct ranking *ranking, const char *heading)
{
    LOCAL_STRINGS(strings);
    if (ranking->count)
        printf("\n%9s %9s  %s\n", "inlines", "failures", heading);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct call_tally *tally = ranking->tallies[i];
        printf("%9" PRIu32 " %9" PRIu32 "  ", tally->counts.inlines, tally->counts.failures);
        fputs(escaped(strings, tally->text), stdout);
        putchar('\n');
    }
}

static void print_tiers(const struct stats *stats)
{
    LOCAL_STRINGS(strings);
    if (stats->tiers[0].methods == stats->methods)
        return;
    printf("\n%9s %9s %9s %11s  %s\n", "methods", "inlines", "failures", "code bytes", "tier");
    for (uint32_t i = 0; i < TIER_COUNT; i++) {
        const struct tier_stats *tier = &stats->tiers[i];
        if (tier->methods)
            printf("%9" PRIu32 " %9" PRIu32 " %9" PRIu32 " %11s  %s\n", tier->methods, tier->calls.inlines,
                   tier->calls.failures,
                   tier->has_size ? strings_format(strings, "%" PRIu64, tier->size) : "?",
                   tier_label(strings, i));
    }
}

void stats_print_text(const struct stats *stats)
{
    struct totals totals = totals_of(stats);
    for (size_t i = 0; i < TOTAL_COUNT; i++)
        printf("%-12s %" PRIu64 "\n", totals.items[i].label, totals.items[i].value);
    print_tiers(stats);
    print_ranking(&stats->reasons, "commonest reasons");
    print_ranking(&stats->callees, "commonest callees");
}

static void print_ranking_json(struct json *json, const struct ranking *ranking, const char *name,
                               const char *key)
{
    json_begin_array(json, name);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct call_tally *tally = ranking->tallies[i];
        json_begin_object(json, NULL);
        json_text(json, key, tally->text);
        json_integer(json, "inlines", tally->counts.inlines);
        json_integer(json, "failures", tally->counts.failures);
        json_end_object(json);
    }
    json_end_array(json);
}

static void print_tiers_json(struct json *json, const struct stats *stats)
{
    LOCAL_STRINGS(strings);
    json_begin_array(json, "tiers");
    for (uint32_t i = 0; i < TIER_COUNT; i++) {
        const struct tier_stats *tier = &stats->tiers[i];
        if (!tier->methods)
            continue;
        json_begin_object(json, NULL);
        json_text(json, "tier", tier_label(strings, i));
        json_integer(json, "methods", tier->methods);
        json_integer(json, "inlines", tier->calls.inlines);
        json_integer(json, "failures", tier->calls.failures);
        json_integer_or_null(json, "size", tier->has_size, (int64_t)tier->size);
        json_end_object(json);
    }
    json_end_array(json);
}

void stats_print_json(const struct stats *stats)
{
    struct totals totals = totals_of(stats);
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    for (size_t i = 0; i < TOTAL_COUNT; i++)
        json_integer(&json, totals.items[i].key, (int64_t)totals.items[i].value);
    print_tiers_json(&json, stats);
    print_ranking_json(&json, &stats->reasons, "reasons", "reason");
    print_ranking_json(&json, &stats->callees, "callees", "callee");
    json_end_object(&json);
}
