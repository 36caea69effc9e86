/* The items of a pattern that is a list, such as "Cart:Total Order:*", each as a pattern of its own. */
#ifndef INLAY_MODEL_NAMES_PATTERN_ITEMS_H
#define INLAY_MODEL_NAMES_PATTERN_ITEMS_H

#include <stddef.h>

struct pattern_items {
    char **items;
    size_t count;
};

/* A NULL pattern has no items. */
struct pattern_items pattern_items_of(const char *pattern);
void pattern_items_free(struct pattern_items *items);

#endif
