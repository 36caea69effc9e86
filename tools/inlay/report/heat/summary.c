/* The first screen of heat: the time by kind, and the hottest methods. */
#include <string.h>

#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/names/names.h"
#include "report/call_path.h"
#include "report/heat/words.h"

enum { MAX_NAME_COLUMN = 56, SHOWN_CANDIDATES = 3, SHOWN_ENTRIES = 2 };

/* A kind's parts are named if they have this much of the run. */
#define NOTABLE_SHARE 0.02

/* ---- Kinds ---- */

/* " from Cart:Total (Cart.cs:12)", if most of an entry's time comes from one line. */
static const char *main_source(struct strings *strings, const struct stacks *stacks,
                               const struct tally *entry)
{
    struct tallies callers = tally_by_caller(stacks, entry);
    const struct tally *most = NULL;
    for (size_t i = 0; i < callers.count; i++)
        if (callers.items[i].own > entry->own / 2)
            most = &callers.items[i];
    uint32_t caller = most ? stack_caller(stacks, most->hottest) : 0;
    const char *how_much = most && most->own < entry->own - entry->own / 10 ? "mostly " : "";
    tallies_free(&callers);
    return caller ? strings_format(strings, ", %sfrom %s", how_much, place_label(strings, stacks, caller))
                  : "";
}

/* A compilation before the first sample is no part of the run's time. */
static void print_compilations(const struct hot_methods *hot, uint64_t compiling)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < hot->compilation_count && i < SHOWN_ENTRIES; i++) {
        struct costly_compilation costly = hot->compilations[i];
        inlay_entry root = inlay_node_entry(hot->table, costly.root);
        root.name = root.name ? name_without_type_arguments(strings, root.name) : NULL;
        if (stacks_share(&hot->stacks, costly.nanoseconds) >= NOTABLE_SHARE &&
            costly.nanoseconds / 2 <= compiling)
            printf("%13s  compiling %s, in %s\n",
                   share_label(strings, &hot->stacks,
                               costly.nanoseconds < compiling ? costly.nanoseconds : compiling),
                   step_label(strings, &root, true), duration_label(strings, costly.nanoseconds));
    }
}

static void print_kind(const struct hot_methods *hot, enum time_kind kind, uint64_t time)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &hot->stacks;
    struct tallies entries = tally_by_entry(stacks, kind);
    printf("%6s  %s\n", share_label(strings, stacks, time), kind_label(strings, hot, kind));
    if (kind == TIME_COMPILING)
        print_compilations(hot, time);
    for (size_t i = 0; !stacks->is_flat && kind != TIME_COMPILING && i < entries.count && i < SHOWN_ENTRIES;
         i++) {
        const struct tally *entry = &entries.items[i];
        const char *source = main_source(strings, stacks, entry);
        /* The kernel and the rest of the runtime have no parts that are known by name. */
        bool repeats_kind = (kind == TIME_KERNEL || kind == TIME_RUNTIME) && entry->own == time && !*source;
        if (stacks_share(stacks, entry->own) >= NOTABLE_SHARE && !repeats_kind)
            printf("%13s  %s%s\n", share_label(strings, stacks, entry->own),
                   explained_label(strings, hot, entry->hottest), source);
    }
    tallies_free(&entries);
}

void heat_print_kinds(const struct heat_report *report)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &report->hot->stacks;
    struct time_amount all = stacks->tree.all;
    if (stacks->is_flat)
        printf("%s.\n", counted(strings, all.samples, "CPU sample"));
    else
        printf("%s of CPU time, in %s.\n", duration_label(strings, all.nanoseconds),
               counted(strings, all.samples, "sample"));
    print_caveats(report);
    putchar('\n');
    uint64_t times[TIME_KIND_COUNT];
    struct keyed kinds[TIME_KIND_COUNT];
    tally_by_kind(stacks, NULL, times);
    for (uint32_t kind = 0; kind < TIME_KIND_COUNT; kind++)
        kinds[kind] = (struct keyed){UINT64_MAX - times[kind], kind};
    keyed_sort(kinds, TIME_KIND_COUNT);
    for (size_t i = 0; i < TIME_KIND_COUNT; i++)
        if (stacks_share(stacks, times[kinds[i].index]) >= NOTICEABLE_SHARE)
            print_kind(report->hot, kinds[i].index, times[kinds[i].index]);
}

/* ---- Methods ---- */

struct table_row {
    const char *own, *total, *name, *line;
};

struct rows {
    struct table_row *items;
    size_t count, capacity;
    struct strings strings[1];
    bool has_shared;
};

static void add_row(struct rows *rows, struct table_row row)
{
    rows->items = memory_grow(rows->items, rows->count, &rows->capacity, sizeof row);
    rows->items[rows->count++] = row;
}

static void add_method(struct rows *rows, const struct stacks *stacks, const struct tally *method)
{
    struct strings *strings = rows->strings;
    const char *how = how_inlined(method);
    add_row(rows, (struct table_row){share_label(strings, stacks, method->own),
                                     stacks->is_flat ? "" : share_label(strings, stacks, method->total),
                                     strings_format(strings, "%s%s%s%s",
                                                    node_label(strings, stacks, method->hottest),
                                                    how ? " (" : "", how ? how : "", how ? ")" : ""),
                                     line_of_own_time(strings, stacks, method)});
}

static void add_shared(struct rows *rows, const struct stacks *stacks, const struct tally *shared)
{
    struct strings *strings = rows->strings;
    const struct time_frame *frame = stack_frame(stacks, shared->hottest);
    rows->has_shared = true;
    for (uint32_t i = 0; i < frame->candidate_count; i++) {
        uint32_t left = frame->candidate_count - i;
        if (i == SHOWN_CANDIDATES && left > 1) {
            add_row(rows, (struct table_row){"", "or", counted(strings, left, "other inline"), ""});
            break;
        }
        struct time_candidate candidate = frame->candidates[i];
        const struct time_frame *its = &stacks->tree.frames[candidate.frame];
        add_row(rows, (struct table_row){
                          i ? "" : share_label(strings, stacks, shared->own), i ? "or" : "either",
                          strings_format(strings, "%s%s", frame_label(strings, stacks, candidate.frame),
                                         its->role == FRAME_INLINE ? " (inlined)" : ""),
                          line_label(strings, its, candidate.line)});
    }
}

static void print_rows(const struct rows *rows, bool has_totals)
{
    int width = (int)strlen("method");
    bool has_lines = false;
    for (size_t i = 0; i < rows->count; i++) {
        size_t size = strlen(rows->items[i].name);
        if (size > (size_t)width && size <= MAX_NAME_COLUMN)
            width = (int)size;
        has_lines |= rows->items[i].line[0] != '\0';
    }
    struct table_row heading = {"own", has_totals ? "total" : "", "method", has_lines ? "hottest line" : ""};
    for (size_t i = 0; i <= rows->count; i++) {
        const struct table_row *row = i ? &rows->items[i - 1] : &heading;
        printf("%6s%*s  %-*s%s%s\n", row->own, has_totals ? 8 : 0, row->total, row->line[0] ? width : 0,
               row->name, row->line[0] ? "  " : "", row->line);
    }
}

static void print_rest(const struct hot_methods *hot, const struct keyed *rest, size_t count)
{
    LOCAL_STRINGS(strings);
    uint64_t time = 0;
    for (size_t i = 0; i < count; i++)
        time += hot->owners.items[rest[i].index].own;
    if (stacks_share(&hot->stacks, time) >= NOTICEABLE_SHARE)
        printf("%6s%*s  in %s; --top N lists more\n", share_label(strings, &hot->stacks, time),
               hot->stacks.is_flat ? 0 : 8, "", counted(strings, count, "other row"));
}

uint32_t heat_print_hottest(const struct heat_report *report)
{
    const struct hot_methods *hot = report->hot;
    const struct stacks *stacks = &hot->stacks;
    size_t count = 0, listed = 0;
    struct keyed *ranked = rank_methods(hot, &count);
    struct rows rows = {0};
    for (; listed < count && listed < report->top; listed++) {
        const struct tally *owner = &hot->owners.items[ranked[listed].index];
        if (listed && stacks_share(stacks, owner->own) < NOTICEABLE_SHARE / 2)
            break;
        (stack_frame(stacks, owner->hottest)->role == FRAME_SHARED ? add_shared : add_method)(&rows, stacks,
                                                                                              owner);
    }
    uint32_t first = count ? hot->owners.items[ranked->index].hottest : 0;
    if (first) {
        print_rows(&rows, !stacks->is_flat);
        print_rest(hot, ranked + listed, count - listed);
    }
    if (rows.has_shared)
        printf("\nWith \"either\", the %s's map of its code cannot tell these methods apart.\n",
               dialect_of(hot->table)->nouns.compiler);
    strings_free(rows.strings);
    free(rows.items);
    free(ranked);
    return first;
}

bool heat_print_summary(const struct heat_report *report)
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &report->hot->stacks;
    heat_print_kinds(report);
    putchar('\n');
    uint32_t first = heat_print_hottest(report);
    if (!first && !report->has_filter)
        printf("No sample fell in a method's own code. For the stacks: inlay heat --folded %s\n",
               report->input);
    if (!first)
        return false;
    if (stack_frame(stacks, first)->role == FRAME_SHARED)
        first = stack_caller(stacks, first);
    putchar('\n');
    if (first && !stacks->is_flat)
        printf("For a method's lines and callers: %s\n", method_command(strings, report, first));
    printf("For what is worth changing: inlay why %s\n", report->input);
    return true;
}
