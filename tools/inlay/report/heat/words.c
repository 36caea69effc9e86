#include "report/heat/words.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/heat.h"
#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/names/names.h"

enum { PERCENT = 100, NAMED_CANDIDATES = 4 };

const char *share_label(struct strings *strings, const struct stacks *stacks, uint64_t time)
{
    return time ? strings_format(strings, "%.1f%%", PERCENT * stacks_share(stacks, time)) : "";
}

const char *duration_label(struct strings *strings, uint64_t nanoseconds)
{
    double seconds = (double)nanoseconds / 1e9;
    return seconds < 1 ? strings_format(strings, "%.0f ms", 1e3 * seconds)
                       : strings_format(strings, "%.2f s", seconds);
}

const char *kind_label(struct strings *strings, const struct hot_methods *hot, enum time_kind kind)
{
    static const char *const labels[TIME_KIND_COUNT] = {
        [TIME_OPTIMISED] = "optimised code",
        [TIME_UNOPTIMISED] = "unoptimised code",
        [TIME_PRECOMPILED] = "precompiled code",
        [TIME_STUBS] = "call stubs",
        [TIME_HELPERS] = "runtime helpers",
        [TIME_MEMORY] = "allocation and GC",
        [TIME_RUNTIME] = "rest of the runtime",
        [TIME_NATIVE] = "native code",
        [TIME_KERNEL] = "the kernel",
        [TIME_UNEXPLAINED] = "unexplained",
    };
    if (hot->stacks.is_flat && kind > TIME_UNOPTIMISED)
        return "precompiled or native code";
    if (kind == TIME_COMPILING)
        return strings_format(strings, "the %s", dialect_of(hot->table)->nouns.compiler);
    return labels[kind];
}

static bool has_earlier_namesake(const struct stacks *stacks, const struct time_frame *shared, uint32_t index)
{
    const uint32_t *owners = stacks->owners.of_frame;
    for (uint32_t i = 0; i < index; i++)
        if (owners[shared->candidates[i].frame] == owners[shared->candidates[index].frame])
            return true;
    return false;
}

const char *frame_label(struct strings *strings, const struct stacks *stacks, uint32_t frame)
{
    const struct time_frame *shared = &stacks->tree.frames[frame];
    if (shared->role != FRAME_SHARED)
        return escaped(strings, stacks->owners.items[stacks->owners.of_frame[frame]].label);
    const char *label = NULL;
    for (uint32_t i = 0, named = 0; i < shared->candidate_count; i++) {
        if (has_earlier_namesake(stacks, shared, i))
            continue;
        if (named++ == NAMED_CANDIDATES)
            return strings_format(strings, "%s or others", label);
        const char *candidate = frame_label(strings, stacks, shared->candidates[i].frame);
        label = label ? strings_format(strings, "%s or %s", label, candidate) : candidate;
    }
    return label ? label : "<unknown>";
}

const char *node_label(struct strings *strings, const struct stacks *stacks, uint32_t node)
{
    return frame_label(strings, stacks, stacks->nodes[node].frame);
}

const char *explained_label(struct strings *strings, const struct hot_methods *hot, uint32_t node)
{
    const struct dialect *dialect = dialect_of(hot->table);
    const char *label = node_label(strings, &hot->stacks, node);
    const char *purpose = dialect->helper_purpose ? dialect->helper_purpose(label) : NULL;
    return purpose ? strings_format(strings, "%s (%s)", label, purpose) : label;
}

const char *line_label(struct strings *strings, const struct time_frame *frame, uint32_t line)
{
    const char *place = source_short(strings, frame_place(frame, line));
    return place ? place : "";
}

const char *place_label(struct strings *strings, const struct stacks *stacks, uint32_t node)
{
    const char *method = node_label(strings, stacks, node),
               *line = source_short(strings, stack_place(stacks, node));
    return line ? strings_format(strings, "%s (%s)", method, line) : method;
}

const char *how_inlined(const struct tally *method)
{
    uint64_t tenth = method->own / 10;
    return method->inlined <= tenth                ? NULL
           : method->inlined < method->own - tenth ? "partly inlined"
                                                   : "inlined";
}

/* A row has only the method's own time, so its line must be chosen by that too. */
const char *line_of_own_time(struct strings *strings, const struct stacks *stacks, const struct tally *method)
{
    struct tallies lines = tally_by_line(stacks, method);
    const struct tally *most = NULL;
    uint64_t unknown = 0;
    for (size_t i = 0; i < lines.count; i++) {
        if (!stack_place(stacks, lines.items[i].hottest).file)
            unknown = lines.items[i].own;
        else if (!most || lines.items[i].own > most->own)
            most = &lines.items[i];
    }
    /* A line is not the hottest if far more time is at no known line. */
    const char *line =
        most && most->own > unknown / 2 ? source_short(strings, stack_place(stacks, most->hottest)) : NULL;
    tallies_free(&lines);
    return line ? line : "";
}

struct keyed *rank_methods(const struct hot_methods *hot, size_t *count)
{
    struct keyed *ranked = memory_zeroed(hot->owners.count, sizeof *ranked);
    for (uint32_t i = 0; i < hot->owners.count; i++) {
        const struct tally *owner = &hot->owners.items[i];
        enum frame_role role = stack_owner(&hot->stacks, owner->hottest)->role;
        if (owner->own && (role == FRAME_METHOD || role == FRAME_SHARED) &&
            hot_methods_list(hot, owner->hottest))
            ranked[(*count)++] = (struct keyed){UINT64_MAX - owner->own, i};
    }
    keyed_sort(ranked, *count);
    return ranked;
}

const char *method_command(struct strings *strings, const struct heat_report *report, uint32_t node)
{
    const struct stacks *stacks = &report->hot->stacks;
    const char *name = stack_frame(stacks, node)->name, *pattern = stack_owner(stacks, node)->label;
    if (!inlay_name_matches(name, pattern))
        pattern = strings_format(strings, "=%s", name_without_type_arguments(strings, name));
    return strings_format(strings, "inlay heat --method %s%s %s", shell_word(strings, pattern),
                          report->shows_machine_code ? " --asm" : "", report->input);
}

void print_caveats(const struct heat_report *report)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &report->hot->stacks;
    uint64_t samples = stacks->tree.all.samples;
    /* The 95% interval of a share is widest at one half, where it is about 1 over the root of the count. */
    if (samples < ENOUGH_SAMPLES)
        print_wrapped(
            stdout, 0, 0,
            strings_format(strings,
                           "These samples are too few to trust: a share may be off by %.0f points. Run the "
                           "program for longer.",
                           PERCENT / sqrt((double)(samples ? samples : 1))));
    if (stacks->is_flat)
        print_wrapped(
            stdout, 0, 0,
            "The recording has no stacks, so a method's time includes its inlines, and its lines and "
            "callers are not known. To get them, run 'inlay heat -- COMMAND'.");
}
