/* The tree of one compilation's calls, which sites.c builds. It is allocated in the arena. */
#ifndef INLAY_CORECLR_CALL_TREE_H
#define INLAY_CORECLR_CALL_TREE_H

#include <string.h>

#include "coreclr/methods.h"

/* One instruction in the root, or in one candidate's copy of its callee. */
struct site {
    struct call *owner;
    uint32_t offset;
    uint32_t token;                  /* the real token, which the alias replaced */
    struct call *calls;              /* the attempts at this site, newest first */
    struct method *declared;         /* the virtual method, if the call began as virtual */
    bool was_imported;               /* as a call, so it is not in dead code */
    bool stays_virtual;              /* so far; later inlining may still devirtualize it */
    struct site *older_virtual_site; /* of the same virtual method */

    /* What the runtime said of the call, which evidence/ keeps. */
    struct method *described;
    uint32_t argument_count;
    bool has_result, needs_lookup, is_by_pointer, is_generic_virtual;
    bool is_of_delegate;         /* it is a delegate's constructor or its Invoke */
    class_handle new_class;      /* of the object that it allocates, or NULL */
    struct allocation *received; /* a new object that is passed to it, or NULL */
};

enum call_state {
    CALL_FAILED_EARLY, /* while its caller was imported */
    CALL_WAITING,      /* a candidate that has not been expanded */
    CALL_FAILED_LATE,  /* while it was expanded */
    CALL_INLINED,
    CALL_SUPERSEDED /* the JIT has come back to its site and started again */
};

/* When the module makes a call fail: while its caller is imported, or while it is expanded. */
enum veto { VETO_NONE, VETO_EARLY, VETO_LATE };

/* One attempt to inline a callee at a site. The root is a call too, with no site or parent. */
struct call {
    struct method *callee;
    struct method *declared; /* the virtual method, if the call was devirtualized */
    struct site *site;
    struct call *parent, *first_child, *next; /* siblings are in the order of their offsets */
    struct call *newest_child;
    struct call *older_at_site, *older_of_callee;
    uint32_t depth;
    uint32_t first_alias, alias_count; /* those of its copy of the IL, in the order of their offsets */
    struct uninitialised_class *uninitialised; /* private to evidence.c */
    uint32_t escaping_arguments;               /* of the root; private to evidence.c */
    uint32_t body_number; /* of an inline in a sampled process: its place among the code's bodies */
    uint32_t flags;       /* INLAY_DEVIRTUALIZED, INLAY_GUARDED and INLAY_UNBOXED */
    uint32_t il_size;
    enum call_state state;
    const char *reason; /* the JIT's or the runtime's, a static string */
    enum veto veto;
    bool was_vetoed; /* the veto was needed: the JIT had found nothing against the call by itself */
    bool has_body;   /* of a refused call: the IL of its callee is known, and is what the call runs */
    bool has_attempt;
    inlay_attempt attempt;
};

static inline bool reason_is(const char *reason, const char *text)
{
    return reason && strcmp(reason, text) == 0;
}

/* The calls in depth-first order, leaving out those inside a callee that was not inlined. Start with the
 * root. */
static inline struct call *calls_next(struct call *call)
{
    if (call->state == CALL_INLINED && call->first_child)
        return call->first_child;
    while (call->parent && !call->next)
        call = call->parent;
    return call->next;
}

#endif
