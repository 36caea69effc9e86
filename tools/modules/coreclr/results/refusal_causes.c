#include "refusal_causes.h"

#include <stdlib.h>
#include <string.h>

#include "coreclr/il.h"
#include "coreclr/names/naming.h"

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
    return call->reason && strcmp(call->reason, REASON_TEXT_CACHED) == 0;
}

void causes_note_ban(struct compilation *compilation, const struct call *call)
{
    struct permanent *bans = &compilation->session->bans;
    void *key = key_of(compilation, call->callee);
    if (!call->reason || is_for_cached_refusal(call) || permanent_value(bans, key))
        return;
    const char *root = naming_name(&compilation->methods, compilation->root.callee, true);
    size_t size = root ? strlen(root) + 1 : 0;
    struct ban *ban = root ? calloc(1, sizeof *ban + size) : NULL;
    if (!ban)
        return;
    ban->reason = call->reason;
    ban->il_size = call->il_size;
    memcpy(ban->root, root, size);
    if (!permanent_add(bans, key, (uintptr_t)key, ban))
        free(ban);
}

struct ban *causes_ban_of(struct compilation *compilation, const struct call *call)
{
    return is_for_cached_refusal(call)
               ? permanent_value(&compilation->session->bans, key_of(compilation, call->callee))
               : NULL;
}

/* ---- Throw helpers ---- */

struct throw_question {
    const struct ee *ee;
    const struct call *call;
    bool only_throws;
};

/* The body of a virtual method says nothing of its overrides. */
static void ask_whether_it_only_throws(void *context)
{
    enum { ATTRIBUTE_VIRTUAL = 0x40 }; /* CORINFO_FLG_VIRTUAL */
    struct throw_question *question = context;
    const struct ee *ee = question->ee;
    method_handle callee = question->call->callee->entry.handle;
    if (!(question->call->flags & INLAY_DEVIRTUALIZED) &&
        EE_CALL(ee, getMethodAttribs, uint32_t, (void *, method_handle), callee) & ATTRIBUTE_VIRTUAL)
        return;
    struct method_body body = {0};
    question->only_throws =
        EE_CALL(ee, getMethodInfo, bool, (void *, method_handle, void *, void *), callee, &body, NULL) &&
        il_only_throws(body.il, body.il_size);
}

/* The JIT refuses many calls before it fetches the IL. Fetching that of a dynamic method would run managed
 * code. */
bool causes_only_throws(struct compilation *compilation, const struct call *call)
{
    if (call->il_size && call->callee->il)
        return il_only_throws(call->callee->il, call->callee->il_size);
    struct throw_question question = {&compilation->proxy.ee, call, false};
    return !naming_is_generated(naming_identity(&compilation->methods, call->callee)) &&
           ee_try(question.ee, ask_whether_it_only_throws, &question) && question.only_throws;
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
