#include "report/timing/allocation_text.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"

const char *bytes_label(struct strings *strings, double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    const double rounds_to_a_thousand = 999.5;
    size_t unit = 0;
    for (; bytes >= rounds_to_a_thousand && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1000;
    return strings_format(strings, "%.3g %s", bytes, units[unit]);
}

/* NULL if both sides are known. One side's number alone would invite a guess at the other. */
static const char *why_unknown(const struct comparison *comparison)
{
    for (enum side side = OLD; side < SIDES; side++)
        if (comparison->allocated[side].is_unknown)
            return comparison->allocated[side].why_unknown.message;
    return NULL;
}

void allocation_print_amounts(FILE *out, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    if (why_unknown(comparison))
        print_wrapped(
            out, 0, 0,
            strings_format(strings, "The bytes allocated are not known: %s.", why_unknown(comparison)));
    else
        fprintf(out, "Allocated: %s -> %s a run\n",
                bytes_label(strings, allocations_mean(&comparison->allocated[OLD])),
                bytes_label(strings, allocations_mean(&comparison->allocated[NEW])));
}

static const char *range_label(struct strings *strings, const struct comparison *comparison, enum side side)
{
    const struct allocations *allocated = &comparison->allocated[side];
    if (!allocations_vary(allocated))
        return "";
    return strings_format(strings, "%s from %s to %s %s the change",
                          side == NEW && allocations_vary(&comparison->allocated[OLD]) ? ", and" : "",
                          bytes_label(strings, allocated->least), bytes_label(strings, allocated->most),
                          side == NEW ? "with" : "without");
}

void allocation_print_caveats(FILE *out, const struct comparison *comparison)
{
    LOCAL_STRINGS(strings);
    if (why_unknown(comparison))
        return;
    if (comparison_allocation_varies(comparison))
        print_wrapped(
            out, 0, 0,
            strings_format(strings,
                           "The amount varies%s%s. It does so if the program runs for a fixed time, or "
                           "allocates more until a method is optimised, which is at another moment in "
                           "each run.",
                           range_label(strings, comparison, OLD), range_label(strings, comparison, NEW)));
    else if (comparison->doubt == DOUBT_FIXED_TIME)
        fputs("A program that runs for a fixed time allocates more when it is faster.\n", out);
    size_t left_out = comparison->allocated[OLD].processes_left_out;
    if (left_out)
        fprintf(out, "The amount leaves out %s that inlay left alone.\n",
                counted(strings, left_out, "process"));
}

void allocation_json(struct json *json, const struct comparison *comparison)
{
    static const char *const keys[SIDES] = {"allocated_before", "allocated_after"};
    bool was_timed = comparison->speedup.pairs > 0, is_known = was_timed && !why_unknown(comparison);
    for (enum side side = OLD; side < SIDES; side++)
        json_integer_or_null(json, keys[side], is_known,
                             is_known ? llround(allocations_mean(&comparison->allocated[side])) : 0);
    json_bool(json, "allocation_varies", is_known && comparison_allocation_varies(comparison));
    json_text(json, "allocation_unknown", was_timed ? why_unknown(comparison) : NULL);
}
