#include "results.h"

#include <inttypes.h>

#include "naming.h"
#include "steering.h"

/* Depth first, leaving out the calls inside a callee that was not inlined. */
static struct call *next_call(struct call *call)
{
    if (call->state == CALL_INLINED && call->first_child)
        return call->first_child;
    while (call->parent && !call->next)
        call = call->parent;
    return call->next;
}

/* To the JIT, a forced call has the attribute and a vetoed one has some fault. Neither is the real reason. */
static const char *reason_of(const struct call *call, const inlay_outcome *wanted)
{
    if (call->state == CALL_WAITING)
        return "candidate never attempted";
    if (call->state == CALL_INLINED && wanted->verdict == INLAY_INLINE)
        return INLAY_REASON_ACCEPTED;
    return call->was_vetoed ? INLAY_REASON_REJECTED : call->reason;
}

static void record_call(struct compilation *compilation, struct call *call, const inlay_outcome *wanted)
{
    inlay_decision decision = call->state == CALL_INLINED ? INLAY_SUCCESS : INLAY_FAILURE;
    inlay_attempt_note(&call->attempt, decision, reason_of(call, wanted), NULL);
    inlay_attempt_report(&call->attempt, NULL);
    if (call->state == CALL_FAILED_LATE || call->state == CALL_WAITING)
        inlay_record_attribute(&compilation->policy, &call->attempt, KEY_FAILED, FAILED_LATE);
}

static const char *name_for_journal(struct compilation *compilation, const struct call *call)
{
    const char *name = naming_name(&compilation->methods, call->callee, call->state == CALL_INLINED);
    return name ? name : "?";
}

/* Whether an inline is new to a listed parent, with no fallback in the script itself that allows it. */
static bool is_added(const struct compilation *compilation, const struct call *call,
                     const inlay_outcome *wanted)
{
    if (call->state != CALL_INLINED || wanted->source != INLAY_BY_UNLISTED_CALL)
        return false;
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
        .source = (uint16_t)wanted->source,
        .node = inlay_context_node(wanted->context),
        .rule = wanted->rule,
        .offset = call->site->offset,
    };
    batch_add(batch, event, texts);
}

/* The JIT fully optimises some methods that it was given as tier 0, such as those with a tail. prefix. */
static enum event_kind kind_of_method(const struct compilation *compilation)
{
    uint64_t flags = compilation->jit_flags;
    if (flags & JIT_DEBUG_CODE)
        return METHOD_DEBUG;
    if (compilation->root.first_child || !(flags & (JIT_TIER0 | JIT_MIN_OPT)))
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

/* The counts spare the command from reading the recording. */
static void record_method(struct compilation *compilation, uint32_t code_size, uint32_t inlines)
{
    char size[sizeof "4294967295"];
    snprintf(size, sizeof size, "%" PRIu32, code_size);
    inlay_record_attribute(&compilation->policy, NULL, INLAY_KEY_HOT_SIZE, size);

    struct journal_header *counts = compilation->session->journal.header;
    counts->unfinished++;
    inlay_error error;
    if (inlay_compilation_end(&compilation->policy, &error) != INLAY_OK) {
        session_report_loss(compilation->session, error.message);
        return;
    }
    counts->methods++;
    counts->inlines += inlines;
    counts->unfinished--;
}

void results_write(struct compilation *compilation, uint32_t code_size)
{
    struct session *session = compilation->session;
    if (compilation->arena.failed) {
        session_report_loss(session, "out of memory");
        return;
    }

    struct batch batch = {0};
    uint32_t inlines = 0;
    for (struct call *call = next_call(&compilation->root); call; call = next_call(call)) {
        if (call->state == CALL_SUPERSEDED)
            continue;
        inlines += call->state == CALL_INLINED;
        /* A recording lists calls in the order of their attempts, so it needs new ones. */
        inlay_outcome wanted = call->has_attempt && !session->settings.records
                                   ? inlay_attempt_outcome(&call->attempt)
                                   : steering_attempt(compilation, call);
        if (session->settings.replays)
            journal_call(compilation, &batch, call, &wanted);
        if (session->settings.records)
            record_call(compilation, call, &wanted);
    }
    journal_method(compilation, &batch);
    journal_append(&session->journal, &batch);
    if (session->settings.records)
        record_method(compilation, code_size, inlines);
}
