/* Reading a prolog as the JIT writes it, up to the first instruction that no prolog has. */
#include "coreclr/arch/arch.h"
#include "coreclr/symbols/cursor.h"

#include <string.h>

enum { WORD = 8, RSP = 4, RBP = 5 };

struct reader {
    struct cursor code;
    struct prolog prolog;
    bool rax_is_zero, xmm8_is_zero;
};

/* Skips these bytes if they come next. */
#define TAKE(reader, bytes) take(reader, bytes, sizeof(bytes) - 1)

static bool take(struct reader *reader, const char *bytes, size_t size)
{
    if (reader->code.left < size || memcmp(reader->code.at, bytes, size) != 0)
        return false;
    cursor_take(&reader->code, size);
    return true;
}

static uint32_t peek(const struct reader *reader, unsigned offset)
{
    return cursor_number_at(reader->code, offset, 1);
}

static bool read_push(struct reader *reader)
{
    unsigned size = peek(reader, 0) == 0x41 ? 2 : 1;
    if ((peek(reader, size - 1) & 0xf8) != 0x50)
        return false;
    cursor_take(&reader->code, size);
    reader->prolog.frame_size += WORD;
    return true;
}

static bool read_allocation(struct reader *reader)
{
    if (TAKE(reader, "\x48\x83\xec")) /* sub rsp, BYTE */
        reader->prolog.frame_size += cursor_number(&reader->code, 1);
    else if (TAKE(reader, "\x48\x81\xec")) /* sub rsp, NUMBER */
        reader->prolog.frame_size += cursor_number(&reader->code, 4);
    else if (TAKE(reader, "\x4c\x8d\x9c\x24")) { /* lea r11, [rsp - NUMBER]; call the probe; mov rsp, r11 */
        reader->prolog.frame_size -= cursor_number(&reader->code, 4);
        if (TAKE(reader, "\xe8"))
            cursor_take(&reader->code, 4);
        return TAKE(reader, "\x49\x8b\xe3");
    } else
        return false;
    return true;
}

/* add rax, 48; jne BYTE */
static bool read_end_of_loop(struct reader *reader)
{
    return TAKE(reader, "\x48\x83\xc0\x30\x75") && cursor_take(&reader->code, 1).left;
}

static bool read_setup(struct reader *reader)
{
    if (TAKE(reader, "\x48\x8d\x6c\x24")) /* lea rbp, [rsp + BYTE] */
        cursor_take(&reader->code, 1);
    else if (TAKE(reader, "\x48\x8d\xac\x24")) /* lea rbp, [rsp + NUMBER] */
        cursor_take(&reader->code, 4);
    else if (TAKE(reader, "\x33\xc0")) /* xor eax, eax */
        reader->rax_is_zero = true;
    else if (TAKE(reader, "\xc4\x41\x38\x57\xc0") || TAKE(reader, "\x45\x0f\x57\xc0")) /* xorps xmm8, xmm8 */
        reader->xmm8_is_zero = true;
    else if (reader->xmm8_is_zero && TAKE(reader, "\x48\xb8")) { /* mov rax, -SIZE */
        reader->prolog.zeroed_size -= cursor_number(&reader->code, 4);
        cursor_take(&reader->code, 4);
        reader->rax_is_zero = false;
    } else /* the end of that loop; mov rbp, rsp; vzeroupper */
        return read_end_of_loop(reader) || TAKE(reader, "\x48\x8b\xec") || TAKE(reader, "\xc5\xf8\x77");
    return true;
}

/* The bytes before a store's ModRM, and those that it writes. Both are 0 unless it stores rax or xmm8. */
struct store {
    unsigned prefix_size, width;
};

static bool is_vector_store(uint32_t opcode)
{
    return opcode == 0x7f || opcode == 0x11 || opcode == 0x29;
}

static struct store store_of_zero(const struct reader *reader)
{
    uint32_t first = peek(reader, 0), second = peek(reader, 1);
    if (reader->rax_is_zero && (first == 0x89 || (first == 0x48 && second == 0x89)))
        return first == 0x89 ? (struct store){1, 4} : (struct store){2, WORD};
    if (!reader->xmm8_is_zero)
        return (struct store){0};
    if (first == 0xc5 && !(second & 0x80) && is_vector_store(peek(reader, 2))) /* VEX */
        return (struct store){3, second & 4 ? 32 : 16};
    if (first == 0x62 && second == 0x71 && is_vector_store(peek(reader, 4))) /* EVEX */
        return (struct store){5, 16U << (peek(reader, 3) >> 5 & 3)};
    if (first == 0x44 && second == 0x0f && is_vector_store(peek(reader, 2))) /* SSE */
        return (struct store){3, 16};
    return (struct store){0};
}

/* A store that is indexed by rax is in the loop, which has been counted. */
static bool read_store(struct reader *reader)
{
    enum { NO_INDEX = 0x24 };
    struct store store = store_of_zero(reader);
    uint32_t modrm = peek(reader, store.prefix_size), mode = modrm >> 6, base = modrm & 7;
    if (!store.width || modrm & 0x38 || mode == 3 || (base != RSP && (base != RBP || mode == 0)))
        return false;
    if (base == RBP || peek(reader, store.prefix_size + 1) == NO_INDEX)
        reader->prolog.zeroed_size += store.width;
    cursor_take(&reader->code, store.prefix_size + 1 + (base == RSP) + (mode == 2 ? 4 : mode));
    return true;
}

struct prolog arch_read_prolog(const uint8_t *code, uint32_t size)
{
    struct reader reader = {.code = {.at = code, .left = size}};
    while (read_push(&reader) || read_allocation(&reader) || read_setup(&reader) || read_store(&reader))
        continue;
    /* Wide stores may overlap. */
    if (reader.prolog.zeroed_size > reader.prolog.frame_size)
        reader.prolog.zeroed_size = reader.prolog.frame_size;
    return reader.prolog;
}
