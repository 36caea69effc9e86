#include "profile.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The version, and then a checksum of all that follows. */
#define HEAD "v1:"
enum { HEAD_SIZE = sizeof HEAD - 1, CHECKSUM_DIGITS = 16 };

const char *profile_key(uint32_t index, char key[PROFILE_KEY_SIZE])
{
    if (index == 0)
        return INLAY_KEY_PROFILE;
    snprintf(key, PROFILE_KEY_SIZE, INLAY_KEY_PROFILE "-%" PRIu32, index + 1);
    return key;
}

static uint64_t checksum_of(const char *text)
{
    return XXH64(text, strlen(text), 0);
}

/* ---- Printing ---- */

/* A profile has thousands of numbers, and fprintf would be most of the cost of recording it. */
static void put_number(FILE *out, char mark, uint64_t number)
{
    putc_unlocked(mark, out);
    for (int shift = number ? (63 - __builtin_clzll(number)) & ~3 : 0; shift >= 0; shift -= 4)
        putc_unlocked("0123456789abcdef"[number >> shift & 15], out);
}

static void print_row(FILE *out, const struct profile_row *row)
{
    put_number(out, ';', (uint32_t)row->kind);
    put_number(out, ',', (uint32_t)row->il_offset);
    put_number(out, ',', (uint32_t)row->other);
    put_number(out, ',', row->count);
    for (uint32_t at = 0, end = 0; row->values && at < row->count; at = end) {
        while (end < row->count && row->values[end] == row->values[at])
            end++;
        put_number(out, '=', row->values[at]);
        if (end - at > 1)
            put_number(out, '*', end - at);
    }
}

static void print_method(FILE *out, const struct method_profile *method)
{
    put_number(out, '/', method->id);
    if (!method->has_data)
        return;
    put_number(out, ',', method->shape);
    put_number(out, ',', (uint32_t)method->source);
    put_number(out, ',', method->row_count);
    for (uint32_t i = 0; i < method->row_count; i++)
        print_row(out, &method->rows[i]);
}

char *profile_print(const struct profile *profile)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    fprintf(out, HEAD "%0*d", CHECKSUM_DIGITS, 0);
    for (const struct method_profile *method = profile->methods; method; method = method->next)
        print_method(out, method);
    for (uint32_t helper = 0; helper < MAX_HELPERS; helper++)
        if (profile->helper_calls[helper])
            put_number(out, profile->helper_calls[helper] == HELPER_CALLED_DIRECTLY ? '+' : '-', helper);
    for (const struct pending_class *pending = profile->pending; pending; pending = pending->next)
        put_number(out, '!', pending->key);
    for (const struct profile_name *name = profile->names; name; name = name->next)
        fprintf(out, "@%" PRIx64 ",%zx:%s", name->id, strlen(name->text), name->text);
    bool whole = !ferror(out);
    if (fclose(out) != 0 || !whole) {
        free(text);
        return NULL;
    }
    char digits[CHECKSUM_DIGITS + 1];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum_of(text + HEAD_SIZE + CHECKSUM_DIGITS));
    memcpy(text + HEAD_SIZE, digits, CHECKSUM_DIGITS);
    return text;
}

/* ---- Parsing ---- */

/* After a fault, every step takes nothing and gives 0. */
struct parser {
    const char *at, *end;
    struct arena *arena;
    bool failed;
};

static bool is_next(const struct parser *parser, char mark)
{
    return !parser->failed && *parser->at == mark;
}

static bool expect(struct parser *parser, bool condition)
{
    parser->failed |= !condition;
    return !parser->failed;
}

static uint64_t take_number(struct parser *parser, char mark, uint64_t max)
{
    if (!expect(parser, is_next(parser, mark)))
        return 0;
    size_t digits = strspn(++parser->at, "0123456789abcdef");
    uint64_t number = 0;
    for (const char *end = parser->at + digits; parser->at < end; parser->at++)
        number = number << 4 | (uint64_t)(*parser->at <= '9' ? *parser->at - '0' : *parser->at - 'a' + 10);
    return expect(parser, digits >= 1 && digits <= 16 && number <= max) ? number : 0;
}

static int32_t take_int32(struct parser *parser, char mark)
{
    return (int32_t)(uint32_t)take_number(parser, mark, UINT32_MAX);
}

static void *allocate(struct parser *parser, size_t size)
{
    void *memory = parser->failed ? NULL : arena_zeroed(parser->arena, size);
    return expect(parser, memory != NULL) ? memory : NULL;
}

static void parse_row(struct parser *parser, struct profile_row *row)
{
    row->kind = take_int32(parser, ';');
    row->il_offset = take_int32(parser, ',');
    row->other = take_int32(parser, ',');
    row->count = (uint32_t)take_number(parser, ',', MAX_ROW_VALUES);
    int32_t element = row->kind & ELEMENT_MASK;
    if (!expect(parser, element <= ELEMENT_METHOD) || element == ELEMENT_NONE)
        return;
    row->values = allocate(parser, row->count * sizeof *row->values);
    for (uint32_t at = 0; row->values && at < row->count && !parser->failed;) {
        uint64_t value = take_number(parser, '=', element == ELEMENT_U32 ? UINT32_MAX : UINT64_MAX);
        uint64_t repeats = is_next(parser, '*') ? take_number(parser, '*', row->count - at) : 1;
        for (; repeats > 0; repeats--)
            row->values[at++] = value;
    }
}

static void parse_method(struct parser *parser, struct method_profile *method)
{
    enum { LEAST_ROW_SIZE = sizeof ";0,0,0,0" - 1 };
    method->id = take_number(parser, '/', UINT64_MAX);
    method->has_data = is_next(parser, ',');
    if (!method->has_data)
        return;
    method->shape = take_number(parser, ',', UINT64_MAX);
    method->source = take_int32(parser, ',');
    method->row_count =
        (uint32_t)take_number(parser, ',', (uint64_t)(parser->end - parser->at) / LEAST_ROW_SIZE);
    method->rows = allocate(parser, method->row_count * sizeof *method->rows);
    for (uint32_t i = 0; method->rows && i < method->row_count && !parser->failed; i++)
        parse_row(parser, &method->rows[i]);
}

static void parse_helper_calls(struct parser *parser, uint8_t calls[MAX_HELPERS])
{
    while (is_next(parser, '+') || is_next(parser, '-')) {
        char mark = *parser->at;
        calls[take_number(parser, mark, MAX_HELPERS - 1)] =
            mark == '+' ? HELPER_CALLED_DIRECTLY : HELPER_CALLED_THROUGH_CELL;
    }
}

static void parse_name(struct parser *parser, struct profile_name *name)
{
    name->id = take_number(parser, '@', UINT64_MAX);
    size_t size = take_number(parser, ',', UINT32_MAX);
    if (!expect(parser, is_next(parser, ':') && size < (size_t)(parser->end - parser->at)))
        return;
    name->text = arena_copy(parser->arena, parser->at + 1, size);
    expect(parser, name->text != NULL);
    parser->at += 1 + size;
}

static bool has_right_head(const char *text, size_t size)
{
    char head[HEAD_SIZE + CHECKSUM_DIGITS + 1];
    if (size < sizeof head - 1)
        return false;
    snprintf(head, sizeof head, HEAD "%016" PRIx64, checksum_of(text + sizeof head - 1));
    return memcmp(text, head, sizeof head - 1) == 0;
}

bool profile_parse(struct profile *profile, const char *text, struct arena *arena)
{
    *profile = (struct profile){0};
    size_t size = strlen(text);
    if (!has_right_head(text, size))
        return false;
    struct parser parser = {text + HEAD_SIZE + CHECKSUM_DIGITS, text + size, arena, false};
    struct profile parsed = {0};
    for (struct method_profile **link = &parsed.methods;
         is_next(&parser, '/') && (*link = allocate(&parser, sizeof **link)); link = &(*link)->next)
        parse_method(&parser, *link);
    parse_helper_calls(&parser, parsed.helper_calls);
    for (struct pending_class **link = &parsed.pending;
         is_next(&parser, '!') && (*link = allocate(&parser, sizeof **link)); link = &(*link)->next)
        (*link)->key = take_number(&parser, '!', UINT64_MAX);
    for (struct profile_name **link = &parsed.names;
         is_next(&parser, '@') && (*link = allocate(&parser, sizeof **link)); link = &(*link)->next)
        parse_name(&parser, *link);
    if (expect(&parser, parser.at == parser.end))
        *profile = parsed;
    return !parser.failed;
}

enum profile_state profile_of_root(struct profile *profile, const inlay_table *script, inlay_node root,
                                   struct arena *arena)
{
    *profile = (struct profile){0};
    char key[PROFILE_KEY_SIZE];
    const char *part = NULL;
    size_t size = 0;
    uint32_t parts = 0;
    for (; (part = inlay_node_value(script, root, profile_key(parts, key))); parts++)
        size += strlen(part);
    if (parts == 0)
        return inlay_node_value(script, root, profile_key(1, key)) ? PROFILE_DAMAGED : PROFILE_ABSENT;

    char *text = arena_zeroed(arena, size + 1), *end = text;
    for (uint32_t i = 0; text && i < parts; i++)
        end = stpcpy(end, inlay_node_value(script, root, profile_key(i, key)));
    return text && profile_parse(profile, text, arena) ? PROFILE_WHOLE : PROFILE_DAMAGED;
}
