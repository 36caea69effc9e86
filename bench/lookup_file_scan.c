/* CoreCLR's reader at its best: on a file with no failures or names, keeping the place of each root. */
#include "lookups.h"

#include "cli/exit.h"
#include "file_scan.h"
#include "scratch.h"

static void *open_file(const struct workload *workload)
{
    inlay_context pin = inlay_begin(workload->engine, (inlay_method){0}, 0);
    char *path = scratch_save(inlay_context_table(pin), INLAY_FORMAT_JIT_HEX);
    inlay_end(pin);
    FILE *file = scratch_open(path, "re");
    scratch_delete(path);
    return file;
}

static void close_file(void *file)
{
    fclose(file);
}

struct cursor {
    struct file_scan scan;
    long root;
    struct file_scan_call path[WORKLOAD_LEVELS];
};

/* The JIT looks for a root at its first call. */
static uint32_t begin(void *state, const struct query *query)
{
    struct cursor *cursor = state;
    if (query[1].depth)
        cursor->root = file_scan_root(cursor->scan, query->method.token, query->method.hash);
    return INLAY_INLINE;
}

static uint32_t find(void *state, const struct query *query)
{
    struct cursor *cursor = state;
    cursor->path[query->depth - 1] =
        (struct file_scan_call){query->method.token, query->method.hash, query->offset};
    return verdict_if_agreed(query,
                             file_scan_inlines(cursor->scan, cursor->root, cursor->path, query->depth));
}

static uint64_t ask(void *file, struct queries queries)
{
    struct cursor cursor = {.scan = {file, true}};
    return drive(&cursor, queries, begin, find, end_nothing);
}

const struct lookup lookup_file_scan = {"CoreCLR's file scan", open_file, ask, close_file, NULL};
