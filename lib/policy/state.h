/* The structures that are stored in the host's inlay_compilation and inlay_attempt. */
#ifndef INLAY_POLICY_STATE_H
#define INLAY_POLICY_STATE_H

#include "base/buffer.h"
#include "base/error.h"

/* The host declares the storage with a different type, so these structures must be allowed to alias it. */
#define IN_HOST_STORAGE __attribute__((may_alias))

/* The flags that a host may give an inlay_call. */
enum { CALL_FLAGS = INLAY_FORCE_INLINE | INLAY_DEVIRTUALIZED | INLAY_GUARDED | INLAY_UNBOXED };

/* Packed into one word, so that beginning an attempt sets it all with one store. */
struct attempt_state {
    uint8_t verdict;
    uint8_t source;   /* an inlay_source */
    uint8_t fallback; /* an inlay_fallback; set if the tree does not list the call, even under a rule */
    uint8_t decision; /* an inlay_decision */
    bool reported;
    bool prejit;
    bool modelled; /* the decision is the legacy model's */
    bool has_estimate;
};

/* The figures behind the legacy model's test of profitability. Sizes are in tenths of a byte. */
struct estimate {
    int32_t callee_size, threshold;
    double call_size, multiplier;
};

struct IN_HOST_STORAGE attempt {
    inlay_call call; /* a plain attempt has only its flags and IL size */
    inlay_context context;
    struct compilation *compilation;
    void *caller; /* this and the two numbers are set only if the compilation is observed */
    const char *reason;
    size_t number, parent_number; /* in the order of beginning; the root's is 0 */
    uint32_t depth;
    uint32_t rule; /* set only with INLAY_BY_RULE */
    struct attempt_state state;
    struct estimate estimate; /* set only with has_estimate */
    uint32_t place; /* in the compilation's `attempted`, counted from 1; set only with keeps_ancestors */
};

struct IN_HOST_STORAGE compilation {
    struct attempt root;        /* acts as the parent of the root's own calls */
    const inlay_policy *policy; /* NULL once the compilation has ended */
    void *user;
    const inlay_table *table; /* NULL with no engine */
    inlay_fallback unlisted_calls;
    inlay_source unlisted_source;
    bool has_rules, may_need_hash; /* false if the host cannot name methods */
    bool plain;    /* only the tree and the fallbacks decide: no name, attribute or observer has a part */
    bool observed; /* a recorder or a callback wants the reports */
    bool keeps_ancestors; /* some rule has `via` */
    bool out_of_memory;
    size_t attempt_count;
    struct buffer sites, attributes; /* see record.c */
    struct buffer attempted;         /* of struct attempted_call */
};

_Static_assert(sizeof(struct attempt) <= sizeof(inlay_attempt), "an attempt outgrew its storage");
_Static_assert(sizeof(struct compilation) <= sizeof(inlay_compilation), "a compilation outgrew its storage");

static inline bool inl_is_decided(inlay_decision decision)
{
    return decision >= INLAY_SUCCESS;
}

static inline bool inl_reason_is(const char *reason, const char *known)
{
    return reason && strcmp(reason, known) == 0;
}

/* NULL if the host does not know the method or has no name for it. */
static inline const char *inl_method_name(const struct compilation *compilation, void *handle, bool signature)
{
    const inlay_policy *policy = compilation->policy;
    return policy->name && handle ? policy->name(compilation->user, handle, signature) : NULL;
}

/* The method's identity with its hash, if the host can name it. */
static inline inlay_method inl_hashed_method(const struct compilation *compilation, const inlay_call *call)
{
    inlay_method method = call->method;
    const char *name = inl_method_name(compilation, call->handle, true);
    if (name)
        method.hash = inlay_name_hash(name);
    return method;
}

/* CoreCLR's words, which logs and the prejit attribute use. */
static inline const char *inl_decision_text(inlay_decision decision)
{
    static const char *const words[] = {"undecided", "candidate", "success", "failed this call site",
                                        "failed this callee"};
    return words[decision];
}

#endif
