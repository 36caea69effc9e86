#include "compiler.h"

enum { SMALL_METHOD = 16 }; /* bytes of IL */

/* A method whose body is being compiled: the root, or a callee that is being inlined into it. */
struct frame {
    const struct frame *caller;
    const struct method *method;
    const inlay_attempt *attempt; /* NULL for the root */
    int depth;
};

const char *method_name(void *user, void *method, bool signature)
{
    (void)user;
    (void)signature; /* these names cost nothing, so they are always whole */
    return ((struct method *)method)->name;
}

void emit_inline(FILE *code, int depth, uint32_t offset, const char *name)
{
    fprintf(code, "%*sat %u: %s\n", 4 * depth, "", offset, name);
}

static inlay_call describe(struct method *method, uint32_t offset)
{
    return (inlay_call){
        .method = {.token = method->token},
        .handle = method,
        .offset = offset,
        .il_size = method->il_size,
        .flags = method->force_inline ? INLAY_FORCE_INLINE : 0,
    };
}

static bool is_active(const struct frame *frame, const struct method *method)
{
    while (frame && frame->method != method)
        frame = frame->caller;
    return frame != NULL;
}

static inlay_decision judge(inlay_attempt *attempt, const struct frame *frame, const struct call *call)
{
    const struct method *callee = call->callee;
    inlay_facts facts = {.frequency = call->frequency, .scalar_arguments = 1};
    if (callee->has_handlers)
        inlay_attempt_note(attempt, INLAY_NEVER, "has exception handling", NULL);
    else if (is_active(frame, callee))
        inlay_attempt_note(attempt, INLAY_FAILURE, "recursive", NULL);
    else if (inlay_facts_scan(&facts, callee->il, callee->il_size, NULL) != INLAY_OK)
        inlay_attempt_note(attempt, INLAY_NEVER, "compilation error", NULL);
    if (inlay_attempt_decide(attempt, &facts) == INLAY_UNDECIDED) {
        /* The script leaves this call to the compiler's own heuristics. */
        bool is_small = callee->il_size <= SMALL_METHOD;
        inlay_attempt_note(attempt, is_small ? INLAY_CANDIDATE : INLAY_FAILURE, is_small ? "small" : "large",
                           NULL);
    }
    return inlay_attempt_outcome(attempt).decision;
}

static void compile_body(inlay_compilation *compilation, const struct frame *frame, FILE *code)
{
    for (uint32_t i = 0; i < frame->method->call_count; i++) {
        const struct call *call = &frame->method->calls[i];
        inlay_call site = describe(call->callee, call->offset);
        inlay_attempt attempt;
        inlay_attempt_begin(&attempt, compilation, frame->attempt, &site);
        if (judge(&attempt, frame, call) == INLAY_CANDIDATE) {
            struct frame inner = {frame, call->callee, &attempt, frame->depth + 1};
            emit_inline(code, inner.depth, call->offset, call->callee->name);
            compile_body(compilation, &inner, code);
            inlay_attempt_note(&attempt, INLAY_SUCCESS, NULL, NULL);
        }
        inlay_attempt_report(&attempt, "compile_body");
    }
}

inlay_status compile(const inlay_policy *policy, struct method *root, FILE *code, inlay_error *error)
{
    inlay_call method = describe(root, 0);
    inlay_compilation compilation;
    inlay_compilation_begin(&compilation, policy, &method, NULL);
    compile_body(&compilation, &(struct frame){.method = root}, code);
    return inlay_compilation_end(&compilation, error);
}
