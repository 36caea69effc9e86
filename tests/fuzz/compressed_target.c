/* Sizing compressed data without decoding it. */
#include "base/codecs.h"
#include "base/memory.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"

/* An estimate that is too high would refuse a good script. */
void fuzz_compressed(const uint8_t *bytes, size_t size)
{
    static const struct codec *const codecs[] = {&gzip_codec, &xz_codec};
    static uint8_t content[1 << 16];
    uint64_t estimates[COUNT_OF(codecs)];
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        estimates[i] = codecs[i]->least_size(bytes, size);

    /* xz is not decoded, since its header can ask for any amount of memory. */
    struct flow flow = {bytes, size, content, sizeof content, true};
    void *decoder = gzip_codec.decoder.start();
    enum step step = gzip_codec.decoder.step(decoder, &flow);
    gzip_codec.decoder.stop(decoder);
    if (step == STEP_FINISHED && flow.in_size == 0)
        require(estimates[0] == sizeof content - flow.out_size, "the size of gzip data is miscounted");
}
