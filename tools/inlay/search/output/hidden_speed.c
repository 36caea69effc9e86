#include "search/output/hidden_speed.h"

#include <math.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "search/output/tokens.h"

enum { WATCHED_BYTES = 8192 };

/* A bare number may be random, and then needs more runs to show its range. */
enum { FEWEST_READINGS = 3, FEWEST_BARE_READINGS = 5 };

static const double least_change = 1.25;

static bool is_speed(enum unit_kind kind)
{
    return kind == UNIT_TIME || kind == UNIT_TIME_EACH || kind == UNIT_RATE;
}

static struct printed_number *number_for(struct speed_watch *numbers, uint64_t key, const struct token *token)
{
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i].key == key)
            return &numbers->items[i];
    /* Half of the room is kept for numbers that are surely speeds. */
    if (numbers->count >= (is_speed(token->unit.kind) ? MAX_PRINTED_NUMBERS : MAX_PRINTED_NUMBERS / 2))
        return NULL;
    struct printed_number *number = &numbers->items[numbers->count++];
    number->key = key;
    number->unit_kind = token->unit.kind;
    snprintf(number->unit, sizeof number->unit, "%.*s", (int)token->unit.length,
             token->start + token->length - token->unit.length);
    return number;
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

static void read_line(struct speed_watch *numbers, enum side side, const struct line_reader *line)
{
    for (size_t at = 0; at < line->count; at++) {
        const struct token *token = &line->tokens[at];
        bool is_bare = token->kind == TOKEN_VALUE && token->unit.kind == UNIT_NONE;
        double reading = is_bare || is_speed(token->unit.kind) ? number_in(token) : 0;
        struct printed_number *number =
            reading > 0 ? number_for(numbers, key_with(line->shape, at), token) : NULL;
        if (!number || number->count[side] == MAX_READINGS)
            continue;
        number->count[side] += number->last_run != numbers->runs;
        number->readings[side][number->count[side] - 1] = reading;
        number->last_run = numbers->runs;
    }
}

void speed_watch_read(struct speed_watch *numbers, enum side side, const struct printed printed[STREAMS])
{
    if (numbers->runs++ == 0)
        numbers->items = memory_zeroed(MAX_PRINTED_NUMBERS, sizeof *numbers->items);
    for (const struct printed *stream = printed; stream < printed + STREAMS; stream++) {
        /* The start of a benchmark's report can be far from its end. */
        struct line_reader line = {.text = stream->text, .size = stream->size};
        if (numbers->runs > 1 && !numbers->met_benchmark && stream->size > WATCHED_BYTES)
            line.next = stream->size - WATCHED_BYTES;
        while (line_read(&line))
            if (line.next + WATCHED_BYTES > stream->size)
                read_line(numbers, side, &line);
        numbers->met_benchmark |= line.met_benchmark;
    }
}

static struct number_change change_of(const struct printed_number *number)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < number->count[OLD]; i++) {
        least = fmin(least, number->readings[OLD][i]);
        most = fmax(most, number->readings[OLD][i]);
    }
    bool is_bare = !is_speed(number->unit_kind);
    if (number->count[OLD] < (is_bare ? FEWEST_BARE_READINGS : FEWEST_READINGS) || (is_bare && least == most))
        return (struct number_change){0};
    double gap = fmax(least_change, is_bare ? most / least : sqrt(most / least));
    size_t beyond[2] = {0};
    for (size_t i = 0; i < number->count[NEW]; i++) {
        double reading = number->readings[NEW][i];
        bool is_above = reading > most * gap;
        if ((is_above || reading < least / gap) && ++beyond[is_above] >= FEWEST_READINGS &&
            4 * beyond[is_above] >= number->count[NEW])
            return (struct number_change){number, {number->readings[OLD][0], reading}};
    }
    return (struct number_change){0};
}

struct number_change speed_watch_find_change(const struct speed_watch *numbers)
{
    struct number_change found = {0};
    for (size_t i = 0; i < numbers->count; i++) {
        struct number_change number_change = change_of(&numbers->items[i]);
        if (number_change.number && (!found.number || !is_speed(found.number->unit_kind)))
            found = number_change;
    }
    return found;
}

void speed_watch_free(struct speed_watch *numbers)
{
    free(numbers->items);
}
