/*
 * A JIT that asks the site tracker whatever a test scripts, as hooks.c would pass it on. A method is a
 * capital letter, and 0 is none.
 */
#ifndef TESTS_SCRIPTED_JIT_H
#define TESTS_SCRIPTED_JIT_H

#include <criterion/criterion.h>

#include "coreclr/sites/sites.h"

extern struct scripted_jit {
    struct runtime runtime;
    struct ee ee;
    struct arena arena;
    struct methods methods;
    struct call root;
    struct sites sites;
    struct token_query query;
} jit;

/* A suite's `init` and `fini`. */
void jit_begin(void);
void jit_end(void);

struct method *jit_method(char name);

/* The site that an alias would stand for. */
struct site *jit_site(struct call *owner, uint32_t offset);

/* ---- Importing a call ---- */

/* resolveToken and getCallInfo. */
void jit_describe(struct site *site, char declared);

/* resolveVirtualMethod, while the call is imported, and afterwards with no token. */
void jit_devirtualize(char declared, char target);
void jit_devirtualize_without_token(char declared, char target);

/* A whole first visit: one that makes a candidate, a guarded one, and one that fails before the body. */
struct call *jit_accept(char callee);
struct call *jit_accept_guarded(char declared, char target);
struct call *jit_reject(char callee, const char *reason);

/* Describes a direct call and accepts it, or a virtual one and finds no target. */
struct call *jit_import(struct call *owner, uint32_t offset, char callee);
struct call *jit_import_virtual(struct call *owner, uint32_t offset, char declared);

/* ---- Expanding a candidate ---- */

/* Begins the second visit, and asks about one of the callee's arguments. */
void jit_begin_expansion(struct call *call);
struct call *jit_end_expansion(struct call *call, int result);

/* Both, for a callee that makes no calls and is inlined. */
void jit_inline(struct call *call);

/* A whole second visit, in which nothing names the call. */
struct call *jit_expand_unnamed(char callee, int result);

/*
 * Checks the tree, as in "A@1 inlined (B@? waiting guarded), C@7 failed early". Guarded calls are
 * devirtualized too, which is not shown.
 */
void expect_calls(const char *expected);

#endif
