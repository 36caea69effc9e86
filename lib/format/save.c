/* Writing a table in any form, to a stream or to a published file. */
#include <errno.h>

#include "base/guarded_write.h"
#include "base/publish.h"
#include "format/image.h"
#include "format/xml/jit_write.h"
#include "format/xml/write.h"
#include "format/yaml/write.h"
#include "table/index.h"

static inlay_status write_xml(struct output *output)
{
    inl_xml_write_header(&output->pending, output->table, inl_fallbacks(output->table));
    inlay_node root = inlay_node_child(output->table, INLAY_SCRIPT);
    for (; root != INLAY_NONE; root = inlay_node_next(output->table, root)) {
        inl_xml_write_method(&output->pending, output->table, root);
        INL_TRY(inl_output_end_method(output));
    }
    inl_xml_write_footer(&output->pending);
    return INLAY_OK;
}

/* An image's index must suit every host, so an index that was built to ignore ids is rebuilt first. */
static inlay_status write_image(struct output *output)
{
    inlay_table *view = NULL;
    inlay_status status =
        output->table->ignores_ids ? inl_index_full_view(output->table, &view, output->error) : INLAY_OK;
    if (status == INLAY_OK && !inl_image_write(view ? view : output->table, output->stream))
        status = inl_fail_errno(output->error, output->name, "write");
    inlay_table_free(view);
    return status;
}

static inlay_status write_form(struct output *output, inlay_format format)
{
    switch (format) {
    case INLAY_FORMAT_XML:
        return write_xml(output);
    case INLAY_FORMAT_YAML:
        return inl_yaml_write(output);
    case INLAY_FORMAT_JIT_HEX:
    case INLAY_FORMAT_JIT_DECIMAL:
        return inl_jit_write(output, format == INLAY_FORMAT_JIT_HEX);
    case INLAY_FORMAT_IMAGE:
        return write_image(output);
    }
    return inl_fail(output->error, INLAY_ERROR_MISUSE, "%d is not a script format", (int)format);
}

inlay_status inlay_table_write(const inlay_table *table, FILE *stream, const char *name, inlay_format format,
                               const inlay_options *options, inlay_error *error)
{
    struct output output = {
        .table = table, .stream = stream, .name = name, .options = options, .error = error};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        output.method_count++;

    struct write_guard guard = inl_write_guard_begin();
    inlay_status status = write_form(&output, format);
    if (status == INLAY_OK)
        status = inl_output_flush(&output);
    if (status == INLAY_OK && fflush(stream) != 0)
        status = inl_fail_errno(error, name, "write");
    int cause = errno;
    inl_write_guard_end(&guard, true);
    inl_buffer_free(&output.pending);
    errno = cause;
    return status;
}

struct save_request {
    const inlay_table *table;
    const char *path;
    inlay_format format;
    const inlay_options *options;
};

static inlay_status write_requested(void *user, FILE *stream, inlay_error *error)
{
    const struct save_request *request = user;
    return inlay_table_write(request->table, stream, request->path, request->format, request->options, error);
}

inlay_status inlay_table_save(const inlay_table *table, const char *path, inlay_format format,
                              const inlay_options *options, inlay_error *error)
{
    struct save_request request = {table, path, format, options};
    return inl_publish(path, format == INLAY_FORMAT_IMAGE, write_requested, &request, error);
}
