/*
 * The state of one call of compileMethod. Compilations overlap across threads and nest on one, so none of it
 * is global or thread-local: it hangs from the proxy, which the JIT passes to every hook.
 */
#ifndef INLAY_CORECLR_COMPILATION_H
#define INLAY_CORECLR_COMPILATION_H

#include "aliases.h"
#include "proxy.h"
#include "session.h"
#include "sites.h"

struct compilation {
    struct proxy proxy;
    struct session *session;
    uint64_t jit_flags;
    uint32_t variant;
    struct arena arena;
    struct methods methods;
    struct aliases aliases;
    struct sites sites;
    struct call root;
    inlay_compilation policy;
    inlay_context script_root;
};

#endif
