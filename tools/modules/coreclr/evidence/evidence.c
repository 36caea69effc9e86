#include "evidence.h"

#include <stdio.h>
#include <string.h>

#include "attributes.h"
#include "coreclr/il.h"
#include "coreclr/names/printing.h"
#include "coreclr/results/recorded_nodes.h"
#include "coreclr/sampling/code_description.h"
#include "coreclr/terms.h"
#include "escapes.h"
#include "tiers.h"

enum { CLASS_LIST_SIZE = 1024, PLACE_SIZE = 256 };

static const char *class_name(struct compilation *compilation, class_handle handle)
{
    const struct type *type = types_try_get(&compilation->methods, handle);
    return type ? print_type(&compilation->methods, type) : NULL;
}

static bool is_sampled(const struct compilation *compilation)
{
    return compilation->session->settings.samples;
}

/* ---- Calls ---- */

static bool needs_lookup(const struct call_info *info)
{
    if (info->kind == CALL_BY_POINTER || info->kind == CALL_BY_STUB)
        return info->target_needs_lookup;
    return info->context_needs_lookup && (info->kind == CALL_OF_GENERIC_VIRTUAL ||
                                          info->signature.convention & CONVENTION_HAS_TYPE_PARAMETER);
}

void evidence_call_described(struct compilation *compilation, struct site *site, class_handle type,
                             const struct call_info *info)
{
    const struct signature *signature = &info->signature;
    site->argument_count = signature_arguments(signature);
    site->has_result = signature->result_type != TYPE_VOID;
    site->needs_lookup = needs_lookup(info);
    site->described = methods_get(&compilation->methods, info->method);
    site->is_generic_virtual = info->kind == CALL_OF_GENERIC_VIRTUAL;
    site->is_by_pointer = info->kind == CALL_BY_POINTER || info->kind == CALL_BY_STUB;
    compilation->has_looked_up_call |=
        site->is_generic_virtual || (site->needs_lookup && site->is_by_pointer);
    const struct method *owner = site->owner->callee;
    bool is_new = site->offset < owner->il_size && owner->il[site->offset] == IL_NEWOBJ;
    if (is_new && !(info->class_attributes & (CLASS_IS_STRUCT | CLASS_HAS_VARIABLE_SIZE)))
        site->new_class = type;
    site->is_of_delegate =
        is_new ? info->class_attributes & CLASS_IS_DELEGATE : info->attributes & METHOD_INVOKES_DELEGATE;
}

void evidence_add_unreported_calls(struct compilation *compilation)
{
    if (!compilation->has_looked_up_call || !compilation_may_inline(compilation))
        return;
    for (uint32_t i = 0; i < compilation->aliases.count; i++) {
        struct site *site = compilation->aliases.sites[i];
        if (site->calls || !site->described)
            continue;
        if (site->is_generic_virtual)
            sites_add_refusal(&compilation->sites, site, site->described, REASON_TEXT_GENERIC_VIRTUAL);
        else if (site->needs_lookup && site->is_by_pointer)
            sites_add_refusal(&compilation->sites, site, site->described, REASON_TEXT_LOOKED_UP);
    }
}

/* ---- Classes that were not initialised ---- */

struct uninitialised_class {
    struct uninitialised_class *next;
    class_handle type;
    uint32_t offset;
};

void evidence_uninitialised(struct compilation *compilation, struct call *body, uint32_t offset,
                            class_handle type)
{
    struct uninitialised_class **link = &body->uninitialised;
    while (*link && (*link)->type != type)
        link = &(*link)->next;
    if (!*link)
        *link =
            arena_copy(&compilation->arena, &(struct uninitialised_class){NULL, type, offset}, sizeof **link);
    else if (offset < (*link)->offset)
        (*link)->offset = offset;
}

/* Shared code checks its class at run time however early that was initialised. */
static void note_uninitialised(struct compilation *compilation, const struct call *body)
{
    char text[CLASS_LIST_SIZE];
    size_t size = 0;
    uint32_t offset = INLAY_UNKNOWN_OFFSET;
    for (const struct uninitialised_class *it = body->uninitialised; it; it = it->next) {
        const char *name = class_name(compilation, it->type);
        if (!name || strstr(name, "System.__Canon") || size + strlen(name) + sizeof "; " > sizeof text)
            continue;
        offset = size ? offset : it->offset;
        size += (size_t)snprintf(text + size, sizeof text - size, "%s%s", size ? "; " : "", name);
    }
    if (size)
        recorded_note(compilation, KEY_UNINITIALISED, text);
    if (offset != INLAY_UNKNOWN_OFFSET)
        recorded_note_number(compilation, KEY_UNINITIALISED_OFFSET, offset);
}

/* ---- Recording ---- */

void evidence_prepare(struct compilation *compilation)
{
    if (is_sampled(compilation) && compilation->root.first_child)
        compilation->root.escaping_arguments = escapes_find(compilation);
}

static void note_received(struct compilation *compilation, const struct call *call)
{
    const struct allocation *received = call->site->received;
    if (!received)
        return;
    const char *name = received->kind == NEW_ARRAY ? RECEIVES_ARRAY
                       : received->kind == NEW_BOX ? RECEIVES_BOX
                                                   : class_name(compilation, received->type);
    char place[PLACE_SIZE];
    if (!name || !allocation_print_place(received, place, sizeof place))
        return;
    recorded_note(compilation, KEY_RECEIVES_NEW, name);
    if (!allocation_has_one_escape(compilation, received))
        return;
    recorded_note(compilation, KEY_ONLY_ESCAPE, "yes");
    recorded_note(compilation, KEY_NEW_AT, place);
    recorded_note_number(compilation, KEY_NEW_ARGUMENTS, received->as_arguments);
}

struct size_request {
    const struct ee *ee;
    struct signature locals;
    uint32_t bytes;
};

/* The JIT has asked the same about an inline, so these types are loaded. */
static void add_up_structs(void *context)
{
    struct size_request *request = context;
    const struct ee *ee = request->ee;
    void *local = request->locals.arguments;
    for (uint32_t i = 0; i < request->locals.argument_count; i++) {
        class_handle type = NULL;
        if (ee_argument_type(ee, &request->locals, local, &type) == TYPE_STRUCT && type)
            request->bytes += EE_CALL(ee, getClassSize, uint32_t, (void *, class_handle), type);
        local = EE_CALL(ee, getArgNext, void *, (void *, void *), local);
    }
}

static void note_structs(struct compilation *compilation, const struct call *call)
{
    struct size_request request = {.ee = &compilation->proxy.ee, .locals = call->callee->locals};
    if (is_sampled(compilation) && call->callee->local_count &&
        ee_try(request.ee, add_up_structs, &request) && request.bytes)
        recorded_note_number(compilation, KEY_STRUCT_BYTES, request.bytes);
}

void evidence_record_call(struct compilation *compilation, const struct call *call)
{
    if (call->state == CALL_INLINED) {
        note_uninitialised(compilation, call);
        note_structs(compilation, call);
        return;
    }
    if (call->site->needs_lookup)
        recorded_note(compilation, KEY_RUNTIME_LOOKUP, "yes");
    note_received(compilation, call);
}

static void note_locals(struct compilation *compilation)
{
    uint32_t inlined = 0;
    bool has_too_many = false;
    for (struct call *call = calls_next(&compilation->root); call; call = calls_next(call)) {
        if (call->state == CALL_INLINED)
            inlined += call->callee->argument_count + call->callee->local_count;
        has_too_many |= reason_is(call->reason, INLAY_REASON_TOO_MANY_LOCALS);
    }
    if (!has_too_many && !is_sampled(compilation))
        return;
    recorded_note_number(compilation, KEY_LOCALS, compilation->root.callee->local_count);
    recorded_note_number(compilation, KEY_INLINED_LOCALS, inlined);
}

/* Code for on-stack replacement takes over the frame of tier 0, so its prolog does not show its size. */
static void note_frame(struct compilation *compilation, uint32_t code_size)
{
    const uint8_t *code = description_code(compilation);
    if (!code || compilation->jit_flags & JIT_OSR)
        return;
    struct prolog prolog = arch_read_prolog(code, code_size);
    recorded_note_number(compilation, KEY_FRAME_SIZE, prolog.frame_size);
    recorded_note_number(compilation, KEY_ZEROED_SIZE, prolog.zeroed_size);
}

void evidence_record_root(struct compilation *compilation, bool is_optimised, uint32_t code_size)
{
    char text[TIERS_TEXT_SIZE] = "";
    if (compilation->was_switched_to_min_opt)
        tiers_explain_size(compilation, text);
    if (text[0])
        recorded_note(compilation, KEY_TOO_LARGE, text);
    if (!is_optimised)
        return;
    tiers_explain_bypass(compilation, text);
    if (text[0])
        recorded_note(compilation, KEY_UNTIERED, text);
    if (compilation->root.escaping_arguments)
        recorded_note_number(compilation, KEY_ESCAPING_ARGUMENTS, compilation->root.escaping_arguments);
    note_locals(compilation);
    note_uninitialised(compilation, &compilation->root);
    note_frame(compilation, code_size);
}
