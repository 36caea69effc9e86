/* Numbering distinct texts, so that the page holds each only once. */
#ifndef INLAY_REPORT_PAGE_DICTIONARY_H
#define INLAY_REPORT_PAGE_DICTIONARY_H

#include "report/json.h"

/* Starts as {0}. */
struct dictionary {
    void *by_text;      /* a tsearch tree, which owns the texts */
    const char **texts; /* number N is at N - 1 */
    size_t count, capacity;
};

/* The number of a text, which is copied if it is new. Numbers go up from 1, and that of NULL is 0. */
uint32_t dictionary_number(struct dictionary *dictionary, const char *text);

/* Adds the texts as an array, with null at 0. */
void dictionary_add_to_json(const struct dictionary *dictionary, struct json *json, const char *key);

void dictionary_free(struct dictionary *dictionary);

#endif
