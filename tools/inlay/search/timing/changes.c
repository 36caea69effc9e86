#include "search/timing/changes.h"

#include <string.h>

#include "base/memory.h"

struct finder {
    struct changes *changes;
    struct alignment *scripts;
    bool brings_guesses;     /* the script has methods, whose profiles can change what the compiler guesses */
    uint64_t *old_decisions; /* sorted; a decision_key for every call of the old run */
    size_t old_count;
    struct keyed *found; /* rows, under their decision_key */
    size_t capacity;
};

static uint64_t decision_key(const inlay_entry *call, bool is_inlined)
{
    return key_with(method_key(call->method), is_inlined);
}

static bool is_decided_by_script(const struct alignment *scripts, uint32_t row)
{
    const char *reason = alignment_entry(scripts, row, NEW).reason;
    return reason &&
           (strcmp(reason, INLAY_REASON_ACCEPTED) == 0 || strcmp(reason, INLAY_REASON_REJECTED) == 0);
}

/* Forcing a call that is inlined anyway still lifts the compiler's budget for the calls below it. */
static bool is_changed(const struct finder *finder, uint32_t at)
{
    const struct row *rows = finder->scripts->rows;
    const bool *reached = rows[rows[at].parent].inlined;
    bool both_have_it = rows[at].pair.node[OLD] && rows[at].pair.node[NEW] &&
                        !difference_changes_guess(&finder->changes->difference, at);
    if (!row_change(&rows[at]) || !reached[OLD] || !reached[NEW] || !(both_have_it || finder->brings_guesses))
        return false;
    while (rows[at].depth > 0 && !is_decided_by_script(finder->scripts, at))
        at = rows[at].parent;
    return rows[at].depth > 0;
}

static int compare_keys(const void *one, const void *other)
{
    uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

static void list_old_decisions(struct finder *finder)
{
    const struct alignment *scripts = finder->scripts;
    finder->old_decisions = memory_zeroed(scripts->count, sizeof *finder->old_decisions);
    for (uint32_t row = 1; row < scripts->count; row++) {
        inlay_entry call = alignment_entry(scripts, row, OLD);
        if (scripts->rows[row].depth > 0 && scripts->rows[row].pair.node[OLD])
            finder->old_decisions[finder->old_count++] = decision_key(&call, scripts->rows[row].inlined[OLD]);
    }
    qsort(finder->old_decisions, finder->old_count, sizeof *finder->old_decisions, compare_keys);
}

static bool old_run_decided(const struct finder *finder, const inlay_entry *call, bool is_inlined)
{
    uint64_t key = decision_key(call, is_inlined);
    return bsearch(&key, finder->old_decisions, finder->old_count, sizeof key, compare_keys) != NULL;
}

/* A call that the old run never reached is judged by what that run did with its callee elsewhere. */
static bool seems_changed(const struct finder *finder, uint32_t at)
{
    const struct row *row = &finder->scripts->rows[at];
    inlay_entry call = alignment_entry(finder->scripts, at, NEW);
    return !row->pair.node[OLD] && is_decided_by_script(finder->scripts, at) &&
           (old_run_decided(finder, &call, !row->inlined[NEW]) ||
            !old_run_decided(finder, &call, row->inlined[NEW]));
}

static void add_call(struct finder *finder, uint32_t row)
{
    inlay_entry call = alignment_describe(finder->scripts, row);
    finder->found =
        memory_grow(finder->found, finder->changes->calls, &finder->capacity, sizeof *finder->found);
    finder->found[finder->changes->calls++] =
        (struct keyed){decision_key(&call, finder->scripts->rows[row].inlined[NEW]), row};
}

static void find_calls(struct finder *finder)
{
    const struct row *rows = finder->scripts->rows;
    struct changes *changes = finder->changes;
    changes->uncompared = 0;
    for (uint32_t root = 1; root < finder->scripts->count; root = rows[root].end) {
        for (uint32_t row = root + 1; row < rows[root].end;) {
            bool is_sure = is_changed(finder, row), is_uncompared = !is_sure && seems_changed(finder, row);
            changes->uncompared += is_uncompared;
            if (is_sure || (is_uncompared && changes->lists_uncompared))
                add_call(finder, row);
            row = is_sure || is_uncompared ? rows[row].end : row + 1;
        }
    }
}

static void add_method(struct changes *changes, const struct changed_method *method)
{
    changes->methods[changes->method_count++] = *method;
    for (enum side side = OLD; side < SIDES && method->sized[OLD] && method->sized[NEW]; side++)
        changes->size[side] += method->size[side];
}

static void list_methods(const struct finder *finder)
{
    struct changes *changes = finder->changes;
    const struct row *rows = finder->scripts->rows;
    bool *is_unlisted = memory_zeroed(finder->scripts->count, sizeof *is_unlisted);
    for (size_t i = 0; i < changes->calls; i++) {
        uint32_t root = finder->found[i].index;
        while (rows[root].depth > 0)
            root = rows[root].parent;
        is_unlisted[root] = true;
    }
    changes->methods = memory_zeroed(changes->calls + 1, sizeof *changes->methods);
    for (size_t i = 0; i < changes->difference.count; i++) {
        const struct changed_method *method = &changes->difference.methods[i];
        if (is_unlisted[method->row])
            add_method(changes, method);
        is_unlisted[method->row] = false;
    }
    /* The difference leaves out a new method that inlines nothing. */
    for (uint32_t root = 1; root < finder->scripts->count; root = rows[root].end)
        if (is_unlisted[root])
            add_method(changes, &(struct changed_method){.row = root});
    free(is_unlisted);
}

static int most_calls_first(const void *one, const void *other)
{
    const struct changed_callee *a = one, *b = other;
    return a->calls != b->calls ? (a->calls < b->calls) - (a->calls > b->calls)
                                : (a->row > b->row) - (a->row < b->row);
}

static void group_by_callee(const struct finder *finder)
{
    struct changes *changes = finder->changes;
    changes->callees = memory_zeroed(changes->calls + 1, sizeof *changes->callees);
    keyed_sort(finder->found, changes->calls);
    for (size_t at = 0, run; at < changes->calls; at += run) {
        uint32_t row = finder->found[at].index;
        run = keyed_run(finder->found + at, changes->calls - at);
        changes->callees[changes->callee_count++] =
            (struct changed_callee){row, (uint32_t)run, finder->scripts->rows[row].inlined[NEW], NULL};
    }
    qsort(changes->callees, changes->callee_count, sizeof *changes->callees, most_calls_first);
}

struct changes changes_find(inlay_table *const recordings[SIDES], const inlay_table *script,
                            name_keys_function *name_keys)
{
    struct changes changes = {.difference = difference_make(recordings[OLD], recordings[NEW], name_keys)};
    struct finder finder = {.changes = &changes,
                            .scripts = &changes.difference.scripts,
                            .brings_guesses = inlay_node_child(script, INLAY_SCRIPT) != INLAY_NONE};
    list_old_decisions(&finder);
    find_calls(&finder);
    changes.lists_uncompared = !changes.calls && changes.uncompared;
    if (changes.lists_uncompared)
        find_calls(&finder);
    if (changes.calls) {
        list_methods(&finder);
        group_by_callee(&finder);
    }
    free(finder.old_decisions);
    free(finder.found);
    return changes;
}

/* `direction` is as from row_change. */
static void add_sites(struct changes *changes, const struct callee_change *cause, int direction)
{
    uint32_t calls = direction > 0 ? cause->gained : cause->lost;
    if (!calls)
        return;
    bool is_typical = difference_change(&changes->difference, cause->row) == direction;
    const struct keyed *first = cause->sites;
    while (difference_change(&changes->difference, first->index) != direction)
        first++;
    changes->callees[changes->callee_count++] =
        (struct changed_callee){first->index, calls, direction > 0, is_typical ? cause : NULL};
    changes->calls += calls;
}

struct changes changes_between_programs(inlay_table *const recordings[SIDES], name_keys_function *name_keys)
{
    struct changes changes = {0};
    /* A filter with no pattern cannot fail, and leaves no note. */
    difference_make_filtered(&changes.difference, recordings[OLD], recordings[NEW], name_keys,
                             &(struct filter){.only_final = true}, &(struct notes){0});
    changes.causes = difference_by_callee(&changes.difference);
    changes.callees = memory_zeroed(2 * changes.causes.count + 1, sizeof *changes.callees);
    for (size_t i = 0; i < changes.causes.count; i++) {
        const struct callee_change *cause = &changes.causes.items[i];
        int commoner = cause->gained >= cause->lost ? 1 : -1;
        add_sites(&changes, cause, commoner);
        add_sites(&changes, cause, -commoner);
    }
    changes.methods = memory_zeroed(changes.difference.changed + 1, sizeof *changes.methods);
    for (size_t i = 0; i < changes.difference.changed; i++)
        add_method(&changes, &changes.difference.methods[i]);
    return changes;
}

void changes_free(struct changes *changes)
{
    callee_changes_free(&changes->causes);
    difference_free(&changes->difference);
    free(changes->callees);
    free(changes->methods);
}
