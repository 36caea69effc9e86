#include "search/usual_output.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { SHOWN_BYTES = 60 };

struct words {
    const char *text;
    size_t size;
    size_t start, length; /* of the current word */
};

static bool next_word(struct words *words)
{
    words->start += words->length;
    while (words->start < words->size && isspace((unsigned char)words->text[words->start]))
        words->start++;
    words->length = 0;
    while (words->start + words->length < words->size &&
           !isspace((unsigned char)words->text[words->start + words->length]))
        words->length++;
    return words->length > 0;
}

/* Steps both on, and returns false when both have ended. */
static bool next_words(struct words *one, struct words *other)
{
    bool has_word = next_word(one);
    return next_word(other) || has_word;
}

static bool agrees(const struct words *usual, const struct words *word)
{
    if (!usual->length || !word->length)
        return false;
    const char *expected = usual->text + usual->start;
    return !*expected ||
           (usual->length == word->length && memcmp(expected, word->text + word->start, word->length) == 0);
}

/* Such as "ms", "ns/op" or "s,". */
static bool starts_with_unit_of_time(const char *text)
{
    static const char *const units[] = {"ns", "us",  "\u00b5s", "\u03bcs", "ms",
                                        "s",  "sec", "secs",    "seconds", "milliseconds"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        size_t length = strlen(units[i]);
        if (strncmp(text, units[i], length) == 0 && !isalnum((unsigned char)text[length]))
            return true;
    }
    return false;
}

/* On a quiet machine a rounded time can be the same in every run, until a rule makes the program faster. */
static bool has_time(const struct words *word)
{
    const char *start = word->text + word->start;
    for (const char *at = start; at < start + word->length; at++)
        if (isdigit((unsigned char)*at) && starts_with_unit_of_time(at + 1 + (at[1] == ' ')))
            return true;
    return false;
}

void usual_output_learn(struct usual_output *usual, const char *output, size_t size)
{
    if (usual->runs++ == 0) {
        usual->text = memcpy(memory_zeroed(size + 1, 1), size ? output : "", size);
        usual->size = size;
    }
    struct words known = {.text = usual->text, .size = usual->size}, seen = {.text = output, .size = size};
    while (!usual->varies && next_words(&known, &seen)) {
        usual->varies = !known.length || !seen.length;
        if (!agrees(&known, &seen) || has_time(&seen))
            memset(usual->text + known.start, 0, known.length);
    }
}

static const char *word_label(const struct words *word)
{
    if (!word->length)
        return "nothing";
    int length = word->length < SHOWN_BYTES ? (int)word->length : SHOWN_BYTES;
    const char *shown = temporary(text_format("%.*s", length, word->text + word->start));
    return *shown ? temporary(text_format("'%s'", escaped(shown))) : "a word";
}

const char *usual_output_difference(const struct usual_output *usual, const char *output, size_t size)
{
    struct words known = {.text = usual->text, .size = usual->size}, seen = {.text = output, .size = size};
    while (usual->runs > 1 && !usual->varies && next_words(&known, &seen))
        if (!agrees(&known, &seen))
            return temporary(text_format("printed %s in place of %s", word_label(&seen), word_label(&known)));
    return NULL;
}

void usual_output_free(struct usual_output *usual)
{
    free(usual->text);
}
