/*
 * This uses each format's own library. libarchive would cover all three, but its release 3.6 neither verifies
 * gzip's checksum nor writes zstd's, so most damage would be read as a different script.
 */
#include "base/codecs.h"

#define ZLIB_CONST
#include <limits.h>
#include <lzma.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/gzip_size.h"
#include "base/memory.h"

static void advance(struct flow *flow, size_t consumed, size_t produced)
{
    flow->in += consumed;
    flow->in_size -= consumed;
    flow->out += produced;
    flow->out_size -= produced;
}

/* ---- gzip ---- */

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, GZIP_MEMORY_LEVEL = 8 }; /* 16 selects gzip's header */

static bool gzip_has_magic(const uint8_t start[CODEC_MAGIC_SIZE])
{
    return memcmp(start, "\x1f\x8b", 2) == 0;
}

static void *gzip_start_decoder(void)
{
    z_stream *stream = memory_zeroed(1, sizeof *stream);
    return memory_required(inflateInit2(stream, GZIP_WINDOW_BITS) == Z_OK ? stream : NULL);
}

static void *gzip_start_encoder(void)
{
    z_stream *stream = memory_zeroed(1, sizeof *stream);
    int status = deflateInit2(stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY);
    return memory_required(status == Z_OK ? stream : NULL);
}

static enum step gzip_step(z_stream *stream, struct flow *flow, int (*code)(z_stream *, int), int flush)
{
    stream->next_in = flow->in;
    stream->avail_in = flow->in_size < UINT_MAX ? (unsigned)flow->in_size : UINT_MAX;
    stream->next_out = flow->out;
    stream->avail_out = flow->out_size < UINT_MAX ? (unsigned)flow->out_size : UINT_MAX;
    int status = code(stream, flush);
    advance(flow, (size_t)(stream->next_in - flow->in), (size_t)(stream->next_out - flow->out));
    if (status == Z_MEM_ERROR)
        memory_required(NULL);
    if (status == Z_STREAM_END)
        return STEP_FINISHED;
    return status == Z_OK || status == Z_BUF_ERROR ? STEP_UNFINISHED : STEP_FAILED;
}

static enum step gzip_decode(void *state, struct flow *flow)
{
    z_stream *stream = state;
    /* Tapes and some file systems pad a file with zeros, which gzip ignores after a member. */
    while (stream->total_in == 0 && flow->in_size && *flow->in == 0)
        advance(flow, 1, 0);
    if (stream->total_in == 0 && flow->in_size == 0)
        return STEP_FINISHED;

    enum step step = gzip_step(stream, flow, inflate, Z_NO_FLUSH);
    if (step == STEP_FINISHED)
        inflateReset(stream); /* for the next member */
    return step;
}

static enum step gzip_encode(void *stream, struct flow *flow)
{
    return gzip_step(stream, flow, deflate, flow->is_last ? Z_FINISH : Z_NO_FLUSH);
}

static void gzip_stop_decoder(void *stream)
{
    inflateEnd(stream);
    free(stream);
}

static void gzip_stop_encoder(void *stream)
{
    deflateEnd(stream);
    free(stream);
}

const struct codec gzip_codec = {
    .name = "gzip",
    .has_magic = gzip_has_magic,
    .least_size = gzip_content_size,
    .decoder = {gzip_start_decoder, gzip_decode, gzip_stop_decoder},
    .encoder = {gzip_start_encoder, gzip_encode, gzip_stop_encoder},
};

/* ---- xz ---- */

static bool xz_has_magic(const uint8_t start[CODEC_MAGIC_SIZE])
{
    return memcmp(start, "\3757zXZ\0", CODEC_MAGIC_SIZE) == 0;
}

/* The index of the stream that ends at `end`, or NULL. */
static lzma_index *xz_index_before(const uint8_t *bytes, size_t end)
{
    lzma_stream_flags footer;
    size_t index_end = end - LZMA_STREAM_HEADER_SIZE;
    if (end < LZMA_STREAM_HEADER_SIZE || lzma_stream_footer_decode(&footer, bytes + index_end) != LZMA_OK ||
        footer.backward_size > index_end)
        return NULL;
    lzma_index *index = NULL;
    uint64_t memory_limit = 64 << 20;
    size_t at = index_end - (size_t)footer.backward_size;
    return lzma_index_buffer_decode(&index, &memory_limit, NULL, bytes, &at, index_end) == LZMA_OK ? index
                                                                                                   : NULL;
}

/* Each stream ends with an index of its sizes. A file that is cut off has none, and gives 0. */
static uint64_t xz_stated_size(const uint8_t *bytes, size_t size)
{
    uint64_t total = 0;
    while (total <= LZMA_VLI_MAX) {
        while (size && bytes[size - 1] == 0)
            size--;
        lzma_index *index = xz_index_before(bytes, size);
        if (!index)
            break;
        total += lzma_index_uncompressed_size(index);
        size -= lzma_index_stream_size(index) < size ? (size_t)lzma_index_stream_size(index) : size;
        lzma_index_end(index, NULL);
    }
    return total;
}

static void *xz_start_decoder(void)
{
    lzma_stream *stream = memory_zeroed(1, sizeof *stream);
    lzma_ret status = lzma_stream_decoder(stream, UINT64_MAX, LZMA_CONCATENATED);
    return memory_required(status == LZMA_OK ? stream : NULL);
}

static void *xz_start_encoder(void)
{
    lzma_stream *stream = memory_zeroed(1, sizeof *stream);
    lzma_ret status = lzma_easy_encoder(stream, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64);
    return memory_required(status == LZMA_OK ? stream : NULL);
}

static enum step xz_step(void *state, struct flow *flow)
{
    lzma_stream *stream = state;
    stream->next_in = flow->in;
    stream->avail_in = flow->in_size;
    stream->next_out = flow->out;
    stream->avail_out = flow->out_size;
    lzma_ret status = lzma_code(stream, flow->is_last ? LZMA_FINISH : LZMA_RUN);
    advance(flow, flow->in_size - stream->avail_in, flow->out_size - stream->avail_out);
    if (status == LZMA_MEM_ERROR)
        memory_required(NULL);
    if (status == LZMA_STREAM_END)
        return STEP_FINISHED;
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? STEP_UNFINISHED : STEP_FAILED;
}

static void xz_stop(void *stream)
{
    lzma_end(stream);
    free(stream);
}

const struct codec xz_codec = {
    .name = "xz",
    .has_magic = xz_has_magic,
    .least_size = xz_stated_size,
    .decoder = {xz_start_decoder, xz_step, xz_stop},
    .encoder = {xz_start_encoder, xz_step, xz_stop},
};

/* ---- zstd ---- */

/* A file from pzstd starts with a skippable frame. */
static bool zstd_has_magic(const uint8_t start[CODEC_MAGIC_SIZE])
{
    uint32_t magic = start[0] | (uint32_t)start[1] << 8 | (uint32_t)start[2] << 16 | (uint32_t)start[3] << 24;
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static void *zstd_start_decoder(void)
{
    ZSTD_DCtx *context = memory_required(ZSTD_createDCtx());
    /* The default would reject files from zstd --long=28 and up. */
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return context;
}

static void *zstd_start_encoder(void)
{
    ZSTD_CCtx *context = memory_required(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    return context;
}

static enum step zstd_step_of(size_t status)
{
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        memory_required(NULL);
    if (ZSTD_isError(status))
        return STEP_FAILED;
    return status == 0 ? STEP_FINISHED : STEP_UNFINISHED;
}

static enum step zstd_decode(void *context, struct flow *flow)
{
    ZSTD_inBuffer in = {flow->in, flow->in_size, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_size, 0};
    size_t status = ZSTD_decompressStream(context, &out, &in);
    advance(flow, in.pos, out.pos);
    return zstd_step_of(status);
}

static enum step zstd_encode(void *context, struct flow *flow)
{
    ZSTD_inBuffer in = {flow->in, flow->in_size, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_size, 0};
    size_t status = ZSTD_compressStream2(context, &out, &in, flow->is_last ? ZSTD_e_end : ZSTD_e_continue);
    advance(flow, in.pos, out.pos);
    return zstd_step_of(status);
}

static void zstd_stop_decoder(void *context)
{
    ZSTD_freeDCtx(context);
}

static void zstd_stop_encoder(void *context)
{
    ZSTD_freeCCtx(context);
}

const struct codec zstd_codec = {
    .name = "zstd",
    .has_magic = zstd_has_magic,
    .decoder = {zstd_start_decoder, zstd_decode, zstd_stop_decoder},
    .encoder = {zstd_start_encoder, zstd_encode, zstd_stop_encoder},
};

const struct codec *codec_of_content(const uint8_t start[CODEC_MAGIC_SIZE])
{
    static const struct codec *const codecs[] = {&gzip_codec, &xz_codec, &zstd_codec};
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (codecs[i]->has_magic(start))
            return codecs[i];
    return NULL;
}
