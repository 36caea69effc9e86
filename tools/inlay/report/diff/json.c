#include "model/tree.h"
#include "report/call_path.h"
#include "report/diff/diff.h"
#include "report/json_members.h"

static const char *const side_keys[SIDES] = {"a", "b"};

/* Begins the side's object with the method's identity; or writes null and returns false if the row lacks it.
 */
static bool begin_side(struct json *json, const struct difference *difference, uint32_t row, enum side side)
{
    if (!difference->scripts.rows[row].pair.node[side]) {
        json_null(json, side_keys[side]);
        return false;
    }
    inlay_entry entry = alignment_entry(&difference->scripts, row, side);
    json_begin_object(json, side_keys[side]);
    json_add_identity(json, &entry);
    return true;
}

static void add_time(struct json *json, const struct difference *difference, const struct time_change *time,
                     enum side side)
{
    if (difference->scale.has_stacks && time->is_known)
        json_real(json, "seconds", time_of_side(&difference->scale, time, side));
    else
        json_null(json, "seconds");
}

static void print_call_sides(struct json *json, const struct difference *difference, uint32_t row)
{
    for (enum side side = OLD; side < SIDES; side++) {
        if (!begin_side(json, difference, row, side))
            continue;
        inlay_entry entry = alignment_entry(&difference->scripts, row, side);
        json_add_outcome(json, &entry);
        json_add_source(json, source_of_call(alignment_table(&difference->scripts, side),
                                             difference->scripts.rows[row].pair.node[side]));
        json_end_object(json);
    }
}

static void print_calls(struct json *json, struct difference *difference, uint32_t parent)
{
    json_begin_array(json, "calls");
    for (uint32_t at = parent; (at = difference_next(difference, parent, at));) {
        const struct row *row = &difference->scripts.rows[at];
        int change = row_change(row);
        json_begin_object(json, NULL);
        json_text(json, "name", alignment_describe(&difference->scripts, at).name);
        json_text(json, "change", change > 0 ? "gained" : change < 0 ? "lost" : "none");
        json_text(json, "cause",
                  !change                                    ? NULL
                  : difference_follows_guess(difference, at) ? "guess"
                                                             : "decision");
        json_bool(json, "guessed", row->pair.kind == PAIR_DOUBT);
        print_call_sides(json, difference, at);
        print_calls(json, difference, at);
        json_end_object(json);
    }
    json_end_array(json);
}

static void print_method(struct json *json, struct difference *difference,
                         const struct changed_method *method)
{
    json_begin_object(json, NULL);
    json_text(json, "name", alignment_describe(&difference->scripts, method->row).name);
    json_integer(json, "gained", method->gained);
    json_integer(json, "lost", method->lost);
    json_integer_or_null(json, "size_change", method->sized[OLD] && method->sized[NEW],
                         method->size[NEW] - method->size[OLD]);
    for (enum side side = OLD; side < SIDES; side++) {
        if (!begin_side(json, difference, method->row, side))
            continue;
        json_add_compilation(json, alignment_table(&difference->scripts, side),
                             difference->scripts.rows[method->row].pair.node[side]);
        add_time(json, difference, &method->time, side);
        json_end_object(json);
    }
    print_calls(json, difference, method->row);
    json_end_object(json);
}

static void print_fallbacks(struct json *json, const struct difference *difference)
{
    json_begin_object(json, "fallbacks");
    for (enum side side = OLD; side < SIDES; side++) {
        json_begin_object(json, side_keys[side]);
        json_text(json, "unlisted_methods",
                  inlay_fallback_text(tree_method_fallback(alignment_table(&difference->scripts, side))));
        json_text(json, "unlisted_calls", inlay_fallback_text(difference_fallback(difference, 0, side)));
        json_end_object(json);
    }
    json_end_object(json);
}

void diff_add_totals(struct json *json, const struct difference *difference)
{
    json_begin_object(json, "totals");
    json_integer(json, "compared", (int64_t)difference->compared);
    json_integer(json, "changed", (int64_t)difference->changed);
    json_integer(json, "gained", (int64_t)difference->gained);
    json_integer(json, "lost", (int64_t)difference->lost);
    json_integer_or_null(json, "size_change", difference->sized,
                         difference->size[NEW] - difference->size[OLD]);
    if (difference->whole_size[OLD] && difference->whole_size[NEW])
        json_integer(json, "whole_size_change", difference->whole_size[NEW] - difference->whole_size[OLD]);
    json_integer(json, "only_in_a", (int64_t)difference->only[OLD]);
    json_integer(json, "only_in_b", (int64_t)difference->only[NEW]);
    json_integer(json, "by_guess", (int64_t)difference->by_guess);
    json_end_object(json);
}

static void print_runs(struct json *json, const struct difference *difference)
{
    LOCAL_STRINGS(strings);
    struct time_change run = {0};
    time_add_run(&run, &difference->scripts);
    json_begin_object(json, "runs");
    for (enum side side = OLD; side < SIDES; side++) {
        json_begin_object(json, side_keys[side]);
        json_text(json, "version", difference_release(strings, difference, side));
        add_time(json, difference, &run, side);
        json_end_object(json);
    }
    json_end_object(json);
}

/* The members that follow the list, in either form. */
static void end_document(struct json *json, const struct difference *difference)
{
    json_bool(json, "rules_differ", difference->rules_differ);
    json_bool(json, "fallbacks_differ", difference->fallbacks_differ);
    print_fallbacks(json, difference);
    print_runs(json, difference);
    json_begin_object(json, "not_compared");
    for (enum side side = OLD; side < SIDES; side++)
        json_integer(json, side_keys[side], (int64_t)difference->not_compared[side]);
    json_end_object(json);
    diff_add_totals(json, difference);
    json_end_object(json);
}

void diff_print_json(struct difference *difference)
{
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "methods");
    for (size_t i = 0; i < difference->count; i++)
        print_method(&json, difference, &difference->methods[i]);
    json_end_array(&json);
    end_document(&json, difference);
}

void diff_add_callee(struct json *json, const struct difference *difference,
                     const struct callee_change *change)
{
    static const char *const edits[] = {[EDIT_NONE] = NULL,
                                        [EDIT_IL_SIZE] = "il_size",
                                        [EDIT_FORCE_ATTRIBUTE] = "force_attribute",
                                        [EDIT_NOINLINE_ATTRIBUTE] = "noinline_attribute"};
    json_text(json, "name", change->name);
    json_integer(json, "gained", change->gained);
    json_integer(json, "lost", change->lost);
    json_integer(json, "inside", change->inside);
    json_text(json, "cause", change->by_guess ? "guess" : "decision");
    json_text(json, "edit", edits[change->edit]);
    json_bool(json, "limit_differs", change->limit_differs);
    json_add_source(json, row_definition(&difference->scripts, change->row));
    for (enum side side = OLD; side < SIDES; side++) {
        json_begin_object(json, side_keys[side]);
        json_text(json, "reason", change->reasons[side]);
        json_integer_or_null(json, "il_size", change->il_size[side], change->il_size[side]);
        add_time(json, difference, &change->time, side);
        json_end_object(json);
    }
}

void diff_print_callees_json(struct difference *difference, const struct callee_changes *changes)
{
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "callees");
    for (size_t i = 0; i < changes->count; i++) {
        json_begin_object(&json, NULL);
        diff_add_callee(&json, difference, &changes->items[i]);
        json_end_object(&json);
    }
    json_end_array(&json);
    end_document(&json, difference);
}
