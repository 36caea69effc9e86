/*
 * An object that goes on the heap only because it is passed to a call that was not inlined. The gain is the
 * time of the allocation, so the callee's share is no bound on it.
 */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/sampled_lists.h"
#include "model/tree.h"

/* A part of a statement in the IL of a root or an inline. */
struct place {
    inlay_node holder;
    unsigned long start, end;
};

static inlay_node inline_at(const inlay_table *table, inlay_node parent, unsigned long offset)
{
    inlay_node call = inlay_node_child(table, parent);
    for (; call; call = inlay_node_next(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        if (entry.offset == offset && !(entry.flags & INLAY_FAILED))
            break;
    }
    return call;
}

/* The text is like "12/5/28-30". The place has no holder if the root lacks those inlines. */
static struct place place_of_new(const inlay_table *table, inlay_node root, const char *text)
{
    char *rest;
    struct place place = {root, strtoul(text, &rest, 10), 0};
    while (place.holder && *rest == '/')
        place = (struct place){inline_at(table, place.holder, place.start), strtoul(rest + 1, &rest, 10), 0};
    place.end = *rest == '-' ? strtoul(rest + 1, NULL, 10) : place.start;
    return place;
}

/* The time in those helpers at the last statement that starts in the place, and is on the line unless that is
 * 0. */
static double samples_allocating_in(struct examination *exam, const char *helpers, struct place place,
                                    uint32_t line)
{
    LOCAL_STRINGS(strings);
    const char *list = fact_text(exam->table, place.holder, FACT_UNLISTED_CALLS);
    struct unlisted_target nearest = {0};
    for (struct unlisted_target it; unlisted_targets_take(strings, &list, &it);)
        if (fnmatch(helpers, it.name, 0) == 0 && it.offset >= place.start && it.offset <= place.end &&
            (!line || !it.line || it.line == line) && (!nearest.samples || it.offset > nearest.offset))
            nearest = it;
    return nearest.samples;
}

/*
 * One statement may make both an array and an object. And an object with a finalizer, which the stack never
 * takes, is made by CORINFO_HELP_NEWFAST.
 */
static const char *helpers_for(const char *class)
{
    return strcmp(class, RECEIVES_ARRAY) == 0 ? "CORINFO_HELP_NEWARR*" : "CORINFO_HELP_NEWSFAST*";
}

/*
 * The JIT's map may charge an inline's allocation to the statement that calls it. Without lines, that cannot
 * be told from an earlier statement, so then the call must have been seen to run.
 */
static double samples_allocating(struct examination *exam, inlay_node root, inlay_node call)
{
    const char *text = fact_text(exam->table, call, FACT_NEW_AT);
    struct place place = text ? place_of_new(exam->table, root, text) : (struct place){0};
    const char *helpers = helpers_for(fact_text(exam->table, call, FACT_RECEIVES_NEW));
    bool has_run =
        run_number(&exam->run, call, FACT_SAMPLES) || run_number(&exam->run, call, FACT_RETURN_SAMPLES);
    double samples = place.holder ? samples_allocating_in(exam, helpers, place, 0) : 0;
    for (inlay_node body = place.holder; body && body != root && samples == 0; body = place.holder) {
        place = (struct place){inlay_node_parent(exam->table, body), 0,
                               inlay_node_entry(exam->table, body).offset};
        uint32_t line = run_number(&exam->run, body, FACT_CALL_LINE);
        samples = line || has_run ? samples_allocating_in(exam, helpers, place, line) : 0;
    }
    return samples;
}

/* The callee's own compilation shows what its inlines and calls do with the object. */
static bool callee_lets_it_escape(struct examination *exam, inlay_node call)
{
    inlay_node compiled = run_root_of(&exam->run, call);
    return compiled && run_number(&exam->run, compiled, FACT_ESCAPING_ARGUMENTS) &
                           run_number(&exam->run, call, FACT_NEW_ARGUMENTS);
}

static const char *brief_class(struct examination *exam, const char *class)
{
    const char *brief = brief_name(exam, strings_format(exam->texts, "%s:", class));
    return strings_format(exam->texts, "%.*s", (int)strlen(brief) - 1, brief);
}

/* Returns whether it has reported the call. */
static bool examine_call(struct examination *exam, inlay_node root, inlay_node call)
{
    const char *class = fact_text(exam->table, call, FACT_RECEIVES_NEW);
    if (!class || !fact_holds(exam->table, call, FACT_ONLY_ESCAPE) || !examination_has_chosen(exam, call))
        return false;
    double allocating = samples_allocating(exam, root, call);
    if (allocating == 0 || callee_lets_it_escape(exam, call))
        return false;
    struct cause cause = cause_of(exam->script, exam->dialect->reasons(), call);
    if (!force_would_work(&cause))
        return false;
    class = brief_class(exam, class);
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
    return true;
}

void diagnose_escape(struct examination *exam)
{
    bool *is_reported = memory_zeroed(inlay_table_sizes(exam->table).nodes, sizeof *is_reported);
    for (size_t i = 0; i < exam->root_count; i++)
        for (inlay_node root = exam->roots[i], call = root;
             (call = tree_next(exam->table, root, call, NULL));)
            is_reported[call] = examine_call(exam, root, call);
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++)
        hot->is_explained |= is_reported[hot->call];
    free(is_reported);
}
