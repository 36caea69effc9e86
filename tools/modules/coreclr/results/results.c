#include "results.h"

#include <string.h>

#include "coreclr/evidence/evidence.h"
#include "coreclr/names/naming.h"
#include "coreclr/names/types.h"
#include "coreclr/sampling/code_description.h"
#include "coreclr/steering.h"
#include "recorded_nodes.h"
#include "recording.h"

static const char *name_for_journal(struct compilation *compilation, const struct call *call)
{
    const char *name = naming_name(&compilation->methods, call->callee, call->state == CALL_INLINED);
    return name ? name : "?";
}

/* Whether an inline is new to a listed parent, with no fallback in the script that allows it, or got past a
 * veto. */
static bool is_added(const struct compilation *compilation, const struct call *call,
                     const inlay_outcome *wanted)
{
    if (call->state != CALL_INLINED)
        return false;
    if (wanted->source != INLAY_BY_UNLISTED_CALL)
        return wanted->verdict == INLAY_NOINLINE;
    inlay_context parent = call->parent == &compilation->root
                               ? compilation->script_root
                               : inlay_attempt_outcome(&call->parent->attempt).context;
    if (parent.verdict != INLAY_INLINE)
        return false;
    const inlay_table *script = inlay_context_table(parent);
    return inlay_node_entry(script, inlay_context_node(parent)).unlisted_calls != wanted->fallback &&
           inlay_node_entry(script, INLAY_SCRIPT).unlisted_calls != wanted->fallback;
}

/* The journal leaves out what the script leaves to the JIT, and the failures that the tree asked for. */
static bool kind_of_call(const struct compilation *compilation, const struct call *call,
                         const inlay_outcome *wanted, enum event_kind *kind)
{
    if (is_added(compilation, call, wanted)) {
        *kind = CALL_ADDED;
        return true;
    }
    bool by_script = wanted->source == INLAY_BY_TREE || wanted->source == INLAY_BY_RULE;
    if (wanted->verdict == INLAY_INLINE) {
        *kind = call->state == CALL_INLINED ? CALL_HONOURED : CALL_REFUSED;
        return by_script && call->state != CALL_WAITING;
    }
    *kind = CALL_VETOED;
    return wanted->source == INLAY_BY_RULE || (call->was_vetoed && !by_script);
}

static void journal_steps(struct compilation *compilation, struct batch *batch, const struct call *call)
{
    if (call->parent)
        journal_steps(compilation, batch, call->parent);
    struct event step = {.kind = CALL_STEP,
                         .offset = call->parent ? call->site->offset : compilation->variant};
    batch_add(batch, step, (const char *[EVENT_TEXTS]){name_for_journal(compilation, call)});
}

static void journal_call(struct compilation *compilation, struct batch *batch, const struct call *call,
                         const inlay_outcome *wanted)
{
    enum event_kind kind;
    if (!kind_of_call(compilation, call, wanted, &kind))
        return;
    const char *texts[EVENT_TEXTS] = {0};
    if (kind == CALL_REFUSED || compilation->session->settings.verbose) {
        texts[0] = name_for_journal(compilation, call);
        texts[1] = call->reason;
        journal_steps(compilation, batch, call->parent);
    }
    struct event event = {
        .kind = (uint16_t)kind,
        .source = (uint8_t)wanted->source,
        .is_unchanged =
            wanted->source == INLAY_BY_RULE && steering_changed_nothing(compilation, call, wanted),
        .node = inlay_context_node(wanted->context),
        .rule = wanted->rule,
        .offset = call->site->offset,
    };
    batch_add(batch, event, texts);
}

/* Whether this is the first time in the process that the journal would be told this. */
static bool is_news(struct session *session, enum event_kind kind, uint64_t key)
{
    key = id_with_number(key, kind);
    return !permanent_handle(&session->told, key) && permanent_add(&session->told, session, key, NULL);
}

/* A rule that decides no call may name a target that was not guessed. One example of each kind of site shows
 * it. */
static void journal_virtual_call(struct compilation *compilation, struct batch *batch,
                                 const struct call *call)
{
    struct method *declared = call->site->declared;
    bool is_guess = call->flags & INLAY_GUARDED;
    if (!declared || !is_news(compilation->session, CALL_VIRTUAL,
                              id_with_number(naming_identity(&compilation->methods, declared).id, is_guess)))
        return;
    const char *name = naming_name(&compilation->methods, declared, false);
    const char *texts[EVENT_TEXTS] = {name ? name : "?",
                                      is_guess ? name_for_journal(compilation, call) : NULL};
    journal_steps(compilation, batch, call->parent);
    batch_add(batch, (struct event){.kind = CALL_VIRTUAL, .offset = call->site->offset}, texts);
}

static void journal_name(struct compilation *compilation, struct batch *batch, struct method *method)
{
    if (!is_news(compilation->session, NAME_SEEN, naming_identity(&compilation->methods, method).id))
        return;
    const char *name = naming_name(&compilation->methods, method, false);
    if (name)
        batch_add(batch, (struct event){.kind = NAME_SEEN}, (const char *[EVENT_TEXTS]){name});
}

static void journal_missing_targets(struct compilation *compilation, struct batch *batch)
{
    for (const struct likely_target *target = compilation->profiles.missing; target; target = target->next)
        if (is_news(compilation->session, PROFILE_TARGET_MISSING, target->id))
            batch_add(batch, (struct event){.kind = PROFILE_TARGET_MISSING, .flags = target->percent},
                      (const char *[EVENT_TEXTS]){target->name});
}

static bool is_own(struct compilation *compilation, struct method *method)
{
    const char *assembly = naming_assembly(&compilation->methods, method);
    return assembly && !assembly_is_of_framework(assembly) &&
           !naming_is_generated(naming_identity(&compilation->methods, method));
}

static uint32_t ownership(struct compilation *compilation)
{
    if (!naming_is_generated(compilation->identity))
        return is_own(compilation, compilation->root.callee) ? METHOD_IS_OWN : 0;
    for (const struct call *call = compilation->root.first_child; call; call = call->next)
        if (call->state == CALL_INLINED && is_own(compilation, call->callee))
            return METHOD_INLINES_OWN;
    return 0;
}

static enum event_kind kind_of_method(const struct compilation *compilation)
{
    uint64_t flags = compilation->jit_flags;
    if (flags & JIT_DEBUG_CODE)
        return METHOD_DEBUG;
    if (compilation->was_switched_to_min_opt)
        return METHOD_UNOPTIMISED;
    if (compilation->was_switched_to_optimised || !(flags & (JIT_TIER0 | JIT_MIN_OPT)))
        return METHOD_OPTIMISED;
    return flags & JIT_TIER0 ? METHOD_NOT_YET_OPTIMISED : METHOD_UNOPTIMISED;
}

static bool has_listed_namesake(struct compilation *compilation)
{
    inlay_engine *engine = compilation->session->policy.engine;
    if (!engine || compilation->script_root.verdict != INLAY_UNLISTED)
        return false;
    const inlay_table *script = inlay_context_table(compilation->script_root);
    if (inlay_node_child(script, INLAY_SCRIPT) == INLAY_NONE)
        return false;
    inlay_method by_name = {.hash = inlay_name_hash(name_for_journal(compilation, &compilation->root))};
    inlay_context found = inlay_begin(engine, by_name, 0);
    inlay_method namesake = inlay_node_entry(script, inlay_context_node(found)).method;
    inlay_end(found);
    return naming_differs_by_token(&compilation->methods, compilation->root.callee, namesake);
}

static void journal_method(struct compilation *compilation, struct batch *batch)
{
    const struct settings *settings = &compilation->session->settings;
    struct event event = {
        .kind = (uint16_t)kind_of_method(compilation),
        .node = settings->replays ? inlay_context_node(compilation->script_root) : INLAY_NONE,
        .flags = ownership(compilation),
        .variant = compilation->variant,
    };
    if (event.kind == METHOD_OPTIMISED && has_listed_namesake(compilation)) {
        event.flags |= METHOD_HAS_NAMESAKE;
        if (naming_is_unique(&compilation->methods, compilation->root.callee))
            event.flags |= METHOD_IS_RENUMBERED;
    }
    const char *texts[EVENT_TEXTS] = {0};
    if (event.kind == METHOD_DEBUG || event.flags & METHOD_HAS_NAMESAKE || settings->verbose)
        texts[0] = name_for_journal(compilation, &compilation->root);
    batch_add(batch, event, texts);
}

static void journal_replay(struct compilation *compilation, struct batch *batch)
{
    bool has_rules = inlay_table_rule(inlay_context_table(compilation->script_root), 0).callee;
    for (struct call *call = calls_next(&compilation->root); call; call = calls_next(call)) {
        if (call->state == CALL_SUPERSEDED)
            continue;
        inlay_outcome wanted =
            call->has_attempt ? inlay_attempt_outcome(&call->attempt) : steering_attempt(compilation, call);
        journal_call(compilation, batch, call, &wanted);
        if (has_rules) {
            journal_virtual_call(compilation, batch, call);
            journal_name(compilation, batch, call->callee);
        }
    }
    if (has_rules)
        journal_name(compilation, batch, compilation->root.callee);
}

void results_write(struct compilation *compilation, const uint8_t *code, uint32_t code_size)
{
    struct session *session = compilation->session;
    if (compilation->arena.failed) {
        session_report_loss(session, "out of memory");
        return;
    }
    if (session->settings.journal_limit &&
        journal_has_reached(&session->journal, session->settings.journal_limit))
        return;

    evidence_add_unreported_calls(compilation);
    struct batch *batch = &compilation->batch;
    if (session->settings.replays)
        journal_replay(compilation, batch);
    if (session->settings.records)
        recording_add_method(compilation, kind_of_method(compilation), code_size);
    journal_missing_targets(compilation, batch);
    description_journal(compilation, batch, code, code_size);
    journal_method(compilation, batch);
    journal_append(&session->journal, batch);
    recorded_names_share(compilation);
}
