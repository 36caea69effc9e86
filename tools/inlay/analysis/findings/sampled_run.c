#include "analysis/findings/sampled_run.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/names/names.h"
#include "model/source.h"
#include "model/time/stored_time.h"

/* Making a call and returning from it take about as long as this many bytes of straight code. */
enum { BYTES_WORTH_A_CALL = 48 };

/* A larger callee also has more registers to save. */
static const double least_part_saved = 0.1;

/* Two source files that share this many folders from the top are taken to be one user's. */
enum { FOLDERS_OF_ONE_USER = 2 };

static uint64_t key_of_name(const char *name)
{
    return name ? key_of_bytes(name, name_stem_size(name)) : 0;
}

static enum root_owner owner_of(const inlay_table *table, inlay_node node)
{
    const struct dialect *dialect = dialect_of(table);
    struct root_origin origin = {inlay_node_entry(table, node), node_assembly(table, node),
                                 source_of_definition(table, node).file};
    return dialect->root_owner ? dialect->root_owner(&origin) : ROOT_OF_PROGRAM;
}

static void index_roots(struct sampled_run *run)
{
    const inlay_table *table = run->table;
    struct keyed *roots = memory_zeroed(inlay_table_sizes(table).nodes, sizeof *roots);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        roots[run->root_count++] = (struct keyed){UINT64_MAX - compilation_samples(table, root), root};
        if (!run->entry_point && owner_of(table, root) == ROOT_IS_ENTRY_POINT)
            run->entry_point = root;
    }
    keyed_sort(roots, run->root_count);
    run->roots_by_method = roots;
    run->roots_by_name = memory_zeroed(run->root_count, sizeof *roots);
    for (size_t i = 0; i < run->root_count; i++) {
        inlay_entry entry = inlay_node_entry(table, roots[i].index);
        run->roots_by_name[i] = (struct keyed){key_of_name(entry.name), roots[i].index};
        roots[i].key = method_key(entry.method);
    }
    keyed_sort(run->roots_by_method, run->root_count);
    keyed_sort(run->roots_by_name, run->root_count);
}

static void index_codes(struct sampled_run *run)
{
    const struct time_tree *tree = &run->tree;
    run->codes = memory_zeroed(tree->code_count, sizeof *run->codes);
    run->costs = memory_zeroed(tree->code_count, sizeof(struct code_costs *));
    for (uint32_t i = 0; i < tree->code_count; i++) {
        const struct time_code *code = &tree->codes[i];
        run->codes[i] = (struct keyed){key_with(key_of_name(tree->frames[code->frame].name), code->size), i};
    }
    keyed_sort(run->codes, tree->code_count);
}

static void index_lines(struct sampled_run *run)
{
    const struct time_tree *tree = &run->tree;
    size_t count = 0, capacity = 0;
    for (size_t i = TIME_TOP + 1; i < tree->node_count; i++) {
        const struct time_node *node = &tree->nodes[i];
        const struct time_frame *frame = &tree->frames[node->frame];
        const struct time_candidate only = {node->frame, node->line};
        const struct time_candidate *places = frame->candidate_count ? frame->candidates : &only;
        for (uint32_t at = 0; node->own.samples && (at == 0 || at < frame->candidate_count); at++) {
            uint64_t key = key_with(key_of_name(tree->frames[places[at].frame].name), places[at].line);
            run->lines = memory_grow(run->lines, count, &capacity, sizeof *run->lines);
            run->lines[count++] = (struct keyed){key, (uint32_t)node->own.samples};
        }
    }
    keyed_sort(run->lines, count);
    for (size_t i = 0; i < count; i++) {
        if (run->line_count && run->lines[run->line_count - 1].key == run->lines[i].key)
            run->lines[run->line_count - 1].index += run->lines[i].index;
        else
            run->lines[run->line_count++] = run->lines[i];
    }
}

struct sampled_run sampled_run_open(struct method_index *script)
{
    const inlay_table *table = script->table;
    struct sampled_run run = {
        .table = table, .script = script, .samples = (double)compilation_samples(table, INLAY_SCRIPT)};
    time_tree_load(&run.tree, table);
    index_roots(&run);
    index_codes(&run);
    index_lines(&run);
    return run;
}

void sampled_run_close(struct sampled_run *run)
{
    for (size_t i = 0; i < run->tree.code_count; i++)
        free(run->costs[i]);
    free(run->costs);
    free(run->codes);
    free(run->lines);
    free(run->roots_by_method);
    free(run->roots_by_name);
    time_tree_free(&run->tree);
}

uint32_t run_number(const struct sampled_run *run, inlay_node node, struct number_fact fact)
{
    uint32_t number = 0;
    fact_number(run->table, node, fact, &number);
    return number;
}

/* ---- Roots and their code ---- */

static const struct keyed *first_with(const struct keyed *items, size_t count, uint64_t key)
{
    size_t at = keyed_find(items, count, key);
    return key && at < count && items[at].key == key ? &items[at] : NULL;
}

inlay_node run_root_of(const struct sampled_run *run, inlay_node node)
{
    uint64_t key = method_key(inlay_node_entry(run->table, node).method);
    const struct keyed *found = first_with(run->roots_by_method, run->root_count, key);
    return found ? found->index : INLAY_NONE;
}

inlay_node run_root_named(const struct sampled_run *run, const char *name)
{
    const struct keyed *found = first_with(run->roots_by_name, run->root_count, key_of_name(name));
    return found ? found->index : INLAY_NONE;
}

const struct time_code *run_code(const struct sampled_run *run, inlay_node root)
{
    if (!root)
        return NULL;
    uint64_t key =
        key_with(key_of_name(inlay_node_entry(run->table, root).name), run_number(run, root, FACT_HOT_SIZE));
    const struct keyed *found = first_with(run->codes, run->tree.code_count, key);
    return found ? &run->tree.codes[found->index] : NULL;
}

const struct code_costs *run_code_costs(struct sampled_run *run, inlay_node root)
{
    const struct time_code *code = run_code(run, root);
    if (!code)
        return NULL;
    struct code_costs **costs = &run->costs[code - run->tree.codes];
    if (!*costs) {
        *costs = memory_zeroed(1, sizeof **costs);
        **costs = code_costs_find(&run->tree, code);
    }
    return *costs;
}

double run_samples_on_line(const struct sampled_run *run, const char *method, uint32_t line)
{
    const struct keyed *found = first_with(run->lines, run->line_count, key_with(key_of_name(method), line));
    return found ? found->index : 0;
}

double run_saving(struct sampled_run *run, inlay_node callee, double samples, double returning)
{
    inlay_node root = run_root_of(run, callee);
    const struct code_costs *costs = run_code_costs(run, root);
    double bytes = root ? run_number(run, root, FACT_HOT_SIZE) : 0;
    if (bytes == 0)
        bytes = method_il_size(run->script, callee);
    /* Precompiled code has no root and may have no size, and then nothing says that its calls are short. */
    if (bytes == 0)
        return 0;
    if (costs) {
        samples *= 1 - costs->in_loops;
        bytes = costs->busy_bytes < bytes ? costs->busy_bytes : bytes;
    }
    return (samples + returning) * fmax(BYTES_WORTH_A_CALL / (BYTES_WORTH_A_CALL + bytes), least_part_saved);
}

/* ---- Whose code ---- */

static size_t count_folders(const char *path, size_t size)
{
    size_t count = 0;
    for (size_t i = 1; i < size; i++)
        count += path[i] == '/' || path[i] == '\\';
    return count;
}

/* Sibling projects share all of the entry point's folders but the last, however few those are. */
static bool lies_near(const char *file, const char *entry_file)
{
    size_t common = 0;
    while (file[common] && file[common] == entry_file[common])
        common++;
    size_t shared = count_folders(file, common);
    return shared >= FOLDERS_OF_ONE_USER || shared + 1 >= count_folders(entry_file, strlen(entry_file));
}

bool run_is_users(const struct sampled_run *run, inlay_node node)
{
    const inlay_table *table = run->table;
    if (owner_of(table, node) == ROOT_OF_LIBRARY)
        return false;
    const char *assembly = node_assembly(table, node);
    const char *entry_assembly = run->entry_point ? node_assembly(table, run->entry_point) : NULL;
    if (!assembly || (entry_assembly && strcmp(assembly, entry_assembly) == 0))
        return true;
    const char *file = source_of_definition(table, node).file;
    const char *entry_file = run->entry_point ? source_of_definition(table, run->entry_point).file : NULL;
    return file && (!entry_file || lies_near(file, entry_file));
}
