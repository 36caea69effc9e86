/* gzip, xz and zstd behind one streaming interface. Each writes a checksum and verifies it when reading. */
#ifndef INLAY_BASE_CODECS_H
#define INLAY_BASE_CODECS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A step advances both pointers and lowers both sizes, by what it consumed and what it produced. */
struct flow {
    const uint8_t *in;
    size_t in_size;
    uint8_t *out;
    size_t out_size;
    bool is_last; /* no input follows this */
};

enum step {
    STEP_UNFINISHED, /* it needs more input or more room */
    STEP_FINISHED,   /* all output so far is complete; a decoder may still be given another member */
    STEP_FAILED
};

/* One direction of a codec. Running out of memory goes to the handler in memory.h. */
struct coder {
    void *(*start)(void);
    enum step (*step)(void *state, struct flow *flow);
    void (*stop)(void *state);
};

enum { CODEC_MAGIC_SIZE = 6 };

struct codec {
    const char *name;
    bool (*has_magic)(const uint8_t start[CODEC_MAGIC_SIZE]);
    /* How much a file that starts so holds at least, found far faster than by decoding it. May be NULL. */
    uint64_t (*least_size)(const uint8_t *bytes, size_t size);
    struct coder decoder, encoder;
};

extern const struct codec gzip_codec, xz_codec, zstd_codec;

/* The codec of a file that starts with these bytes, or NULL. Pad a shorter file with zeros. */
const struct codec *codec_of_content(const uint8_t start[CODEC_MAGIC_SIZE]);

#endif
