/* `inlay heat --json`. docs/reference/json.md has the schema. */
#include "report/heat/heat.h"
#include "report/json_members.h"

static void add_share(struct json *json, const char *key, const struct stacks *stacks, uint64_t time)
{
    json_real(json, key, stacks_share(stacks, time));
}

static void add_times(struct json *json, const struct stacks *stacks, const struct tally *tally)
{
    add_share(json, "own", stacks, tally->own);
    if (stacks->is_flat) {
        json_null(json, "total");
        json_null(json, "inlined");
    } else {
        add_share(json, "total", stacks, tally->total);
        add_share(json, "inlined", stacks, tally->inlined);
    }
    add_share(json, "shared", stacks, tally->shared);
}

static void add_lines(struct json *json, const struct stacks *stacks, const struct tally *method)
{
    struct tallies lines = tally_by_line(stacks, method);
    json_begin_array(json, "lines");
    for (size_t i = 0; i < lines.count; i++) {
        struct source_place place = stack_place(stacks, lines.items[i].hottest);
        if (!place.file)
            continue;
        json_begin_object(json, NULL);
        json_add_source(json, place);
        add_times(json, stacks, &lines.items[i]);
        json_end_object(json);
    }
    json_end_array(json);
    tallies_free(&lines);
}

static void add_callers(struct json *json, const struct stacks *stacks, const struct tally *callee)
{
    struct tallies callers = tally_by_caller(stacks, callee);
    json_begin_array(json, "callers");
    for (size_t i = 0; i < callers.count; i++) {
        uint32_t caller = stack_caller(stacks, callers.items[i].hottest);
        if (!caller)
            continue;
        json_begin_object(json, NULL);
        json_text(json, "name", stack_owner(stacks, caller)->name);
        json_add_source(json, stack_place(stacks, caller));
        add_times(json, stacks, &callers.items[i]);
        json_end_object(json);
    }
    json_end_array(json);
    tallies_free(&callers);
}

static void add_method(struct json *json, const struct stacks *stacks, const struct tally *method)
{
    const struct frame_owner *owner = stack_owner(stacks, method->hottest);
    json_text(json, "name", owner->name);
    json_text(json, "assembly", *owner->assembly ? owner->assembly : NULL);
    add_times(json, stacks, method);
    add_lines(json, stacks, method);
    add_callers(json, stacks, method);
}

static void add_shared(struct json *json, const struct stacks *stacks, const struct tally *shared)
{
    const struct time_frame *frame = stack_frame(stacks, shared->hottest);
    add_share(json, "own", stacks, shared->own);
    json_begin_array(json, "candidates");
    for (uint32_t i = 0; i < frame->candidate_count; i++) {
        struct time_candidate candidate = frame->candidates[i];
        json_begin_object(json, NULL);
        json_text(json, "name", stacks->owners.items[stacks->owners.of_frame[candidate.frame]].name);
        json_add_source(json, frame_place(&stacks->tree.frames[candidate.frame], candidate.line));
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_other(struct json *json, const struct stacks *stacks, const struct tally *other)
{
    json_text(json, "name", stack_owner(stacks, other->hottest)->name);
    json_text(json, "kind", time_kind_key(stack_frame(stacks, other->hottest)->kind));
    add_times(json, stacks, other);
    add_callers(json, stacks, other);
}

static void add_owners(struct json *json, const char *key, const struct heat_report *report,
                       enum frame_role role,
                       void (*add)(struct json *, const struct stacks *, const struct tally *))
{
    const struct hot_methods *hot = report->hot;
    json_begin_array(json, key);
    for (size_t i = 0, listed = 0; i < hot->owners.count && listed < report->top; i++) {
        const struct tally *owner = &hot->owners.items[i];
        if (stack_owner(&hot->stacks, owner->hottest)->role != role || !hot_methods_list(hot, owner->hottest))
            continue;
        listed++;
        json_begin_object(json, NULL);
        add(json, &hot->stacks, owner);
        json_end_object(json);
    }
    json_end_array(json);
}

static void add_compilations(struct json *json, const struct hot_methods *hot)
{
    json_begin_array(json, "compilations");
    for (size_t i = 0; i < hot->compilation_count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "name", inlay_node_entry(hot->table, hot->compilations[i].root).name);
        json_add_compilation(json, hot->table, hot->compilations[i].root);
        json_real(json, "seconds", (double)hot->compilations[i].nanoseconds / 1e9);
        json_end_object(json);
    }
    json_end_array(json);
}

void heat_add_members(struct json *json, const struct heat_report *report)
{
    const struct stacks *stacks = &report->hot->stacks;
    json_integer(json, "samples", (int64_t)stacks->tree.all.samples);
    if (stacks->is_flat)
        json_null(json, "seconds");
    else
        json_real(json, "seconds", (double)stacks->tree.all.nanoseconds / 1e9);
    uint64_t times[TIME_KIND_COUNT];
    tally_by_kind(stacks, NULL, times);
    json_begin_object(json, "kinds");
    for (enum time_kind kind = 0; kind < TIME_KIND_COUNT; kind++)
        add_share(json, time_kind_key(kind), stacks, times[kind]);
    json_end_object(json);
    add_owners(json, "methods", report, FRAME_METHOD, add_method);
    add_owners(json, "shared", report, FRAME_SHARED, add_shared);
    add_owners(json, "others", report, FRAME_OTHER, add_other);
    add_compilations(json, report->hot);
}
