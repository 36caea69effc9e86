#include "hosts/dotnet/sampling/stack_frames.h"

#include <string.h>

#include "base/keyed.h"

enum { MAX_REUSED_CANDIDATES = 16 };

struct mapped_file {
    enum code_kind kind;
    struct precompiled *image;
    bool owns_image;
};

struct known_caller {
    struct stack_frame frame;
    bool is_known;
};

/* ---- Mappings ---- */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The runtime maps the memory for its code twice, from one file that has no name. */
static enum code_kind kind_of_mapping(const char *path)
{
    static const struct {
        const char *start;
        enum code_kind kind;
    } files[] = {
        {"memfd:doublemapper", CODE_STUB}, {"libcoreclr.so", CODE_RUNTIME},   {"libclrgc", CODE_COLLECTOR},
        {"libclrjit", CODE_JIT},           {"inlay-coreclr.so", CODE_MODULE},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (starts_with(basename(path), files[i].start))
            return files[i].kind;
    return path[0] ? CODE_NATIVE : CODE_STUB;
}

static struct mapped_file open_mapping(const struct frame_reader *self, size_t number)
{
    const char *path = self->samples->mappings[number].path;
    for (size_t i = 0; i < number; i++)
        if (strcmp(self->samples->mappings[i].path, path) == 0)
            return (struct mapped_file){self->files[i].kind, self->files[i].image, false};
    struct mapped_file file = {.kind = kind_of_mapping(path), .owns_image = true};
    if (file.kind == CODE_NATIVE && path[0] == '/')
        file.image = precompiled_open(path);
    /* An assembly that cannot be read, or is gone, still has only precompiled code. */
    if (file.image || strstr(basename(path), ".dll"))
        file.kind = CODE_PRECOMPILED;
    return file;
}

void frame_reader_begin(struct frame_reader *reader)
{
    reader->files = memory_zeroed(reader->samples->mapping_count, sizeof *reader->files);
    reader->callers = memory_zeroed(reader->samples->caller_count, sizeof *reader->callers);
    for (size_t i = 0; i < reader->samples->mapping_count; i++)
        reader->files[i] = open_mapping(reader, i);
}

void frame_reader_free(struct frame_reader *reader)
{
    for (size_t i = 0; i < reader->samples->mapping_count; i++)
        if (reader->files[i].owns_image)
            precompiled_free(reader->files[i].image);
    free(reader->files);
    free(reader->callers);
}

static const struct mapped_file *file_of(const struct frame_reader *self, struct raw_address address)
{
    return &self->files[address.mapping - self->samples->mappings];
}

static uint64_t offset_in_file(struct raw_address address)
{
    return address.value - address.mapping->start + address.mapping->file_offset;
}

static void find_precompiled(struct frame_reader *self, struct stack_frame *frame, bool is_caller)
{
    struct precompiled_code code =
        precompiled_find(file_of(self, frame->address)->image, offset_in_file(frame->address) - is_caller);
    if (code.kind == PRECOMPILED_THUNK) {
        frame->kind = CODE_STUB;
        return;
    }
    struct time_frame named = {
        .role = FRAME_METHOD, .kind = TIME_PRECOMPILED, .name = code.name, .assembly = code.assembly};
    if (!code.name)
        named = (struct time_frame){
            .role = FRAME_OTHER, .kind = TIME_PRECOMPILED, .name = basename(frame->address.mapping->path)};
    frame->frame = time_tree_frame(self->codes->tree, &named);
    frame->token = code.token;
}

enum call_form frame_reader_call_form(struct frame_reader *reader, const struct stack_frame *caller)
{
    if (caller->kind == CODE_COMPILED)
        return caller->code->compiled.instructions.items[caller->instruction].call_form;
    if (caller->kind != CODE_PRECOMPILED)
        return CALL_IS_PLAIN;
    uint64_t end = offset_in_file(caller->address);
    struct precompiled_code code = precompiled_find(file_of(reader, caller->address)->image, end - 1);
    struct cursor before = cursor_take(&code.part, end - code.part_start);
    if (!before.left)
        return CALL_IS_PLAIN;
    struct machine_code all = machine_code_decode(before.at, (uint32_t)before.left, 0);
    enum call_form form = all.items[all.count - 1].call_form;
    free(all.items);
    return form;
}

/* ---- Compiled code, whose memory may have been used again ---- */

struct search {
    const struct raw_stack *stack;
    uint64_t address; /* inside the instruction */
    bool is_caller;
    bool depends_on_stack;
    const struct code *found[MAX_REUSED_CANDIDATES];
    size_t count;
};

/* Code is gone by the time that other code is placed over any of it. */
static bool was_there_in_time(const struct code_map *map, const struct search *search,
                              const struct code *code)
{
    if (code->record.placed_at > search->stack->last_seen)
        return false;
    for (const struct code *other = NULL; (other = code_map_find(map, search->address, other));)
        if (other->record.placed_at > code->record.placed_at &&
            other->record.placed_at < search->stack->first_seen)
            return false;
    return true;
}

static bool has_sampled_bytes(const struct search *search, const struct code *code)
{
    static const uint8_t unread[RAW_CODE_BYTES];
    struct cursor bytes = cursor_from(code->bytes, search->address - code->record.address);
    size_t size = bytes.left < RAW_CODE_BYTES ? bytes.left : RAW_CODE_BYTES;
    return memcmp(bytes.at, search->stack->code, size) == 0 ||
           memcmp(unread, search->stack->code, sizeof unread) == 0;
}

static bool ends_call_there(struct frame_reader *self, const struct search *search, const struct code *code)
{
    const struct machine_code *all = &sampled_code_of(self->codes, code)->compiled.instructions;
    uint32_t offset = (uint32_t)(search->address - code->record.address);
    const struct machine_instruction *it = &all->items[instruction_at(all, offset)];
    return it->flow == FLOW_CALL && it->offset + it->size == offset + 1;
}

static void search_code(struct frame_reader *self, struct search *search)
{
    const struct code_map *map = self->codes->map;
    const struct code *code = code_map_find(map, search->address, NULL);
    search->depends_on_stack = code && code_map_find(map, search->address, code);
    for (; code && search->count < MAX_REUSED_CANDIDATES; code = code_map_find(map, search->address, code)) {
        bool fits =
            !search->depends_on_stack ||
            (code->root && was_there_in_time(map, search, code) &&
             (search->is_caller ? ends_call_there(self, search, code) : has_sampled_bytes(search, code)));
        if (fits)
            search->found[search->count++] = code;
    }
}

/* Returns false if they are all compilations of one method. A full list may lack the right one. */
static bool name_reused(struct frame_reader *self, const struct search *search, struct stack_frame *frame)
{
    struct time_candidate candidates[MAX_REUSED_CANDIDATES];
    struct time_frame shared = {.role = FRAME_SHARED, .candidates = candidates};
    for (size_t i = 0; i < search->count; i++) {
        uint32_t method = sampled_frame_of(self->codes, search->found[i]->root), at = 0;
        while (at < shared.candidate_count && candidates[at].frame != method)
            at++;
        candidates[at] = (struct time_candidate){method, 0};
        shared.candidate_count += at == shared.candidate_count;
        shared.kind = self->codes->tree->frames[method].kind;
    }
    if (shared.candidate_count == 1 && search->count < MAX_REUSED_CANDIDATES)
        return false;
    if (search->count == MAX_REUSED_CANDIDATES)
        shared =
            (struct time_frame){.role = FRAME_OTHER, .kind = shared.kind, .name = "code that was collected"};
    frame->kind = CODE_REUSED;
    frame->frame = time_tree_frame(self->codes->tree, &shared);
    return true;
}

static void find_compiled(struct frame_reader *self, struct search *search, struct stack_frame *frame)
{
    search_code(self, search);
    if (search->count == 0 || (search->count > 1 && name_reused(self, search, frame)))
        return;
    const struct code *code = search->found[0];
    frame->kind = code->root ? CODE_COMPILED : CODE_UNKNOWN;
    if (!code->root)
        return;
    frame->code = sampled_code_of(self->codes, code);
    frame->instruction = instruction_at(&frame->code->compiled.instructions,
                                        (uint32_t)(search->address - code->record.address));
}

/* ---- Stacks ---- */

static struct known_caller read_frame(struct frame_reader *self, const struct raw_stack *stack,
                                      struct raw_address address, bool is_caller)
{
    struct stack_frame frame = {.kind = address.mapping ? file_of(self, address)->kind : CODE_UNKNOWN,
                                .address = address};
    struct search search = {.stack = stack, .address = address.value - is_caller, .is_caller = is_caller};
    if (stack->is_coarse && (frame.kind == CODE_STUB || frame.kind == CODE_PRECOMPILED))
        frame.kind = CODE_UNKNOWN;
    else if (address.mapping && frame.kind == CODE_PRECOMPILED)
        find_precompiled(self, &frame, is_caller);
    else if (frame.kind == CODE_STUB || frame.kind == CODE_UNKNOWN)
        find_compiled(self, &search, &frame);
    return (struct known_caller){frame, !search.depends_on_stack};
}

const struct instruction_links *frame_call(const struct stack_frame *caller)
{
    return caller->code ? &caller->code->compiled.links[caller->instruction] : NULL;
}

/* A method calls its own finally block, which is no call in the source. */
static bool calls_own_funclet(const struct stack_frame *frame)
{
    return frame_call(frame) && frame_call(frame)->callee_kind == CALLEE_FUNCLET;
}

void frame_reader_read(struct frame_reader *reader, const struct raw_stack *raw, struct stack *stack)
{
    struct stack_frame *end = stack->frames + MAX_STACK_FRAMES, *first = end;
    *--first = read_frame(reader, raw, raw->instruction, false).frame;
    for (const struct raw_caller *caller = raw->caller; caller && end - first <= RAW_MAX_DEPTH;
         caller = caller->caller) {
        struct known_caller *known = &reader->callers[caller - reader->samples->callers];
        if (!known->is_known)
            *known = read_frame(reader, raw, caller->address, true);
        if (!calls_own_funclet(&known->frame))
            *--first = known->frame;
    }
    stack->raw = raw;
    stack->count = (size_t)(end - first);
    memmove(stack->frames, first, stack->count * sizeof *first);
}

inlay_entry frame_root(const struct stack_frame *frame, const inlay_table *recording)
{
    return inlay_node_entry(recording, frame->code->compiled.code->root);
}

const char *frame_name(const struct stack_frame *frame, const struct sampled_codes *codes)
{
    const char *name = frame->kind == CODE_COMPILED ? frame_root(frame, codes->recording).name
                                                    : codes->tree->frames[frame->frame].name;
    return name ? name : "";
}
