/*
 * The hash by which a builder finds its strings. It is never stored.
 *
 * Most of the time of a general hash such as XXH3 goes to mispredicted branches on the length of a name. This
 * one takes 64 bytes a step, as the XML reader does when it looks for the name's end, so the processor
 * predicts the second loop from the first.
 */
#ifndef INLAY_TABLE_STRING_HASH_H
#define INLAY_TABLE_STRING_HASH_H

#include <string.h>

#include "base/compiler.h"
#include "base/map.h"

INL_INLINE uint64_t load_word(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

INL_INLINE uint64_t mix_words(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    return inl_mix(inl_mix(a) + (b ^ b >> 32));
#endif
}

/* The compiler uses the widest vectors that the calling function may, with the same result. */
typedef uint32_t hash_lanes __attribute__((vector_size(32)));

INL_INLINE void mix_block(hash_lanes *state, const char *block)
{
    hash_lanes bytes;
    memcpy(&bytes, block, sizeof bytes);
    *state = (*state ^ bytes) * 0x9e3779b1U;
    *state ^= *state >> 15;
}

/* Reduces the text, which has at least one block, to four words. */
INL_INLINE void mix_blocks(uint64_t words[4], const char *text, size_t size)
{
    const size_t block = sizeof(hash_lanes);
    hash_lanes state = {0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1,
                        0xa0761d65, 0xe7037ed1, 0x8ebc6af1, 0x589965cd};
    for (size_t done = 0; size - done >= 2 * block; done += 2 * block) {
        mix_block(&state, text + done);
        mix_block(&state, text + done + block);
    }
    mix_block(&state, text + (size > 2 * block ? size - 2 * block : 0));
    mix_block(&state, text + size - block);
    memcpy(words, &state, sizeof state);
}

INL_INLINE uint32_t string_hash(const char *text, size_t size)
{
    uint64_t words[4] = {0};
    if (size >= sizeof words) {
        mix_blocks(words, text, size);
    } else if (size >= 8) {
        size_t inner = size >= 16 ? 8 : 0;
        words[0] = load_word(text);
        words[1] = load_word(text + inner);
        words[2] = load_word(text + size - 8 - inner);
        words[3] = load_word(text + size - 8);
    } else {
        for (size_t i = 0; i < size; i++)
            words[0] = words[0] << 8 | (unsigned char)text[i];
    }
    uint64_t mixed =
        mix_words(words[0] ^ UINT64_C(0xa0761d6478bd642f), words[1] ^ UINT64_C(0xe7037ed1a0b428db)) +
        mix_words(words[2] ^ UINT64_C(0x8ebc6af09c88c6e3), words[3] ^ UINT64_C(0x589965cc75374cc3));
    return (uint32_t)((mixed + size) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

#endif
