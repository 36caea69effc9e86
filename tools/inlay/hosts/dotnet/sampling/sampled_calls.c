#include "hosts/dotnet/sampling/sampled_calls.h"

#include <string.h>

#include "model/facts.h"
#include "model/names/names.h"

/* "Area" of "Circle:IShape.Area[int](int):double": what an override has in common with its virtual method. */
static size_t own_name(const char *name, const char **start)
{
    const char *end = name + name_stem_size(name), *colon = memrchr(name, ':', (size_t)(end - name));
    *start = colon ? colon + 1 : name;
    const char *bracket = memchr(*start, '[', (size_t)(end - *start));
    end = bracket ? bracket : end;
    const char *dot = memrchr(*start, '.', (size_t)(end - *start));
    *start = dot ? dot + 1 : *start;
    return (size_t)(end - *start);
}

static bool have_same_own_name(const char *first, const char *second)
{
    if (!first || !second)
        return false;
    size_t size = own_name(first, &first);
    return size == own_name(second, &second) && memcmp(first, second, size) == 0;
}

bool call_names_frame(const struct sampled_codes *codes, inlay_node call, const struct stack_frame *callee)
{
    inlay_entry entry = inlay_node_entry(codes->recording, call);
    if (callee->kind == CODE_COMPILED)
        return entry.method.id == frame_root(callee, codes->recording).method.id;
    return callee->kind == CODE_PRECOMPILED && entry.method.token == callee->token &&
           have_same_own_name(entry.name, frame_name(callee, codes));
}

/* Of the calls at one site: the one that is made directly, or else the one that stands for the indirect call.
 */
static inlay_node call_at_site(const inlay_table *table, inlay_node first,
                               const struct instruction_links *made)
{
    inlay_node indirect = INLAY_NONE;
    for (inlay_node call = first; call; call = next_call_at_site(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        if (made->callee_kind == CALLEE_METHOD && entry.method.id == made->callee &&
            entry.flags & INLAY_FAILED)
            return call;
        if (!indirect && entry.flags & (INLAY_FAILED | INLAY_GUARDED))
            indirect = call;
    }
    return indirect;
}

static enum call_fit fit_of_step(const struct sampled_codes *codes, const struct stack_frame *caller,
                                 inlay_node call, const struct stack_frame *callee)
{
    bool is_direct = frame_call(caller)->callee_kind == CALLEE_METHOD;
    if (!call)
        return is_direct ? CALL_FITS_NOT : CALL_MAY_FIT;
    if (is_direct)
        return call_names_frame(codes, call, callee) ? CALL_FITS : CALL_FITS_NOT;
    const char *declared = fact_text(codes->recording, call, FACT_DECLARED);
    const char *name = declared ? declared : inlay_node_entry(codes->recording, call).name;
    if (have_same_own_name(name, frame_name(callee, codes)))
        return CALL_FITS;
    return have_same_own_name(name, ":Invoke") ? CALL_MAY_FIT : CALL_FITS_NOT;
}

static enum call_fit fit_without_callee(const inlay_table *table, inlay_node call,
                                        const struct instruction_links *made)
{
    bool is_named =
        call && made->callee_kind == CALLEE_METHOD && inlay_node_entry(table, call).method.id == made->callee;
    return is_named ? CALL_FITS : CALL_MAY_FIT;
}

/*
 * Of two guesses of which one is directly inside the other, the outer; else INLAY_NONE. The JIT gives a guess
 * a statement of its own, so the call that remains beside the inner one is never mapped to the outer
 * statement.
 */
static inlay_node outer_guess(const inlay_table *table, inlay_node one, inlay_node other)
{
    if (!one || !other ||
        !(inlay_node_entry(table, one).flags & inlay_node_entry(table, other).flags & INLAY_GUARDED))
        return INLAY_NONE;
    return inlay_node_parent(table, other) == one   ? one
           : inlay_node_parent(table, one) == other ? other
                                                    : INLAY_NONE;
}

/* Whether two calls are of one callee, and are written in one method, perhaps in different inlines of it. */
static bool are_alike(const inlay_table *table, inlay_node one, inlay_node other)
{
    return one && other &&
           inlay_node_entry(table, one).method.id == inlay_node_entry(table, other).method.id &&
           inlay_node_entry(table, inlay_node_parent(table, one)).method.id ==
               inlay_node_entry(table, inlay_node_parent(table, other)).method.id;
}

struct choice {
    inlay_node call;
    enum call_fit fit;
};

/* The callee, which may be NULL, decides between the steps that the instruction may have come from. */
static struct choice choose(struct sampled_codes *codes, const struct stack_frame *caller,
                            const struct stack_frame *callee)
{
    const struct place *place = place_of_instruction(codes, caller->code, caller->instruction);
    bool is_direct = frame_call(caller)->callee_kind == CALLEE_METHOD;
    struct choice best = {0};
    for (uint32_t i = 0; i < place->step_count; i++) {
        const struct step *step = &caller->code->compiled.il.steps[place->steps[i]];
        inlay_node call = call_at_site(codes->recording, step->call, frame_call(caller));
        enum call_fit fit = callee && callee->kind <= CODE_PRECOMPILED
                                ? fit_of_step(codes, caller, call, callee)
                                : fit_without_callee(codes->recording, call, frame_call(caller));
        if (i == 0 || fit > best.fit)
            best = (struct choice){call, fit};
        else if (fit == best.fit && !(is_direct && are_alike(codes->recording, best.call, call)))
            best.call = outer_guess(codes->recording, best.call, call);
    }
    return best;
}

enum call_fit call_fit(struct sampled_codes *codes, const struct stack_frame *caller,
                       const struct stack_frame *callee)
{
    const struct instruction_links *call = frame_call(caller);
    if (call->callee_kind == CALLEE_HELPER)
        return CALL_FITS_NOT;
    if (call->callee_kind == CALLEE_METHOD && callee->kind == CODE_COMPILED)
        return call->callee == frame_root(callee, codes->recording).method.id ? CALL_FITS : CALL_FITS_NOT;
    return choose(codes, caller, callee).fit;
}

inlay_node listed_call_of(struct sampled_codes *codes, const struct stack_frame *caller,
                          const struct stack_frame *callee)
{
    return frame_call(caller)->callee_kind == CALLEE_HELPER ? INLAY_NONE : choose(codes, caller, callee).call;
}

bool fits_several_listed_calls(struct sampled_codes *codes, const struct stack_frame *caller,
                               const struct stack_frame *callee)
{
    struct choice choice = choose(codes, caller, callee);
    return !choice.call && choice.fit == CALL_FITS;
}

inlay_node listed_call_before(struct sampled_codes *codes, const struct stack_frame *frame)
{
    struct stack_frame caller = *frame;
    if (caller.instruction-- == 0 ||
        frame->code->compiled.instructions.items[caller.instruction].flow != FLOW_CALL)
        return INLAY_NONE;
    return listed_call_of(codes, &caller, NULL);
}
