#include "escapes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "coreclr/results/refusal_causes.h"
#include "coreclr/sampling/loops.h"
#include "il_traits.h"

enum { DUP = 0x25, CASTCLASS = 0x74, ISINST = 0x75, LDFLDA = 0x7c, STFLD = 0x7d, STOBJ = 0x81 };
enum {
    STIND_REF = 0x51,
    STELEM_REF = 0xa2,
    STELEM = 0xa4,
    BOX = 0x8c,
    NEWARR = 0x8d,
    LDELEMA = 0x8f,
    UNBOX = 0x79
};

/* The stack takes no array of over 512 bytes or so, and the size of an element is not known here. */
enum { LONGEST_ARRAY = 32 };

enum { ARGUMENT_BITS = 32 };

/* Any deeper value or later variable is taken to hold no new object. */
enum { STACK_SLOTS = 64, VARIABLE_SLOTS = 64 };

/* The value on top of the stack at a forward branch, which other paths may replace before its target. */
struct join {
    struct join *next;
    uint32_t target;
    struct allocation *top;
};

/* The root or one inline. Each value is the allocation that it refers to, or NULL. */
struct frame {
    struct compilation *compilation;
    struct call *call;
    struct allocation *stack[STACK_SLOTS], *arguments[VARIABLE_SLOTS], *locals[VARIABLE_SLOTS], *result;
    uint32_t depth;
    uint32_t statement; /* the offset at which the stack was last empty */
    uint32_t constant;  /* that the last instruction has loaded, or 0 */
    uint8_t *depth_at;  /* by offset, where a branch leads */
    struct join *joins; /* that lie ahead */
    struct site **next_site, **end_of_sites;
};

static void escape(struct allocation *value)
{
    if (value)
        value->escapes++;
}

/* A value that may be either of two. Only one object can be followed, so two are both given up. */
static struct allocation *either(struct allocation *one, struct allocation *other)
{
    if (one && other && one != other) {
        escape(one);
        escape(other);
    }
    return one ? one : other;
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
static struct allocation *allocate(struct frame *frame, enum allocation_kind kind, uint32_t offset)
{
    struct allocation made = {
        .kind = kind, .holder = frame->call, .statement = frame->statement, .offset = offset};
    made.escapes = loops_hold_offset(frame->compilation, frame->call->callee, offset);
    for (const struct call *call = frame->call; call->parent; call = call->parent)
        made.escapes += loops_hold_call(frame->compilation, call);
    return arena_copy(&frame->compilation->arena, &made, sizeof made);
}

static struct allocation *construct(struct frame *frame, const struct site *site)
{
    struct allocation *made =
        site->new_class ? allocate(frame, site->is_of_delegate ? NEW_DELEGATE : NEW_OBJECT, site->offset)
                        : NULL;
    if (made)
        made->type = site->new_class;
    return made;
}

static void receive(struct site *site, struct allocation *value, uint32_t argument)
{
    if (!value)
        return;
    value->escapes += site->received != value;
    value->as_arguments |= argument < ARGUMENT_BITS ? UINT32_C(1) << argument : 0;
    if (!site->received && value->kind != ARGUMENT_OF_ROOT)
        site->received = value;
}

static void follow_body(struct frame *frame);

/*
 * A refused callee that stores an object would let it escape even if it were inlined. The JIT has not
 * imported its calls, so only the callee's own compilation can tell what they do with the object.
 */
static struct frame *frame_of_refusal(const struct frame *frame, const struct site *site)
{
    bool passes_object = site->new_class;
    for (uint32_t i = 1; i <= site->argument_count && i <= frame->depth; i++) {
        const struct allocation *value = frame->stack[frame->depth - i];
        passes_object |= value && value->kind != ARGUMENT_OF_ROOT;
    }
    if (!passes_object || !site->calls)
        return NULL;
    causes_fetch_body(frame->compilation, site->calls);
    struct frame *callee = site->calls->has_body ? new_frame(frame->compilation, site->calls) : NULL;
    if (callee)
        callee->end_of_sites = callee->next_site;
    return callee;
}

/*
 * A delegate's Invoke does not keep the delegate. And once the root is inlined where its argument is made, a
 * guess at that argument's class needs no call beside it.
 */
static bool stays_an_argument(const struct site *site, const struct call *inlined,
                              const struct allocation *value, uint32_t argument)
{
    if (argument == 0 && site->is_of_delegate && !site->new_class)
        return false;
    bool is_guess_settled = argument == 0 && value && value->kind == ARGUMENT_OF_ROOT;
    return !inlined || (inlined->flags & INLAY_GUARDED && !is_guess_settled);
}

static void follow_call(struct frame *frame, struct site *site, bool is_new)
{
    struct call *inlined = inline_at(site);
    struct frame *callee = inlined ? new_frame(frame->compilation, inlined) : frame_of_refusal(frame, site);
    struct allocation *made = is_new ? construct(frame, site) : NULL;
    for (uint32_t i = site->argument_count; i-- > 0;) {
        struct allocation *value = is_new && i == 0 ? made : pop(frame);
        if (stays_an_argument(site, inlined, value, i))
            receive(site, value, i);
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
    /* A path may skip the store, so the variable may still hold what it held. */
    if (use.how == VARIABLE_STORED)
        *variable = either(pop(frame), *variable);
    else
        push(frame, use.how == VARIABLE_LOADED ? *variable : NULL);
    if (use.how == VARIABLE_ADDRESSED || variable == &unfollowed)
        escape(*variable);
}

static void follow_return(struct frame *frame)
{
    struct allocation *value = pop(frame);
    /* The caller follows what it gets back. */
    if (!frame->call->parent && value && value->kind == ARGUMENT_OF_ROOT)
        return;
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

static bool refers_to_top(uint16_t opcode)
{
    return opcode == DUP || opcode == CASTCLASS || opcode == ISINST || opcode == LDFLDA || opcode == UNBOX;
}

static void follow_operation(struct frame *frame, const struct il_cursor *at)
{
    struct stack_effect effect = il_stack_effect(at->opcode);
    struct allocation *top = effect.pops ? pop(frame) : NULL, *bottom = top, *result = NULL;
    for (unsigned i = 1; i < effect.pops; i++)
        bottom = pop(frame);
    if (lets_top_escape(at->opcode))
        escape(top);
    if (refers_to_top(at->opcode) || at->opcode == LDELEMA)
        result = bottom;
    else if (at->opcode == BOX)
        result = top && top->kind != ARGUMENT_OF_ROOT ? top : allocate(frame, NEW_BOX, at->offset);
    else if (at->opcode == NEWARR && frame->constant && frame->constant <= LONGEST_ARRAY)
        result = allocate(frame, NEW_ARRAY, at->offset);
    for (unsigned i = 0; i < effect.pushes; i++)
        push(frame, result);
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
        follow_operation(frame, at);
    for (uint32_t i = 0; at->opcode == IL_CALLI && i < frame->depth; i++)
        escape(frame->stack[i]);
    return at->opcode != IL_CALLI;
}

static void follow_branch(struct frame *frame, uint32_t offset, uint32_t target)
{
    frame->depth_at[target] = (uint8_t)frame->depth;
    struct join join = {frame->joins, target, frame->depth ? frame->stack[frame->depth - 1] : NULL};
    struct join *kept =
        join.top && target > offset ? arena_copy(&frame->compilation->arena, &join, sizeof join) : NULL;
    if (kept)
        frame->joins = kept;
}

static void join_branches(struct frame *frame, uint32_t offset)
{
    for (struct join **link = &frame->joins, *join; (join = *link);) {
        if (join->target > offset) {
            link = &join->next;
            continue;
        }
        if (frame->depth)
            push(frame, either(pop(frame), join->top));
        *link = join->next;
    }
}

static void follow_body(struct frame *frame)
{
    const struct method *method = frame->call->callee;
    for (struct il_cursor at = {.il = method->il, .size = method->il_size}; il_next(&at);) {
        frame->statement = frame->depth ? frame->statement : at.offset;
        join_branches(frame, at.offset);
        if (!follow_instruction(frame, &at)) {
            memset(frame->stack, 0, sizeof frame->stack);
            frame->depth = 0;
        }
        frame->constant = il_constant_after(&at, 0);
        uint32_t target;
        if (il_branches(&at, &target) && target < method->il_size)
            follow_branch(frame, at.offset, target);
        if (!il_falls_through(&at))
            frame->depth = frame->depth_at[at.end];
    }
}

uint32_t escapes_find(struct compilation *compilation)
{
    struct frame *root = new_frame(compilation, &compilation->root);
    if (!root)
        return 0;
    struct allocation arguments[ARGUMENT_BITS];
    for (uint32_t i = 0; i < ARGUMENT_BITS; i++) {
        arguments[i] = (struct allocation){.kind = ARGUMENT_OF_ROOT};
        root->arguments[i] = &arguments[i];
    }
    follow_body(root);
    uint32_t escaping = 0;
    for (uint32_t i = 0; i < ARGUMENT_BITS; i++)
        escaping |= (uint32_t)(arguments[i].escapes > 0) << i;
    return escaping;
}

bool allocation_has_one_escape(const struct compilation *compilation, const struct allocation *allocation)
{
    const struct runtime *runtime = &compilation->session->runtime;
    bool is_plain = allocation->kind == NEW_OBJECT || allocation->kind == NEW_BOX;
    return allocation->escapes == 1 && (is_plain ? runtime->allocates_objects_on_stack
                                                 : runtime->allocates_arrays_and_delegates_on_stack);
}

/* Returns the length that the whole text needs. */
static size_t print_path(const struct call *call, char *text, size_t capacity)
{
    if (!call->parent)
        return 0;
    size_t size = print_path(call->parent, text, capacity);
    return size < capacity
               ? size + (size_t)snprintf(text + size, capacity - size, "%" PRIu32 "/", call->site->offset)
               : size;
}

bool allocation_print_place(const struct allocation *allocation, char *text, size_t capacity)
{
    size_t size = print_path(allocation->holder, text, capacity);
    return size < capacity && (size_t)snprintf(text + size, capacity - size, "%" PRIu32 "-%" PRIu32,
                                               allocation->statement, allocation->offset) < capacity - size;
}
