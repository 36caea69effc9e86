#include "report/stats_text.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/names/names.h"
#include "model/origins.h"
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

static const char *label_of(struct strings *strings, struct method_index *script, inlay_node node)
{
    inlay_entry entry = method_entry_apart(strings, script, node);
    return method_label(strings, &entry);
}

static void print_sized_roots(struct method_index *script, const struct sized_root *roots, size_t count,
                              const char *heading, const char *how_added)
{
    LOCAL_STRINGS(strings);
    if (count)
        printf("\n%9s  %s\n", "bytes", heading);
    for (const struct sized_root *it = roots; it < roots + count; it++) {
        printf("%9" PRIu32 "  %s\n", it->size, label_of(strings, script, it->root));
        if (it->heaviest)
            printf("%13s%s %" PRIu64 " from %s of %s\n", "", how_added, it->added,
                   counted(strings, it->sites, "inline"), label_of(strings, script, it->heaviest));
    }
}

static void print_sizes(struct method_index *script, const struct code_sizes *sizes)
{
    LOCAL_STRINGS(strings);
    if (sizes->callee_count)
        printf("\n%9s %9s  %s\n", "bytes", "inlines", "callees that added the most code, by estimate");
    for (const struct heavy_callee *it = sizes->callees; it < sizes->callees + sizes->callee_count; it++)
        printf("%9" PRIu64 " %9" PRIu32 "  %s\n", it->bytes, it->sites,
               label_of(strings, script, it->example));
    print_sized_roots(script, sizes->by_code, sizes->code_count, "largest methods", "about");
    print_sized_roots(script, sizes->by_frame, sizes->frame_count, "largest frames", "up to");
}

void stats_print_text(const struct stats *stats, struct method_index *script, const struct code_sizes *sizes)
{
    struct totals totals = totals_of(stats);
    for (size_t i = 0; i < TOTAL_COUNT; i++)
        printf("%-12s %" PRIu64 "\n", totals.items[i].label, totals.items[i].value);
    if (sizes->total)
        printf("%-12s %" PRIu64 "\n", "code bytes", sizes->total);
    print_tiers(stats);
    print_ranking(&stats->reasons, "commonest reasons");
    print_ranking(&stats->callees, "commonest callees");
    print_sizes(script, sizes);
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

static void add_name(struct json *json, const char *key, struct method_index *script, inlay_node node)
{
    LOCAL_STRINGS(strings);
    json_text(json, key, node ? method_entry_apart(strings, script, node).name : NULL);
}

static void add_sized_roots(struct json *json, const char *key, struct method_index *script,
                            const struct sized_root *roots, size_t count)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_begin_object(json, NULL);
        add_name(json, "method", script, roots[i].root);
        json_integer(json, "size", roots[i].size);
        add_name(json, "callee", script, roots[i].heaviest);
        json_integer(json, "inlines", roots[i].sites);
        json_integer(json, "added", (int64_t)roots[i].added);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_sizes(struct json *json, struct method_index *script, const struct code_sizes *sizes)
{
    json_integer(json, "code_bytes", (int64_t)sizes->total);
    add_sized_roots(json, "largest_methods", script, sizes->by_code, sizes->code_count);
    add_sized_roots(json, "largest_frames", script, sizes->by_frame, sizes->frame_count);
    json_begin_array(json, "heaviest_callees");
    for (size_t i = 0; i < sizes->callee_count; i++) {
        json_begin_object(json, NULL);
        add_name(json, "callee", script, sizes->callees[i].example);
        json_integer(json, "inlines", sizes->callees[i].sites);
        json_integer(json, "added", (int64_t)sizes->callees[i].bytes);
        json_end_object(json);
    }
    json_end_array(json);
}

void stats_print_json(const struct stats *stats, struct method_index *script, const struct code_sizes *sizes)
{
    struct totals totals = totals_of(stats);
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    for (size_t i = 0; i < TOTAL_COUNT; i++)
        json_integer(&json, totals.items[i].key, (int64_t)totals.items[i].value);
    print_tiers_json(&json, stats);
    print_ranking_json(&json, &stats->reasons, "reasons", "reason");
    print_ranking_json(&json, &stats->callees, "callees", "callee");
    if (sizes->total || sizes->frame_count)
        add_sizes(&json, script, sizes);
    json_end_object(&json);
}
