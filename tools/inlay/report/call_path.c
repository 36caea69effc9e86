#include "report/call_path.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/bottom_up_facts.h"
#include "model/names/names.h"
#include "model/origins.h"

static void print_step(FILE *out, const inlay_entry *step, bool is_root)
{
    char variant[INLAY_VARIANT_TEXT_SIZE];
    method_print(out, step);
    if (is_root) {
        if (step->variant && step->variant != INLAY_VARIANT_UNTIERED)
            fprintf(out, " [%s]", inlay_variant_text(step->variant, variant));
    } else if (step->flags & INLAY_ANY_OFFSET) {
        fputs(" at any offset", out);
    } else if (step->offset == INLAY_UNKNOWN_OFFSET) {
        fputs(" at ?", out);
    } else {
        fprintf(out, " at %" PRIu32, step->offset);
    }
}

const char *step_label(struct strings *strings, const inlay_entry *step, bool is_root)
{
    struct text_stream label;
    print_step(text_stream_open(&label), step, is_root);
    return strings_keep(strings, text_stream_close(&label));
}

const char *path_label(struct strings *strings, const struct call_path *path)
{
    struct text_stream label;
    FILE *out = text_stream_open(&label);
    for (size_t i = 0; i < path->count; i++) {
        fputs(i ? " > " : "", out);
        print_step(out, &path->steps[i], i == 0);
    }
    return strings_keep(strings, text_stream_close(&label));
}

/* Gives a step the name that tells it from a static function of another file. */
static void name_apart(struct strings *strings, inlay_entry *step, struct method_index *script,
                       inlay_node node)
{
    if (method_distinct_unit(script, node))
        step->name = method_entry_apart(strings, script, node).name;
}

static void name_row_apart(struct strings *strings, inlay_entry *step, struct alignment *scripts,
                           uint32_t row)
{
    const inlay_node *nodes = scripts->rows[row].pair.node;
    enum side side = nodes[NEW] ? NEW : OLD;
    name_apart(strings, step, &scripts->scripts.side[side], nodes[side]);
}

static const char *label_and_free(struct strings *strings, struct call_path path)
{
    const char *label = path_label(strings, &path);
    path_free(&path);
    return label;
}

const char *node_path_label(struct strings *strings, struct method_index *script, inlay_node node)
{
    struct call_path path = path_to_node(script, node);
    for (size_t i = path.count; i-- > 0; node = inlay_node_parent(script->table, node))
        name_apart(strings, &path.steps[i], script, node);
    return label_and_free(strings, path);
}

const char *row_path_label(struct strings *strings, struct alignment *scripts, uint32_t row)
{
    struct call_path path = alignment_path(scripts, row);
    for (size_t i = path.count; i-- > 0; row = scripts->rows[row].parent)
        name_row_apart(strings, &path.steps[i], scripts, row);
    return label_and_free(strings, path);
}

const char *row_label(struct strings *strings, struct alignment *scripts, uint32_t row)
{
    inlay_entry step = alignment_describe(scripts, row);
    name_row_apart(strings, &step, scripts, row);
    return step_label(strings, &step, scripts->rows[row].depth == 0);
}

static struct source_place newest_place(const struct alignment *scripts, uint32_t row,
                                        struct source_place (*place_of)(const inlay_table *, inlay_node))
{
    const inlay_node *nodes = scripts->rows[row].pair.node;
    struct source_place place = {0};
    if (nodes[NEW])
        place = place_of(alignment_table(scripts, NEW), nodes[NEW]);
    return place.file || !nodes[OLD] ? place : place_of(alignment_table(scripts, OLD), nodes[OLD]);
}

struct source_place row_source(const struct alignment *scripts, uint32_t row)
{
    return newest_place(scripts, row, scripts->rows[row].depth ? source_of_call : source_of_definition);
}

struct source_place row_definition(const struct alignment *scripts, uint32_t row)
{
    return newest_place(scripts, row, source_of_definition);
}

const char *source_suffix(struct strings *strings, struct source_place place)
{
    return place.file ? strings_format(strings, " (%s)", source_short(strings, place)) : "";
}

const char *cost_label(struct strings *strings, const inlay_table *table, inlay_node call)
{
    int32_t cost = 0, threshold = 0;
    if (!fact_cost(table, call, &cost, &threshold))
        return NULL;
    return strings_format(strings, "cost %s%" PRId32 " against a threshold of %" PRId32,
                          fact_holds(table, call, FACT_COST_IS_PARTIAL) ? "at least " : "", cost, threshold);
}
