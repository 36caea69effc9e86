/*
 * Finding a site when no alias names it. The JIT works through the calls depth first and in the order of
 * their offsets, so the best guess is the first matching call after `last_expanded`, which may be NULL.
 * A guess depends only on the tree so far, so a replay makes the same one as its recording.
 */
#ifndef INLAY_CORECLR_SITE_GUESS_H
#define INLAY_CORECLR_SITE_GUESS_H

#include "call_tree.h"

/*
 * The waiting call that was just expanded, or NULL. This is needed when the callee has no argument, local,
 * call or field, and when the expansion failed at once.
 */
struct call *guess_expanded_call(const struct method *callee, const struct call *last_expanded, bool inlined);

/* The site of a virtual method that is being devirtualized late, or NULL. */
struct site *guess_virtual_site(const struct method *declared, const struct call *last_expanded);

#endif
