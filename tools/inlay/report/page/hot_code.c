/* The time of source lines and of instructions. */
#include "analysis/findings/sampled_run.h"
#include "analysis/time/instructions.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/names/short_names.h"
#include "report/heat/machine_code.h"
#include "report/json_members.h"
#include "report/page/writer.h"

/* The machine code of colder roots is left out, so that the page stays small. */
enum { MAX_CODE_BYTES = 400000 };

/* ---- Lines ---- */

static void add_lines(struct json *json, const struct stacks *stacks, const struct tally *method)
{
    struct tallies lines = tally_by_line(stacks, method);
    json_begin_array(json, "lines");
    for (size_t i = 0; i < lines.count; i++) {
        const struct tally *line = &lines.items[i];
        json_begin_object(json, NULL);
        json_add_source(json, stack_place(stacks, line->hottest));
        json_real(json, "own", stacks_share(stacks, line->own));
        json_real(json, "shared", stacks_share(stacks, line->shared));
        json_real(json, "total", stacks_share(stacks, line->total));
        json_end_object(json);
    }
    json_end_array(json);
    tallies_free(&lines);
}

static bool has_a_line(const struct stacks *stacks, const struct tally *method)
{
    for (size_t i = 0; i < method->count; i++)
        if (stack_place(stacks, method->nodes[i].index).file)
            return true;
    return false;
}

void page_add_line_times(struct page_writer *writer)
{
    const struct stacks *stacks = &writer->hot.stacks;
    json_begin_array(writer->json, "line_times");
    for (size_t i = 0; i < writer->hot.owners.count; i++) {
        const struct tally *method = &writer->hot.owners.items[i];
        uint32_t owner = stack_owner_number(stacks, method->hottest);
        if (writer->places.place_of_owner[owner] == NO_PLACE || !has_a_line(stacks, method))
            continue;
        json_begin_object(writer->json, NULL);
        json_integer(writer->json, "owner", owner);
        add_lines(writer->json, stacks, method);
        json_end_object(writer->json);
    }
    json_end_array(writer->json);
}

/* ---- Machine code ---- */

/* The innermost node that is certain to hold the code of a node of the time tree. */
static uint32_t place_of_origin(const struct frame_places *places, uint32_t root, uint32_t origin)
{
    const struct time_tree *tree = &places->stacks->tree;
    size_t depth = 0;
    for (uint32_t node = origin; node != TIME_TOP; node = tree->nodes[node].parent)
        depth++;
    uint32_t *path = memory_zeroed(depth, sizeof *path), place = root;
    for (size_t i = depth; i-- > 0; origin = tree->nodes[origin].parent)
        path[i] = origin;
    for (size_t i = 1; i < depth; i++) {
        uint32_t inner =
            place_of_inline(places, place, tree->nodes[path[i]].frame, tree->nodes[path[i - 1]].line);
        if (inner == NO_PLACE)
            break;
        place = inner;
    }
    free(path);
    return place;
}

/* [offset, text, target, share] */
static void add_instruction(struct json *json, const struct stacks *stacks,
                            const struct instruction *instruction)
{
    LOCAL_STRINGS(strings);
    json_begin_array(json, NULL);
    json_integer(json, NULL, instruction->offset);
    json_text(json, NULL, instruction->text);
    json_text(json, NULL,
              instruction->target ? strings_keep(strings, name_plain(instruction->target)) : NULL);
    json_real(json, NULL, stacks_share(stacks, instruction->own.nanoseconds));
    json_end_array(json);
}

/* A block is a run of instructions that have one origin. */
static void add_blocks(struct page_writer *writer, uint32_t root, const struct time_code *code)
{
    struct json *json = writer->json;
    const struct stacks *stacks = &writer->hot.stacks;
    struct instructions list = instructions_decode(&stacks->tree, code);
    json_begin_array(json, "blocks");
    for (size_t i = 0; i < list.count;) {
        LOCAL_STRINGS(strings);
        uint32_t origin = list.items[i].node;
        json_begin_object(json, NULL);
        json_text(json, "origin", code_origin_label(strings, stacks, origin));
        json_place(json, "node", place_of_origin(&writer->places, root, origin));
        json_begin_array(json, "instructions");
        for (; i < list.count && list.items[i].node == origin; i++)
            add_instruction(json, stacks, &list.items[i]);
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
    instructions_free(&list);
}

void page_add_machine_code(struct page_writer *writer)
{
    const struct page_forest *forest = writer->forest;
    const inlay_table *table = forest->script->table;
    if (!writer->hot.stacks.tree.code_count)
        return;
    struct sampled_run run = sampled_run_open(forest->script);
    struct keyed *roots = memory_zeroed(run.root_count, sizeof *roots);
    size_t count = 0, bytes = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (forest->counted[root] && compilation_samples(table, root) && run_code(&run, root))
            roots[count++] = (struct keyed){~compilation_samples(table, root), root};
    keyed_sort(roots, count);
    json_begin_array(writer->json, "machine_code");
    for (size_t i = 0; i < count && bytes < MAX_CODE_BYTES; i++) {
        /* The run and the stacks have read the same tree, so its numbers hold in both. */
        const struct time_code *code = run_code(&run, roots[i].index);
        uint32_t place = forest->place_of_node[roots[i].index];
        bytes += code->size;
        json_begin_object(writer->json, NULL);
        json_place(writer->json, "node", place);
        add_blocks(writer, place, code);
        json_end_object(writer->json);
    }
    json_end_array(writer->json);
    free(roots);
    sampled_run_close(&run);
}
