#include "hosts/llvm/warnings.h"

#include <string.h>

#include "attributes.h"
#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/compilations.h"
#include "model/names/names.h"
#include "model/tree.h"
#include "llvm/file_tags.h"
#include "llvm/terms.h"

#define REBUILD_ADVICE "a build skips files that are up to date, so use make -B or clean it first"
#define OPTIMISE_ADVICE "compile with -O1 or higher, or with cargo's --release"

static void warn_of_no_inliner(const struct run *run)
{
    say("warning: LLVM inlined in no function, so nothing was %s",
        run->request.script ? "replayed" : "recorded");
    if (run->missed.count)
        return;
    say("  the command must run clang or rustc; gcc cannot be recorded or steered");
    say("  " OPTIMISE_ADVICE);
    say("  " REBUILD_ADVICE);
}

/* A table's roots, sorted by a key. */
struct sorted_roots {
    struct keyed *items; /* the caller frees it */
    size_t count;
};

static struct sorted_roots sort_roots(const inlay_table *table,
                                      uint64_t (*key)(const inlay_table *, inlay_node,
                                                      const inlay_table *script),
                                      const inlay_table *script)
{
    struct sorted_roots roots = {memory_zeroed(inlay_table_sizes(table).nodes, sizeof *roots.items), 0};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        roots.items[roots.count++] = (struct keyed){key(table, root, script), root};
    keyed_sort(roots.items, roots.count);
    return roots;
}

static const char *source_of(const inlay_table *table, inlay_node root)
{
    const char *source = inlay_node_value(table, root, INLAY_KEY_ASSEMBLY);
    return source ? source : "";
}

/* The folders of a file differ between checkouts, unless the ids cover them. */
static uint64_t key_by_source(const inlay_table *table, inlay_node root, const inlay_table *script)
{
    const char *source = source_of(table, root),
               *scheme = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    if (!scheme || strcmp(scheme, LLVM_FIRST_ID_SCHEME) != 0)
        source = file_label(source, file_namesakes(script, source));
    return key_of_bytes(source, strlen(source));
}

static void warn_of_skipped_files(const inlay_table *script, const inlay_table *recording)
{
    LOCAL_STRINGS(strings);
    struct sorted_roots listed = sort_roots(script, key_by_source, script),
                        seen = sort_roots(recording, key_by_source, script);
    size_t skipped = 0, next_seen = 0;
    const char *example = NULL;
    for (size_t i = 0; i < listed.count; i += keyed_run(listed.items + i, listed.count - i)) {
        while (next_seen < seen.count && seen.items[next_seen].key < listed.items[i].key)
            next_seen++;
        const char *source = source_of(script, listed.items[i].index);
        if (source[0] && (next_seen == seen.count || seen.items[next_seen].key != listed.items[i].key)) {
            skipped++;
            example = source;
        }
    }
    if (skipped)
        say("warning: the script lists %s that this run did not compile under that name, such as "
            "%s; " REBUILD_ADVICE,
            counted(strings, skipped, "source file"), escaped(strings, example));
    free(listed.items);
    free(seen.items);
}

static uint64_t key_by_id(const inlay_table *table, inlay_node root, const inlay_table *script)
{
    (void)script;
    return key_with(inlay_node_entry(table, root).method.id,
                    key_of_bytes(source_of(table, root), strlen(source_of(table, root))));
}

static uint64_t key_of_inlines(const inlay_table *table, inlay_node root)
{
    uint64_t key = 0;
    for (inlay_node call = root; (call = tree_next(table, root, call, NULL));) {
        inlay_entry entry = inlay_node_entry(table, call);
        if (!(entry.flags & INLAY_FAILED))
            key = key_with(key_with(key, entry.method.id), entry.offset);
    }
    return key;
}

static void warn_of_conflicts(const inlay_table *recording)
{
    LOCAL_STRINGS(strings);
    struct sorted_roots roots = sort_roots(recording, key_by_id, NULL);
    for (size_t i = 1; i < roots.count; i++) {
        inlay_node one = roots.items[i - 1].index, other = roots.items[i].index;
        if (roots.items[i - 1].key != roots.items[i].key ||
            key_of_inlines(recording, one) == key_of_inlines(recording, other))
            continue;
        inlay_entry function = inlay_node_entry(recording, one);
        say("warning: %s was compiled more than once, with different inlines in %s, and a replay gives each "
            "the first ones; record each configuration by itself",
            escaped(strings, source_of(recording, one)), method_label(strings, &function));
        break;
    }
    free(roots.items);
}

static bool has_stage(const inlay_table *table, const char *stage)
{
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        const char *own = inlay_node_value(table, root, KEY_LTO);
        if (own && strcmp(own, stage) == 0)
            return true;
    }
    return false;
}

static bool has_optimised_root(const inlay_table *table)
{
    inlay_node root = inlay_node_child(table, INLAY_SCRIPT);
    while (root && !compilation_is_optimised(table, root))
        root = inlay_node_next(table, root);
    return root != INLAY_NONE;
}

void llvm_explain_run(const struct run *run)
{
    const inlay_table *recording = run->shared_recording;
    if (run->has_trouble)
        return;
    if (!recording || !inlay_node_child(recording, INLAY_SCRIPT)) {
        warn_of_no_inliner(run);
        return;
    }
    if (!has_optimised_root(recording))
        say("warning: nothing was optimised, so LLVM inlined only the calls that must always "
            "be; " OPTIMISE_ADVICE);
    if (run->request.script)
        warn_of_skipped_files(run->request.script, recording);
    if (run->request.options.records)
        warn_of_conflicts(recording);
    if (has_stage(recording, LTO_BEFORE) && !has_stage(recording, LTO_DURING))
        say("warning: the build uses link-time optimisation, but the linker's inlining was not seen; the "
            "command must also link, with lld, GNU ld or gold");
}
