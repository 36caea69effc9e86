#include "cli/query_path.h"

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

static inlay_method take_method(struct line *line)
{
    inlay_method method = {.token = take_number(line, 16, "expected a token, in hex")};
    if (!take(line, ':'))
        reject(line, "expected ':' and a hash after the token");
    method.hash = take_number(line, 16, "expected a hash, in hex");
    return method;
}

static uint32_t take_offset(struct line *line)
{
    if (!take(line, '@'))
        reject(line, "expected '@' and an offset after the hash of a call");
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

    inlay_context root = inlay_begin(engine, take_method(line), 0), site = root;
    end_word(line, "expected a space after the root, which has no offset");
    while (next_word(line)) {
        inlay_method callee = take_method(line);
        site = inlay_find(site, callee, take_offset(line));
    }
    inlay_end(root);
    return answers[site.verdict];
}
