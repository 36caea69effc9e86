/* Compressed streams give back what was written, or fail. They never give different bytes. */
#include <criterion/criterion.h>
#include <string.h>

#include "base/compression.h"
#include "base/gzip_size.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/random.h"

TestSuite(compression, .timeout = 120);

enum { MIB = 1 << 20, BLOCK = 1 << 16 };

static const struct codec *const codecs[] = {&gzip_codec, &xz_codec, &zstd_codec};

struct bytes {
    char *data;
    size_t size;
};

static struct bytes random_bytes(size_t size, uint32_t alphabet)
{
    struct bytes bytes = {memory_zeroed(size + 1, 1), size};
    uint64_t random = size;
    for (size_t i = 0; i < size; i++)
        bytes.data[i] = (char)('a' + random_below(&random, alphabet));
    return bytes;
}

static inlay_status write_bytes(void *user, FILE *stream, inlay_error *error)
{
    (void)error;
    const struct bytes *bytes = user;
    fwrite(bytes->data, 1, bytes->size, stream);
    return INLAY_OK;
}

static struct bytes compressed(const struct codec *codec, struct bytes plain)
{
    struct text_stream text;
    inlay_error error;
    cr_assert_eq(write_compressed(text_stream_open(&text), codec, write_bytes, &plain, &error), INLAY_OK);
    char *data = text_stream_close(&text);
    return (struct bytes){data, text.size};
}

static inlay_status copy_stream(void *copy, FILE *stream, inlay_error *error)
{
    (void)error;
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;)
        fwrite(block, 1, size, copy);
    return ferror(stream) ? INLAY_ERROR_IO : INLAY_OK;
}

/* Reads with a limit of 1 MiB. Success must give `expected`. */
static inlay_status read_back(struct bytes packed, struct bytes expected, inlay_error *error)
{
    struct text_stream text;
    FILE *source = fmemopen(packed.data, packed.size, "r");
    inlay_status status = read_decompressed(source, "in", 1, copy_stream, text_stream_open(&text), error);
    fclose(source);
    char *data = text_stream_close(&text);
    if (status == INLAY_OK)
        cr_assert(text.size == expected.size && memcmp(data, expected.data, text.size) == 0);
    free(data);
    return status;
}

static inlay_status round_trip(const struct codec *codec, size_t size, uint32_t alphabet, inlay_error *error)
{
    struct bytes plain = random_bytes(size, alphabet);
    struct bytes packed = compressed(codec, plain);
    inlay_status status = read_back(packed, plain, error);
    free(packed.data);
    free(plain.data);
    return status;
}

Test(compression, any_size_comes_back)
{
    static const size_t sizes[] = {0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 3 * BLOCK + 7};
    inlay_error error;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t codec = 0; codec < COUNT_OF(codecs); codec++) {
            cr_assert_eq(round_trip(codecs[codec], sizes[i], 1, &error), INLAY_OK);
            cr_assert_eq(round_trip(codecs[codec], sizes[i], 256, &error), INLAY_OK);
        }
    }
}

/* Random bytes do not shrink, so some of these sizes make the compressed data end exactly with a block. */
Test(compression, data_may_end_with_a_block)
{
    inlay_error error;
    for (size_t codec = 0; codec < COUNT_OF(codecs); codec++) {
        struct bytes plain = random_bytes(BLOCK, 256);
        struct bytes packed = compressed(codecs[codec], plain);
        plain.size -= packed.size - BLOCK;
        free(packed.data);
        packed = compressed(codecs[codec], plain);
        cr_assert_eq(packed.size, BLOCK, "%s", codecs[codec]->name);
        cr_assert_eq(read_back(packed, plain, &error), INLAY_OK);
        free(packed.data);
        free(plain.data);
    }
}

Test(compression, plain_bytes_pass_through_with_no_limit)
{
    static const size_t sizes[] = {1, CODEC_MAGIC_SIZE, BLOCK, MIB + 1};
    inlay_error error;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct bytes plain = random_bytes(sizes[i], 26);
        cr_assert_eq(read_back(plain, plain, &error), INLAY_OK);
        free(plain.data);
    }
}

Test(compression, the_limit_is_exact)
{
    inlay_error error;
    for (size_t codec = 0; codec < COUNT_OF(codecs); codec++) {
        cr_assert_eq(round_trip(codecs[codec], MIB, 1, &error), INLAY_OK);
        cr_assert_eq(round_trip(codecs[codec], MIB + 1, 1, &error), INLAY_ERROR_LIMIT);
        cr_assert(strstr(error.message, "the limit of 1 MiB"), "%s", error.message);
    }
}

Test(compression, every_cut_is_reported_and_no_damage_changes_the_content)
{
    struct bytes plain = random_bytes(600, 4);
    inlay_error error;
    for (size_t codec = 0; codec < COUNT_OF(codecs); codec++) {
        struct bytes packed = compressed(codecs[codec], plain);
        for (size_t at = CODEC_MAGIC_SIZE; at < packed.size; at++) {
            cr_assert_eq(read_back((struct bytes){packed.data, at}, plain, &error), INLAY_ERROR_FORMAT);
            cr_assert(strstr(error.message, "is cut off"), "%s", error.message);

            char original = packed.data[at];
            packed.data[at] = (char)(original ^ 1 << at % 8);
            inlay_status status = read_back(packed, plain, &error);
            cr_assert(status == INLAY_OK || status == INLAY_ERROR_FORMAT);
            packed.data[at] = original;
        }
        free(packed.data);
    }
    free(plain.data);
}

Test(compression, the_size_of_gzip_is_counted_exactly_in_every_kind_of_block)
{
    uint64_t random = 1;
    for (int round = 0; round < 200; round++) {
        /* Short texts get fixed codes, random ones are stored, and the others get codes of their own. */
        struct bytes plain = random_bytes(random_below(&random, 1U << (1 + round % 17)), 1U << round % 9);
        struct bytes packed = compressed(&gzip_codec, plain);
        const uint8_t *bytes = (const uint8_t *)packed.data;
        cr_assert_eq(gzip_content_size(bytes, packed.size), plain.size);
        cr_assert_leq(gzip_content_size(bytes, random_below(&random, (uint32_t)packed.size)), plain.size);
        free(packed.data);
        free(plain.data);
    }
}

static ssize_t read_like_a_pipe(void *file, char *bytes, size_t size)
{
    return (ssize_t)fread(bytes, 1, size, file);
}

/* Gives what the reader got from a source that cannot seek. */
static struct bytes read_from_pipe(struct bytes packed, inlay_status expected)
{
    struct text_stream text;
    inlay_error error;
    FILE *file = fmemopen(packed.data, packed.size, "r");
    FILE *source = fopencookie(file, "r", (cookie_io_functions_t){.read = read_like_a_pipe});
    cr_assert_eq(read_decompressed(source, "in", 1, copy_stream, text_stream_open(&text), &error), expected);
    fclose(source);
    fclose(file);
    char *data = text_stream_close(&text);
    return (struct bytes){data, text.size};
}

Test(compression, a_pipe_is_looked_ahead_in_and_then_read_on)
{
    for (size_t i = 0; i < 4 * COUNT_OF(codecs); i++) {
        bool is_over = i % 2;
        struct bytes plain = random_bytes(MIB + is_over, i % 4 < 2 ? 1 : 256);
        struct bytes packed = compressed(codecs[i / 4], plain);
        struct bytes got = read_from_pipe(packed, is_over ? INLAY_ERROR_LIMIT : INLAY_OK);
        cr_assert_eq(got.size, is_over ? MIB / 16 : MIB);
        cr_assert(memcmp(got.data, plain.data, got.size) == 0);
        free(got.data);
        free(packed.data);
        free(plain.data);
    }
}
