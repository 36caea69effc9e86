#include "escapes.h"

#include <string.h>

#include "coreclr/results/refusal_causes.h"
#include "coreclr/sampling/loops.h"
#include "il_traits.h"

enum { DUP = 0x25, CASTCLASS = 0x74, ISINST = 0x75, LDFLDA = 0x7c, STFLD = 0x7d, STOBJ = 0x81 };
enum { STIND_REF = 0x51, STELEM_REF = 0xa2, STELEM = 0xa4 };

/* Any deeper value or later variable is taken to hold no new object. */
enum { STACK_SLOTS = 64, VARIABLE_SLOTS = 64 };

/* The root or one inline. Each value is the allocation that it refers to, or NULL. */
struct frame {
    struct compilation *compilation;
    struct call *call;
    struct allocation *stack[STACK_SLOTS], *arguments[VARIABLE_SLOTS], *locals[VARIABLE_SLOTS], *result;
    uint32_t depth;
    uint8_t *depth_at; /* by offset, where a branch leads */
    struct site **next_site, **end_of_sites;
};

static void escape(struct allocation *value)
{
    if (value)
        value->escapes++;
}

static void push(struct frame *frame, struct allocation *value)
{
    if (frame->depth < STACK_SLOTS)
        frame->stack[frame->depth++] = value;
}

static struct allocation *pop(struct frame *frame)
{
    return frame->depth ? frame->stack[--frame->depth] : NULL;
}

static struct frame *new_frame(struct compilation *compilation, struct call *call)
{
    struct frame *frame = arena_zeroed(&compilation->arena, sizeof *frame);
    uint8_t *depth_at = arena_zeroed(&compilation->arena, (size_t)call->callee->il_size + 1);
    if (!frame || !depth_at)
        return NULL;
    frame->compilation = compilation;
    frame->call = call;
    frame->depth_at = depth_at;
    frame->next_site = compilation->aliases.sites + call->first_alias;
    frame->end_of_sites = frame->next_site + call->alias_count;
    return frame;
}

/* The site of the call at this offset, or NULL if the JIT did not import it. */
static struct site *imported_site(struct frame *frame, uint32_t offset)
{
    while (frame->next_site < frame->end_of_sites && (*frame->next_site)->offset < offset)
        frame->next_site++;
    struct site *site = frame->next_site < frame->end_of_sites ? *frame->next_site : NULL;
    return site && site->offset == offset && site->was_imported ? site : NULL;
}

static struct call *inline_at(const struct site *site)
{
    struct call *call = site->calls;
    while (call && (call->state != CALL_INLINED || !call->callee->il))
        call = call->older_at_site;
    return call;
}

/* The stack has room for one object of each allocation, so one in a loop needs the heap. */
static struct allocation *allocate(struct frame *frame, const struct site *site)
{
    struct allocation *made = site->new_class ? arena_zeroed(&frame->compilation->arena, sizeof *made) : NULL;
    if (!made)
        return NULL;
    made->type = site->new_class;
    for (const struct call *call = site->calls; call && call->parent; call = call->parent)
        made->escapes += loops_hold_call(frame->compilation, call);
    return made;
}

static void receive(struct site *site, struct allocation *value)
{
    if (value && site->received == value)
        return;
    escape(value);
    if (!site->received)
        site->received = value;
}

static void follow_body(struct frame *frame);

/*
 * A refused callee that stores an object would let it escape even if it were inlined. The JIT has not
 * imported its calls, so what they do with the object is not known.
 */
static struct frame *frame_of_refusal(const struct frame *frame, const struct site *site)
{
    bool passes_object = site->new_class;
    for (uint32_t i = 1; i <= site->argument_count && i <= frame->depth; i++)
        passes_object |= frame->stack[frame->depth - i] != NULL;
    if (!passes_object || !site->calls)
        return NULL;
    causes_fetch_body(frame->compilation, site->calls);
    struct frame *callee = site->calls->has_body ? new_frame(frame->compilation, site->calls) : NULL;
    if (callee)
        callee->end_of_sites = callee->next_site;
    return callee;
}

static void follow_call(struct frame *frame, struct site *site, bool is_new)
{
    struct call *inlined = inline_at(site);
    struct frame *callee = inlined ? new_frame(frame->compilation, inlined) : frame_of_refusal(frame, site);
    bool stays_a_call = !inlined || inlined->flags & INLAY_GUARDED;
    struct allocation *made = is_new ? allocate(frame, site) : NULL;
    for (uint32_t i = site->argument_count; i-- > 0;) {
        struct allocation *value = is_new && i == 0 ? made : pop(frame);
        if (stays_a_call)
            receive(site, value);
        if (callee && i < VARIABLE_SLOTS)
            callee->arguments[i] = value;
    }
    if (callee)
        follow_body(callee);
    if (is_new || site->has_result)
        push(frame, is_new ? made : callee ? callee->result : NULL);
}

static void follow_variable(struct frame *frame, struct variable_use use)
{
    struct allocation *unfollowed = NULL;
    struct allocation **variable = use.number >= VARIABLE_SLOTS ? &unfollowed
                                   : use.is_argument            ? &frame->arguments[use.number]
                                                                : &frame->locals[use.number];
    if (use.how == VARIABLE_STORED)
        *variable = pop(frame);
    else
        push(frame, use.how == VARIABLE_LOADED ? *variable : NULL);
    if (use.how == VARIABLE_ADDRESSED || variable == &unfollowed)
        escape(*variable);
}

static void follow_return(struct frame *frame)
{
    struct allocation *value = pop(frame);
    if (!frame->call->parent || (frame->result && frame->result != value))
        escape(value);
    else
        frame->result = value;
}

static bool lets_top_escape(uint16_t opcode)
{
    return opcode == STFLD || opcode == IL_STSFLD || opcode == STOBJ || opcode == STIND_REF ||
           opcode == STELEM_REF || opcode == STELEM || opcode == IL_THROW;
}

static void follow_operation(struct frame *frame, uint16_t opcode)
{
    struct stack_effect effect = il_stack_effect(opcode);
    struct allocation *top = effect.pops ? pop(frame) : NULL;
    for (unsigned i = 1; i < effect.pops; i++)
        pop(frame);
    if (lets_top_escape(opcode))
        escape(top);
    bool keeps_top = opcode == DUP || opcode == CASTCLASS || opcode == ISINST || opcode == LDFLDA;
    for (unsigned i = 0; i < effect.pushes; i++)
        push(frame, keeps_top ? top : NULL);
}

/* Returns false at a call whose effect on the stack is not known, which is one in dead code or a calli. */
static bool follow_instruction(struct frame *frame, const struct il_cursor *at)
{
    struct variable_use use = il_variable_use(at);
    if (at->opcode == IL_CALL || at->opcode == IL_CALLVIRT || at->opcode == IL_NEWOBJ) {
        struct site *site = imported_site(frame, at->offset);
        if (site)
            follow_call(frame, site, at->opcode == IL_NEWOBJ);
        return site != NULL;
    }
    if (use.how != VARIABLE_NOT_USED)
        follow_variable(frame, use);
    else if (at->opcode == IL_RET)
        follow_return(frame);
    else if (at->opcode != IL_CALLI)
        follow_operation(frame, at->opcode);
    for (uint32_t i = 0; at->opcode == IL_CALLI && i < frame->depth; i++)
        escape(frame->stack[i]);
    return at->opcode != IL_CALLI;
}

static void follow_body(struct frame *frame)
{
    const struct method *method = frame->call->callee;
    for (struct il_cursor at = {.il = method->il, .size = method->il_size}; il_next(&at);) {
        if (!follow_instruction(frame, &at)) {
            memset(frame->stack, 0, sizeof frame->stack);
            frame->depth = 0;
        }
        uint32_t target;
        if (il_branches(&at, &target) && target < method->il_size)
            frame->depth_at[target] = (uint8_t)frame->depth;
        if (!il_falls_through(&at))
            frame->depth = frame->depth_at[at.end];
    }
}

void escapes_find(struct compilation *compilation)
{
    bool allocates = false;
    for (uint32_t i = 0; i < compilation->aliases.count && !allocates; i++)
        allocates = compilation->aliases.sites[i]->new_class != NULL;
    struct frame *root = allocates ? new_frame(compilation, &compilation->root) : NULL;
    if (root)
        follow_body(root);
}
