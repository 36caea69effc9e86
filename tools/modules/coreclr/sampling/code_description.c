#include "code_description.h"

#include <string.h>
#include <time.h>

#include "code_record.h"
#include "coreclr/names/naming.h"
#include "helper_names.h"

/* An array in the arena. */
struct list {
    char *bytes;
    size_t size, capacity;
};

struct target {
    struct known_entry entry; /* by its address */
    struct method *method;    /* or NULL for a helper */
    uint32_t helper;
    bool is_set;
};

struct reference {
    const struct target *target;
    uint32_t relocation;
};

struct field_use {
    const struct site *site;
    uint32_t offset;
    bool is_of_structure;
};

struct code_description {
    /* The runtime copies the code to its place only after the JIT has returned. */
    const uint8_t *code, *writable_code;
    uint64_t started, nanoseconds;
    bool has_ended;
    struct known targets;
    struct list inlines; /* of struct call *, by the JIT's number less one */
    struct list references, statements, funclets, fields;
    struct list pointers; /* of struct code_callee */
    struct list bodies;   /* of struct call * */
};

static void list_add(struct compilation *self, struct list *list, const void *item, size_t size)
{
    if (size > list->capacity - list->size) {
        size_t capacity = 4 * (list->size + size);
        char *bytes = arena_zeroed(&self->arena, capacity);
        if (!bytes)
            return;
        if (list->size)
            memcpy(bytes, list->bytes, list->size);
        list->bytes = bytes;
        list->capacity = capacity;
    }
    memcpy(list->bytes + list->size, item, size);
    list->size += size;
}

static struct call *call_at(const struct list *calls, size_t index)
{
    return index < calls->size / sizeof(struct call *) ? ((struct call **)(void *)calls->bytes)[index] : NULL;
}

/* ---- Time ---- */

/* The CPU time of this thread's finished compilations. The runtime may start one inside another. */
static _Thread_local uint64_t compiled_nanoseconds;

static uint64_t nanoseconds_of(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static uint64_t other_nanoseconds(void)
{
    return nanoseconds_of(CLOCK_THREAD_CPUTIME_ID) - compiled_nanoseconds;
}

void description_begin(struct compilation *self)
{
    self->description = arena_zeroed(&self->arena, sizeof *self->description);
    if (!self->description)
        return;
    list_add(self, &self->description->bodies, &(struct call *){&self->root}, sizeof(struct call *));
    self->description->started = other_nanoseconds();
}

void description_end(struct compilation *self)
{
    struct code_description *description = self->description;
    if (!description || description->has_ended)
        return;
    description->has_ended = true;
    description->nanoseconds = other_nanoseconds() - description->started;
    compiled_nanoseconds += description->nanoseconds;
}

/* ---- Inlines and their statements ---- */

static bool has_body(const struct call *call)
{
    return call && (!call->parent || call->body_number);
}

void description_note_inline(struct compilation *self, struct call *call)
{
    struct code_description *description = self->description;
    if (!description)
        return;
    list_add(self, &description->inlines, &call, sizeof(struct call *));
    if (!call || call->body_number || !has_body(call->parent))
        return;
    call->body_number = (uint32_t)(description->bodies.size / sizeof(struct call *));
    list_add(self, &description->bodies, &call, sizeof(struct call *));
}

/* The JIT's tree has faults in its links and offsets, so it serves only to check ours. */
static uint32_t body_of(const struct compilation *self, const struct inline_node *nodes, uint32_t node_count,
                        uint32_t number)
{
    if (number == 0)
        return 0;
    const struct call *call = call_at(&self->description->inlines, number - 1);
    return number < node_count && has_body(call) && call->callee->entry.handle == nodes[number].method
               ? call->body_number
               : UNKNOWN_BODY;
}

static void report_mappings(struct compilation *self, struct inline_node *nodes, uint32_t node_count,
                            struct rich_mapping *mappings, uint32_t count)
{
    for (uint32_t i = 0; self->description && i < count; i++) {
        struct code_statement statement = {mappings[i].native_offset,
                                           body_of(self, nodes, node_count, mappings[i].inline_number),
                                           mappings[i].il_offset};
        list_add(self, &self->description->statements, &statement, sizeof statement);
    }
    FORWARD(self, reportRichMappings, void, (void *, void *, uint32_t, void *, uint32_t), nodes, node_count,
            mappings, count);
}

void description_note_field(struct compilation *self, const struct token_query *query,
                            const struct field_info *field)
{
    const struct site *site = query == self->sites.resolved_query ? self->sites.resolved_site : NULL;
    if (!self->description || !site)
        return;
    struct field_use use = {site, field->accessor == FIELD_OF_INSTANCE ? field->offset : NO_FIELD,
                            ee_type_code(&self->proxy.ee, field->type) == TYPE_STRUCT};
    list_add(self, &self->description->fields, &use, sizeof use);
}

/* ---- The targets of calls ---- */

static void note_target(struct compilation *self, void *address, struct method *method, uint32_t helper)
{
    struct code_description *description = self->description;
    struct target *target = description && address
                                ? known_get(&description->targets, &self->arena, address, sizeof *target)
                                : NULL;
    if (!target || target->is_set)
        return;
    *target = (struct target){target->entry, method, helper, true};
    list_add(self, &description->references, &(struct reference){target, NO_RELOCATION},
             sizeof(struct reference));
}

void description_note_helper(struct compilation *self, uint32_t helper, void *address)
{
    note_target(self, address, NULL, helper);
}

static void *get_native_helper(struct compilation *self, uint32_t helper, void **cell)
{
    void *code = FORWARD(self, getNativeHelperFtn, void *, (void *, uint32_t, void **), helper, cell);
    description_note_helper(self, helper, code || !cell ? code : *cell);
    return code;
}

static void get_entry_point(struct compilation *self, method_handle handle, struct call_target *target,
                            uint32_t access)
{
    FORWARD(self, getFunctionEntryPoint, void, (void *, method_handle, void *, uint32_t), handle, target,
            access);
    struct method *method = methods_get(&self->methods, handle);
    if (method)
        note_target(self, target->address, method, 0);
}

static void get_method_pointer(struct compilation *self, method_handle handle, bool is_unsafe,
                               struct call_target *target)
{
    FORWARD(self, getFunctionFixedEntryPoint, void, (void *, method_handle, bool, void *), handle, is_unsafe,
            target);
    struct method *method = self->description ? methods_get(&self->methods, handle) : NULL;
    if (!method)
        return;
    struct code_callee listed = {.id = naming_identity(&self->methods, method).id,
                                 .kind = TARGET_OF_POINTER,
                                 .relocation = NO_RELOCATION};
    list_add(self, &self->description->pointers, &listed, sizeof listed);
}

/* A call of a distant target goes through a stub, so the code alone does not show what it calls. */
static void record_relocation(struct compilation *self, const uint8_t *place, void *writable, void *address,
                              uint32_t kind, uint32_t fifth, uint32_t sixth)
{
    struct code_description *description = self->description;
    const struct target *target =
        description && address ? known_get(&description->targets, &self->arena, address, sizeof *target)
                               : NULL;
    if (target && target->is_set) {
        struct reference reference = {target, (uint32_t)((uintptr_t)place - (uintptr_t)description->code)};
        list_add(self, &description->references, &reference, sizeof reference);
    }
    /* Some versions have no sixth argument, and passing it on does no harm there. */
    FORWARD(self, recordRelocation, void,
            (void *, const void *, void *, void *, uint32_t, uint32_t, uint32_t), place, writable, address,
            kind, fifth, sixth);
}

/* ---- The code ---- */

static void allocate_code(struct compilation *self, struct code_request *request)
{
    FORWARD(self, allocMem, void, (void *, struct code_request *), request);
    if (self->description) {
        self->description->code = request->hot_code;
        self->description->writable_code = request->writable_hot_code;
    }
}

static void allocate_chunks(struct compilation *self, struct chunk_request *request)
{
    FORWARD(self, allocMemChunks, void, (void *, struct chunk_request *), request);
    for (uint32_t i = 0; self->description && i < request->count; i++) {
        if (request->chunks[i].flags & CHUNK_OF_HOT_CODE) {
            self->description->code = request->chunks[i].start;
            self->description->writable_code = request->chunks[i].writable_start;
        }
    }
}

const uint8_t *description_code(const struct compilation *self)
{
    return self->description ? self->description->writable_code : NULL;
}

static void allocate_unwind_info(struct compilation *self, void *hot_code, void *cold_code, uint32_t start,
                                 uint32_t end, uint32_t size, void *info, uint32_t kind)
{
    if (self->description && kind != FUNCTION_IS_ROOT && !cold_code)
        list_add(self, &self->description->funclets, &start, sizeof start);
    FORWARD(self, allocUnwindInfo, void,
            (void *, void *, void *, uint32_t, uint32_t, uint32_t, void *, uint32_t), hot_code, cold_code,
            start, end, size, info, kind);
}

const virtual_function description_hooks[SLOT_COUNT] = {
    [reportRichMappings] = (virtual_function)report_mappings,
    [getNativeHelperFtn] = (virtual_function)get_native_helper,
    [getFunctionEntryPoint] = (virtual_function)get_entry_point,
    [getFunctionFixedEntryPoint] = (virtual_function)get_method_pointer,
    [recordRelocation] = (virtual_function)record_relocation,
    [allocMem] = (virtual_function)allocate_code,
    [allocMemChunks] = (virtual_function)allocate_chunks,
    [allocUnwindInfo] = (virtual_function)allocate_unwind_info,
};

/* ---- The journal ---- */

struct record_parts {
    struct list bodies, imported, targets, il;
};

static void list_bodies(struct compilation *self, struct record_parts *parts)
{
    const struct call *call;
    for (size_t i = 0; (call = call_at(&self->description->bodies, i)); i++) {
        struct code_body body = {
            .id = call->parent ? naming_identity(&self->methods, call->callee).id : self->identity.id,
            .parent = call->parent ? call->parent->body_number : 0,
            .offset = call->parent ? call->site->offset : 0,
            .il_size = call->callee->il ? call->callee->il_size : 0,
        };
        list_add(self, &parts->bodies, &body, sizeof body);
        if (body.il_size)
            list_add(self, &parts->il, call->callee->il, body.il_size);
    }
}

static void list_use(struct compilation *self, struct record_parts *parts, struct field_use use)
{
    if (!has_body(use.site->owner))
        return;
    struct code_imported listed = {use.site->owner->body_number, use.site->offset, use.offset,
                                   use.is_of_structure};
    list_add(self, &parts->imported, &listed, sizeof listed);
}

static void list_imported(struct compilation *self, struct record_parts *parts)
{
    for (uint32_t i = 0; i < self->aliases.count; i++)
        if (self->aliases.sites[i]->was_imported)
            list_use(self, parts, (struct field_use){self->aliases.sites[i], NO_FIELD, false});
    const struct list *fields = &self->description->fields;
    for (size_t i = 0; i < fields->size / sizeof(struct field_use); i++)
        list_use(self, parts, ((const struct field_use *)(void *)fields->bytes)[i]);
}

static void list_targets(struct compilation *self, struct record_parts *parts, struct batch *batch)
{
    const struct list *references = &self->description->references;
    for (size_t at = 0; at < references->size; at += sizeof(struct reference)) {
        struct reference reference;
        memcpy(&reference, references->bytes + at, sizeof reference);
        const struct target *target = reference.target;
        struct code_callee listed = {
            .address = (uintptr_t)target->entry.handle,
            .id = target->method ? naming_identity(&self->methods, target->method).id : target->helper,
            .kind = target->method ? TARGET_METHOD : TARGET_HELPER,
            .relocation = reference.relocation,
        };
        list_add(self, &parts->targets, &listed, sizeof listed);
        const char *name = target->method ? NULL : helper_name_if_new(target->helper);
        if (name)
            batch_add(batch, (struct event){.kind = HELPER_NAMED, .flags = target->helper},
                      (const char *[EVENT_TEXTS]){name});
    }
}

void description_journal(struct compilation *self, struct batch *batch, const uint8_t *code, uint32_t size)
{
    const struct code_description *description = self->description;
    if (!description || !description->writable_code)
        return;
    struct record_parts parts = {.targets = description->pointers};
    list_bodies(self, &parts);
    list_imported(self, &parts);
    list_targets(self, &parts, batch);
    struct code_record record = {
        .address = (uintptr_t)code,
        .nanoseconds = description->nanoseconds,
        .placed_at = nanoseconds_of(CLOCK_MONOTONIC),
        .size = size,
        .body_count = (uint32_t)(parts.bodies.size / sizeof(struct code_body)),
        .statement_count = (uint32_t)(description->statements.size / sizeof(struct code_statement)),
        .imported_count = (uint32_t)(parts.imported.size / sizeof(struct code_imported)),
        .target_count = (uint32_t)(parts.targets.size / sizeof(struct code_callee)),
        .funclet_count = (uint32_t)(description->funclets.size / sizeof(uint32_t)),
        .il_size = (uint32_t)parts.il.size,
    };
    const struct bytes pieces[] = {
        {&record, sizeof record},
        {description->writable_code, size},
        {parts.bodies.bytes, parts.bodies.size},
        {description->statements.bytes, description->statements.size},
        {parts.imported.bytes, parts.imported.size},
        {parts.targets.bytes, parts.targets.size},
        {description->funclets.bytes, description->funclets.size},
        {parts.il.bytes, parts.il.size},
    };
    batch->failed |= self->arena.failed;
    batch_add_bytes(batch, (struct event){.kind = CODE_DESCRIBED, .variant = self->variant}, pieces,
                    sizeof pieces / sizeof *pieces);
}
