#include "cli/query_path.h"

#include <string.h>
#include <strings.h>

#include "inlay.h"

/* A line keeps its first fault. The steps below stand still once it has one. */
static void reject(struct line *line, const char *fault)
{
    if (!line->fault)
        line->fault = fault;
}

static bool take(struct line *line, char wanted)
{
    if (line->fault || *line->at != wanted)
        return false;
    line->at++;
    return true;
}

/* Moves to the next word of the line, if there is one. */
static bool next_word(struct line *line)
{
    while (take(line, ' ') || take(line, '\t'))
        ;
    return !line->fault && line->at < line->end;
}

static void end_word(struct line *line, const char *fault)
{
    if (line->at < line->end && *line->at != ' ' && *line->at != '\t')
        reject(line, fault);
}

/* The value of a digit plus one, or 0. Hashes mix digits and letters at random, which defeats a branch. */
static const uint8_t digit_ranks[256] = {
    ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
    ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    ['A'] = 11, ['B'] = 12, ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16,
};

static uint32_t take_number(struct line *line, unsigned radix, const char *if_missing)
{
    if (line->fault)
        return 0;
    const char *at = line->at;
    if (radix == 16 && at[0] == '0' && (at[1] == 'x' || at[1] == 'X'))
        at += 2;

    const char *digits = at;
    uint64_t value = 0;
    for (unsigned digit; value <= UINT32_MAX && (digit = digit_ranks[(uint8_t)*at] - 1U) < radix; at++)
        value = value * radix + digit;

    if (at == digits)
        reject(line, if_missing);
    else if (value > UINT32_MAX)
        reject(line,
               radix == 16 ? "tokens and hashes are hex, and fit in 32 bits" : "offsets fit in 32 bits");
    else
        line->at = at;
    return (uint32_t)value;
}

static uint64_t take_id(struct line *line)
{
    if (line->at[0] == '0' && (line->at[1] == 'x' || line->at[1] == 'X'))
        line->at += 2;
    const char *at = line->at;
    uint64_t id = 0;
    for (; digit_ranks[(uint8_t)*at] && id >> 60 == 0; at++)
        id = id << 4 | (digit_ranks[(uint8_t)*at] - 1U);
    if (at == line->at || digit_ranks[(uint8_t)*at])
        reject(line, "expected an id, in hex, that fits in 64 bits");
    else
        line->at = at;
    return id;
}

static bool take_text(struct line *line, const char *text)
{
    size_t size = strlen(text);
    if (line->fault || (size_t)(line->end - line->at) < size || strncasecmp(line->at, text, size) != 0)
        return false;
    line->at += size;
    return true;
}

/* The library spells "optimised" only beside "tier0", so each word is read off such a pair. */
static uint32_t take_variant_word(struct line *line)
{
    static const char fault[] = "expected a variant, such as tier1, tier1+osr@42 or 0x100";
    if (take_text(line, "osr@")) {
        uint32_t offset = take_number(line, 10, fault);
        if (offset > UINT32_MAX >> INLAY_VARIANT_OSR_SHIFT)
            reject(line, "the offset of a variant fits in 24 bits");
        return INLAY_VARIANT_OSR | offset << INLAY_VARIANT_OSR_SHIFT;
    }
    for (uint32_t bit = INLAY_VARIANT_TIER0; bit <= INLAY_VARIANT_OPTIMISED; bit <<= 1) {
        char pair[INLAY_VARIANT_TEXT_SIZE];
        const char *plus = strchr(inlay_variant_text(bit | INLAY_VARIANT_TIER0, pair), '+');
        if (take_text(line, plus ? plus + 1 : pair))
            return bit;
    }
    reject(line, fault);
    return 0;
}

static uint32_t take_variant(struct line *line)
{
    if (!take(line, '/') || take_text(line, "any"))
        return 0;
    if (line->at[0] == '0' && line->at[1] == 'x')
        return take_number(line, 16, "expected a variant, in hex");
    uint32_t variant = take_variant_word(line);
    while (take(line, '+'))
        variant |= take_variant_word(line);
    return variant;
}

static inlay_method take_method(struct line *line)
{
    if (take(line, '#'))
        return (inlay_method){.id = take_id(line)};
    inlay_method method = {.token = take_number(line, 16, "expected a token, in hex")};
    if (!take(line, ':'))
        reject(line, "expected ':' and a hash after the token");
    method.hash = take_number(line, 16, "expected a hash, in hex");
    if (take(line, '#'))
        method.id = take_id(line);
    return method;
}

static uint32_t take_offset(struct line *line)
{
    if (!take(line, '@'))
        reject(line, "expected '@' and an offset after the callee");
    uint32_t offset =
        take(line, '?') ? INLAY_UNKNOWN_OFFSET : take_number(line, 10, "expected a decimal offset, or '?'");
    end_word(line, "expected a space after the offset, which is decimal");
    return offset;
}

const char *query_answer_path(void *engine, struct line *line)
{
    static const char *const answers[] = {
        [INLAY_UNLISTED] = "unlisted\n", [INLAY_INLINE] = "inline\n", [INLAY_NOINLINE] = "noinline\n"};
    if (!next_word(line))
        return "";

    inlay_method method = take_method(line);
    inlay_context root = inlay_begin(engine, method, take_variant(line)), site = root;
    end_word(line, "expected a space after the root, which has no offset");
    while (next_word(line)) {
        inlay_method callee = take_method(line);
        site = inlay_find(site, callee, take_offset(line));
    }
    inlay_end(root);
    return answers[site.verdict];
}
