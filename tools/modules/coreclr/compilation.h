/*
 * The state of one call of compileMethod. Compilations overlap across threads and nest on one, so none of it
 * is global or thread-local: each hook finds it through the proxy, which the JIT passes as `this`.
 */
#ifndef INLAY_CORECLR_COMPILATION_H
#define INLAY_CORECLR_COMPILATION_H

#include "interception/proxy.h"
#include "profiles/profiles.h"
#include "session/session.h"
#include "sites/il_aliases.h"
#include "sites/sites.h"

struct compilation {
    struct proxy proxy;
    struct session *session;
    uint64_t jit_flags;
    uint32_t variant;
    bool was_switched_to_optimised;       /* the JIT did not stay at tier 0, such as for a tail. prefix */
    bool was_switched_to_min_opt;         /* the JIT found the method too large to optimise */
    bool has_looked_up_call;              /* private to evidence.c */
    inlay_method identity;                /* of the root */
    struct eavesdropper *eavesdropper;    /* private to refusal_causes.c */
    const char *runtime_reason;           /* why the runtime refused the call that the JIT is visiting */
    struct code_description *description; /* private to code_description.c; NULL unless it is sampled */
    struct batch batch;                   /* its results */
    struct method *newly_named;           /* private to recorded_nodes.c */
    struct arena arena;
    struct methods methods;
    struct aliases aliases;
    struct sites sites;
    struct profiles profiles;
    struct call root;
    inlay_compilation policy;
    inlay_context script_root;
};

static inline bool compilation_may_inline(const struct compilation *compilation)
{
    return !(compilation->jit_flags & (JIT_DEBUG_CODE | JIT_MIN_OPT)) &&
           !compilation->was_switched_to_min_opt &&
           (!(compilation->jit_flags & JIT_TIER0) || compilation->was_switched_to_optimised);
}

/* Passes a hook's question on to the runtime. */
#define FORWARD(self, ...) EE_CALL(&(self)->proxy.ee, __VA_ARGS__)

#endif
