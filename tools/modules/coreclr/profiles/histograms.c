#include "histograms.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "coreclr/names/naming.h"
#include "coreclr/names/types.h"
#include "profile.h"

struct histogram {
    const struct histogram *next;
    const _Atomic(void *) *handles; /* the program goes on writing them */
    int32_t count, element;
};

static _Atomic(const struct histogram *) newest;

void histograms_add(const struct schema_row *rows, uint32_t row_count, const uint8_t *data)
{
    for (const struct schema_row *row = rows; row < rows + row_count; row++) {
        struct histogram *added = profile_row_has_handles(row->kind) ? malloc(sizeof *added) : NULL;
        if (!added)
            continue;
        *added = (struct histogram){newest, (const void *)(data + row->offset), row->count,
                                    row->kind & ELEMENT_MASK};
        while (!atomic_compare_exchange_weak(&newest, &added->next, added))
            ;
    }
}

void histograms_learn_handle(struct methods *methods, int32_t element, void *handle)
{
    if (element == ELEMENT_METHOD)
        naming_make_findable(methods, handle);
    else
        types_try_get(methods, handle);
}

void histograms_learn(struct methods *methods)
{
    for (const struct histogram *it = newest; it; it = it->next) {
        const void *last = NULL;
        for (int32_t i = 0; i < it->count; i++) {
            void *handle = atomic_load_explicit(&it->handles[i], memory_order_relaxed);
            if (handle != last && (uintptr_t)handle > LAST_UNKNOWN_HANDLE)
                histograms_learn_handle(methods, it->element, handle);
            last = handle;
        }
    }
}
