#include "report/page/data.h"

#include "analysis/stats.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "report/diff.h"
#include "report/json_members.h"
#include "report/page/columns.h"
#include "report/page/excerpts.h"
#include "report/reason_text.h"
#include "report/why.h"

/* The page says how many more there are, and still lists their calls. */
enum { RANKED_CALLEES = 200 };

static void add_counts(struct json *json, struct counts counts)
{
    json_integer(json, "inlines", counts.inlines);
    json_integer(json, "failures", counts.failures);
}

/* ---- Roots ---- */

static struct counts count_calls(const struct page_forest *forest, size_t root)
{
    struct counts counts = {0};
    for (size_t i = root + 1; i < forest->count && forest->nodes[i].depth; i++) {
        const struct page_node *call = &forest->nodes[i];
        bool failed = inlay_node_entry(call->script->table, call->node).flags & INLAY_FAILED;
        *(failed ? &counts.failures : &counts.inlines) += call->is_counted;
    }
    return counts;
}

static void add_roots(struct json *json, const struct page *page)
{
    LOCAL_STRINGS(strings);
    const struct page_forest *forest = page->forest;
    /* For some compilers, an assembly is a source file. */
    struct shown_paths names = {.folders = page->folders};
    bool *is_final = compilations_final(forest->script->table);
    json_begin_array(json, "roots");
    for (size_t i = 0; i < forest->count; i++) {
        const struct page_node *root = &forest->nodes[i];
        if (root->depth)
            continue;
        const inlay_table *table = root->script->table;
        json_begin_object(json, NULL);
        json_integer(json, "node", (int64_t)i);
        json_add_compilation(json, table, root->node);
        json_text(json, "tier", tier_label(strings, tier_of(inlay_node_entry(table, root->node).variant)));
        json_text(json, "assembly", shown_path(&names, node_assembly(table, root->node)));
        json_text(json, "process", shown_path(&names, fact_text(table, root->node, FACT_PROCESS)));
        json_bool(json, "optimised", compilation_is_optimised(table, root->node));
        json_bool(json, "old", forest_is_old(forest, root));
        json_bool(json, "final", !forest_is_old(forest, root) && is_final[root->node]);
        add_counts(json, count_calls(forest, i));
        json_end_object(json);
    }
    json_end_array(json);
    free(is_final);
    shown_paths_free(&names);
}

/* ---- What stats, why and explain say ---- */

static void add_stats(struct json *json, const struct page_forest *forest)
{
    LOCAL_STRINGS(strings);
    struct stats stats = stats_count(forest->script, forest->counted, SIZE_MAX, RECORDED_REASONS);
    json_begin_object(json, "stats");
    json_integer(json, "methods", stats.methods);
    add_counts(json, stats.calls);
    json_begin_array(json, "tiers");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        if (!stats.tiers[tier].methods)
            continue;
        json_begin_object(json, NULL);
        json_text(json, "tier", tier_label(strings, tier));
        json_integer(json, "methods", stats.tiers[tier].methods);
        add_counts(json, stats.tiers[tier].calls);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "reasons");
    for (size_t i = 0; i < stats.reasons.count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "reason", stats.reasons.tallies[i]->text);
        add_counts(json, stats.reasons.tallies[i]->counts);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    stats_free(&stats);
}

static void add_refusal(struct json *json, const struct page_forest *forest, const struct why_report *report,
                        const struct refusal *refusal)
{
    json_begin_object(json, NULL);
    why_add_refusal(json, report, refusal);
    json_begin_array(json, "sites");
    for (size_t i = 0; i < refusal->site_count; i++)
        json_integer(json, NULL, forest->place_of_node[refusal->sites[i].call]);
    json_end_array(json);
    json_end_object(json);
}

static void add_why(struct json *json, const struct page *page, struct pattern_maker *patterns)
{
    const struct page_forest *forest = page->forest;
    struct refusal_list refusals =
        refusals_find(forest->script, page->host->dialect->reasons(), forest->counted);
    struct why_report report = {
        .script = forest->script, .refusals = &refusals, .program = page->program, .patterns = patterns};
    json_begin_object(json, "heat");
    json_integer(json, "all", (int64_t)refusals.heat.all);
    json_integer(json, "optimised", (int64_t)refusals.heat.optimised);
    json_integer(json, "unoptimised", (int64_t)refusals.heat.unoptimised);
    json_integer(json, "outside", (int64_t)refusals.heat.outside);
    json_bool(json, "enough", refusals.heat.all >= ENOUGH_SAMPLES);
    json_end_object(json);
    json_integer(json, "refusal_count", (int64_t)refusals.count);
    json_begin_array(json, "refusals");
    for (size_t i = 0; i < refusals.count && i < RANKED_CALLEES; i++)
        add_refusal(json, forest, &report, &refusals.items[i]);
    json_end_array(json);
    refusals_free(&refusals);
}

static void add_explanations(struct json *json, const struct reason_table *reasons)
{
    json_begin_array(json, "explanations");
    for (size_t i = 0; i < reasons->count; i++) {
        const struct reason *reason = reasons->sorted[i];
        json_begin_object(json, NULL);
        json_text(json, "reason", reason->text);
        json_text(json, "meaning", reason->meaning);
        json_text(json, "force", reason_force_sentence(reason->force));
        json_text(json, "cure", reason->cure);
        json_end_object(json);
    }
    json_end_array(json);
}

/* ---- What diff says ---- */

static void add_changed_methods(struct json *json, const struct page_forest *forest)
{
    json_begin_array(json, "methods");
    for (size_t i = 0; i < forest->difference->count; i++) {
        const struct changed_method *method = &forest->difference->methods[i];
        json_begin_object(json, NULL);
        json_integer(json, "node", forest->place_of_row[method->row]);
        json_bool(json, "paired", method->paired);
        json_integer(json, "gained", method->gained);
        json_integer(json, "lost", method->lost);
        json_integer_or_null(json, "size_change", method->sized[OLD] && method->sized[NEW],
                             method->size[NEW] - method->size[OLD]);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_changed_callees(struct json *json, const struct page_forest *forest)
{
    struct callee_changes changes = difference_by_callee(forest->difference);
    json_begin_array(json, "callees");
    for (size_t i = 0; i < changes.count; i++) {
        const struct callee_change *change = &changes.items[i];
        json_begin_object(json, NULL);
        diff_add_callee(json, forest->difference, change);
        json_text(json, "label", change->label);
        json_begin_array(json, "sites");
        for (size_t site = 0; site < change->gained + change->lost; site++)
            json_integer(json, NULL, forest->place_of_row[change->sites[site].index]);
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
    callee_changes_free(&changes);
}

static void add_difference(struct json *json, const struct page_forest *forest)
{
    json_begin_object(json, "diff");
    json_text(json, "old", forest->difference->names[OLD]);
    json_bool(json, "rules_differ", forest->difference->rules_differ);
    json_bool(json, "fallbacks_differ", forest->difference->fallbacks_differ);
    diff_add_totals(json, forest->difference);
    add_changed_methods(json, forest);
    add_changed_callees(json, forest);
    json_end_object(json);
}

static const char *show_path(void *paths, const char *path)
{
    return shown_path(paths, path);
}

static void add_host(struct json *json, const struct host *host)
{
    const struct dialect *dialect = host->dialect;
    json_begin_object(json, "host");
    json_text(json, "word", host->word);
    json_bool(json, "can_be_sampled", host->can_be_sampled);
    json_bool(json, "can_be_timed", host->can_be_timed);
    json_bool(json, "has_templates", dialect->has_templates);
    json_text(json, "code", dialect->nouns.code);
    json_text(json, "unit", dialect->nouns.unit);
    json_text(json, "units", dialect->nouns.units);
    json_end_object(json);
}

void page_print_data(FILE *out, const struct page *page)
{
    struct shown_paths paths = {.folders = page->folders};
    struct json json = {.out = out, .show_path = show_path, .user = &paths};
    json_begin_object(&json, NULL);
    json_text(&json, "title", page->title);
    json_text(&json, "program", page->program);
    add_host(&json, page->host);
    json_text(&json, "filters", page->filters);
    json_integer(&json, "rule_count", inlay_table_sizes(page->forest->script->table).rules);
    struct difference *difference = page->forest->difference;
    struct rule_maker rules[] = {[OLD].patterns.script =
                                     difference ? &difference->scripts.scripts.side[OLD] : NULL,
                                 [NEW].patterns.script = page->forest->script};
    columns_add(&json, page->forest, page->host->dialect->reasons(), rules);
    add_roots(&json, page);
    add_stats(&json, page->forest);
    add_why(&json, page, &rules[NEW].patterns);
    rule_maker_free(&rules[OLD]);
    rule_maker_free(&rules[NEW]);
    add_explanations(&json, page->host->dialect->reasons());
    if (difference)
        add_difference(&json, page->forest);
    if (page->includes_source)
        excerpts_add(&json, page->forest, page->folders);
    json_end_object(&json);
    shown_paths_free(&paths);
}
