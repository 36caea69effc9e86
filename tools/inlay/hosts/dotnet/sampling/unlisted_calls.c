#include "hosts/dotnet/sampling/unlisted_calls.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names/names.h"

enum { LISTED_CALLS = 5, NAME_SIZE = 300 };

void unlisted_calls_add(struct unlisted_calls *calls, struct unlisted_call call)
{
    calls->items = memory_grow(calls->items, calls->count, &calls->capacity, sizeof call);
    calls->items[calls->count++] = call;
}

static int by_place(const void *a, const void *b)
{
    const struct unlisted_call *first = a, *second = b;
    int order = compare_numbers(first->holder, second->holder);
    order = order ? order : compare_numbers(first->offset, second->offset);
    return order ? order : strcmp(first->callee, second->callee);
}

static int by_holder_and_heat(const void *a, const void *b)
{
    const struct unlisted_call *first = a, *second = b;
    int order = (second->samples > first->samples) - (second->samples < first->samples);
    return order && first->holder == second->holder ? order : by_place(a, b);
}

static void merge_and_rank(struct unlisted_calls *calls)
{
    qsort(calls->items, calls->count, sizeof *calls->items, by_place);
    size_t kept = 1;
    for (size_t i = 1; i < calls->count; i++) {
        if (by_place(&calls->items[kept - 1], &calls->items[i]) == 0)
            calls->items[kept - 1].samples += calls->items[i].samples;
        else
            calls->items[kept++] = calls->items[i];
    }
    calls->count = kept;
    qsort(calls->items, calls->count, sizeof *calls->items, by_holder_and_heat);
}

static void annotate_holder(const struct unlisted_call *calls, size_t count, struct annotations *annotations)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; i < count && i < LISTED_CALLS && calls[i].samples >= 0.5; i++) {
        size_t size = name_stem_size(calls[i].callee);
        fprintf(out, "%s%.0f @%u:%u %.*s", i ? "; " : "", calls[i].samples, calls[i].offset, calls[i].line,
                size < NAME_SIZE ? (int)size : NAME_SIZE, calls[i].callee);
    }
    char *list = text_stream_close(&text);
    if (list[0])
        fact_set_text(annotations, calls->holder, FACT_UNLISTED_CALLS, list);
    free(list);
}

void unlisted_calls_annotate(struct unlisted_calls *calls, struct annotations *annotations)
{
    if (calls->count)
        merge_and_rank(calls);
    for (size_t first = 0, end = 0; first < calls->count; first = end) {
        while (end < calls->count && calls->items[end].holder == calls->items[first].holder)
            end++;
        annotate_holder(calls->items + first, end - first, annotations);
    }
    free(calls->items);
}
