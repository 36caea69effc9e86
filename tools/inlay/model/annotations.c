#include "model/annotations.h"

#include <string.h>

#include "base/memory.h"

struct annotation {
    inlay_node node;
    const char *key;
    size_t value; /* where it starts in `values` */
};

void annotations_add(struct annotations *annotations, inlay_node node, const char *key, const char *value)
{
    size_t start = annotations->values_size, size = strlen(value) + 1;
    annotations->values = memory_grow(annotations->values, start + size, &annotations->values_capacity, 1);
    memcpy(annotations->values + start, value, size);
    annotations->values_size += size;
    annotations->items = memory_grow(annotations->items, annotations->count, &annotations->capacity,
                                     sizeof *annotations->items);
    annotations->items[annotations->count++] = (struct annotation){node, key, start};
}

void annotations_add_prefixed(struct annotations *annotations, const struct annotations *others,
                              const char *prefix)
{
    for (size_t i = 0; i < others->count; i++) {
        const struct annotation *it = &others->items[i];
        annotations_add(annotations, it->node, strings_format(&annotations->keys, "%s%s", prefix, it->key),
                        others->values + it->value);
    }
}

void annotations_drop(struct annotations *annotations, const char *key)
{
    size_t kept = 0;
    for (size_t i = 0; i < annotations->count; i++)
        if (strcmp(annotations->items[i].key, key) != 0)
            annotations->items[kept++] = annotations->items[i];
    annotations->count = kept;
}

void annotations_mark_nodes(const struct annotations *annotations, bool *nodes)
{
    for (size_t i = 0; i < annotations->count; i++)
        nodes[annotations->items[i].node] = true;
}

void annotations_copy_methods(const struct annotations *annotations, struct builder *builder,
                              const inlay_table *table)
{
    uint32_t shift = builder_copy_methods(builder, table);
    for (size_t i = 0; i < annotations->count; i++) {
        const struct annotation *it = &annotations->items[i];
        builder_set_attribute(builder, it->node == INLAY_SCRIPT ? INLAY_SCRIPT : it->node + shift, it->key,
                              annotations->values + it->value);
    }
}

void annotations_free(struct annotations *annotations)
{
    free(annotations->items);
    free(annotations->values);
    strings_free(&annotations->keys);
    *annotations = (struct annotations){0};
}
