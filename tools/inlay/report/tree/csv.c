#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/source.h"
#include "model/tree.h"
#include "report/csv.h"
#include "report/tree/data.h"

/* The three lines are the cells of add_root, add_site and add_call. */
/* clang-format off */
static const char *const columns[] = {
    "root", "variant", "process", "root_size", "root_samples",
    "depth", "caller", "offset", "file", "line",
    "callee", "token", "assembly", "il_size", "inline", "reason", "guarded", "devirtualized", "unboxed",
};
/* clang-format on */

static void add_name(struct csv *csv, struct method_index *script, inlay_node node)
{
    LOCAL_STRINGS(strings);
    inlay_entry entry = method_entry(script, node);
    csv_text(csv, entry.name ? entry.name : method_label(strings, &entry));
}

static void add_root(struct csv *csv, struct method_index *script, inlay_node root)
{
    const inlay_table *table = script->table;
    char variant[INLAY_VARIANT_TEXT_SIZE];
    uint64_t size = 0;
    bool has_size = compilation_size(table, root, &size);
    add_name(csv, script, root);
    csv_word(csv, inlay_variant_text(inlay_node_entry(table, root).variant, variant));
    csv_text(csv, fact_text(table, root, FACT_PROCESS));
    csv_integer_or_empty(csv, has_size, (int64_t)size);
    csv_integer_or_empty(csv, compilation_samples(table, INLAY_SCRIPT),
                         (int64_t)compilation_samples(table, root));
}

static void add_site(struct csv *csv, struct method_index *script, inlay_node call, uint32_t depth)
{
    inlay_entry entry = inlay_node_entry(script->table, call);
    struct source_place place = source_of_call(script->table, call);
    csv_integer(csv, depth);
    add_name(csv, script, inlay_node_parent(script->table, call));
    csv_integer_or_empty(csv, !(entry.flags & INLAY_ANY_OFFSET) && entry.offset != INLAY_UNKNOWN_OFFSET,
                         entry.offset);
    csv_text(csv, place.file);
    csv_integer_or_empty(csv, place.file, place.line);
}

static void add_call(struct csv *csv, struct method_index *script, inlay_node call)
{
    LOCAL_STRINGS(strings);
    inlay_entry entry = inlay_node_entry(script->table, call);
    uint32_t il_size = method_il_size(script, call);
    add_name(csv, script, call);
    /* Without its prefix, a spreadsheet would read 06000E01 as 60,000. */
    csv_word(csv, strings_format(strings, "0x%08" PRIx32, entry.method.token));
    csv_text(csv, node_assembly(script->table, call));
    csv_integer_or_empty(csv, il_size, il_size);
    csv_bool(csv, !(entry.flags & INLAY_FAILED));
    csv_text(csv, entry.reason);
    csv_bool(csv, entry.flags & INLAY_GUARDED);
    csv_bool(csv, entry.flags & INLAY_DEVIRTUALIZED);
    csv_bool(csv, entry.flags & INLAY_UNBOXED);
}

void tree_print_csv(struct method_index *script, const struct selection *selection)
{
    struct csv csv = {.out = stdout};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        csv_word(&csv, columns[i]);
    csv_end_row(&csv);

    inlay_node node = INLAY_SCRIPT, root = INLAY_NONE;
    for (uint32_t level = 0;
         !ferror(stdout) && (node = tree_next(script->table, INLAY_SCRIPT, node, &level));) {
        if (level == 1) {
            root = node;
        } else if (selection->chosen[node]) {
            add_root(&csv, script, root);
            add_site(&csv, script, node, level - 1);
            add_call(&csv, script, node);
            csv_end_row(&csv);
        }
    }
}
