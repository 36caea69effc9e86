/*
 * An object that goes on the heap only because it is passed to a call that was not inlined. The gain is the
 * time of the allocation, so the callee's share is no bound on it.
 */
#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/sampled_lists.h"
#include "model/tree.h"

/* A root's constructors, and the calls that alone make an object escape, by class. */
struct uses {
    struct keyed *items;
    size_t count, capacity;
};

static void add_use(struct uses *uses, const char *class, size_t size, inlay_node node)
{
    uses->items = memory_grow(uses->items, uses->count, &uses->capacity, sizeof *uses->items);
    uses->items[uses->count++] = (struct keyed){key_of_bytes(class, size), node};
}

static const char *escaping_class(struct examination *exam, inlay_node call)
{
    return fact_holds(exam->table, call, FACT_ONLY_ESCAPE) ? fact_text(exam->table, call, FACT_RECEIVES_NEW)
                                                           : NULL;
}

static const char *end_of_constructed_class(struct examination *exam, inlay_node call)
{
    const char *name = inlay_node_entry(exam->table, call).name;
    return name ? strstr(name, ":.ctor") : NULL;
}

static struct uses list_uses(struct examination *exam, inlay_node root)
{
    struct uses uses = {0};
    for (inlay_node call = root; (call = tree_next(exam->table, root, call, NULL));) {
        const char *class = escaping_class(exam, call), *end = end_of_constructed_class(exam, call);
        const char *name = inlay_node_entry(exam->table, call).name;
        if (class)
            add_use(&uses, class, strlen(class), call);
        else if (end)
            add_use(&uses, name, (size_t)(end - name), call);
    }
    keyed_sort(uses.items, uses.count);
    return uses;
}

/* The time that the statement of a call spends on allocating objects. Without lines, any earlier one counts.
 */
static double samples_allocating_at(struct examination *exam, inlay_node call)
{
    LOCAL_STRINGS(strings);
    const char *list = fact_text(exam->table, inlay_node_parent(exam->table, call), FACT_UNLISTED_CALLS);
    uint32_t line = run_number(&exam->run, call, FACT_CALL_LINE);
    uint32_t offset = inlay_node_entry(exam->table, call).offset;
    struct unlisted_target nearest = {0};
    for (struct unlisted_target it; unlisted_targets_take(strings, &list, &it);)
        if (fnmatch("CORINFO_HELP_NEW*FAST*", it.name, 0) == 0 && it.offset <= offset &&
            (!line || !it.line || it.line == line) && (!nearest.samples || it.offset > nearest.offset))
            nearest = it;
    return nearest.samples;
}

/* The JIT's map may charge an inline's allocation to a statement above it. */
static double samples_allocating(struct examination *exam, inlay_node root, inlay_node constructor)
{
    double samples = 0;
    for (inlay_node call = constructor; call != root && samples == 0;
         call = inlay_node_parent(exam->table, call))
        samples = samples_allocating_at(exam, call);
    return samples;
}

static void report(struct examination *exam, inlay_node call, double allocating, bool *is_reported)
{
    struct cause cause = cause_of(exam->script, exam->dialect->reasons(), call);
    if (!examination_has_chosen(exam, call) || !force_would_work(&cause))
        return;
    const char *class = brief_name(exam, strings_format(exam->texts, "%s:", escaping_class(exam, call)));
    class = strings_format(exam->texts, "%.*s", (int)strlen(class) - 1, class);
    const char *callee = brief_method(exam, call);
    double samples = run_number(&exam->run, call, FACT_SAMPLES);
    struct finding finding = {
        .node = call,
        .title = strings_format(exam->texts, "A new %s escapes to the heap, because %s is not inlined", class,
                                callee),
        .evidence =
            strings_format(exam->texts,
                           "Allocating it takes %s of the time, and nothing but this call was seen to "
                           "keep it off the stack. The JIT's reason is \"%s\".",
                           brief_share(exam, allocating), cause.reason),
        .cure = cure_by_force(exam, call),
        .share = allocating + samples,
        .gain = allocating + run_saving(&exam->run, call, samples, 0),
        .is_gain_known = true,
    };
    finding_force_call(exam, &finding, call);
    examination_report(exam, subject_site(exam, call), finding);
    is_reported[call] = true;
}

/* It cannot be told which call gets which object of a class, so they share its time evenly. */
static void examine_class(struct examination *exam, inlay_node root, const struct keyed *uses, size_t count,
                          bool *is_reported)
{
    double allocating = 0, constructors = 0;
    for (size_t i = 0; i < count; i++) {
        if (!end_of_constructed_class(exam, uses[i].index))
            continue;
        allocating += samples_allocating(exam, root, uses[i].index);
        constructors++;
    }
    for (size_t i = 0; i < count && allocating > 0; i++)
        if (escaping_class(exam, uses[i].index))
            report(exam, uses[i].index, allocating / constructors, is_reported);
}

void diagnose_escape(struct examination *exam)
{
    bool *is_reported = memory_zeroed(inlay_table_sizes(exam->table).nodes, sizeof *is_reported);
    for (size_t i = 0; i < exam->root_count; i++) {
        struct uses uses = list_uses(exam, exam->roots[i]);
        for (size_t at = 0, length = 0; at < uses.count; at += length) {
            length = keyed_run(uses.items + at, uses.count - at);
            examine_class(exam, exam->roots[i], uses.items + at, length, is_reported);
        }
        free(uses.items);
    }
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++)
        hot->is_explained |= is_reported[hot->call];
    free(is_reported);
}
