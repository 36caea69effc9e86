/* Beginning an attempt, and finding its verdict from the rules, the tree, the fallbacks and the attribute. */
#include "engine/context.h"
#include "policy/state.h"
#include "table/layout.h"
#include "table/rules/rule_search.h"

static const struct node *node_at(const struct compilation *compilation, inlay_context context)
{
    return &table_nodes(compilation->table)[inlay_context_node(context)];
}

/* Whether an inline was forced although the tree does not inline it. The script cannot list its calls. */
static bool forced_past_tree(const struct attempt *attempt)
{
    struct attempt_state state = attempt->state;
    return state.verdict == INLAY_INLINE && attempt->context.verdict != INLAY_INLINE &&
           (state.source == INLAY_BY_RULE || state.source == INLAY_BY_ATTRIBUTE);
}

static inlay_fallback fallback_inside(const struct compilation *compilation, const struct attempt *parent)
{
    if (compilation->policy->flags & INLAY_STRICT)
        return INLAY_FALLBACK_NOINLINE;
    bool listed = parent->context.verdict != INLAY_UNLISTED;
    inlay_fallback stated =
        listed ? node_at(compilation, parent->context)->unlisted_calls : INLAY_FALLBACK_UNSTATED;
    if (stated)
        return stated;
    if (forced_past_tree(parent))
        return INLAY_FALLBACK_HOST;
    return listed ? compilation->unlisted_calls : (inlay_fallback)parent->state.fallback;
}

static void fall_back(struct attempt *attempt, const struct compilation *compilation,
                      const struct attempt *parent)
{
    inlay_fallback fallback = fallback_inside(compilation, parent);
    attempt->state.fallback = (uint8_t)fallback;
    attempt->state.source = (uint8_t)compilation->unlisted_source;
    if (fallback == INLAY_FALLBACK_NOINLINE)
        attempt->state.verdict = INLAY_NOINLINE;
    else if (fallback == INLAY_FALLBACK_INLINE)
        attempt->state.verdict = INLAY_INLINE;
}

static void overrule(struct attempt *attempt, uint32_t verdict, inlay_source source)
{
    attempt->state.verdict = (uint8_t)verdict;
    attempt->state.source = (uint8_t)source;
}

static void take_context(struct attempt *attempt, inlay_context context)
{
    attempt->context = context;
    attempt->state = (struct attempt_state){.verdict = (uint8_t)context.verdict, .source = INLAY_BY_TREE};
}

static bool is_same_site(const struct node *one, const struct node *other)
{
    return one->parent == other->parent && one->place == other->place && one->token == other->token &&
           one->id == other->id && (one->id || one->hash == other->hash) &&
           !((one->flags ^ other->flags) & INLAY_ANY_OFFSET);
}

/* The index takes a guard's target and its fallback for duplicates, so the one that it found may be the
 * other. */
static inlay_context tell_guard_from_fallback(const struct compilation *compilation, inlay_context parent,
                                              inlay_context found, uint32_t flags)
{
    const struct node *nodes = table_nodes(compilation->table);
    inlay_node winner = inlay_context_node(found);
    if (!winner || !((nodes[winner].flags ^ flags) & INLAY_GUARDED))
        return found;
    inlay_node first = winner;
    while (nodes[first - 1].parent == nodes[winner].parent && nodes[first - 1].place == nodes[winner].place)
        first--;
    for (inlay_node node = first; node && nodes[node].place == nodes[winner].place; node = nodes[node].next)
        if (is_same_site(&nodes[node], &nodes[winner]) && !((nodes[node].flags ^ flags) & INLAY_GUARDED))
            return inl_call_context(parent, node);
    return found;
}

static inlay_context find_call(const struct compilation *compilation, inlay_context parent,
                               const inlay_call *call)
{
    bool needs_hash = !call->method.hash && compilation->may_need_hash &&
                      inlay_call_needs_hash(parent, call->method, call->offset);
    inlay_context found =
        inlay_find(parent, needs_hash ? inl_hashed_method(compilation, call) : call->method, call->offset);
    bool is_virtual = call->flags & (INLAY_DEVIRTUALIZED | INLAY_GUARDED);
    return is_virtual && found.verdict != INLAY_UNLISTED
               ? tell_guard_from_fallback(compilation, parent, found, call->flags)
               : found;
}

static struct path path_to(const inlay_call *call, const struct compilation *compilation,
                           const struct attempt *parent)
{
    struct ancestors ancestors = {
        .attempts = BUFFER_ITEMS(compilation->attempted, struct attempted_call),
        .place = compilation->keeps_ancestors ? parent->place : 0,
        .root = compilation->out_of_memory ? NULL : &compilation->root.call,
        .policy = compilation->policy,
        .user = compilation->user,
    };
    return (struct path){ancestors, parent->depth + 1, call->flags};
}

static void apply_rules(struct attempt *attempt, const struct compilation *compilation,
                        const struct attempt *parent)
{
    struct path path;
    bool has_paths = table_has_paths(compilation->table);
    if (has_paths)
        path = path_to(&attempt->call, compilation, parent);
    struct subject root = inl_hosted_subject(compilation->policy, compilation->user, &compilation->root.call);
    struct subject callee = inl_hosted_subject(compilation->policy, compilation->user, &attempt->call);
    uint32_t last = inl_last_matching_rule(compilation->table, &root, &callee, attempt->call.offset,
                                           has_paths ? &path : NULL);
    if (!last)
        return;
    attempt->rule = last - 1;
    overrule(attempt, SECTION_ITEMS(compilation->table, SECTION_RULES, struct rule)[attempt->rule].verdict,
             INLAY_BY_RULE);
}

static void consult_everything(struct attempt *attempt, const struct compilation *compilation,
                               const struct attempt *parent)
{
    const inlay_call *call = &attempt->call;
    take_context(attempt, find_call(compilation, parent->context, call));
    if (attempt->context.verdict == INLAY_UNLISTED)
        fall_back(attempt, compilation, parent);
    if (compilation->has_rules)
        apply_rules(attempt, compilation, parent);
    if (attempt->state.verdict == INLAY_NOINLINE && (call->flags & INLAY_FORCE_INLINE) &&
        (compilation->policy->flags & INLAY_ATTRIBUTE_WINS))
        overrule(attempt, INLAY_INLINE, INLAY_BY_ATTRIBUTE);
}

static bool is_plain(const struct compilation *compilation, const inlay_call *call)
{
    return compilation->plain && !(call->flags & (INLAY_DEVIRTUALIZED | INLAY_GUARDED));
}

INL_INLINE void consult_tree(struct attempt *attempt, const struct compilation *compilation,
                             const struct attempt *parent, const inlay_call *call)
{
    attempt->call.flags = call->flags;
    take_context(attempt, inlay_find(parent->context, call->method, call->offset));
    if (__builtin_expect(attempt->context.verdict == INLAY_UNLISTED, 0))
        fall_back(attempt, compilation, parent);
}

static const struct attempt *parent_or_root(const struct compilation *compilation,
                                            const inlay_attempt *parent)
{
    return parent ? (const struct attempt *)parent : &compilation->root;
}

/* If memory runs out, no later call has ancestors for a step to match, and the compilation fails. */
static void keep_as_ancestor(struct attempt *attempt, struct compilation *compilation,
                             const struct attempt *parent)
{
    struct attempted_call kept = {attempt->call, parent->place};
    bool is_kept = inl_buffer_append(&compilation->attempted, &kept, sizeof kept);
    compilation->out_of_memory |= !is_kept;
    attempt->place = is_kept ? BUFFER_LENGTH(compilation->attempted, struct attempted_call) : 0;
}

/* Kept out of line, so that a plain attempt saves few registers. */
INL_OUT_OF_LINE void begin_in_full(struct attempt *attempt, struct compilation *compilation,
                                   const struct attempt *parent, const inlay_call *call)
{
    attempt->call = *call;
    if (compilation->observed) {
        attempt->caller = parent->call.handle;
        attempt->number = ++compilation->attempt_count;
        attempt->parent_number = parent->number;
    }
    if (compilation->keeps_ancestors)
        keep_as_ancestor(attempt, compilation, parent);
    consult_everything(attempt, compilation, parent);
}

/*
 * A plain attempt keeps only what deciding needs. Copying the whole call would stall, because the host has
 * just written it in smaller pieces.
 */
void inlay_attempt_begin(inlay_attempt *attempt, inlay_compilation *compilation, const inlay_attempt *parent,
                         const inlay_call *call)
{
    struct attempt *self = (struct attempt *)attempt;
    struct compilation *owner = (struct compilation *)compilation;
    const struct attempt *above = parent_or_root(owner, parent);
    self->compilation = owner;
    self->reason = NULL;
    self->depth = above->depth + 1;
    if (!is_plain(owner, call)) {
        begin_in_full(self, owner, above, call);
        return;
    }
    self->call.il_size = call->il_size;
    consult_tree(self, owner, above, call);
}

static uint32_t recorded_prejit_verdict(const struct compilation *compilation)
{
    inlay_context root = compilation->root.context;
    if (root.verdict == INLAY_UNLISTED)
        return INLAY_UNLISTED;
    const char *text =
        inlay_node_value(compilation->table, inlay_context_node(root), INLAY_KEY_PREJIT_DECISION);
    for (inlay_decision decision = INLAY_CANDIDATE; decision <= INLAY_NEVER; decision++)
        if (inl_reason_is(text, inl_decision_text(decision)))
            return decision >= INLAY_FAILURE ? INLAY_NOINLINE : INLAY_INLINE;
    return inl_reason_is(text, "PreJIT Success") ? INLAY_INLINE : INLAY_UNLISTED;
}

void inlay_attempt_begin_prejit(inlay_attempt *attempt, inlay_compilation *compilation)
{
    struct attempt *self = (struct attempt *)attempt;
    struct compilation *owner = (struct compilation *)compilation;
    *self = owner->root;
    self->state = (struct attempt_state){
        .source = (uint8_t)owner->unlisted_source, .fallback = INLAY_FALLBACK_LEGACY, .prejit = true};
    uint32_t recorded = recorded_prejit_verdict(owner);
    if (self->call.flags & INLAY_FORCE_INLINE)
        overrule(self, INLAY_INLINE, INLAY_BY_ATTRIBUTE);
    else if (recorded != INLAY_UNLISTED)
        overrule(self, recorded, INLAY_BY_TREE);
}

INL_INLINE inlay_outcome outcome_of(const struct attempt *attempt, const struct compilation *compilation)
{
    struct attempt_state state = attempt->state;
    inlay_outcome outcome = {
        .context = attempt->context,
        .verdict = state.verdict,
        .source = state.source,
        .flags = attempt->call.flags & CALL_FLAGS,
        .decision = state.decision,
        .reason = attempt->reason,
    };
    if (state.source == INLAY_BY_RULE)
        outcome.rule = attempt->rule;
    if (state.source == compilation->unlisted_source)
        outcome.fallback = state.fallback;
    if (attempt->context.verdict != INLAY_UNLISTED)
        outcome.flags |= node_at(compilation, attempt->context)->flags & INLAY_COLLECT_DATA;
    return outcome;
}

inlay_outcome inlay_attempt_outcome(const inlay_attempt *attempt)
{
    const struct attempt *self = (const struct attempt *)attempt;
    return outcome_of(self, self->compilation);
}

inlay_outcome inlay_attempt_preview(const inlay_compilation *compilation, const inlay_attempt *parent,
                                    const inlay_call *call)
{
    const struct compilation *owner = (const struct compilation *)compilation;
    struct attempt scratch;
    scratch.reason = NULL;
    scratch.rule = 0;
    if (is_plain(owner, call)) {
        consult_tree(&scratch, owner, parent_or_root(owner, parent), call);
    } else {
        scratch.call = *call;
        consult_everything(&scratch, owner, parent_or_root(owner, parent));
    }
    return outcome_of(&scratch, owner);
}
