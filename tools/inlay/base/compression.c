#include "base/compression.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"

enum { BLOCK_SIZE = 1 << 16, MIB = 1 << 20 };

/* ---- Reading ---- */

enum fault { NO_FAULT, UNREADABLE, DAMAGED, CUT_OFF, TOO_LARGE };

struct decompressor {
    FILE *source;
    const struct codec *codec; /* NULL if the source is not compressed */
    void *state;
    struct flow flow;
    enum step last_step;
    uint64_t produced, limit;
    enum fault fault;
    int read_errno;
    uint8_t block[BLOCK_SIZE];
    char stream_buffer[BLOCK_SIZE];
};

static void read_block(struct decompressor *reader)
{
    reader->flow.in = reader->block;
    reader->flow.in_size = fread(reader->block, 1, BLOCK_SIZE, reader->source);
    reader->flow.is_last = reader->flow.in_size < BLOCK_SIZE;
    if (ferror(reader->source)) {
        reader->fault = UNREADABLE;
        reader->read_errno = errno;
    }
}

static enum step copy_unchanged(struct flow *flow)
{
    size_t size = flow->in_size < flow->out_size ? flow->in_size : flow->out_size;
    memcpy(flow->out, flow->in, size);
    *flow = (struct flow){flow->in + size, flow->in_size - size, flow->out + size, flow->out_size - size,
                          flow->is_last};
    return STEP_FINISHED;
}

static bool is_drained(const struct flow *flow)
{
    return flow->is_last && flow->in_size == 0;
}

static void decode_some(struct decompressor *reader)
{
    struct flow *flow = &reader->flow;
    size_t room = flow->out_size;
    if (!reader->codec) {
        reader->last_step = copy_unchanged(flow);
        return;
    }
    reader->last_step = reader->codec->decoder.step(reader->state, flow);
    reader->produced += room - flow->out_size;
    if (reader->last_step == STEP_FAILED)
        reader->fault = DAMAGED;
    else if (reader->produced > reader->limit)
        reader->fault = TOO_LARGE;
    else if (reader->last_step == STEP_UNFINISHED && is_drained(flow) && flow->out_size == room)
        reader->fault = CUT_OFF;
}

static ssize_t read_some(void *cookie, char *bytes, size_t size)
{
    struct decompressor *reader = cookie;
    struct flow *flow = &reader->flow;
    flow->out = (uint8_t *)bytes;
    flow->out_size = size;
    while (!reader->fault && flow->out_size && !(is_drained(flow) && reader->last_step == STEP_FINISHED)) {
        if (flow->in_size == 0 && !flow->is_last)
            read_block(reader);
        else
            decode_some(reader);
    }
    if (!reader->fault)
        return (ssize_t)(size - flow->out_size);
    errno = EIO;
    return -1;
}

static inlay_status describe_fault(const struct decompressor *reader, const char *name, inlay_error *error)
{
    if (reader->fault == UNREADABLE) {
        describe_failure(error, "%s: cannot read: %s", escaped(name), strerror(reader->read_errno));
        return error->status;
    }
    if (reader->fault == TOO_LARGE) {
        describe_failure(error,
                         "%s: the %s data holds more than the limit of %u MiB; decompress it to a file first",
                         escaped(name), reader->codec->name, (unsigned)(reader->limit / MIB));
        return error->status = INLAY_ERROR_LIMIT;
    }
    describe_failure(error, "%s: the %s data is %s", escaped(name), reader->codec->name,
                     reader->fault == CUT_OFF ? "cut off; is it still being written or copied?" : "damaged");
    return error->status = INLAY_ERROR_FORMAT;
}

inlay_status read_decompressed(FILE *source, const char *name, uint32_t limit_mib, stream_user *read,
                               void *user, inlay_error *error)
{
    struct decompressor *reader = memory_zeroed(1, sizeof *reader);
    reader->source = source;
    reader->limit = (uint64_t)limit_mib * MIB;
    read_block(reader);
    reader->codec = codec_of_content(reader->block);
    if (reader->codec)
        reader->state = reader->codec->decoder.start();

    FILE *stream = memory_required(fopencookie(reader, "r", (cookie_io_functions_t){.read = read_some}));
    setvbuf(stream, reader->stream_buffer, _IOFBF, BLOCK_SIZE);
    inlay_status status = read(user, stream, error);
    fclose(stream);
    if (status != INLAY_OK && reader->fault)
        status = describe_fault(reader, name, error);

    if (reader->codec)
        reader->codec->decoder.stop(reader->state);
    free(reader);
    return status;
}

/* ---- Writing ---- */

struct compressor {
    FILE *target;
    const struct codec *codec;
    void *state;
    bool codec_failed;
    uint8_t block[BLOCK_SIZE];
};

static bool encode(struct compressor *writer, struct flow flow)
{
    for (enum step step = STEP_UNFINISHED; flow.is_last ? step != STEP_FINISHED : flow.in_size > 0;) {
        flow.out = writer->block;
        flow.out_size = BLOCK_SIZE;
        step = writer->codec->encoder.step(writer->state, &flow);
        writer->codec_failed |= step == STEP_FAILED;
        size_t size = BLOCK_SIZE - flow.out_size;
        if (writer->codec_failed || fwrite(writer->block, 1, size, writer->target) < size)
            return false;
    }
    return true;
}

static ssize_t write_some(void *cookie, const char *bytes, size_t size)
{
    return encode(cookie, (struct flow){.in = (const uint8_t *)bytes, .in_size = size}) ? (ssize_t)size : 0;
}

inlay_status write_compressed(FILE *target, const struct codec *codec, stream_user *write, void *user,
                              inlay_error *error)
{
    struct compressor *writer = memory_zeroed(1, sizeof *writer);
    writer->target = target;
    writer->codec = codec;
    writer->state = codec->encoder.start();

    FILE *stream = memory_required(fopencookie(writer, "w", (cookie_io_functions_t){.write = write_some}));
    inlay_status status = write(user, stream, error);
    fclose(stream);
    if (status == INLAY_OK)
        encode(writer, (struct flow){.in = writer->block, .is_last = true});
    if (writer->codec_failed) {
        describe_failure(error, "the %s library failed to compress the output", codec->name);
        status = error->status;
    }

    codec->encoder.stop(writer->state);
    free(writer);
    return status;
}
