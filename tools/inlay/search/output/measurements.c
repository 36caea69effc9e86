#include "search/output/measurements.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { LONGEST_WORD = 24, LONGEST_LABEL = 48 };

/* No clock repeats this many digits, so a time that has them can be left to vary or to be compared. */
enum { DIGITS_OF_A_PRECISE_TIME = 4 };

bool word_is_among(const char *word, size_t length, const char *list)
{
    char spaced[LONGEST_WORD + 3] = " ";
    if (length == 0 || length > LONGEST_WORD)
        return false;
    for (size_t i = 0; i < length; i++)
        spaced[i + 1] = (char)tolower((unsigned char)word[i]);
    spaced[length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}

/* ---- Units ---- */

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (unsigned char)text[length] >= 0x80)
        length++;
    return length;
}

/* 0 if the word is no unit of time. */
static double seconds_in(const char *word, size_t length)
{
    static const struct {
        const char *names;
        double seconds;
    } times[] = {{" ps ", 1e-12},
                 {" ns nsec nanos nanoseconds ", 1e-9},
                 {" us \u00b5s \u03bcs usec micros microseconds ", 1e-6},
                 {" ms msec millis milliseconds ", 1e-3},
                 {" s sec secs second seconds ", 1}};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (word_is_among(word, length, times[i].names))
            return times[i].seconds;
    return 0;
}

static enum unit_kind kind_of_ratio(const char *above, size_t above_length, const char *below, size_t length)
{
    if (word_is_among(below, length, " op operation iter iteration call invocation "))
        return seconds_in(above, above_length) > 0 ? UNIT_TIME_EACH : UNIT_AMOUNT_EACH;
    if (seconds_in(above, above_length) > 0 && length > 0)
        return UNIT_TIME_EACH;
    bool is_physical = word_is_among(above, above_length, " m km cm mm ft mi rad deg kg l ");
    return seconds_in(below, length) > 0 && !is_physical ? UNIT_RATE : UNIT_NONE;
}

struct unit unit_at(const char *text)
{
    const char *word = text + (*text == ' ');
    size_t length = word_length(word);
    const char *end = word + length;
    struct unit unit = {UNIT_NONE, (size_t)(end - text), seconds_in(word, length)};
    const char *below = *end == '/' ? end + 1 : strncmp(end, " per ", 5) == 0 ? end + 5 : NULL;
    if (below)
        unit.kind = kind_of_ratio(word, length, below, word_length(below));
    if (unit.kind != UNIT_NONE)
        unit.length = (size_t)(below - text) + word_length(below);
    else if (*end == '=')
        unit = (struct unit){.kind = UNIT_NONE}; /* it is the name of the next number */
    else if (unit.seconds > 0)
        unit.kind = UNIT_TIME;
    else if (word_is_among(word, length, " byte bytes ") || (length == 1 && *word == 'B'))
        unit.kind = UNIT_BYTES;
    else if (word_is_among(word, length, " kb mb gb kib mib gib "))
        unit.kind = UNIT_MANY_BYTES;
    else
        unit.length = 0;
    return unit;
}

/* ---- Labels ---- */

struct label {
    bool names_result, names_content, names_memory, names_cost;
    bool ends_in_time, ends_in_ratio;
    bool ends_in_subject; /* the number is what was measured, as in "elapsed for 42 primes" */
};

/* A capital starts a word too, as in "elapsedMs". */
static size_t label_word_length(const char *text, const char *end)
{
    size_t length = 0;
    while (text + length < end && isalnum((unsigned char)text[length]) &&
           !(length && isupper((unsigned char)text[length]) && islower((unsigned char)text[length - 1])))
        length++;
    return length;
}

static struct label label_of(const char *text, const char *end)
{
    struct label label = {0};
    bool follows_per = false;
    for (size_t length; text < end; text += length ? length : 1) {
        length = label_word_length(text, end);
        if (!length)
            continue;
        label.names_result |= word_is_among(text, length, " result answer sum checksum ");
        label.names_content |=
            word_is_among(text, length, " size length wrote written read compressed file output payload ");
        label.names_memory |= word_is_among(text, length, " memory mem heap peak working ");
        label.names_cost |= word_is_among(
            text, length,
            " elapsed throughput alloc allocs allocated allocation allocations gc gcs gen0 gen1 gen2 rss ");
        label.ends_in_time = length > 1 && seconds_in(text, length) > 0;
        label.ends_in_ratio = follows_per && word_is_among(text, length, " op iter call s sec second ");
        label.ends_in_subject = word_is_among(text, length, " for across id ");
        follows_per = word_is_among(text, length, " per ") || text[length] == '/';
    }
    return label;
}

static bool is_precise(const struct quantity *quantity)
{
    size_t digits = 0, significant = 0;
    for (const char *at = quantity->start; at < quantity->end; at++) {
        digits += isdigit((unsigned char)*at) && (digits || *at != '0');
        significant = *at >= '1' && *at <= '9' ? digits : significant;
    }
    return significant >= DIGITS_OF_A_PRECISE_TIME;
}

/* As in "allocated 42 seats", and unlike "allocated=42 seats=7". */
static bool counts_things(const struct quantity *quantity)
{
    const char *noun = quantity->end + 1;
    if (*quantity->end != ' ' || !isalpha((unsigned char)*noun))
        return false;
    char next = noun[word_length(noun)];
    return next != '=' && next != ':';
}

/* As in "3 allocations", and unlike "3 allocations=7". */
static bool counts_costs(const struct quantity *quantity)
{
    const char *noun = quantity->end + 1;
    return counts_things(quantity) && word_is_among(noun, word_length(noun), " allocs allocations gcs ");
}

bool quantity_is_measured(const struct quantity *quantity)
{
    enum unit_kind kind = quantity->unit.kind;
    if (kind == UNIT_TIME_EACH || kind == UNIT_AMOUNT_EACH || kind == UNIT_RATE)
        return true;
    const char *start = quantity->start, *after = quantity->end + quantity->unit.length;
    struct label label =
        label_of(start - quantity->label > LONGEST_LABEL ? start - LONGEST_LABEL : quantity->label, start);
    if (kind == UNIT_NONE && label.ends_in_subject)
        return false;
    if (kind == UNIT_NONE && !label.names_result && counts_costs(quantity))
        return true;
    if (kind == UNIT_TIME || (kind == UNIT_NONE && label.ends_in_time && !label.ends_in_ratio))
        return label.names_cost || (!label.names_result && !is_precise(quantity));
    if (kind == UNIT_NONE)
        return label.ends_in_ratio || (label.names_cost && !label.names_result && !counts_things(quantity));
    after += *after == ' ';
    if (label.names_cost || label.names_memory || label_of(after, after + word_length(after)).names_cost)
        return true;
    return kind == UNIT_MANY_BYTES && !label.names_result && !label.names_content;
}
