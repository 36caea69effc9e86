#include "refusal_causes.h"

#include <stdlib.h>
#include <string.h>

#include "coreclr/evidence/obstacles.h"
#include "coreclr/il.h"
#include "coreclr/names/naming.h"
#include "coreclr/names/permanent_cache.h"

/* ---- The runtime's reason ---- */

/* A C++ table of functions has two words before its start, and the runtime's has a few of its own at the end.
 */
enum { WORDS_BEFORE = 2, RUNTIME_FUNCTIONS = PROXY_FUNCTIONS + 16 };

/* A copy of the functions of the runtime's object, which stands in for them during one question. */
struct eavesdropper {
    struct compilation *compilation;
    const virtual_function *original;
    virtual_function words[WORDS_BEFORE + RUNTIME_FUNCTIONS];
};

typedef void report_function(struct object *ee, method_handle caller, method_handle callee, int result,
                             const char *reason);

/* The runtime reports its refusal to itself, for its event log. */
static void overhear(struct object *ee, method_handle caller, method_handle callee, int result,
                     const char *reason)
{
    const struct eavesdropper *self =
        (const void *)((const char *)(ee->functions - WORDS_BEFORE) - offsetof(struct eavesdropper, words));
    self->compilation->runtime_reason = reason;
    uint8_t slot = self->compilation->session->runtime.slots[reportInliningDecision];
    ((report_function *)self->original[slot])(ee, caller, callee, result, reason);
}

static struct eavesdropper *make_eavesdropper(struct compilation *compilation)
{
    const struct ee *ee = &compilation->proxy.ee;
    struct eavesdropper *self = arena_zeroed(&compilation->arena, sizeof *self);
    if (!self)
        return NULL;
    self->compilation = compilation;
    self->original = ee->object->functions;
    memcpy(self->words, self->original - WORDS_BEFORE, sizeof self->words);
    self->words[WORDS_BEFORE + ee->runtime->slots[reportInliningDecision]] = (virtual_function)overhear;
    return self;
}

/* Also runs when one of the runtime's exceptions passes. */
static void stop_listening(const struct eavesdropper *const *self)
{
    if (*self)
        (*self)->compilation->proxy.ee.object->functions = (*self)->original;
}

int causes_ask_runtime(struct compilation *compilation, method_handle caller, method_handle callee)
{
    const struct ee *ee = &compilation->proxy.ee;
    if (!compilation->eavesdropper)
        compilation->eavesdropper = make_eavesdropper(compilation);
    const struct eavesdropper *const listening __attribute__((cleanup(stop_listening))) =
        compilation->eavesdropper;
    if (listening)
        ee->object->functions = listening->words + WORDS_BEFORE;
    return EE_CALL(ee, canInline, int, (void *, method_handle, method_handle), caller, callee);
}

/* ---- Bans ---- */

static struct permanent bans = {.is_small = true};

/* An id stands for the handle here, since it stays right when a collectible method is loaded again. */
static void *key_of(struct compilation *compilation, struct method *method)
{
    uint64_t id = naming_identity(&compilation->methods, method).id;
    void *key = NULL;
    memcpy(&key, &id, sizeof key);
    return key;
}

static bool is_for_cached_refusal(const struct call *call)
{
    return reason_is(call->reason, REASON_TEXT_CACHED);
}

static void note_ban(struct compilation *compilation, const struct call *call, struct method *banned)
{
    struct methods *methods = &compilation->methods;
    void *key = key_of(compilation, banned);
    if (!call->reason || is_for_cached_refusal(call) || permanent_value(&bans, key))
        return;
    bool is_for_guess = banned != call->callee;
    const char *root = naming_name(methods, compilation->root.callee, true);
    const char *guess = is_for_guess ? naming_name(methods, call->callee, false) : "";
    if (!root || !guess)
        return;
    size_t root_size = strlen(root) + 1, guess_size = strlen(guess) + 1;
    struct ban *ban = calloc(1, sizeof *ban + root_size + guess_size);
    if (!ban)
        return;
    ban->reason = call->reason;
    memcpy(ban->root, root, root_size);
    if (is_for_guess)
        ban->guess = memcpy(ban->root + root_size, guess, guess_size);
    else
        ban->il_size = call->il_size;
    if (!permanent_add(&bans, key, (uintptr_t)key, ban))
        free(ban);
}

/* When the JIT refuses the target that it guessed, it bans the virtual method that the call names. */
void causes_note_bans(struct compilation *compilation, const struct call *call, struct method *reported)
{
    if (call->callee->was_banned)
        note_ban(compilation, call, call->callee);
    if (reported && reported != call->callee && reported->was_banned)
        note_ban(compilation, call, reported);
}

struct ban *causes_ban_of(struct compilation *compilation, const struct call *call)
{
    return is_for_cached_refusal(call) ? permanent_value(&bans, key_of(compilation, call->callee)) : NULL;
}

/* ---- Bodies ---- */

struct body_request {
    const struct ee *ee;
    struct call *call;
};

static void ask_for_body(void *context)
{
    const struct body_request *request = context;
    const struct ee *ee = request->ee;
    struct call *call = request->call;
    method_handle callee = call->callee->entry.handle;
    struct method_body body = {0};
    call->has_body =
        EE_CALL(ee, getMethodInfo, bool, (void *, method_handle, void *, void *), callee, &body, NULL);
    if (call->has_body)
        method_remember_body(call->callee, &body);
}

/* The body of a virtual method says nothing of its overrides. */
static bool runs_callees_body(const struct call *call)
{
    return (call->il_size && call->callee->il) || call->flags & INLAY_DEVIRTUALIZED ||
           !call->callee->is_virtual;
}

/* Fetching the IL of a dynamic method would run managed code. */
void causes_fetch_body(struct compilation *compilation, struct call *call)
{
    struct body_request request = {&compilation->proxy.ee, call};
    call->has_body = call->callee->il && runs_callees_body(call);
    if (!call->has_body && runs_callees_body(call) &&
        !naming_is_generated(naming_identity(&compilation->methods, call->callee)))
        ee_try(request.ee, ask_for_body, &request);
}

const struct body_facts *causes_body_facts(struct compilation *compilation, struct call *call)
{
    struct method *callee = call->callee;
    struct method_notes *notes = naming_notes(&compilation->methods, callee);
    if (!notes || !runs_callees_body(call))
        return NULL;
    if (notes->body.are_known)
        return &notes->body;
    causes_fetch_body(compilation, call);
    if (!call->has_body)
        return NULL;
    notes->body.obstacle = obstacle_of(compilation, call);
    notes->body.local_count = callee->local_count;
    notes->body.only_throws = il_only_throws(callee->il, callee->il_size);
    notes->body.are_known = true;
    return &notes->body;
}

/* ---- Tail calls ---- */

/* The JIT names only the callee of a tail call, so the site is the one that nothing follows. */
bool causes_is_tail_call(const struct call *call)
{
    if (!call->callee->is_tail_called)
        return false;
    for (; call->parent; call = call->parent)
        if (!il_returns_after(call->parent->callee->il, call->parent->callee->il_size, call->site->offset))
            return false;
    return true;
}
