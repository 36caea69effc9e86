#include "search/gauges.h"

#include <math.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "search/tokens.h"

enum { WATCHED_BYTES = 8192 };

/* A bare number may be random, and then needs more runs to show its range. */
enum { FEWEST_READINGS = 3, FEWEST_BARE_READINGS = 5 };

static const double least_shift = 1.25;

static bool is_speed(enum unit_kind kind)
{
    return kind == UNIT_TIME || kind == UNIT_TIME_EACH || kind == UNIT_RATE;
}

static struct gauge *gauge_for(struct gauges *gauges, uint64_t key, const struct token *token)
{
    for (size_t i = 0; i < gauges->count; i++)
        if (gauges->items[i].key == key)
            return &gauges->items[i];
    /* Half of the room is kept for numbers that are surely speeds. */
    if (gauges->count >= (is_speed(token->unit.kind) ? MAX_GAUGES : MAX_GAUGES / 2))
        return NULL;
    struct gauge *gauge = &gauges->items[gauges->count++];
    gauge->key = key;
    gauge->unit_kind = token->unit.kind;
    snprintf(gauge->unit, sizeof gauge->unit, "%.*s", (int)token->unit.length,
             token->start + token->length - token->unit.length);
    return gauge;
}

/* Returns 0 for a token that is not a number. */
static double number_in(const struct token *token)
{
    char digits[32] = "", *end = digits;
    for (size_t i = 0; i < token->length - token->unit.length && end < digits + sizeof digits - 1; i++)
        if (token->start[i] != ',')
            *end++ = token->start[i];
    double number = strtod(digits, &end);
    return *end || !isfinite(number) ? 0 : number;
}

static void read_line(struct gauges *gauges, enum side side, const struct line_reader *line)
{
    for (size_t at = 0; at < line->count; at++) {
        const struct token *token = &line->tokens[at];
        bool is_bare = token->kind == TOKEN_VALUE && token->unit.kind == UNIT_NONE;
        double number = is_bare || is_speed(token->unit.kind) ? number_in(token) : 0;
        struct gauge *gauge = number > 0 ? gauge_for(gauges, key_with(line->shape, at), token) : NULL;
        if (!gauge || gauge->count[side] == MAX_READINGS)
            continue;
        gauge->count[side] += gauge->last_run != gauges->runs;
        gauge->readings[side][gauge->count[side] - 1] = number;
        gauge->last_run = gauges->runs;
    }
}

void gauges_read(struct gauges *gauges, enum side side, const struct printed printed[STREAMS])
{
    if (gauges->runs++ == 0)
        gauges->items = memory_zeroed(MAX_GAUGES, sizeof *gauges->items);
    for (const struct printed *stream = printed; stream < printed + STREAMS; stream++) {
        /* The start of a benchmark's report can be far from its end. */
        struct line_reader line = {.text = stream->text, .size = stream->size};
        if (gauges->runs > 1 && !gauges->met_benchmark && stream->size > WATCHED_BYTES)
            line.next = stream->size - WATCHED_BYTES;
        while (line_read(&line))
            if (line.next + WATCHED_BYTES > stream->size)
                read_line(gauges, side, &line);
        gauges->met_benchmark |= line.met_benchmark;
    }
}

static struct shift shift_of(const struct gauge *gauge)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < gauge->count[OLD]; i++) {
        least = fmin(least, gauge->readings[OLD][i]);
        most = fmax(most, gauge->readings[OLD][i]);
    }
    bool is_bare = !is_speed(gauge->unit_kind);
    if (gauge->count[OLD] < (is_bare ? FEWEST_BARE_READINGS : FEWEST_READINGS) || (is_bare && least == most))
        return (struct shift){0};
    double gap = fmax(least_shift, is_bare ? most / least : sqrt(most / least));
    size_t beyond[2] = {0};
    for (size_t i = 0; i < gauge->count[NEW]; i++) {
        double reading = gauge->readings[NEW][i];
        bool is_above = reading > most * gap;
        if ((is_above || reading < least / gap) && ++beyond[is_above] >= FEWEST_READINGS &&
            4 * beyond[is_above] >= gauge->count[NEW])
            return (struct shift){gauge, {gauge->readings[OLD][0], reading}};
    }
    return (struct shift){0};
}

struct shift gauges_find_shift(const struct gauges *gauges)
{
    struct shift found = {0};
    for (size_t i = 0; i < gauges->count; i++) {
        struct shift shift = shift_of(&gauges->items[i]);
        if (shift.gauge && (!found.gauge || !is_speed(found.gauge->unit_kind)))
            found = shift;
    }
    return found;
}

void gauges_free(struct gauges *gauges)
{
    free(gauges->items);
}
