/*
 * The true causes of refusals. Once a callee is refused for a fault of its own, the runtime bans it, and
 * later calls get the same reason as for NoInlining. And when the runtime itself refuses, it does not tell
 * the JIT why.
 */
#ifndef INLAY_CORECLR_REFUSAL_CAUSES_H
#define INLAY_CORECLR_REFUSAL_CAUSES_H

#include "coreclr/compilation.h"
#include "coreclr/names/naming.h"

/* The refusal for which a method was banned. It lasts as long as the process. */
struct ban {
    const char *reason;
    const char *guess; /* the name of the target that was refused in this virtual method's place, or NULL */
    uint32_t il_size;
    atomic_bool was_recorded;
    char root[];
};

/* Asks the runtime's canInline, and sets the compilation's `runtime_reason` if it refuses. */
int causes_ask_runtime(struct compilation *compilation, method_handle caller, method_handle callee);

/* Remembers a refusal if it has led to a ban. `reported` is the callee as the JIT has named it, or NULL. */
void causes_note_bans(struct compilation *compilation, const struct call *call, struct method *reported);

/* The ban that made a call fail, or NULL. */
struct ban *causes_ban_of(struct compilation *compilation, const struct call *call);

/* Gets the IL of a refused call's target, if the JIT has not. */
void causes_fetch_body(struct compilation *compilation, struct call *call);

/* What that IL says, or NULL if there is none. It is read once in a process. */
const struct body_facts *causes_body_facts(struct compilation *compilation, struct call *call);

/* Whether a call that was not inlined became a jump. */
bool causes_is_tail_call(const struct call *call);

#endif
