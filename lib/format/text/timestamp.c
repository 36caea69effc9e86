#include "format/text/timestamp.h"

#include "base/number.h"
#include "format/lines.h"

enum { MAX_LABELS = 512 }; /* how far into a line a timestamp may start */

/* In a shape, 9 stands for any digit and _ for any character. */
static bool take_shape(struct span *text, const char *shape)
{
    size_t size = strlen(shape);
    if (text->size < size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (shape[i] == '9' ? inl_digit(text->data[i]) >= 10 : shape[i] != '_' && shape[i] != text->data[i])
            return false;
    *text = inl_tail(*text, size);
    return true;
}

static bool take_any_shape(struct span *text, const char *const *shapes)
{
    while (*shapes && !take_shape(text, *shapes))
        shapes++;
    return *shapes != NULL;
}

/* A time of day, with any date before it and any fraction and zone after it. */
static bool take_time(struct span *text)
{
    static const char *const dates[] = {"9999_99_99_", "___, 99 ___ 9999 ", NULL};
    static const char *const zones[] = {"Z", "+99:99", "-99:99", "+9999", "-9999", " GMT", " UTC", NULL};
    take_any_shape(text, dates);
    if (!take_shape(text, "99:99:99"))
        return false;
    if (take_shape(text, ".9") || take_shape(text, ",9"))
        while (take_shape(text, "9"))
            continue;
    take_any_shape(text, zones);
    return true;
}

/* TeamCity's severity and step: "W:\t [Step 1/2]". */
static void take_teamcity_labels(struct span *text)
{
    if (!take_shape(text, "_:") && !inl_take(text, ":"))
        return;
    struct span step = *text;
    while (inl_take_blank(&step))
        continue;
    step = inl_starts_with(step, "[Step ") ? inl_tail(step, inl_index_of(step, "]")) : inl_head(step, 0);
    if (inl_take(&step, "]"))
        *text = step;
}

static bool take_stamp(struct span *text)
{
    static const char *const gitlab_streams[] = {" 99O", " 99E", NULL};
    struct span rest = *text;
    inl_take(&rest, "\ufeff"); /* GitHub starts each step's log with one */
    bool has_brackets = inl_take(&rest, "[");
    if (!take_time(&rest) || (has_brackets && !inl_take(&rest, "]")))
        return false;
    if (has_brackets)
        take_teamcity_labels(&rest);
    else
        take_any_shape(&rest, gitlab_streams);
    if (rest.size && !inl_take_blank(&rest))
        return false;
    *text = rest;
    return true;
}

bool inl_take_timestamp(struct span *text)
{
    if (take_stamp(text))
        return true;
    /* "gh run view --log" prints the job and the step first, each with a tab. */
    struct span rest = *text;
    for (int label = 0; label < 2; label++) {
        const char *tab = rest.size ? memchr(rest.data, '\t', inl_at_most(rest, MAX_LABELS).size) : NULL;
        if (!tab)
            return false;
        rest = inl_tail(rest, (size_t)(tab + 1 - rest.data));
    }
    bool found = take_stamp(&rest);
    if (found)
        *text = rest;
    return found;
}
