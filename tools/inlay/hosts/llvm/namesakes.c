#include "hosts/llvm/namesakes.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/facts.h"
#include "llvm/file_tags.h"
#include "llvm/terms.h"

struct source_file {
    const char *path;
    const char *label;   /* the one that the compiler used */
    uint64_t tag_change; /* from that label's tag to the one that tells the file apart */
};

struct source_files {
    struct source_file *items; /* by name, and then by path */
    size_t count;
};

static int compare_files(const void *left, const void *right)
{
    const char *one = ((const struct source_file *)left)->path,
               *other = ((const struct source_file *)right)->path;
    int order = strcmp(file_name(one), file_name(other));
    return order ? order : strcmp(one, other);
}

static struct source_files list_files(const inlay_table *recording, const inlay_table *script)
{
    struct source_files files = {0};
    size_t count = 0, capacity = 0;
    for (inlay_node root = inlay_node_child(recording, INLAY_SCRIPT); root;
         root = inlay_node_next(recording, root)) {
        const char *path = node_assembly(recording, root);
        if (!path || (count && files.items[count - 1].path == path))
            continue;
        files.items = memory_grow(files.items, count, &capacity, sizeof *files.items);
        files.items[count++] = (struct source_file){path, file_label(path, file_namesakes(script, path)), 0};
    }
    if (count)
        qsort(files.items, count, sizeof *files.items, compare_files);
    for (size_t i = 0; i < count; i++)
        if (!files.count || compare_files(&files.items[files.count - 1], &files.items[i]) != 0)
            files.items[files.count++] = files.items[i];
    return files;
}

/* The length of the folders that all these paths start with. It may hold the place of the checkout. */
static size_t common_start(const struct source_file *files, size_t count)
{
    const char *first = files[0].path, *last = files[count - 1].path;
    size_t common = 0;
    for (size_t at = 0; first[at] && first[at] == last[at]; at++)
        if (first[at] == '/')
            common = at + 1;
    return common;
}

static bool another_ends_in(const struct source_file *files, size_t count, size_t own, const char *end)
{
    for (size_t i = 0; i < count; i++)
        if (i != own && file_path_ends_in(files[i].path, end, strlen(end)))
            return true;
    return false;
}

/* The shortest end of a file's path that no other has, short of what they all start with. */
static const char *distinct_label(const struct source_file *files, size_t count, size_t own)
{
    const char *label = files[own].label, *limit = files[own].path + common_start(files, count);
    while (label > limit && another_ends_in(files, count, own, label))
        for (label--; label > limit && label[-1] != '/';)
            label--;
    return label;
}

/* The files all have one name. Returns whether the script must list any. */
static bool label_namesakes(struct builder *builder, struct source_file *files, size_t count,
                            const inlay_table *script)
{
    LOCAL_STRINGS(strings);
    const char *name = file_name(files[0].path), *listed = file_namesakes(script, name);
    struct text_stream list;
    fputs(listed ? listed : "", text_stream_open(&list));
    for (size_t i = 0; i < count; i++) {
        const char *label = distinct_label(files, count, i);
        if (label != files[i].label)
            fprintf(list.stream, "%s\n", label);
    }
    const char *labels = strings_keep(strings, text_stream_close(&list));
    for (size_t i = 0; i < count; i++)
        files[i].tag_change = file_tag(files[i].label) ^ file_tag(file_label(files[i].path, labels));
    if (labels[0])
        builder_set_attribute(builder, INLAY_SCRIPT, strings_format(strings, KEY_NAMESAKES_PREFIX "%s", name),
                              labels);
    return labels[0];
}

static uint64_t retagged(uint64_t id, uint64_t tag_change)
{
    return id_has_file_tag(id) ? id ^ tag_change : id;
}

static void copy_retagged(struct builder *builder, inlay_node parent, const inlay_table *table,
                          inlay_node node, uint64_t tag_change)
{
    LOCAL_STRINGS(strings);
    inlay_entry entry = inlay_node_entry(table, node);
    entry.method.id = retagged(entry.method.id, tag_change);
    inlay_node copy = builder_copy_node(builder, parent, table, node, &entry);
    const char *as_callee = tag_change ? inlay_node_value(table, node, KEY_CALLEE_ID) : NULL;
    if (as_callee)
        builder_set_attribute(
            builder, copy, KEY_CALLEE_ID,
            strings_format(strings, "%016" PRIx64, retagged(strtoull(as_callee, NULL, 16), tag_change)));
    for (inlay_node call = inlay_node_child(table, node); call; call = inlay_node_next(table, call))
        copy_retagged(builder, copy, table, call, tag_change);
}

static void copy_methods(struct builder *builder, const inlay_table *table, const struct source_files *files)
{
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        struct source_file wanted = {.path = node_assembly(table, root)};
        const struct source_file *file =
            wanted.path ? bsearch(&wanted, files->items, files->count, sizeof wanted, compare_files) : NULL;
        copy_retagged(builder, INLAY_SCRIPT, table, root, file ? file->tag_change : 0);
    }
}

bool llvm_tell_namesakes_apart(const struct run *run, inlay_table **completed, inlay_error *error)
{
    const inlay_table *recording = run->shared_recording;
    const char *scheme = inlay_node_value(recording, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    if (!scheme || strcmp(scheme, LLVM_FIRST_ID_SCHEME) == 0)
        return true;
    struct source_files files = list_files(recording, run->request.script);
    struct builder builder;
    builder_begin_like(&builder, recording);
    bool has_namesakes = false;
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        while (end < files.count &&
               strcmp(file_name(files.items[end].path), file_name(files.items[start].path)) == 0)
            end++;
        has_namesakes |= label_namesakes(&builder, files.items + start, end - start, run->request.script);
    }
    if (has_namesakes) {
        copy_methods(&builder, recording, &files);
        *completed = builder_finish(&builder, error);
    }
    inlay_builder_free(builder.library);
    free(files.items);
    return !has_namesakes || *completed;
}
