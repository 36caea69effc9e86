#include "base/compression.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"

enum { BLOCK_SIZE = 1 << 16, MIB = 1 << 20 };

/* ---- The source, which may have to be read twice ---- */

enum fault { NO_FAULT, UNREADABLE, DAMAGED, CUT_OFF, TOO_LARGE };

struct input {
    FILE *file;
    const struct codec *codec; /* NULL if it is not compressed */
    uint64_t limit;
    off_t start;       /* negative for a pipe */
    uint64_t position; /* of `file`, from that start */
    uint8_t *kept;     /* if it is a compressed pipe: all that it has given */
    size_t kept_capacity;
    enum fault fault;
    int read_errno;
};

static void keep(struct input *input, const uint8_t *bytes, size_t size)
{
    /* No codec grows its data by an eighth, so this stops only endless padding or data over the limit. */
    if (input->position > input->limit + input->limit / 8) {
        input->fault = TOO_LARGE;
        return;
    }
    input->kept = memory_grow(input->kept, (size_t)input->position, &input->kept_capacity, 1);
    memcpy(input->kept + input->position - size, bytes, size);
}

/* Like pread, for a place that is no later than all that was read. It gives less than `size` only at the end.
 */
static size_t read_at(struct input *input, uint64_t place, uint8_t *bytes, size_t size)
{
    size_t known = 0;
    if (place < input->position && input->start < 0) {
        known = input->position - place < size ? (size_t)(input->position - place) : size;
        memcpy(bytes, input->kept + place, known);
    } else if (place != input->position) {
        fseeko(input->file, input->start + (off_t)place, SEEK_SET);
        input->position = place;
    }
    size_t fresh = fread(bytes + known, 1, size - known, input->file);
    input->position += fresh;
    if (ferror(input->file)) {
        input->fault = UNREADABLE;
        input->read_errno = errno;
    } else if (input->start < 0 && input->codec) {
        keep(input, bytes + known, fresh);
    }
    return known + fresh;
}

/* ---- Decoding ---- */

/* One pass over the input. Its faults are the input's. */
struct pass {
    struct input *input;
    void *state;
    struct flow flow;
    enum step last_step;
    uint64_t consumed, produced;
    uint8_t block[BLOCK_SIZE];
};

static void read_block(struct pass *pass)
{
    pass->flow.in = pass->block;
    pass->flow.in_size = read_at(pass->input, pass->consumed, pass->block, BLOCK_SIZE);
    pass->flow.is_last = pass->flow.in_size < BLOCK_SIZE;
    pass->consumed += pass->flow.in_size;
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

static void decode_some(struct pass *pass)
{
    struct input *input = pass->input;
    struct flow *flow = &pass->flow;
    size_t room = flow->out_size;
    if (!input->codec) {
        pass->last_step = copy_unchanged(flow);
        return;
    }
    pass->last_step = input->codec->decoder.step(pass->state, flow);
    pass->produced += room - flow->out_size;
    if (pass->last_step == STEP_FAILED)
        input->fault = DAMAGED;
    else if (pass->produced > input->limit)
        input->fault = TOO_LARGE;
    else if (pass->last_step == STEP_UNFINISHED && is_drained(flow) && flow->out_size == room)
        input->fault = CUT_OFF;
}

/* Gives less than `size` only at the end or at a fault. */
static size_t decode(struct pass *pass, void *bytes, size_t size)
{
    struct flow *flow = &pass->flow;
    flow->out = bytes;
    flow->out_size = size;
    while (!pass->input->fault && flow->out_size && !(is_drained(flow) && pass->last_step == STEP_FINISHED)) {
        if (flow->in_size == 0 && !flow->is_last)
            read_block(pass);
        else
            decode_some(pass);
    }
    return size - flow->out_size;
}

/* ---- Looking ahead ---- */

/* Data that shrank less than this is decoded as fast as it could be estimated. */
enum { SUSPICIOUS_RATIO = 64 };

/* This reads only the start, since a pipe may be endless. */
static void estimate_size(struct input *input)
{
    size_t size = (size_t)(input->limit / SUSPICIOUS_RATIO);
    uint8_t *start = memory_zeroed(size, 1);
    size = read_at(input, 0, start, size);
    if (!input->fault && input->codec->least_size(start, size) > input->limit)
        input->fault = TOO_LARGE;
    free(start);
}

/* Finds the fault that the input has in store, if any, while keeping none of its content. */
static void look_ahead(const struct pass *first)
{
    struct input *input = first->input;
    if (input->codec->least_size && first->produced / first->consumed >= SUSPICIOUS_RATIO)
        estimate_size(input);
    struct pass *pass = memory_zeroed(1, sizeof *pass);
    pass->input = input;
    pass->state = input->codec->decoder.start();
    void *discarded = memory_zeroed(BLOCK_SIZE, 1);
    while (decode(pass, discarded, BLOCK_SIZE) == BLOCK_SIZE)
        continue;
    input->codec->decoder.stop(pass->state);
    free(discarded);
    free(pass);
}

/* ---- Reading ---- */

struct decompressor {
    struct input input;
    struct pass pass;
    bool has_looked_ahead;
    char stream_buffer[BLOCK_SIZE];
};

/* A reader holds all that it gets. Most scripts are small enough to be decoded once, with no look ahead. */
static ssize_t read_some(void *cookie, char *bytes, size_t size)
{
    struct decompressor *reader = cookie;
    size = decode(&reader->pass, bytes, size);
    if (!reader->has_looked_ahead && !reader->input.fault &&
        reader->pass.produced > reader->input.limit / 16) {
        reader->has_looked_ahead = true;
        look_ahead(&reader->pass);
    }
    if (!reader->input.fault)
        return (ssize_t)size;
    errno = EIO;
    return -1;
}

static inlay_status describe_fault(const struct input *input, const char *name, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    if (input->fault == UNREADABLE) {
        describe_failure(error, "%s: cannot read: %s", escaped(strings, name), strerror(input->read_errno));
        return error->status;
    }
    if (input->fault == TOO_LARGE) {
        describe_failure(error,
                         "%s: the %s data holds more than the limit of %u MiB; decompress it to a file first",
                         escaped(strings, name), input->codec->name, (unsigned)(input->limit / MIB));
        return error->status = INLAY_ERROR_LIMIT;
    }
    describe_failure(error, "%s: the %s data is %s", escaped(strings, name), input->codec->name,
                     input->fault == CUT_OFF ? "cut off; is it still being written or copied?" : "damaged");
    return error->status = INLAY_ERROR_FORMAT;
}

inlay_status read_decompressed(FILE *source, const char *name, uint32_t limit_mib, stream_user *read,
                               void *user, inlay_error *error)
{
    struct decompressor *reader = memory_zeroed(1, sizeof *reader);
    struct input *input = &reader->input;
    struct pass *pass = &reader->pass;
    *input = (struct input){.file = source, .limit = (uint64_t)limit_mib * MIB, .start = ftello(source)};
    pass->input = input;
    read_block(pass);
    const struct codec *codec = input->codec = codec_of_content(pass->block);
    if (codec && input->start < 0)
        keep(input, pass->block, pass->flow.in_size);
    if (codec)
        pass->state = codec->decoder.start();

    FILE *stream = memory_required(fopencookie(reader, "r", (cookie_io_functions_t){.read = read_some}));
    setvbuf(stream, reader->stream_buffer, _IOFBF, BLOCK_SIZE);
    inlay_status status = read(user, stream, error);
    fclose(stream);
    if (status != INLAY_OK && input->fault)
        status = describe_fault(input, name, error);

    if (codec)
        codec->decoder.stop(pass->state);
    free(input->kept);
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
