#include "hosts/dotnet/sampling/sampled_targets.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names/names.h"

enum { LISTED_TARGETS = 3, TARGET_NAME_SIZE = 300, PERCENT = 100 };

struct sampled_target {
    inlay_node call;
    double samples;
    const char *name;
};

void sampled_targets_add(struct sampled_targets *targets, inlay_node call, const char *name, double samples)
{
    targets->items = memory_grow(targets->items, targets->count, &targets->capacity, sizeof *targets->items);
    targets->items[targets->count++] = (struct sampled_target){call, samples, name[0] ? name : "?"};
}

static int by_call_and_target(const void *a, const void *b)
{
    const struct sampled_target *first = a, *second = b;
    int order = compare_numbers(first->call, second->call);
    return order ? order : strcmp(first->name, second->name);
}

static int by_call_and_heat(const void *a, const void *b)
{
    const struct sampled_target *first = a, *second = b;
    int order = (second->samples > first->samples) - (second->samples < first->samples);
    return order && first->call == second->call ? order : by_call_and_target(a, b);
}

static void merge_and_rank(struct sampled_targets *targets)
{
    qsort(targets->items, targets->count, sizeof *targets->items, by_call_and_target);
    struct sampled_target *last = targets->items;
    for (size_t i = 1; i < targets->count; i++) {
        if (by_call_and_target(last, &targets->items[i]) == 0)
            last->samples += targets->items[i].samples;
        else
            *++last = targets->items[i];
    }
    targets->count = (size_t)(last - targets->items) + 1;
    qsort(targets->items, targets->count, sizeof *targets->items, by_call_and_heat);
}

static char *list_targets(const struct sampled_target *targets, size_t count, double all)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; i < count && i < LISTED_TARGETS; i++) {
        size_t size = name_stem_size(targets[i].name);
        fprintf(out, "%s%.0f%% %.*s", i ? "; " : "", PERCENT * targets[i].samples / all,
                size < TARGET_NAME_SIZE ? (int)size : TARGET_NAME_SIZE, targets[i].name);
    }
    return text_stream_close(&text);
}

/* Returns how many of the targets are those of the first call. */
static size_t annotate_call(const struct sampled_target *targets, size_t most, const inlay_table *table,
                            struct annotations *annotations)
{
    LOCAL_STRINGS(strings);
    inlay_node call = targets->call;
    double all = 0;
    size_t count = 0;
    for (; count < most && targets[count].call == call; count++)
        all += targets[count].samples;
    if (all < 0.5)
        return count;
    fact_set_text(annotations, call, FACT_SAMPLED_TARGETS,
                  strings_keep(strings, list_targets(targets, count, all)));
    if (inlay_node_parent(table, call) == INLAY_SCRIPT) {
        fact_set_samples(annotations, call, FACT_UNREPORTED_SAMPLES, all);
    } else if (inlay_node_entry(table, call).flags & INLAY_GUARDED) {
        fact_set_samples(annotations, call, FACT_MISSED_SAMPLES, all);
        fact_set_text(annotations, call, FACT_MISSED_TARGET, targets->name);
    }
    return count;
}

void sampled_targets_annotate(struct sampled_targets *targets, const inlay_table *table,
                              struct annotations *annotations)
{
    if (targets->count)
        merge_and_rank(targets);
    for (size_t at = 0; at < targets->count;)
        at += annotate_call(targets->items + at, targets->count - at, table, annotations);
    free(targets->items);
}
