#include "analysis/reason_search.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { MAX_SUGGESTIONS = 3 };

static int compare_for_listing(const void *left_entry, const void *right_entry)
{
    const struct reason *left = *(const struct reason *const *)left_entry;
    const struct reason *right = *(const struct reason *const *)right_entry;
    if (left->kind != right->kind)
        return left->kind < right->kind ? -1 : 1;
    return strcasecmp(left->text, right->text);
}

static struct reason_list list_with_room(size_t count)
{
    return (struct reason_list){.items = memory_zeroed(count + 1, sizeof(const struct reason *))};
}

struct reason_list reasons_all(const struct reason_table *table)
{
    struct reason_list list = list_with_room(table->count);
    for (; list.count < table->count; list.count++)
        list.items[list.count] = table->sorted[list.count];
    qsort(list.items, list.count, sizeof(const struct reason *), compare_for_listing);
    return list;
}

/* The letters and digits alone, in lower case. The caller frees them. */
static char *letters_of(const char *text)
{
    char *letters = memory_zeroed(strlen(text) + 1, 1);
    for (char *end = letters; *text; text++)
        if (isalnum((unsigned char)*text))
            *end++ = (char)tolower((unsigned char)*text);
    return letters;
}

/* How well a reason fits, where higher is better and 0 is not at all. */
static size_t fit_of(const char *reason, const char *wanted)
{
    size_t wanted_length = strlen(wanted);
    if (strcmp(reason, wanted) == 0)
        return wanted_length + 1;
    if (strstr(reason, wanted))
        return wanted_length;
    return strstr(wanted, reason) ? strlen(reason) : 0;
}

struct reason_list reasons_matching(const struct reason_table *table, const char *words)
{
    struct reason_list list = reasons_all(table);
    char *wanted = letters_of(words);
    size_t kept = 0;
    size_t best = 1;
    for (size_t i = 0; i < list.count; i++) {
        char *reason = letters_of(list.items[i]->text);
        size_t fit = fit_of(reason, wanted);
        free(reason);
        if (fit > best) {
            best = fit;
            kept = 0;
        }
        if (fit == best)
            list.items[kept++] = list.items[i];
    }
    free(wanted);
    list.count = kept;
    return list;
}

/* The share of the pairs of adjacent letters in `part` that are also in `whole`. */
static double shared_pairs(const char *part, const char *whole)
{
    size_t pairs = 0;
    size_t shared = 0;
    for (; part[0] && part[1]; part++, pairs++)
        shared += strstr(whole, (const char[]){part[0], part[1], '\0'}) != NULL;
    return pairs ? (double)shared / (double)pairs : 0;
}

/* 0 unless most of what was typed is in the reason. The second term prefers a reason with little else. */
static double likeness(const char *text, const char *wanted)
{
    char *reason = letters_of(text);
    double found = shared_pairs(wanted, reason);
    double score = found >= 0.6 ? 2 * found + shared_pairs(reason, wanted) : 0;
    free(reason);
    return score;
}

struct reason_list reasons_near(const struct reason_table *table, const char *words)
{
    struct reason_list list = list_with_room(MAX_SUGGESTIONS);
    double scores[MAX_SUGGESTIONS + 1] = {0};
    char *wanted = letters_of(words);
    for (size_t i = 0; i < table->count; i++) {
        double score = likeness(table->sorted[i]->text, wanted);
        if (score <= 0)
            continue;
        size_t place = list.count;
        for (; place > 0 && scores[place - 1] < score; place--) {
            scores[place] = scores[place - 1];
            list.items[place] = list.items[place - 1];
        }
        scores[place] = score;
        list.items[place] = table->sorted[i];
        list.count += list.count < MAX_SUGGESTIONS;
    }
    free(wanted);
    return list;
}
