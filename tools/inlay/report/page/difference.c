/* What `diff` says. */
#include <math.h>

#include "base/text.h"
#include "report/diff/diff.h"
#include "report/diff/words.h"
#include "report/json_members.h"
#include "report/page/writer.h"

static const double notable_change = 0.02, large_change = 0.1;

int time_trend(const struct difference *difference, const struct time_change *change)
{
    const struct time_scale *scale = &difference->scale;
    double weight = time_change_weight(scale, change);
    if (weight == 0)
        return 0;
    struct time_change run = {0};
    time_add_run(&run, &difference->scripts);
    double part = weight / fmax(time_of_side(scale, &run, OLD), time_of_side(scale, &run, NEW));
    int strength = 1 + (part >= notable_change) + (part >= large_change);
    return time_of_side(scale, change, NEW) > time_of_side(scale, change, OLD) ? strength : -strength;
}

static void add_time(struct json *json, const struct difference *difference, const struct time_change *time)
{
    LOCAL_STRINGS(strings);
    json_text(json, "time", time_change_label(strings, difference, time));
    json_integer(json, "trend", time_trend(difference, time));
}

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
        add_time(json, forest->difference, &method->time);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_changed_callee(struct json *json, const struct page_forest *forest,
                               const struct callee_change *change)
{
    LOCAL_STRINGS(strings);
    const struct difference *difference = forest->difference;
    json_begin_object(json, NULL);
    json_text(json, "name", change->name);
    json_text(json, "label", change->label);
    json_integer(json, "gained", change->gained);
    json_integer(json, "lost", change->lost);
    json_text(json, "reasons", reason_change_label(strings, difference, change));
    json_text(json, "limit", limit_change_label(strings, difference, change));
    json_text(json, "edit", callee_edit_label(strings, difference, change));
    add_time(json, difference, &change->time);
    json_begin_array(json, "sites");
    for (size_t site = 0; site < change->gained + change->lost; site++)
        json_integer(json, NULL, forest->place_of_row[change->sites[site].index]);
    json_end_array(json);
    json_end_object(json);
}

static void add_changed_callees(struct json *json, const struct page_forest *forest)
{
    struct callee_changes changes = difference_by_callee(forest->difference);
    json_begin_array(json, "callees");
    for (size_t i = 0; i < changes.count; i++)
        add_changed_callee(json, forest, &changes.items[i]);
    json_end_array(json);
    callee_changes_free(&changes);
}

static void add_not_compared(struct json *json, const struct page_forest *forest)
{
    const struct difference *difference = forest->difference;
    json_begin_array(json, "not_compared");
    for (uint32_t place = 0; place < forest->count; place++) {
        const struct page_node *node = &forest->nodes[place];
        if (!node->depth && difference->skipped[node->row] &&
            difference->scripts.rows[node->row].pair.kind != PAIR_REPEAT)
            json_place(json, NULL, place);
    }
    json_end_array(json);
}

static void add_remarks(struct json *json, const struct difference *difference)
{
    LOCAL_STRINGS(strings);
    struct text_stream remarks;
    FILE *out = text_stream_open(&remarks);
    diff_print_runs(out, difference);
    diff_print_exceptions(out, difference);
    if (difference->rules_differ)
        fputs("the rules differ\n", out);
    if (difference->fallbacks_differ)
        fputs("the fallbacks differ\n", out);
    json_add_lines(json, "remarks", strings_keep(strings, text_stream_close(&remarks)));
}

void page_add_difference(struct page_writer *writer)
{
    struct json *json = writer->json;
    const struct page_forest *forest = writer->forest;
    json_begin_object(json, "diff");
    json_text(json, "old", forest->difference->names[OLD]);
    json_bool(json, "has_stacks", forest->difference->scale.has_stacks);
    add_remarks(json, forest->difference);
    diff_add_totals(json, forest->difference);
    add_changed_methods(json, forest);
    add_changed_callees(json, forest);
    add_not_compared(json, forest);
    json_end_object(json);
}
