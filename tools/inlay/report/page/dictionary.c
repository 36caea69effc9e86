#include "report/page/dictionary.h"

#include <search.h>
#include <string.h>

#include "base/memory.h"

struct numbered_text {
    const char *text;
    uint32_t number;
    char storage[];
};

static int compare_texts(const void *left, const void *right)
{
    return strcmp(((const struct numbered_text *)left)->text, ((const struct numbered_text *)right)->text);
}

uint32_t dictionary_number(struct dictionary *dictionary, const char *text)
{
    if (!text)
        return 0;
    struct numbered_text **found =
        tfind(&(struct numbered_text){.text = text}, &dictionary->by_text, compare_texts);
    if (found)
        return (*found)->number;

    size_t size = strlen(text) + 1;
    struct numbered_text *entry = memory_zeroed(1, sizeof *entry + size);
    entry->text = memcpy(entry->storage, text, size);
    dictionary->texts = memory_grow(dictionary->texts, dictionary->count, &dictionary->capacity, sizeof text);
    dictionary->texts[dictionary->count++] = entry->text;
    entry->number = (uint32_t)dictionary->count;
    memory_required(tsearch(entry, &dictionary->by_text, compare_texts));
    return (uint32_t)dictionary->count;
}

void dictionary_add_to_json(const struct dictionary *dictionary, struct json *json, const char *key)
{
    json_begin_array(json, key);
    json_null(json, NULL);
    for (size_t i = 0; i < dictionary->count; i++)
        json_text(json, NULL, dictionary->texts[i]);
    json_end_array(json);
}

void dictionary_free(struct dictionary *dictionary)
{
    tdestroy(dictionary->by_text, free);
    free(dictionary->texts);
}
