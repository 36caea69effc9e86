/* Getting a script's bytes, and handing them to the reader of their form. */
#include "format/load.h"

#include "base/helper_thread.h"
#include "format/detect.h"
#include "format/encoding.h"
#include "format/image.h"
#include "format/other_tools.h"

/* The caller frees the builder, even after a failure. */
static inlay_status read_script(inlay_builder **builder, struct source *source, inlay_error *error)
{
    struct place file = {.file = source->name};
    if (source->text.size == 0)
        return inl_fail_at(error, INLAY_ERROR_FORMAT, file, "the file is empty");
    form_reader *read = inl_choose_reader(source->text);
    const char *other = read ? NULL : inl_describe_other_file(source->text);
    if (other)
        return inl_fail_at(error, INLAY_ERROR_FORMAT, file, "this is not a script: it is %s", other);
    if (!read)
        return inl_fail_at(error, INLAY_ERROR_FORMAT, file,
                           "this is not a script: it has no <Method> of inline XML, no 'methods:' of a YAML "
                           "sidecar, no 'Inlines into' of a text tree and no 'Inlinee' of an event log");

    INL_TRY(inlay_builder_new(builder, error));
    return read(source, *builder, error);
}

static void *release_text(void *contents)
{
    inl_contents_release(contents);
    return NULL;
}

/* Unmapping a large file takes a third as long as finishing its table, so a helper does it meanwhile. */
static inlay_status finish_script(inlay_table **table, inlay_builder *builder, struct contents *contents,
                                  const struct source *source, inlay_error *error)
{
    pthread_t helper;
    bool helped = contents->owner == CONTENTS_MAPPED &&
                  inl_useful_threads(contents->size, source->options) > 1 &&
                  inl_helper_start(&helper, release_text, contents);
    inlay_status status = inlay_builder_finish(builder, table, error);
    if (helped)
        pthread_join(helper, NULL);
    if (status != INLAY_OK)
        inl_locate(error, (struct place){.file = source->name});
    return status;
}

static inlay_status load_text(inlay_table **table, struct contents *contents, struct source *source,
                              inlay_error *error)
{
    struct buffer converted = {0};
    inlay_builder *builder = NULL;
    inlay_status status = inl_decode(source, &converted, error);
    if (status == INLAY_OK)
        status = read_script(&builder, source, error);
    inl_buffer_free(&converted);
    if (status == INLAY_OK)
        return finish_script(table, builder, contents, source, error);
    inlay_builder_free(builder);
    return status;
}

/* Takes ownership of the contents. The caller fills in all of `source` except its text. */
static inlay_status load(inlay_table **table, struct contents *contents, struct source source,
                         inlay_error *error)
{
    static const inlay_options defaults;
    inlay_error unwanted;
    source.text = (struct span){contents->data, contents->size};
    source.options = source.options ? source.options : &defaults;
    inlay_status status = inl_is_image(source.text)
                              ? inl_image_open(table, contents, source.name, source.options, error)
                              : load_text(table, contents, &source, error ? error : &unwanted);
    inl_contents_release(contents);
    return status;
}

inlay_status inlay_table_load(inlay_table **table, const char *path, const inlay_options *options,
                              inlay_error *error)
{
    *table = NULL;
    struct contents contents = {0};
    INL_TRY(inl_contents_open(&contents, path, options && (options->flags & INLAY_COPY), error));
    return load(table, &contents, (struct source){.name = path, .options = options}, error);
}

inlay_status inlay_table_read(inlay_table **table, FILE *stream, const char *name,
                              const inlay_options *options, inlay_error *error)
{
    *table = NULL;
    struct contents contents = {0};
    INL_TRY(inl_contents_read(&contents, stream, name, error));
    return load(table, &contents, (struct source){.name = name, .options = options}, error);
}

inlay_status inl_load_memory(inlay_table **table, struct span bytes, const inlay_options *options,
                             inlay_error *error)
{
    *table = NULL;
    struct contents contents = {bytes.data, bytes.size, CONTENTS_BORROWED};
    return load(table, &contents, (struct source){.name = "(memory)", .options = options}, error);
}

inlay_status inl_load_for_reload(inlay_table **table, const char *path, const inlay_options *options,
                                 inlay_error *error)
{
    *table = NULL;
    struct contents contents = {0};
    INL_TRY(inl_contents_open(&contents, path, true, error));
    return load(table, &contents, (struct source){.name = path, .options = options, .must_be_whole = true},
                error);
}
