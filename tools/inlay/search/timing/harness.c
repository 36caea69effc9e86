#include "search/timing/harness.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"

bool harness_is_awaited(const struct harness *harness)
{
    return harness->is_wanted && harness->read && !harness->was_looked_for;
}

static void drop_failed_cases(struct harness *harness)
{
    LOCAL_STRINGS(strings);
    struct benchmark *first = &harness->first;
    size_t kept = 0;
    for (size_t i = 0; i < first->case_count; i++) {
        if (isnan(first->cases[i].nanoseconds))
            harness->warn(strings_format(strings,
                                         "%s gave no result even without a change, so it is left out",
                                         escaped(strings, first->cases[i].name)));
        else
            first->cases[kept++] = first->cases[i];
    }
    first->case_count = kept;
}

bool harness_find(struct harness *harness, const struct run *run, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    struct benchmark *first = &harness->first;
    harness->was_looked_for = true;
    harness->read(run, first);
    if (!first->case_count)
        return true;
    drop_failed_cases(harness);
    for (size_t i = 0; harness->is_of_bytes && i < first->case_count; i++)
        if (isnan(first->cases[i].bytes))
            return fail(error, "%s did not count the bytes of %s; %s", first->harness,
                        escaped(strings, first->cases[i].name), first->to_count_bytes);
    return first->case_count ||
           fail(error, "no case of %s gave a result; run it by itself to see why", first->harness);
}

static const char *case_label(struct strings *strings, const struct harness *harness, size_t number)
{
    return number < harness->first.case_count ? escaped(strings, harness->first.cases[number].name) : "none";
}

bool harness_has_same_cases(const struct harness *old, const struct harness *new, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const struct benchmark *before = &old->first, *after = &new->first;
    size_t same = 0;
    while (same < before->case_count && same < after->case_count &&
           strcmp(before->cases[same].name, after->cases[same].name) == 0)
        same++;
    return (same == before->case_count && same == after->case_count) ||
           fail(error,
                "the two commands must run the same benchmark cases, but case %zu is %s in the old and %s in "
                "the new",
                same + 1, case_label(strings, old, same), case_label(strings, new, same));
}

void harness_direct(const struct harness *harness, struct run_request *request)
{
    request->launches = harness->first.launches;
    request->launch_count = harness->first.launch_count;
}

bool harness_gives_up_launches(struct harness *harness, const struct run *run)
{
    if (!run->request.launch_count || harness->have_launches_run || run->interruption || run->has_trouble)
        return false;
    double mean;
    struct case_result *results = harness_results(harness, run, &mean, &(inlay_error){0});
    harness->have_launches_run = results && run->result.status == 0;
    free(results);
    if (harness->have_launches_run)
        return false;
    harness->warn("the benchmark's process failed when it was started by itself, so each run is of the whole "
                  "command");
    benchmark_drop_launches(&harness->first);
    return true;
}

/* A case's name may depend on its namesakes, and those that failed are not launched. So launches go by order.
 */
static const struct case_result *result_of(const struct benchmark *first, const struct benchmark *latest,
                                           const struct run *run, size_t number)
{
    if (run->request.launch_count == first->case_count && latest->case_count == first->case_count)
        return &latest->cases[number];
    return benchmark_case(latest, first->cases[number].name);
}

struct case_result *harness_results(const struct harness *harness, const struct run *run, double *mean,
                                    inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const struct benchmark *first = &harness->first;
    struct benchmark latest = {0};
    harness->read(run, &latest);
    struct case_result *results = memory_zeroed(first->case_count, sizeof *results);
    double cost = 0;
    size_t count = 0;
    for (; count < first->case_count; count++) {
        const struct case_result *found = result_of(first, &latest, run, count);
        if (!found || isnan(found->nanoseconds) || (harness->is_of_bytes && isnan(found->bytes)))
            break;
        results[count] = (struct case_result){first->cases[count].name, found->nanoseconds, found->bytes};
        cost += case_cost(found, harness->is_of_bytes) / (double)first->case_count;
    }
    benchmark_free(&latest);
    *mean = exp(cost);
    if (count == first->case_count)
        return results;
    free(results);
    describe_failure(error, "gave no result for %s", escaped(strings, first->cases[count].name));
    return NULL;
}

struct case_pairs harness_pairs(const struct harness *harness)
{
    return (struct case_pairs){.case_count = harness->first.case_count, .is_of_bytes = harness->is_of_bytes};
}
