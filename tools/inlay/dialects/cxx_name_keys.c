#include "dialects/cxx_name_keys.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "inlay.h"

/* What precedes the number that tells lambdas and unnamed types apart: "$_2", "'lambda0'", "{lambda()#2}". */
static const char *const markers[] = {"$_", "'lambda", "'unnamed", ")#", "type#"};

static size_t marker_size(const char *at)
{
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (*at == markers[i][0] && strncmp(at, markers[i], strlen(markers[i])) == 0)
            return strlen(markers[i]);
    return 0;
}

/* Copies a name without those numbers, which a new lambda above changes, and ranks it by them. */
static void fold(const char *name, char *folded, struct name_keys *keys)
{
    enum { RANK_BITS = 16 };
    while (*name) {
        size_t marker = marker_size(name);
        folded = mempcpy(folded, name, marker ? marker : 1);
        name += marker ? marker : 1;
        if (!marker)
            continue;
        size_t digits = strspn(name, "0123456789");
        keys->numbered = true;
        /* The first lambda of a function may have no number, and the second then has 0. */
        keys->rank = keys->rank << RANK_BITS | (uint16_t)(digits ? strtoul(name, NULL, 10) + 1 : 0);
        name += digits;
    }
}

struct name_keys cxx_name_keys(const char *name)
{
    if (!name)
        return (struct name_keys){0};
    struct name_keys keys = {.exact = key_of_bytes(name, strlen(name))};
    char *folded = memory_zeroed(strlen(name) + 1, 1);
    fold(name, folded, &keys);

    inlay_name_parts parts = inlay_name_split(folded);
    const char *start = folded + parts.class_start, *own = folded + parts.method;
    size_t own_size = parts.signature - parts.method, before_arguments = strcspn(own, "<");
    keys.method = key_of_bytes(own, before_arguments < own_size ? before_arguments : own_size);
    keys.stem = key_of_bytes(start, parts.signature - parts.class_start);
    if (folded[parts.signature])
        keys.loose = key_of_bytes(start, strlen(start));
    free(folded);
    return keys;
}
