#include "recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assembly_paths.h"
#include "attributes.h"
#include "coreclr/evidence/evidence.h"
#include "coreclr/il.h"
#include "coreclr/names/naming.h"
#include "coreclr/sampling/loops.h"
#include "coreclr/terms.h"
#include "recorded_nodes.h"
#include "refusal_causes.h"

enum { LISTED_TARGETS = 3, TARGET_NAME_SIZE = 300 };

/* ---- Calls ---- */

/* To the JIT, a forced call has the attribute and a vetoed one has some fault. Neither is the real reason. */
static const char *reason_of(const struct call *call)
{
    if (call->state == CALL_WAITING)
        return "candidate never attempted";
    if (call->state == CALL_INLINED && call->has_attempt &&
        inlay_attempt_outcome(&call->attempt).verdict == INLAY_INLINE)
        return INLAY_REASON_ACCEPTED;
    return call->was_vetoed ? INLAY_REASON_REJECTED : call->reason;
}

/* A call has its parent's assembly unless it says otherwise. */
static void note_assembly(struct compilation *compilation, const struct call *call)
{
    const char *own = naming_assembly(&compilation->methods, call->callee);
    const char *inherited =
        call->parent ? naming_assembly(&compilation->methods, call->parent->callee) : NULL;
    if (own && own != inherited && (!inherited || strcmp(own, inherited) != 0))
        recorded_note(compilation, INLAY_KEY_ASSEMBLY, own);
    assemblies_journal_file(compilation, call->callee);
}

/* The thunk between the two forms of an async method has that method's token, but not its IL. */
static void note_generated_il(struct compilation *compilation, const struct call *call)
{
    if (call->state == CALL_INLINED && method_has_generated_il(call->callee) &&
        !naming_is_generated(naming_identity(&compilation->methods, call->callee)))
        recorded_note(compilation, KEY_GENERATED_IL, "yes");
}

/* The JIT guesses targets in the order of their likelihood. */
static void note_likelihood(struct compilation *compilation, const struct call *call,
                            const struct likely_target *target)
{
    for (const struct call *older = call->older_at_site; older && target; older = older->older_at_site)
        if (older->flags & INLAY_GUARDED && older->state != CALL_SUPERSEDED)
            target = target->next;
    if (target)
        recorded_note_number(compilation, KEY_LIKELIHOOD, target->percent);
}

static void note_targets(struct compilation *compilation, const struct likely_target *target)
{
    char text[LISTED_TARGETS * (TARGET_NAME_SIZE + sizeof "; 4294967295% ")];
    size_t size = 0;
    for (int i = 0; target && i < LISTED_TARGETS; i++, target = target->next)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s%" PRIu32 "%% %.*s", i ? "; " : "",
                                 target->percent, TARGET_NAME_SIZE, target->name);
    if (size)
        recorded_note(compilation, KEY_TARGETS, text);
}

/* The root is named once, since its name is long and a large program has thousands of such calls. */
static void note_refusal(struct compilation *compilation, const struct call *call, struct ban *ban)
{
    if (ban)
        recorded_note(compilation, KEY_FIRST_REASON, ban->reason);
    if (ban && ban->guess)
        recorded_note(compilation, KEY_FIRST_GUESS, ban->guess);
    if (ban && !atomic_exchange(&ban->was_recorded, true))
        recorded_note(compilation, KEY_FIRST_ROOT, ban->root);
    if (causes_is_tail_call(call))
        recorded_note(compilation, KEY_TAIL_CALL, "yes");
}

static void note_body(struct compilation *compilation, struct call *call, const char *reason)
{
    const struct body_facts *body = causes_body_facts(compilation, call);
    if (!body)
        return;
    if (body->only_throws && !reason_is(reason, INLAY_REASON_NO_RETURN))
        recorded_note(compilation, KEY_ONLY_THROWS, "yes");
    if (reason_is(reason, INLAY_REASON_TOO_MANY_LOCALS))
        recorded_note_number(compilation, KEY_LOCALS, body->local_count);
    const char *obstacle = body->obstacle;
    if (obstacle && !reason_is(reason, obstacle))
        recorded_note(compilation, KEY_OBSTACLE, obstacle);
}

/* The call is listed under its target, but its source names another method. */
static void note_declared(struct compilation *compilation, const struct call *call)
{
    const char *name = call->declared && call->declared != call->callee
                           ? naming_name(&compilation->methods, call->declared, false)
                           : NULL;
    if (name)
        recorded_note(compilation, KEY_DECLARED, name);
}

static void note_guesses(struct compilation *compilation, const struct call *call)
{
    const struct likely_target *targets =
        profiles_targets(&compilation->profiles, call->parent->callee, call->site->offset);
    if (call->flags & INLAY_GUARDED)
        note_likelihood(compilation, call, targets);
    if (call->state != CALL_INLINED)
        note_targets(compilation, targets);
}

static void add_call(struct compilation *compilation, struct call *call)
{
    bool is_inlined = call->state == CALL_INLINED;
    struct ban *ban = is_inlined ? NULL : causes_ban_of(compilation, call);
    if (ban)
        call->il_size = ban->il_size;
    size_t node = recorded_node_open(compilation, call, reason_of(call));
    if (call->state == CALL_FAILED_LATE || call->state == CALL_WAITING)
        recorded_note(compilation, KEY_FAILED, FAILED_LATE);
    if (!is_inlined) {
        note_refusal(compilation, call, ban);
        note_body(compilation, call, ban ? ban->reason : call->reason);
    }
    note_assembly(compilation, call);
    note_generated_il(compilation, call);
    note_declared(compilation, call);
    evidence_record_call(compilation, call);
    if (compilation->session->settings.samples && loops_hold_call(compilation, call))
        recorded_note(compilation, KEY_IN_LOOP, "yes");
    if (call->site->declared)
        note_guesses(compilation, call);
    batch_close(&compilation->batch, node);
}

/* ---- The method ---- */

/* Without tiers nothing is counted, so "no data" need not be stored to come back. */
static bool is_worth_keeping(const struct compilation *compilation)
{
    const struct method_profile *method = compilation->profiles.given.methods;
    while (method && !method->has_data && !compilation->session->is_tiered)
        method = method->next;
    return method && !compilation->session->settings.ignores_profiles;
}

/* Returns false if memory ran out. */
static bool note_profile(struct compilation *compilation)
{
    char *text = profile_print(&compilation->profiles.given);
    if (!text)
        return false;
    char key[PROFILE_KEY_SIZE];
    size_t size = strlen(text);
    for (size_t start = 0; start < size; start += INLAY_MAX_TEXT) {
        char *end = text + (size - start < INLAY_MAX_TEXT ? size : start + INLAY_MAX_TEXT);
        char first_of_next = *end;
        *end = '\0';
        recorded_note(compilation, profile_key((uint32_t)(start / INLAY_MAX_TEXT), key), text + start);
        *end = first_of_next;
    }
    free(text);

    const struct method *root = compilation->root.callee;
    char shape[sizeof "0123456789abcdef"];
    snprintf(shape, sizeof shape, "%016" PRIx64, il_shape(root->il, root->il_size));
    recorded_note(compilation, KEY_IL_SHAPE, shape);
    return true;
}

static void add_root(struct compilation *compilation, enum event_kind kind, uint32_t code_size)
{
    size_t node = recorded_node_open(compilation, &compilation->root, NULL);
    recorded_note_number(compilation, INLAY_KEY_HOT_SIZE, code_size);
    note_assembly(compilation, &compilation->root);
    note_generated_il(compilation, &compilation->root);
    if (kind != METHOD_OPTIMISED && !(compilation->variant & INLAY_VARIANT_TIER0))
        recorded_note(compilation, KEY_OPTIMISED, "no");
    evidence_record_root(compilation, kind == METHOD_OPTIMISED, code_size);
    if (kind == METHOD_OPTIMISED && is_worth_keeping(compilation) && !note_profile(compilation))
        session_report_loss(compilation->session, "out of memory");
    batch_close(&compilation->batch, node);
}

void recording_add_method(struct compilation *compilation, enum event_kind kind, uint32_t code_size)
{
    evidence_prepare(compilation);
    size_t event =
        batch_open(&compilation->batch, &(struct event){.kind = METHOD_RECORDED}, sizeof(struct event));
    add_root(compilation, kind, code_size);
    for (struct call *call = calls_next(&compilation->root); call; call = calls_next(call)) {
        if (call->depth > INLAY_MAX_DEPTH)
            session_report_loss(compilation->session, "calls are nested deeper than a script can hold");
        else if (call->state != CALL_SUPERSEDED)
            add_call(compilation, call);
    }
    batch_close(&compilation->batch, event);
}
