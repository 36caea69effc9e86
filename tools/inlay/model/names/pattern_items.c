#include "model/names/pattern_items.h"

#include "base/memory.h"
#include "base/text.h"
#include "inlay.h"

struct pattern_items pattern_items_of(const char *pattern)
{
    struct pattern_items list = {0};
    size_t capacity = 0;
    for (size_t size = 0; pattern; pattern += size) {
        pattern = inlay_pattern_item(pattern, &size);
        if (!size)
            break;
        list.items = memory_grow(list.items, list.count, &capacity, sizeof *list.items);
        list.items[list.count++] = text_format("%.*s", (int)size, pattern);
    }
    return list;
}

void pattern_items_free(struct pattern_items *items)
{
    for (size_t i = 0; i < items->count; i++)
        free(items->items[i]);
    free(items->items);
}
