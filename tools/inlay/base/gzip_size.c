/* RFC 1952 describes a member, and RFC 1951 the blocks inside it. */
#include "base/gzip_size.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_CODE_BITS = 15, LITERAL_CODES = 288, DISTANCE_CODES = 32, LENGTH_CODES = 19 };
enum { END_OF_BLOCK = 256, LONGEST_MATCH_CODE = 285, LONGEST_MATCH = 258 };
enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };
enum { HAS_HEADER_CRC = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16 };

struct counter {
    const uint8_t *bytes;
    uint64_t at, end; /* in bits */
    bool has_stopped; /* at the end, or at damage; every read then gives 0 */
    uint64_t total;
};

static void skip_bits(struct counter *counter, uint64_t count)
{
    counter->has_stopped |= count > counter->end - counter->at;
    counter->at = counter->has_stopped ? counter->end : counter->at + count;
}

static uint32_t take_bits(struct counter *counter, unsigned count)
{
    uint64_t at = counter->at;
    skip_bits(counter, count);
    uint32_t value = 0;
    for (unsigned bit = 0; bit < count && !counter->has_stopped; bit++, at++)
        value |= (uint32_t)(counter->bytes[at / 8] >> at % 8 & 1) << bit;
    return value;
}

static void skip_to_byte(struct counter *counter)
{
    skip_bits(counter, -counter->at % 8);
}

/* ---- Huffman codes ---- */

/* The symbols in the order of their codes, and how many codes have each number of bits. */
struct code {
    uint16_t counts[MAX_CODE_BITS + 1], symbols[LITERAL_CODES];
};

static struct code code_with(const uint8_t *lengths, size_t count)
{
    struct code code = {{0}, {0}};
    size_t starts[MAX_CODE_BITS + 1] = {0};
    for (size_t symbol = 0; symbol < count; symbol++)
        code.counts[lengths[symbol]]++;
    for (size_t bits = 2; bits <= MAX_CODE_BITS; bits++)
        starts[bits] = starts[bits - 1] + code.counts[bits - 1];
    for (size_t symbol = 0; symbol < count; symbol++)
        if (lengths[symbol])
            code.symbols[starts[lengths[symbol]]++] = (uint16_t)symbol;
    return code;
}

static unsigned take_symbol(struct counter *counter, const struct code *code)
{
    uint32_t rank = 0, shorter = 0;
    for (size_t bits = 1; bits <= MAX_CODE_BITS; bits++) {
        rank = 2 * rank + take_bits(counter, 1);
        if (rank < code->counts[bits])
            return code->symbols[shorter + rank];
        rank -= code->counts[bits];
        shorter += code->counts[bits];
    }
    counter->has_stopped = true;
    return 0;
}

/* ---- Blocks ---- */

static uint32_t take_match_length(struct counter *counter, unsigned symbol)
{
    unsigned step = symbol - (END_OF_BLOCK + 1);
    counter->has_stopped |= symbol > LONGEST_MATCH_CODE;
    if (symbol >= LONGEST_MATCH_CODE)
        return LONGEST_MATCH;
    if (step < 8)
        return 3 + step;
    unsigned extra = step / 4 - 1;
    return 3 + ((4 + step % 4) << extra) + take_bits(counter, extra);
}

/* `lengths` has those of the literals' codes, and then those of the distances' codes. */
static void count_symbols(struct counter *counter, const uint8_t *lengths, size_t literal_count,
                          size_t distance_count)
{
    struct code literals = code_with(lengths, literal_count);
    struct code distances = code_with(lengths + literal_count, distance_count);
    for (unsigned symbol;
         !counter->has_stopped && (symbol = take_symbol(counter, &literals)) != END_OF_BLOCK;) {
        uint32_t size = 1;
        if (symbol > END_OF_BLOCK) {
            size = take_match_length(counter, symbol);
            unsigned distance = take_symbol(counter, &distances);
            skip_bits(counter, distance < 4 ? 0 : distance / 2 - 1);
        }
        counter->total += counter->has_stopped ? 0 : size;
    }
}

static void count_stored_block(struct counter *counter)
{
    skip_to_byte(counter);
    uint32_t size = take_bits(counter, 16), complement = take_bits(counter, 16);
    counter->has_stopped |= size + complement != UINT16_MAX;
    skip_bits(counter, 8 * (uint64_t)size);
    counter->total += counter->has_stopped ? 0 : size;
}

static void count_fixed_block(struct counter *counter)
{
    uint8_t lengths[LITERAL_CODES + DISTANCE_CODES];
    memset(lengths, 8, LITERAL_CODES);
    memset(lengths + 144, 9, 256 - 144);
    memset(lengths + 256, 7, 280 - 256);
    memset(lengths + LITERAL_CODES, 5, DISTANCE_CODES);
    count_symbols(counter, lengths, LITERAL_CODES, DISTANCE_CODES);
}

static struct code take_code_of_lengths(struct counter *counter)
{
    static const uint8_t order[LENGTH_CODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LENGTH_CODES] = {0};
    for (size_t i = 0, count = 4 + take_bits(counter, 4); i < count; i++)
        lengths[order[i]] = (uint8_t)take_bits(counter, 3);
    return code_with(lengths, LENGTH_CODES);
}

static void count_dynamic_block(struct counter *counter)
{
    enum { REPEAT = 16, FEW_ZEROS, MANY_ZEROS };
    size_t literal_count = 257 + take_bits(counter, 5), distance_count = 1 + take_bits(counter, 5);
    struct code code = take_code_of_lengths(counter);
    uint8_t lengths[LITERAL_CODES + DISTANCE_CODES] = {0}, length = 0;
    for (size_t at = 0; at < literal_count + distance_count && !counter->has_stopped;) {
        unsigned symbol = take_symbol(counter, &code);
        size_t times = symbol == REPEAT       ? 3 + take_bits(counter, 2)
                       : symbol == FEW_ZEROS  ? 3 + take_bits(counter, 3)
                       : symbol == MANY_ZEROS ? 11 + take_bits(counter, 7)
                                              : 1;
        if (symbol != REPEAT)
            length = symbol < REPEAT ? (uint8_t)symbol : 0;
        counter->has_stopped |= times > literal_count + distance_count - at;
        for (; times > 0 && !counter->has_stopped; times--)
            lengths[at++] = length;
    }
    count_symbols(counter, lengths, literal_count, distance_count);
}

/* Returns whether another block follows. */
static bool count_block(struct counter *counter)
{
    uint32_t is_last = take_bits(counter, 1), kind = take_bits(counter, 2);
    if (kind == BLOCK_STORED)
        count_stored_block(counter);
    else if (kind == BLOCK_FIXED)
        count_fixed_block(counter);
    else if (kind == BLOCK_DYNAMIC)
        count_dynamic_block(counter);
    else
        counter->has_stopped = true;
    return !is_last && !counter->has_stopped;
}

/* ---- Members ---- */

static void skip_header(struct counter *counter)
{
    enum { FIRST_MAGIC = 0x1f, SECOND_MAGIC_AND_METHOD = 0x088b, TIME_AND_SYSTEM_BITS = 48 };
    uint32_t first = 0;
    while (first == 0 && !counter->has_stopped)
        first = take_bits(counter, 8); /* zeros may pad the member before */
    uint32_t rest = take_bits(counter, 16), flags = take_bits(counter, 8);
    counter->has_stopped |= first != FIRST_MAGIC || rest != SECOND_MAGIC_AND_METHOD;
    skip_bits(counter, TIME_AND_SYSTEM_BITS);
    if (flags & HAS_EXTRA)
        skip_bits(counter, 8 * (uint64_t)take_bits(counter, 16));
    while (flags & HAS_NAME && take_bits(counter, 8))
        continue;
    while (flags & HAS_COMMENT && take_bits(counter, 8))
        continue;
    if (flags & HAS_HEADER_CRC)
        skip_bits(counter, 16);
}

uint64_t gzip_content_size(const uint8_t *bytes, size_t size)
{
    enum { TRAILER_BITS = 64 };
    struct counter counter = {.bytes = bytes, .end = 8 * (uint64_t)size};
    while (!counter.has_stopped) {
        skip_header(&counter);
        while (count_block(&counter))
            continue;
        skip_to_byte(&counter);
        skip_bits(&counter, TRAILER_BITS);
    }
    return counter.total;
}
