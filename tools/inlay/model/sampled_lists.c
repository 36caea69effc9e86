#include "model/sampled_lists.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { PERCENT = 100 };

const char *names_take(struct strings *strings, const char **list)
{
    const char *item = *list;
    if (!item)
        return NULL;
    const char *end = strstr(item, "; ");
    *list = end ? end + strlen("; ") : NULL;
    return strings_format(strings, "%.*s", (int)(end ? (size_t)(end - item) : strlen(item)), item);
}

/* Passes over a number and the text that must follow it. */
static bool take_number(const char **text, const char *follower, uint32_t *number)
{
    if (!*text || !isdigit((unsigned char)**text))
        return false;
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    if (value > UINT32_MAX || strncmp(end, follower, strlen(follower)) != 0)
        return false;
    *number = (uint32_t)value;
    *text = end + strlen(follower);
    return true;
}

bool timed_targets_take(struct strings *strings, const char **list, struct timed_target *target)
{
    uint32_t percent = 0;
    target->name = names_take(strings, list);
    bool is_sound = take_number(&target->name, "% ", &percent) && percent <= PERCENT;
    target->part = (double)percent / PERCENT;
    return is_sound;
}

bool unlisted_targets_take(struct strings *strings, const char **list, struct unlisted_target *target)
{
    target->name = names_take(strings, list);
    return take_number(&target->name, " @", &target->samples) &&
           take_number(&target->name, ":", &target->offset) && take_number(&target->name, " ", &target->line);
}
