#include "scripts.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "format/load.h"

static void collect(void *user, const inlay_error *warning)
{
    inl_buffer_printf(user, "%s\n", warning->message);
}

inlay_options collecting_options(struct buffer *warnings)
{
    return (inlay_options){.warn = collect, .user = warnings};
}

struct loaded load_bytes(struct span bytes, uint64_t flags)
{
    struct loaded loaded = {0};
    inlay_options options = collecting_options(&loaded.warnings);
    options.flags = flags;
    /* A copy of the exact size lets AddressSanitizer see a read past the end. */
    char *copy = malloc(bytes.size + !bytes.size);
    cr_assert(copy);
    memcpy(copy, bytes.data, bytes.size);
    inl_load_memory(&loaded.table, (struct span){copy, bytes.size}, &options, &loaded.error);
    free(copy);
    return loaded;
}

void loaded_free(struct loaded *loaded)
{
    inlay_table_free(loaded->table);
    inl_buffer_free(&loaded->warnings);
}

static void outline_entry(const inlay_entry *entry, bool is_root, struct buffer *out)
{
    inl_buffer_printf(out, "%s%x", entry->flags & INLAY_FAILED ? "!" : "", entry->method.token);
    if (entry->method.hash)
        inl_buffer_printf(out, ":%x", entry->method.hash);
    if (entry->method.id)
        inl_buffer_printf(out, "#%" PRIx64, entry->method.id);
    if (!is_root && !(entry->flags & INLAY_ANY_OFFSET))
        inl_buffer_printf(out, "@%d", (int)entry->offset);
    if (entry->name)
        inl_buffer_printf(out, "'%s'", entry->name);
    if (entry->reason)
        inl_buffer_printf(out, "(%s)", entry->reason);
    if (entry->flags & ~(uint32_t)(INLAY_FAILED | INLAY_ANY_OFFSET))
        inl_buffer_printf(out, "[%x]", entry->flags & ~(uint32_t)(INLAY_FAILED | INLAY_ANY_OFFSET));
}

static void outline_children(const inlay_table *table, inlay_node parent, struct buffer *out)
{
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        outline_entry(&entry, parent == INLAY_SCRIPT, out);
        inlay_attribute attribute;
        for (uint32_t i = 0; (attribute = inlay_node_attribute(table, node, i)).key; i++)
            inl_buffer_printf(out, "{%s=%s}", attribute.key, attribute.value);
        if (inlay_node_child(table, node)) {
            inl_buffer_text(out, "<");
            outline_children(table, node, out);
            inl_buffer_text(out, ">");
        }
        inl_buffer_text(out, inlay_node_next(table, node) ? " " : "");
    }
}

void outline(const inlay_table *table, struct buffer *out)
{
    outline_children(table, INLAY_SCRIPT, out);
}

void expect_script(const char *script, uint64_t flags, const char *expected, const char *warnings)
{
    struct loaded loaded = load_bytes(inl_span(script), flags);
    cr_assert(loaded.table, "%s\n%s", script, loaded.error.message);
    struct buffer actual = {0};
    outline(loaded.table, &actual);
    cr_expect(strcmp(inl_buffer_string(&actual), expected) == 0, "%s\ngave %s\nnot  %s", script,
              inl_buffer_string(&actual), expected);
    const char *warned = inl_buffer_string(&loaded.warnings);
    cr_expect(strcmp(warned, warnings) == 0, "%s\nwarned %s\nnot    %s", script, warned, warnings);
    inl_buffer_free(&actual);
    loaded_free(&loaded);
}

void expect_refusal(const char *script, const char *message)
{
    struct loaded loaded = load_bytes(inl_span(script), 0);
    cr_expect(!loaded.table && strstr(loaded.error.message, message), "%.500s\ngave %s\nnot  %s", script,
              loaded.error.message, message);
    loaded_free(&loaded);
}

inlay_builder *new_builder(void)
{
    inlay_builder *builder = NULL;
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    return builder;
}

inlay_node add_entry(inlay_builder *builder, inlay_node parent, inlay_entry entry)
{
    inlay_node node = INLAY_NONE;
    inlay_error error;
    /* Criterion's assertions are too slow to pass a million times. */
    if (inlay_builder_add(builder, parent, &entry, &node, &error) != INLAY_OK)
        cr_assert_fail("%s", error.message);
    return node;
}

inlay_table *finish_table(inlay_builder *builder)
{
    inlay_table *table = NULL;
    cr_assert_eq(inlay_builder_finish(builder, &table, NULL), INLAY_OK);
    return table;
}

inlay_engine *finish_engine(inlay_builder *builder)
{
    inlay_engine *engine = NULL;
    cr_assert_eq(inlay_open_table(&engine, finish_table(builder), NULL, NULL), INLAY_OK);
    return engine;
}

inlay_engine *open_text(const char *script, const inlay_options *options)
{
    inlay_engine *engine = NULL;
    inlay_error error;
    cr_assert_eq(inlay_open_memory(&engine, script, strlen(script), options, &error), INLAY_OK, "%s",
                 error.message);
    return engine;
}

struct buffer image_of(const inlay_table *table)
{
    struct buffer image = {0};
    FILE *stream = open_memstream(&image.data, &image.size);
    cr_assert(stream &&
              inlay_table_write(table, stream, "image", INLAY_FORMAT_IMAGE, NULL, NULL) == INLAY_OK &&
              fclose(stream) == 0);
    image.capacity = image.size + 1;
    return image;
}

static char scratch[] = "/tmp/inlay-test-XXXXXX";

void enter_scratch(void)
{
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

void leave_scratch(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, struct span bytes)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}
