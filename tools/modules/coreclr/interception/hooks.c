#include "hooks.h"

#include <stdlib.h>
#include <string.h>

#include "coreclr/arch/arch.h"
#include "coreclr/benchmarks/harness.h"
#include "coreclr/evidence/evidence.h"
#include "coreclr/names/naming.h"
#include "coreclr/names/types.h"
#include "coreclr/profiles/state_hooks.h"
#include "coreclr/results/refusal_causes.h"
#include "coreclr/results/results.h"
#include "coreclr/sampling/code_description.h"
#include "coreclr/sampling/helper_names.h"
#include "coreclr/session/allocation.h"
#include "coreclr/sites/array_stores.h"
#include "coreclr/steering.h"
#include "jit_patch.h"

/* Written once, before the runtime compiles anything. */
static struct {
    struct session *session;
    compile_function *compile_method;
    virtual_function functions[PROXY_FUNCTIONS];
} installed;

static struct method *method_of(struct compilation *self, method_handle handle)
{
    return methods_get(&self->methods, handle);
}

static void resolve_token(struct compilation *self, struct token_query *query)
{
    struct site *site = aliases_site(&self->aliases, query->token);
    if (site)
        query->token = site->token;
    sites_token_resolved(&self->sites, query, site);
    FORWARD(self, resolveToken, void, (void *, struct token_query *), query);
    if (query->method && compilation_may_inline(self))
        naming_expect(query->method);
    /* A later compilation's profile may name this class. */
    if (self->session->replays_profiles)
        types_try_get(&self->methods, query->type);
}

static uint32_t get_arg_type(struct compilation *self, struct signature *signature, void *argument,
                             class_handle *type)
{
    const struct site *tag = aliases_site(&self->aliases, signature->token);
    if (tag)
        sites_tag_seen(&self->sites, tag);
    return FORWARD(self, getArgType, uint32_t, (void *, void *, void *, void *), signature, argument, type);
}

static uint32_t show_attributes(struct compilation *self, struct method *method, uint32_t attributes)
{
    if (!method)
        return attributes;
    method->has_force_attribute = attributes & ATTRIBUTE_FORCE_INLINE;
    method->is_virtual = attributes & ATTRIBUTE_VIRTUAL;
    return steering_attributes(self, method, attributes);
}

static void get_call_info(struct compilation *self, struct token_query *query, struct token_query *constraint,
                          method_handle caller, uint32_t flags, struct call_info *info)
{
    if (compilation_may_inline(self))
        naming_expect_soon(query->method);
    FORWARD(self, getCallInfo, void, (void *, void *, void *, method_handle, uint32_t, struct call_info *),
            query, constraint, caller, flags, info);
    struct method *method = method_of(self, info->method);
    sites_call_described(&self->sites, query, method);
    if (self->sites.current.site)
        evidence_call_described(self, self->sites.current.site, query->type, info);
    /* The same for the method of a delegate. */
    if (self->session->replays_profiles && method && flags & CALL_INFO_FOR_LDFTN)
        naming_identity(&self->methods, method);
    info->attributes = show_attributes(self, method, info->attributes);
}

static uint32_t get_method_attribs(struct compilation *self, method_handle handle)
{
    uint32_t attributes = FORWARD(self, getMethodAttribs, uint32_t, (void *, method_handle), handle);
    struct method *method = method_of(self, handle);
    sites_attributes_asked(&self->sites, method);
    return show_attributes(self, method, attributes);
}

static void set_method_attribs(struct compilation *self, method_handle handle, uint32_t marks)
{
    if (marks & MARK_SWITCHED_TO_OPTIMISED)
        steering_switch_to_optimised(self);
    self->was_switched_to_min_opt |= (marks & MARK_SWITCHED_TO_MIN_OPT) != 0;
    struct method *method = marks & MARK_BAD_INLINEE ? method_of(self, handle) : NULL;
    if (marks & MARK_BAD_INLINEE && !steering_allows_ban(self, method))
        marks &= ~(uint32_t)MARK_BAD_INLINEE;
    else if (method)
        method->was_banned = true;
    if (marks)
        FORWARD(self, setMethodAttribs, void, (void *, method_handle, uint32_t), handle, marks);
}

static bool resolve_virtual_method(struct compilation *self, struct virtual_query *query)
{
    bool resolved = FORWARD(self, resolveVirtualMethod, bool, (void *, struct virtual_query *), query);
    if (!resolved)
        return false;
    sites_devirtualized(&self->sites, query);
    if (self->session->runtime.unboxes_when_devirtualizing && query->unboxed_token.method)
        sites_unboxed(&self->sites, method_of(self, query->unboxed_token.method));
    return true;
}

static method_handle get_unboxed_entry(struct compilation *self, method_handle boxed, bool *needs_type)
{
    method_handle entry =
        FORWARD(self, getUnboxedEntry, method_handle, (void *, void *, bool *), boxed, needs_type);
    sites_unboxed(&self->sites, method_of(self, entry));
    return entry;
}

void hooks_look_up_helper(struct compilation *self, uint32_t helper, struct call_target *target,
                          method_handle *method)
{
    FORWARD(self, getHelperFtnLookup, void, (void *, uint32_t, void *, void *), helper, target, method);
    if (method && helper && helper == self->session->runtime.array_store_helper)
        array_store_described(&self->sites, method_of(self, *method));
}

static void begin_inlining(struct compilation *self, method_handle caller, method_handle callee)
{
    sites_visit_begun(&self->sites, method_of(self, callee));
    FORWARD(self, beginInlining, void, (void *, method_handle, method_handle), caller, callee);
}

static bool get_method_info(struct compilation *self, method_handle callee, struct method_body *body,
                            void *context)
{
    if (!FORWARD(self, getMethodInfo, bool, (void *, method_handle, void *, void *), callee, body, context))
        return false;
    struct method *method = method_of(self, callee);
    method_remember_body(method, body);
    struct call *call = sites_body_fetched(&self->sites, method);
    if (!call)
        return true;
    call->il_size = body->il_size;
    steering_choose_veto(self, call, body);
    aliases_tag(&self->aliases, call, body);
    if (call->veto == VETO_NONE)
        aliases_rewrite(&self->aliases, call, body);
    return true;
}

/* This is the last question of a first visit, so a call that gets here could have been a candidate. */
static int can_inline(struct compilation *self, method_handle caller, method_handle callee)
{
    int result = causes_ask_runtime(self, caller, callee);
    struct call *call = sites_candidate(&self->sites);
    if (call && result == RESULT_NEVER)
        call->callee->was_banned = true;
    if (!call || call->veto == VETO_NONE || result != RESULT_INLINED)
        return result;
    call->was_vetoed = true;
    return call->veto == VETO_EARLY ? RESULT_FAILED : result;
}

static void report_inlining_decision(struct compilation *self, method_handle caller, method_handle callee,
                                     int result, const char *reason)
{
    const char *true_reason = self->runtime_reason ? self->runtime_reason : reason;
    self->runtime_reason = NULL;
    struct call *call = sites_visit_ended(&self->sites, method_of(self, callee), result, true_reason);
    if (result == RESULT_INLINED)
        description_note_inline(self, call);
    if (call && self->session->settings.records)
        causes_note_bans(self, call, method_of(self, callee));
    if (call && call->state == CALL_INLINED && call->veto == VETO_LATE) {
        fputs("inlay: the JIT inlined the stand-in for a vetoed callee; stopping before that code runs\n",
              stderr);
        abort();
    }
    FORWARD(self, reportInliningDecision, void, (void *, method_handle, method_handle, int, const char *),
            caller, callee, result, reason);
}

static void report_tail_call(struct compilation *self, method_handle caller, method_handle callee,
                             bool is_explicit, int result, const char *reason)
{
    struct method *method = result != TAIL_CALL_FAILED ? method_of(self, callee) : NULL;
    if (method)
        method->is_tail_called = true;
    FORWARD(self, reportTailCallDecision, void,
            (void *, method_handle, method_handle, bool, int, const char *), caller, callee, is_explicit,
            result, reason);
}

static uint64_t jit_flags(const struct ee *ee)
{
    /* The instruction sets follow the flags, and take more room in each release. */
    uint64_t flags[8] = {0};
    EE_CALL(ee, getJitFlags, uint32_t, (void *, uint64_t *, uint32_t), flags, sizeof flags);
    return flags[0];
}

/* Also runs when the runtime's C++ exceptions, such as for a missing assembly, unwind compile_method. */
static void release(struct compilation *const *compilation)
{
    if (!*compilation)
        return;
    description_end(*compilation);
    inlay_compilation_abandon(&(*compilation)->policy);
    arena_free(&(*compilation)->arena);
    free(*compilation);
}

static bool prepare(struct compilation *self, struct object *ee, const struct method_body *root)
{
    self->proxy = (struct proxy){{installed.functions}, {ee, &installed.session->runtime}};
    self->session = installed.session;
    self->jit_flags = jit_flags(&self->proxy.ee);
    self->methods.ee = &self->proxy.ee;
    self->methods.marks_async = self->session->has_async_id_scheme;
    self->methods.arena = self->aliases.arena = &self->arena;
    self->sites.methods = self->profiles.methods = &self->methods;
    self->sites.root = &self->root;
    self->root.state = CALL_INLINED;
    self->root.callee = method_of(self, root->method);
    method_remember_body(self->root.callee, root);
    return self->root.callee != NULL;
}

static int compile_method(struct object *jit, struct object *ee, struct method_body *body, uint32_t flags,
                          uint8_t **code, uint32_t *code_size)
{
    if (installed.session->settings.counts_allocation)
        allocation_report_at_exit(installed.session, ee->functions);

    /* Not on the stack, which is the program's and may be nearly full. */
    struct compilation *const self __attribute__((cleanup(release))) = calloc(1, sizeof *self);
    if (!self || !prepare(self, ee, body)) {
        session_report_loss(installed.session, "out of memory");
        return installed.compile_method(jit, ee, body, flags, code, code_size);
    }

    harness_look_at(self);
    steering_begin(self, body);
    struct method_body aliased = *body;
    aliases_rewrite(&self->aliases, &self->root, &aliased);
    if (self->session->settings.samples)
        description_begin(self);
    int result = installed.compile_method(jit, &self->proxy.object, &aliased, flags, code, code_size);
    description_end(self);
    if (result == 0)
        results_write(self, *code, *code_size);
    return result;
}

static void add_hooks(const struct runtime *runtime, const virtual_function hooks[SLOT_COUNT])
{
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++)
        if (hooks[slot] && runtime_has_function(runtime, slot))
            installed.functions[runtime->slots[slot]] = hooks[slot];
}

void hooks_install(struct object *jit, struct session *session)
{
    static const virtual_function hooks[SLOT_COUNT] = {
        [resolveToken] = (virtual_function)resolve_token,
        [getArgType] = (virtual_function)get_arg_type,
        [getCallInfo] = (virtual_function)get_call_info,
        [getMethodAttribs] = (virtual_function)get_method_attribs,
        [setMethodAttribs] = (virtual_function)set_method_attribs,
        [resolveVirtualMethod] = (virtual_function)resolve_virtual_method,
        [getUnboxedEntry] = (virtual_function)get_unboxed_entry,
        [getHelperFtnLookup] = (virtual_function)hooks_look_up_helper,
        [beginInlining] = (virtual_function)begin_inlining,
        [getMethodInfo] = (virtual_function)get_method_info,
        [canInline] = (virtual_function)can_inline,
        [reportInliningDecision] = (virtual_function)report_inlining_decision,
        [reportTailCallDecision] = (virtual_function)report_tail_call,
    };
    memcpy(installed.functions, proxy_forwarders, sizeof installed.functions);
    add_hooks(&session->runtime, hooks);
    if (session->settings.records || session->replays_profiles)
        add_hooks(&session->runtime, state_hooks);
    if (session->settings.samples) {
        add_hooks(&session->runtime, description_hooks);
        helper_names_find(jit);
    }
    harness_prepare(session);
    installed.session = session;
    installed.compile_method = patch_compile_method(jit, compile_method);
}
