#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/origins.h"
#include "model/tree.h"
#include "report/json_members.h"
#include "report/tree/data.h"

struct printer {
    struct json json;
    struct method_index *script;
    const inlay_table *table;
    const bool *shown;
    bool is_bottom_up;
};

static void add_method(struct printer *printer, inlay_node node, const inlay_entry *entry)
{
    struct json *json = &printer->json;
    uint32_t il_size = method_il_size(printer->script, node);
    json_text(json, "name", entry->name);
    json_add_identity(json, entry);
    json_text(json, "assembly", node_assembly(printer->table, node));
    json_integer_or_null(json, "il_size", il_size, il_size);
}

static void add_dispatch(struct printer *printer, inlay_node call, const inlay_entry *entry)
{
    struct json *json = &printer->json;
    json_bool(json, "guarded", entry->flags & INLAY_GUARDED);
    json_bool(json, "devirtualized", entry->flags & INLAY_DEVIRTUALIZED);
    json_bool(json, "unboxed", entry->flags & INLAY_UNBOXED);
    uint32_t percent = 0;
    bool has_likelihood = fact_number(printer->table, call, FACT_LIKELIHOOD, &percent);
    json_integer_or_null(json, "likelihood", has_likelihood, percent);
}

static void add_figures(struct printer *printer, inlay_node call)
{
    inlay_node original = method_original(printer->script, call);
    json_text(&printer->json, "decided_in",
              method_entry(printer->script, tree_root(printer->table, original)).name);
    json_add_figures(&printer->json, printer->table, call);
}

static void add_calls(struct printer *printer, inlay_node parent)
{
    struct json *json = &printer->json;
    const inlay_table *table = printer->table;
    json_begin_array(json, "calls");
    for (inlay_node call = inlay_node_child(table, parent); call; call = inlay_node_next(table, call)) {
        if (!printer->shown[call])
            continue;
        inlay_entry entry = method_entry(printer->script, call);
        json_begin_object(json, NULL);
        add_method(printer, call, &entry);
        json_add_outcome(json, &entry);
        add_dispatch(printer, call, &entry);
        json_add_source(json, source_of_call(table, call));
        if (printer->is_bottom_up)
            add_figures(printer, call);
        add_calls(printer, call);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_roots(struct printer *printer)
{
    struct json *json = &printer->json;
    const inlay_table *table = printer->table;
    json_begin_array(json, "methods");
    inlay_node root = inlay_node_child(table, INLAY_SCRIPT);
    for (; root && !ferror(stdout); root = inlay_node_next(table, root)) {
        if (!printer->shown[root])
            continue;
        inlay_entry entry = method_entry(printer->script, root);
        json_begin_object(json, NULL);
        add_method(printer, root, &entry);
        json_add_compilation(json, table, root);
        json_bool(json, "optimised", compilation_is_optimised(table, root));
        json_text(json, "process", fact_text(table, root, FACT_PROCESS));
        uint32_t frame = 0;
        bool has_frame = fact_number(table, root, FACT_FRAME_SIZE, &frame);
        if (printer->is_bottom_up)
            json_integer_or_null(json, "frame_size", has_frame, frame);
        add_calls(printer, root);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_rules(struct json *json, const inlay_table *table)
{
    json_begin_array(json, "rules");
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++) {
        json_begin_object(json, NULL);
        json_text(json, "callee", rule.callee);
        json_add_conditions(json, &rule);
        json_bool(json, "inline", rule.verdict == INLAY_INLINE);
        json_end_object(json);
    }
    json_end_array(json);
}

void tree_print_json(struct method_index *script, const struct selection *selection)
{
    const inlay_table *table = script->table;
    struct printer printer = {{.out = stdout, .spread_depth = 2},
                              script,
                              table,
                              selection->shown,
                              dialect_of(table)->works_bottom_up};
    struct json *json = &printer.json;
    inlay_entry header = inlay_node_entry(table, INLAY_SCRIPT);
    uint64_t samples = compilation_samples(table, INLAY_SCRIPT);
    json_begin_object(json, NULL);
    json_text(json, "unlisted_methods", inlay_fallback_text(tree_method_fallback(table)));
    json_text(json, "unlisted_calls", inlay_fallback_text(tree_call_fallback(table, &header)));
    json_integer_or_null(json, "samples", samples, (int64_t)samples);
    add_rules(json, table);
    add_roots(&printer);
    json_end_object(json);
}
