#include "dialects/dotnet/name_keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "inlay.h"

enum { RANK_BITS = 16, RANK_MAX = (1 << RANK_BITS) - 1, RANKED_NUMBERS = 64 / RANK_BITS };

/* A Checked JIT cuts longer names to this many bytes. */
enum { CUT_LENGTH = 1023 };

/*
 * What precedes the numbers that the C#, Visual Basic and F# compilers make up. The first number is the
 * place of a member in its class, except where `lone_is_serial` and no second follows.
 */
static const struct marker {
    const char *text;
    bool lone_is_serial;
} markers[] = {
    {"]b__", true},
    {"|", true},
    {"]d__", false},
    {"]c__", false},
    {"]c__DisplayClass", false},
    {"]o__", false},
    {"]f__AnonymousType", false},
    {"]f__AnonymousDelegate", false},
    {"$__", true},
    {"$StateMachine_", false},
    {"@", false},
};

/* .NET 8 and 9 print some primitive types as others, so each is folded into the one it may appear as. */
static const struct {
    const char *word, *folded;
} primitives[] = {
    {"bool", "byte"}, {"sbyte", "byte"},  {"ubyte", "byte"}, {"char", "ushort"},
    {"nint", "long"}, {"nuint", "ulong"}, {"ptr", "ulong"},
};

struct scan {
    struct name_keys keys;
    const char *start, *signature, *at;
    char *folded;
    size_t size;
    unsigned numbers;
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const struct marker *marker_before(const struct scan *scan)
{
    /* The commonest digit by far counts a generic class's parameters. */
    if (scan->at == scan->start || scan->at[-1] == '`')
        return NULL;
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        size_t length = strlen(markers[i].text);
        if ((size_t)(scan->at - scan->start) >= length &&
            memcmp(scan->at - length, markers[i].text, length) == 0)
            return &markers[i];
    }
    return NULL;
}

static uint64_t take_number(struct scan *scan)
{
    char *end = NULL;
    uint64_t number = strtoull(scan->at, &end, 10);
    scan->at = end;
    if (scan->numbers < RANKED_NUMBERS)
        scan->keys.rank |= (number < RANK_MAX ? number : RANK_MAX) << (64 - RANK_BITS * ++scan->numbers);
    return number;
}

static void skip_made_up_numbers(struct scan *scan, const struct marker *marker)
{
    scan->keys.numbered = true;
    uint64_t first = take_number(scan);
    if ((scan->at[0] == '_' || scan->at[0] == '-') && is_digit(scan->at[1])) {
        scan->at++;
        scan->keys.serial = key_with(scan->keys.serial, take_number(scan));
    } else if (marker->lone_is_serial) {
        scan->keys.serial = key_with(scan->keys.serial, first);
    }
}

/* A primitive type is a whole type argument, parameter or result. */
static void fold_primitive(struct scan *scan)
{
    if (*scan->at < 'a')
        return;
    size_t length = strcspn(scan->at, "[],():");
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        const char *word = primitives[i].word;
        if (*word == *scan->at && strlen(word) == length && memcmp(scan->at, word, length) == 0) {
            scan->size = (size_t)(stpcpy(scan->folded + scan->size, primitives[i].folded) - scan->folded);
            scan->at += length;
            return;
        }
    }
}

static void fold(struct scan *scan)
{
    bool in_signature = false;
    while (*scan->at) {
        const struct marker *marker = is_digit(*scan->at) ? marker_before(scan) : NULL;
        if (marker) {
            skip_made_up_numbers(scan, marker);
            continue;
        }
        size_t plain = strcspn(scan->at, "0123456789[,(:");
        if (plain) {
            memcpy(scan->folded + scan->size, scan->at, plain);
            scan->size += plain;
            scan->at += plain;
            continue;
        }
        if (scan->at == scan->signature) {
            in_signature = true;
            scan->keys.stem = key_of_bytes(scan->folded, scan->size);
        }
        char c = *scan->at++;
        scan->folded[scan->size++] = c;
        if (c == '[' || c == ',' || c == '(' || (c == ':' && in_signature))
            fold_primitive(scan);
    }
    *(in_signature ? &scan->keys.loose : &scan->keys.stem) = key_of_bytes(scan->folded, scan->size);
}

/* The folded name from after its class up to its type arguments or signature. */
static uint64_t key_of_own_name(const char *folded)
{
    const char *own = folded + inlay_name_split(folded).method;
    /* A made-up name starts with a bracket. */
    size_t size = *own ? 1 + strcspn(own + 1, "[(") : 0;
    return size ? key_of_bytes(own, size) : 0;
}

struct name_keys dotnet_name_keys(const char *name)
{
    if (!name)
        return (struct name_keys){0};

    /* The name with its brackets respelt, and then folded, which at most doubles a word. */
    size_t length = strlen(name);
    char *text = memory_zeroed(3, length + 1);
    memcpy(text, name, length + 1);
    for (char *at = text; (at = strpbrk(at, "<>&")); at++)
        *at = (char)(*at == '<' ? '[' : *at == '>' ? ']' : '#');

    struct scan scan = {.start = text,
                        .signature = text + inlay_name_split(name).signature,
                        .at = text,
                        .folded = text + length + 1};
    scan.keys.exact = key_of_bytes(text, length);
    /* Up to .NET 9, "byte" was the signed type and "ubyte" the other. */
    scan.keys.has_ambiguous_word = strstr(text, "byte") != NULL;
    scan.keys.shows_older_meaning = scan.keys.has_ambiguous_word && strstr(text, "ubyte");
    fold(&scan);
    scan.keys.method = key_of_own_name(scan.folded);
    free(text);
    if (length == CUT_LENGTH) {
        scan.keys.stem = scan.keys.loose ? scan.keys.stem : 0;
        scan.keys.method = scan.keys.loose ? scan.keys.method : 0;
        scan.keys.loose = 0;
    }
    return strchr(name, ':') ? scan.keys : (struct name_keys){.method = scan.keys.method};
}
