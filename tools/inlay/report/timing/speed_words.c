#include "report/timing/speed_words.h"

#include <math.h>

static const char *const verdict_words[] = {
    [SPEED_UNCLEAR] = "unclear", [SPEED_FASTER] = "faster", [SPEED_SLOWER] = "slower"};

static const char *const allocation_words[] = {
    [SPEED_UNCLEAR] = "unclear", [SPEED_FASTER] = "less", [SPEED_SLOWER] = "more"};

const char *verdict_word(enum speed_verdict verdict, bool is_of_bytes)
{
    return (is_of_bytes ? allocation_words : verdict_words)[verdict];
}

const char *speed_label(struct strings *strings, double ratio)
{
    if (ratio >= 2 || ratio <= 0.5)
        return strings_format(strings, "%.3gx", ratio);
    return strings_format(strings, "%+.1f%%", 100 * (ratio - 1));
}

const char *interval_label(struct strings *strings, const struct speedup *speedup)
{
    if (isnan(speedup->low))
        return "too few runs for an interval";
    return strings_format(strings, "95%% interval %s to %s", speed_label(strings, speedup->low),
                          speed_label(strings, speedup->high));
}

const char *speedup_sentence(struct strings *strings, const struct speedup *speedup)
{
    const char *speed = speed_label(strings, speedup->ratio);
    if (speedup->is_undone_by_slow_runs)
        return strings_format(
            strings,
            "unclear: speed %s in most runs, but %s with the slow runs that a rule caused in the search",
            speed, speed_label(strings, speedup->wider_mean_ratio));
    if (speedup_mean_disagrees(speedup))
        return strings_format(
            strings, "unclear: speed %s in most runs, but %s on average (95%% interval %s to %s)", speed,
            speed_label(strings, speedup->mean_ratio), speed_label(strings, speedup->mean_low),
            speed_label(strings, speedup->mean_high));
    return strings_format(strings, "%s: speed %s (%s)", verdict_words[speedup_verdict(speedup)], speed,
                          interval_label(strings, speedup));
}

/* A ratio of the bytes before to those after, as a change in the bytes. */
static const char *allocation_label(struct strings *strings, double ratio)
{
    const double nearly_all = 100;
    if (ratio >= nearly_all)
        return strings_format(strings, "1/%.0f", ratio);
    return ratio >= 2 ? strings_format(strings, "%+.1f%%", 100 * (1 / ratio - 1))
                      : speed_label(strings, 1 / ratio);
}

const char *allocation_sentence(struct strings *strings, const struct speedup *speedup)
{
    const char *change = allocation_label(strings, speedup->ratio);
    if (speedup_mean_disagrees(speedup))
        return strings_format(strings, "unclear: allocation %s in most runs, but %s on average", change,
                              allocation_label(strings, speedup->mean_ratio));
    if (isnan(speedup->low))
        return strings_format(strings, "unclear: allocation %s (%s)", change,
                              interval_label(strings, speedup));
    return strings_format(strings, "%s: allocation %s (95%% interval %s to %s)",
                          allocation_words[speedup_verdict(speedup)], change,
                          allocation_label(strings, speedup->high), allocation_label(strings, speedup->low));
}
