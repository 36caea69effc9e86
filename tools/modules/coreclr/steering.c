#include "steering.h"

#include <string.h>

#include "il.h"
#include "names/generated_ids.h"
#include "names/naming.h"

static bool replays(const struct compilation *compilation)
{
    return compilation->session->policy.engine != NULL;
}

static uint32_t variant_of(const struct compilation *compilation)
{
    uint64_t flags = compilation->jit_flags;
    uint32_t variant = flags & JIT_TIER0   ? INLAY_VARIANT_TIER0
                       : flags & JIT_TIER1 ? INLAY_VARIANT_TIER1
                                           : INLAY_VARIANT_UNTIERED;
    if (flags & JIT_INSTRUMENTED)
        variant |= INLAY_VARIANT_INSTRUMENTED;
    if (flags & JIT_OSR) {
        uint32_t entry = 0;
        EE_CALL(&compilation->proxy.ee, getOSRInfo, void *, (void *, uint32_t *), &entry);
        variant |= INLAY_VARIANT_OSR | entry << INLAY_VARIANT_OSR_SHIFT;
    }
    return variant;
}

static void begin_root(struct compilation *compilation)
{
    struct session *session = compilation->session;
    inlay_call root = {
        .method = compilation->identity,
        .handle = compilation->root.callee,
        .variant = compilation->variant,
        .il_size = compilation->root.callee->il_size,
    };
    inlay_context found =
        inlay_compilation_begin(&compilation->policy, &session->policy, &root, &compilation->methods);
    compilation->script_root = found;
    /* The command has warned of a damaged profile, which leaves this one empty. */
    if (session->replays_profiles && found.verdict != INLAY_UNLISTED)
        profile_of_root(&compilation->profiles.recorded, inlay_context_table(found),
                        inlay_context_node(found), &compilation->arena);
}

void steering_begin(struct compilation *compilation, const struct method_body *body)
{
    struct session *session = compilation->session;
    inlay_method *identity = &compilation->identity;
    *identity = naming_identity(&compilation->methods, compilation->root.callee);
    if (naming_is_generated(*identity))
        identity->id =
            generated_root_id(&compilation->methods, identity->id, body, !session->has_first_id_scheme);
    compilation->variant = variant_of(compilation);
    if (!(compilation->variant & INLAY_VARIANT_UNTIERED))
        session->is_tiered = true;
    begin_root(compilation);
}

/* Recordings of the first id scheme list such a method as plain tier 0. */
void steering_switch_to_optimised(struct compilation *compilation)
{
    compilation->was_switched_to_optimised = true;
    if (compilation->session->has_first_id_scheme || !(compilation->variant & INLAY_VARIANT_TIER0))
        return;
    inlay_compilation_abandon(&compilation->policy);
    compilation->variant |= INLAY_VARIANT_OPTIMISED;
    begin_root(compilation);
}

static inlay_call call_at(struct compilation *compilation, const struct site *site, struct method *callee)
{
    return (inlay_call){
        .method = naming_identity(&compilation->methods, callee),
        .handle = callee,
        .offset = site->offset,
        .flags = callee->has_force_attribute ? INLAY_FORCE_INLINE : 0,
    };
}

static const inlay_attempt *parent_attempt(const struct site *site)
{
    return site->owner->parent ? &site->owner->attempt : NULL;
}

inlay_outcome steering_attempt(struct compilation *compilation, struct call *call)
{
    inlay_call described = call_at(compilation, call->site, call->callee);
    described.flags |= call->flags;
    described.il_size = call->il_size;
    inlay_attempt_begin(&call->attempt, &compilation->policy, parent_attempt(call->site), &described);
    call->has_attempt = true;
    return inlay_attempt_outcome(&call->attempt);
}

static bool failed_late_in_script(const inlay_outcome *outcome)
{
    if (outcome->source != INLAY_BY_TREE || outcome->verdict != INLAY_NOINLINE)
        return false;
    const char *stage = inlay_node_value(inlay_context_table(outcome->context),
                                         inlay_context_node(outcome->context), KEY_FAILED);
    return stage && strcmp(stage, FAILED_LATE) == 0;
}

/*
 * A call that must fail late is forced too, since it may have become a candidate only by a force or a hotter
 * profile. The JIT asks for a callee's attributes several times at one site.
 */
static bool is_forced(struct compilation *compilation, const struct site *site, struct method *callee)
{
    uint32_t flags = sites_expected_flags(&compilation->sites, callee);
    if (callee->previewed_site != site || callee->previewed_flags != flags) {
        inlay_call call = call_at(compilation, site, callee);
        call.flags |= flags;
        callee->previewed_flags = flags;
        inlay_outcome wanted = inlay_attempt_preview(&compilation->policy, parent_attempt(site), &call);
        callee->previewed_site = site;
        callee->is_forced_there = wanted.verdict == INLAY_INLINE || failed_late_in_script(&wanted);
    }
    return callee->is_forced_there;
}

uint32_t steering_attributes(struct compilation *compilation, struct method *callee, uint32_t attributes)
{
    const struct site *site = compilation->sites.current.site;
    if (!replays(compilation) || !site || !compilation_may_inline(compilation) ||
        attributes & (ATTRIBUTE_FORCE_INLINE | ATTRIBUTE_DONT_INLINE))
        return attributes;
    return is_forced(compilation, site, callee) ? attributes | ATTRIBUTE_FORCE_INLINE : attributes;
}

/* As the JIT judges it: by the instructions that are there, reachable or not. */
static bool may_return(const struct method *method)
{
    struct il_cursor at = {.il = method->il, .size = method->il_size};
    while (il_next(&at))
        if (at.opcode == IL_RET || at.opcode == IL_JMP)
            return true;
    return at.offset != at.size;
}

/*
 * A body that cannot be inlined, padded with nops if the real one is longer. The JIT deletes the code after
 * a call whose body has no ret, so the stand-in lacks one exactly when the real body does.
 *
 * One that returns starts with a rethrow, which ends the JIT's first scan of it. One that does not must pass
 * that scan, and fails at a stackalloc that is too large. Invalid IL would fail too, but by a C++ exception,
 * which is slow. So its throw with nothing on the stack is only a safeguard.
 */
static bool replace_body(struct arena *arena, const struct method *callee, struct method_body *body)
{
    static const uint8_t rethrow[] = {IL_PREFIX, IL_RETHROW & 0xff};
    static const uint8_t stackalloc[] = {IL_LDC_I4_M1, IL_PREFIX, IL_LOCALLOC & 0xff, IL_POP};
    bool returns = may_return(callee);
    uint32_t start_size = returns ? sizeof rethrow : sizeof stackalloc;
    uint32_t size = body->il_size > start_size ? body->il_size : start_size + 1;
    uint8_t *il = arena_zeroed(arena, size);
    if (!il)
        return false;
    memcpy(il, returns ? rethrow : stackalloc, start_size);
    il[size - 1] = returns ? IL_RET : IL_THROW;
    body->il = il;
    body->il_size = size;
    body->handler_count = 0;
    return true;
}

/*
 * Having been a candidate changes the code around a call, so to get the recorded code back, a call must fail
 * at the stage where it did then.
 */
void steering_choose_veto(struct compilation *compilation, struct call *call, struct method_body *body)
{
    if (!replays(compilation))
        return;
    inlay_outcome wanted = steering_attempt(compilation, call);
    if (wanted.verdict != INLAY_NOINLINE)
        return;
    bool late = failed_late_in_script(&wanted) && body->il_size &&
                replace_body(&compilation->arena, call->callee, body);
    call->veto = late ? VETO_LATE : VETO_EARLY;
}

static bool is_left_to_jit(const struct compilation *compilation)
{
    const inlay_policy *policy = &compilation->session->policy;
    inlay_fallback fallback = policy->unlisted_methods;
    if (!fallback)
        fallback =
            inlay_node_entry(inlay_context_table(compilation->script_root), INLAY_SCRIPT).unlisted_methods;
    return compilation->script_root.verdict == INLAY_UNLISTED && !(policy->flags & INLAY_STRICT) &&
           fallback == INLAY_FALLBACK_HOST;
}

/* A force on a callee with calls of its own lifts the budget for those, so it may matter even if the JIT
 * agrees. */
bool steering_changed_nothing(struct compilation *compilation, const struct call *call,
                              const inlay_outcome *wanted)
{
    enum { ALWAYS_INLINED_IL_SIZE = 16 };
    if (wanted->verdict == wanted->context.verdict)
        return true;
    if (wanted->verdict == INLAY_NOINLINE)
        return !call->was_vetoed;
    bool is_tiny_leaf =
        call->il_size <= ALWAYS_INLINED_IL_SIZE && !call->first_child && may_return(call->callee);
    return call->state == CALL_INLINED && is_left_to_jit(compilation) &&
           (call->callee->has_force_attribute || is_tiny_leaf);
}

struct force_search {
    const inlay_table *script;
    inlay_subject callee;
    bool found;
};

/* Printing the signature can load assemblies, so a candidate that has one is taken to match. */
static void note_if_forcing(void *state, uint32_t number)
{
    struct force_search *search = state;
    inlay_rule rule = inlay_table_rule(search->script, number);
    search->found =
        search->found || (rule.verdict == INLAY_INLINE &&
                          (strchr(rule.callee, '(') || inlay_pattern_matches(&search->callee, rule.callee)));
}

static bool a_rule_may_force(struct compilation *compilation, const inlay_table *script,
                             struct method *callee)
{
    if (!inlay_table_rule(script, 0).callee)
        return false;
    struct methods *methods = &compilation->methods;
    struct force_search search = {
        .script = script,
        .callee = {.method = naming_identity(methods, callee),
                   .name = naming_name(methods, callee, false),
                   .assembly = naming_assembly(methods, callee)},
    };
    if (!search.callee.name)
        return true;
    inlay_table_visit_rules(script, NULL, &search.callee, NULL, note_if_forcing, &search);
    return search.found;
}

/*
 * A ban would defeat a later force, and the JIT asks for one after every late veto. But bans shape its own
 * choices, so they stay wherever the script cannot be hurt by them.
 */
bool steering_allows_ban(struct compilation *compilation, struct method *callee)
{
    if (!replays(compilation))
        return true;
    const inlay_table *script = inlay_context_table(compilation->script_root);
    const inlay_policy *policy = &compilation->session->policy;
    bool may_force_any = inlay_node_child(script, INLAY_SCRIPT) != INLAY_NONE ||
                         policy->unlisted_methods == INLAY_FALLBACK_INLINE ||
                         policy->unlisted_calls == INLAY_FALLBACK_INLINE ||
                         inlay_node_entry(script, INLAY_SCRIPT).unlisted_methods == INLAY_FALLBACK_INLINE;
    return !may_force_any && callee && !a_rule_may_force(compilation, script, callee);
}
