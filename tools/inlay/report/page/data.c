#include "report/page/data.h"

#include "analysis/stats.h"
#include "base/memory.h"
#include "hosts/hosts.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/tree.h"
#include "report/json_members.h"
#include "report/page/excerpts.h"

static void add_counts(struct json *json, struct counts counts)
{
    json_integer(json, "inlines", counts.inlines);
    json_integer(json, "failures", counts.failures);
}

/* ---- Roots ---- */

/* All of them, whatever the filters leave on the page. */
static struct counts count_calls(const inlay_table *table, inlay_node root)
{
    struct counts counts = {0};
    for (inlay_node call = root; (call = tree_next(table, root, call, NULL));)
        ++*(inlay_node_entry(table, call).flags & INLAY_FAILED ? &counts.failures : &counts.inlines);
    return counts;
}

static void add_roots(struct page_writer *writer)
{
    LOCAL_STRINGS(strings);
    struct json *json = writer->json;
    const struct page_forest *forest = writer->forest;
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
        json_text(json, "assembly", shown_path(&writer->units, node_assembly(table, root->node)));
        json_text(json, "process", shown_path(&writer->units, fact_text(table, root->node, FACT_PROCESS)));
        json_bool(json, "optimised", compilation_is_optimised(table, root->node));
        json_bool(json, "old", forest_is_old(forest, root));
        json_bool(json, "final", !forest_is_old(forest, root) && is_final[root->node]);
        add_counts(json, count_calls(table, root->node));
        json_end_object(json);
    }
    json_end_array(json);
    free(is_final);
}

/* ---- What stats says ---- */

static void add_stats(struct json *json, const struct page_forest *forest)
{
    LOCAL_STRINGS(strings);
    struct stats stats = stats_count(forest->script, forest->counted, SIZE_MAX, TRUE_REASONS);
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

/* ---- The whole page ---- */

static const char *show_path(void *paths, const char *path)
{
    return shown_path(paths, path);
}

static void add_host(struct json *json, const struct host *host)
{
    const struct dialect *dialect = host->dialect;
    json_begin_object(json, "host");
    json_bool(json, "can_be_sampled", host->can_be_sampled);
    json_bool(json, "can_be_timed", host->can_be_timed);
    json_text(json, "compiler", dialect->nouns.compiler);
    json_text(json, "code", dialect->nouns.code);
    json_text(json, "unit", dialect->nouns.unit);
    json_text(json, "units", dialect->nouns.units);
    json_end_object(json);
}

/* With these, a script of rules needs no option to run as the recording did. */
static void add_attributes_for_rules(struct json *json, const struct page *page)
{
    const struct dialect *dialect = page->host->dialect;
    json_begin_object(json, "attributes_for_rules");
    if (page->host != host_by_default())
        json_text(json, INLAY_KEY_HOST, page->host->word);
    if (script_is_repeatable(page->forest->script->table))
        json_text(json, dialect->repeatable.key, dialect->repeatable.value);
    json_end_object(json);
}

static void open_writer(struct page_writer *writer, struct json *json, const struct page *page)
{
    const struct page_forest *forest = page->forest;
    *writer =
        (struct page_writer){json, page, forest, page_methods_find(forest), .units.folders = page->folders};
    writer->rules[NEW].patterns.script = forest->script;
    if (forest->difference)
        writer->rules[OLD].patterns.script = &forest->difference->scripts.scripts.side[OLD];
    /* As in `why`, only the filters of methods apply to the time. */
    struct filter of_methods = {.methods = page->filter->methods, .assemblies = page->filter->assemblies};
    struct notes notes = {0};
    hot_methods_find(&writer->hot, forest->script, &of_methods, &notes);
    strings_free(&notes.lines);
    writer->places = frame_places_find(&writer->hot.stacks, forest, &writer->methods);
}

static void close_writer(struct page_writer *writer)
{
    frame_places_free(&writer->places);
    hot_methods_free(&writer->hot);
    rule_maker_free(&writer->rules[OLD]);
    rule_maker_free(&writer->rules[NEW]);
    page_methods_free(&writer->methods);
    shown_paths_free(&writer->units);
}

void page_print_data(FILE *out, const struct page *page)
{
    struct shown_paths paths = {.folders = page->folders};
    struct json json = {.out = out, .show_path = show_path, .user = &paths};
    struct page_writer writer;
    open_writer(&writer, &json, page);
    json_begin_object(&json, NULL);
    json_text(&json, "title", page->title);
    json_text(&json, "program", page->program);
    add_host(&json, page->host);
    add_attributes_for_rules(&json, page);
    json_text(&json, "filters", page->filters);
    json_integer(&json, "rule_count", inlay_table_sizes(page->forest->script->table).rules);
    add_roots(&writer);
    page_add_nodes(&writer);
    add_stats(&json, page->forest);
    page_add_why(&writer);
    page_add_flame(&writer);
    page_add_line_times(&writer);
    if (page->forest->difference)
        page_add_difference(&writer);
    if (page->sources) {
        excerpts_add(&writer);
        page_add_machine_code(&writer);
    }
    json_end_object(&json);
    close_writer(&writer);
    shown_paths_free(&paths);
}
