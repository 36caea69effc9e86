#include "hosts/dotnet/sampling/sampled_code.h"

#include <string.h>

#include "coreclr/terms.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/tree.h"

/* Code is kept if it has this part of the run's time, so a recording has that of at most this many methods.
 */
enum { HOT_CODE_DIVISOR = 500 };

void sampled_codes_begin(struct sampled_codes *codes)
{
    codes->items = memory_zeroed(codes->map->count, sizeof(struct sampled_code *));
    codes->frames = memory_zeroed(inlay_table_sizes(codes->recording).nodes, sizeof *codes->frames);
}

static void free_place(struct place *place)
{
    if (!place)
        return;
    free(place->steps);
    free(place->frames);
    free(place);
}

void sampled_codes_free(struct sampled_codes *codes)
{
    for (size_t i = 0; i < codes->map->count; i++) {
        struct sampled_code *code = codes->items[i];
        if (!code)
            continue;
        for (uint32_t at = 0; at < code->compiled.instructions.count; at++) {
            free_place(code->instructions[at].own);
            free_place(code->instructions[at].of_sample);
        }
        free(code->instructions);
        origin_finder_free(&code->finder);
        compiled_code_free(&code->compiled);
        free(code);
    }
    free(codes->items);
    free(codes->frames);
}

struct sampled_code *sampled_code_of(struct sampled_codes *codes, const struct code *code)
{
    struct sampled_code **kept = &codes->items[code - codes->map->codes];
    if (!*kept) {
        struct sampled_code *made = *kept = memory_zeroed(1, sizeof *made);
        made->compiled = compiled_code_read(code, codes->recording);
        made->finder = origin_finder_make(&made->compiled, codes->recording, codes->map);
        made->instructions = memory_zeroed(made->compiled.instructions.count, sizeof *made->instructions);
    }
    return *kept;
}

/* ---- Frames and lines ---- */

static struct pdb *pdb_of(const struct sampled_codes *codes, inlay_node node)
{
    return process_pdbs_find(codes->pdbs, node_assembly(codes->recording, node));
}

static uint32_t make_frame(struct sampled_codes *codes, inlay_node node)
{
    const inlay_table *table = codes->recording;
    inlay_entry entry = inlay_node_entry(table, node);
    inlay_node root = tree_root(table, node);
    struct pdb *pdb = pdb_of(codes, node);
    struct source_place definition = pdb ? pdb_definition(pdb, entry.method.token) : (struct source_place){0};
    struct time_frame frame = {
        .role = node == root ? FRAME_METHOD : FRAME_INLINE,
        .kind = compilation_is_optimised(table, root) ? TIME_OPTIMISED : TIME_UNOPTIMISED,
        .name = entry.name ? entry.name : "?",
        .assembly = node_assembly(table, node),
        .file = definition.file,
        .file_checksum = definition.checksum,
    };
    return time_tree_frame(codes->tree, &frame);
}

uint32_t sampled_frame_of(struct sampled_codes *codes, inlay_node node)
{
    if (!codes->frames[node])
        codes->frames[node] = make_frame(codes, node) + 1;
    return codes->frames[node] - 1;
}

static uint32_t frame_of_body(struct sampled_codes *codes, const struct body *body)
{
    struct time_frame unlisted = {.role = FRAME_INLINE, .kind = TIME_OPTIMISED, .name = "?"};
    return body->node ? sampled_frame_of(codes, body->node) : time_tree_frame(codes->tree, &unlisted);
}

/* A frame has one file, so a line that a #line directive puts in another is left out. */
static uint32_t line_at(const struct sampled_codes *codes, const struct body *body, uint32_t offset)
{
    struct pdb *pdb = body->node && offset != INLAY_UNKNOWN_OFFSET ? pdb_of(codes, body->node) : NULL;
    if (!pdb || inlay_node_value(codes->recording, body->node, KEY_GENERATED_IL))
        return 0;
    uint32_t token = inlay_node_entry(codes->recording, body->node).method.token;
    struct source_place place = pdb_place_at(pdb, token, offset), definition = pdb_definition(pdb, token);
    return place.file && definition.file && strcmp(place.file, definition.file) == 0 ? place.line : 0;
}

uint32_t sampled_line_of(const struct sampled_codes *codes, const struct sampled_code *code, uint32_t step)
{
    const struct inlined_il *il = &code->compiled.il;
    return line_at(codes, &il->bodies[il->steps[step].body], il->steps[step].offset);
}

/* The line of `body` that holds a step of it or of one of its inlines. */
static uint32_t line_above(const struct sampled_codes *codes, const struct inlined_il *il, uint32_t body,
                           uint32_t step)
{
    uint32_t offset = il->steps[step].offset;
    for (uint32_t inner = il->steps[step].body; inner != body; inner = il->bodies[inner].parent)
        offset = il->bodies[inner].call_offset;
    return line_at(codes, &il->bodies[body], offset);
}

/* ---- Places ---- */

static void add_frame(struct place *place, uint32_t frame, uint32_t line)
{
    place->frames[place->frame_count++] = (struct time_candidate){frame, line};
}

static uint32_t list_candidates(struct sampled_codes *codes, const struct inlined_il *il,
                                const struct place *place, struct time_candidate *candidates)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < place->step_count; i++) {
        const struct step *step = &il->steps[place->steps[i]];
        if (i && step->body == il->steps[place->steps[i - 1]].body)
            continue;
        uint32_t frame = frame_of_body(codes, &il->bodies[step->body]), at = 0;
        while (at < count && candidates[at].frame != frame)
            at++;
        if (at == count)
            candidates[count++] =
                (struct time_candidate){frame, line_at(codes, &il->bodies[step->body], step->offset)};
    }
    return count;
}

/* If the candidates are all copies of one inline, then the method is certain although its call is not. */
static void add_shared_frame(struct sampled_codes *codes, const struct inlined_il *il, struct place *place)
{
    struct time_candidate *candidates = memory_zeroed(place->step_count, sizeof *candidates);
    struct time_frame shared = {
        .role = FRAME_SHARED,
        .kind = codes->tree->frames[place->frames->frame].kind,
        .candidates = candidates,
        .candidate_count = list_candidates(codes, il, place, candidates),
    };
    bool are_siblings = true;
    for (uint32_t i = 0; i < place->step_count; i++) {
        uint32_t body = il->steps[place->steps[i]].body;
        are_siblings &= body != place->body && il->bodies[body].parent == place->body;
    }
    if (shared.candidate_count == 1 && are_siblings)
        add_frame(place, candidates->frame, candidates->line);
    else
        add_frame(place, time_tree_frame(codes->tree, &shared), 0);
    free(candidates);
}

static void add_frames(struct sampled_codes *codes, const struct inlined_il *il, struct place *place)
{
    place->frame_count = il->bodies[place->body].depth + 1;
    place->frames = memory_zeroed(place->frame_count + 1, sizeof *place->frames);
    for (uint32_t body = place->body, depth = place->frame_count; depth--; body = il->bodies[body].parent)
        place->frames[depth] = (struct time_candidate){frame_of_body(codes, &il->bodies[body]),
                                                       line_above(codes, il, body, place->steps[0])};
    if (!place->is_shared)
        return;
    uint32_t *line = &place->frames[place->frame_count - 1].line;
    for (uint32_t i = 1; *line && i < place->step_count; i++)
        if (line_above(codes, il, place->body, place->steps[i]) != *line)
            *line = 0;
    add_shared_frame(codes, il, place);
}

static struct place *make_place(struct sampled_codes *codes, const struct sampled_code *code)
{
    const struct index_set *steps = &code->finder.steps;
    const struct inlined_il *il = &code->compiled.il;
    struct place *place = memory_zeroed(1, sizeof *place);
    place->step_count = steps->count;
    place->steps = memory_zeroed(steps->count, sizeof *place->steps);
    memcpy(place->steps, steps->items, steps->count * sizeof *place->steps);
    place->body = il->steps[steps->items[0]].body;
    for (uint32_t i = 1; i < steps->count; i++) {
        uint32_t body = il->steps[steps->items[i]].body;
        place->is_shared |= body != place->body;
        place->body = inlined_il_common_body(il, place->body, body);
    }
    add_frames(codes, il, place);
    return place;
}

const struct place *place_of_instruction(struct sampled_codes *codes, struct sampled_code *code,
                                         uint32_t instruction)
{
    struct place **place = &code->instructions[instruction].own;
    if (!*place) {
        origin_of_instruction(&code->finder, instruction);
        *place = make_place(codes, code);
    }
    return *place;
}

const struct place *place_of_sample(struct sampled_codes *codes, struct sampled_code *code,
                                    uint32_t instruction)
{
    struct place **place = &code->instructions[instruction].of_sample;
    if (!*place) {
        origin_of_sample(&code->finder, instruction);
        *place = make_place(codes, code);
    }
    return *place;
}

uint32_t place_node(const struct place *place, struct time_tree *tree, uint32_t parent)
{
    for (uint32_t i = 0; i < place->frame_count; i++)
        parent = time_tree_step(tree, parent, place->frames[i].frame, place->frames[i].line);
    return parent;
}

/* ---- Machine code ---- */

/* The callee of a call that no sample went through, as the JIT named it; or NULL. */
static const char *name_of_callee(const struct sampled_codes *codes, inlay_node root,
                                  const struct instruction_links *call)
{
    if (call->callee_kind == CALLEE_HELPER)
        return call->callee < MAX_HELPER_NUMBERS ? codes->map->helpers[call->callee] : NULL;
    for (inlay_node node = root; node && call->callee_kind == CALLEE_METHOD;
         node = tree_next(codes->recording, root, node, NULL)) {
        inlay_entry entry = inlay_node_entry(codes->recording, node);
        if (entry.method.id == call->callee)
            return entry.name;
    }
    return NULL;
}

static void keep_code(struct sampled_codes *codes, struct sampled_code *code)
{
    const struct code *described = code->compiled.code;
    uint32_t count = code->compiled.instructions.count;
    char tier[INLAY_VARIANT_TEXT_SIZE];
    struct time_code kept = {
        .frame = sampled_frame_of(codes, described->root),
        .tier = inlay_variant_text(inlay_node_entry(codes->recording, described->root).variant, tier),
        .processor = machine_code_processor,
        .address = described->record.address,
        .size = described->record.size,
        .bytes = memory_zeroed(described->record.size, 1),
        .ranges = memory_zeroed(count, sizeof *kept.ranges),
        .hits = memory_zeroed(count, sizeof *kept.hits),
        .targets = memory_zeroed(count, sizeof *kept.targets),
    };
    memcpy(kept.bytes, described->bytes.at, kept.size);
    for (uint32_t i = 0; i < count; i++) {
        const struct sampled_instruction *it = &code->instructions[i];
        uint32_t offset = code->compiled.instructions.items[i].offset;
        uint32_t node = place_node(place_of_instruction(codes, code, i), codes->tree, TIME_TOP);
        if (!kept.range_count || kept.ranges[kept.range_count - 1].node != node)
            kept.ranges[kept.range_count++] = (struct code_range){offset, node};
        if (it->hits.samples)
            kept.hits[kept.hit_count++] = (struct code_hit){offset, it->hits};
        const char *callee = name_of_callee(codes, described->root, &code->compiled.links[i]);
        if (it->callee_frame)
            kept.targets[kept.target_count++] = (struct code_target){offset, it->callee_frame - 1};
        else if (callee)
            kept.targets[kept.target_count++] = (struct code_target){
                offset, time_tree_frame(codes->tree,
                                        &(struct time_frame){FRAME_OTHER, TIME_UNEXPLAINED, .name = callee})};
    }
    time_tree_add_code(codes->tree, &kept);
    free(kept.bytes);
    free(kept.ranges);
    free(kept.hits);
    free(kept.targets);
}

void sampled_codes_keep_hottest(struct sampled_codes *codes, uint64_t all_nanoseconds)
{
    for (size_t i = 0; i < codes->map->count; i++)
        if (codes->items[i] && codes->items[i]->nanoseconds > all_nanoseconds / HOT_CODE_DIVISOR)
            keep_code(codes, codes->items[i]);
}
