#include "format/output.h"

enum { FLUSH_SIZE = 256 * 1024 };

inlay_status inl_output_flush(struct output *output)
{
    struct buffer *pending = &output->pending;
    if (pending->failed)
        return inl_fail_memory(output->error);
    if (pending->size && fwrite(pending->data, pending->size, 1, output->stream) != 1)
        return inl_fail_errno(output->error, output->name, "write");
    pending->size = 0;
    return INLAY_OK;
}

inlay_status inl_output_end_method(struct output *output)
{
    output->methods_done++;
    if (output->pending.size < FLUSH_SIZE && !output->pending.failed)
        return INLAY_OK;
    inl_progress(output->options, output->methods_done, output->method_count);
    return inl_output_flush(output);
}
