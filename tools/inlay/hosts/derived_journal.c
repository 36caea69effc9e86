#include "hosts/derived_journal.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/tree.h"
#include "run/run.h"

struct deriver {
    const inlay_table *recording;
    const inlay_table *script; /* NULL unless the run is audited */
    bool audits, verbose;
    FILE *out;
    uint64_t size; /* of the events so far */
    inlay_policy policy;
    inlay_compilation compilation;
    uint64_t *listed_places; /* of the script's roots, sorted */
    size_t listed_count;
};

/* A root or a call of the recording, and what the script says of it. */
struct step {
    const struct step *parent; /* NULL for the root */
    inlay_node node;
    inlay_entry entry;
    inlay_attempt attempt;
    inlay_outcome wanted; /* of the root, only `context` */
};

static void write_event(struct deriver *deriver, struct event event, const char *first, const char *second)
{
    size_t sizes[EVENT_TEXTS] = {first ? strlen(first) + 1 : 0, first && second ? strlen(second) + 1 : 0};
    event.text_size = (uint32_t)(sizes[0] + sizes[1]);
    fwrite(&event, sizeof event, 1, deriver->out);
    fwrite(first ? first : "", 1, sizes[0], deriver->out);
    fwrite(second ? second : "", 1, sizes[1], deriver->out);
    deriver->size += sizeof event + event.text_size;
}

static const char *name_of(struct strings *strings, const struct step *step)
{
    return step->entry.name ? step->entry.name : method_label(strings, &step->entry);
}

static const char *name_for_policy(void *user, void *step, bool signature)
{
    (void)user;
    (void)signature;
    return ((const struct step *)step)->entry.name;
}

static const char *assembly_for_policy(void *recording, void *step)
{
    return node_assembly(recording, ((const struct step *)step)->node);
}

static inlay_call call_of(struct step *step)
{
    const inlay_entry *entry = &step->entry;
    return (inlay_call){.method = entry->method,
                        .handle = step,
                        .offset = entry->offset,
                        .variant = entry->variant,
                        .flags = entry->flags};
}

/* ---- Calls ---- */

static bool is_inlined(const struct step *call)
{
    return !(call->entry.flags & INLAY_FAILED);
}

/* A compiler that would have decided the same way by itself gives a reason of its own. */
static bool blames_script(const struct step *call)
{
    const char *reason = call->entry.reason;
    return !reason || strcmp(reason, is_inlined(call) ? INLAY_REASON_ACCEPTED : INLAY_REASON_REJECTED) == 0;
}

/* Whether an inline got past a veto, or is new to a listed parent whose own fallback does not allow it. */
static bool is_added(const struct deriver *deriver, const struct step *call)
{
    inlay_context parent = call->parent->wanted.context;
    /* A compiler may let a force-inline attribute win over a fallback. */
    bool is_fallback = call->wanted.source != INLAY_BY_TREE && call->wanted.source != INLAY_BY_RULE;
    if (is_fallback && call->entry.flags & INLAY_FORCE_INLINE)
        return false;
    if (call->wanted.verdict == INLAY_NOINLINE)
        return true;
    if (call->wanted.source != INLAY_BY_UNLISTED_CALL || parent.verdict != INLAY_INLINE)
        return false;
    inlay_entry caller = inlay_node_entry(deriver->script, inlay_context_node(parent));
    return tree_call_fallback(deriver->script, &caller) != call->wanted.fallback;
}

/* Returns false for what the script leaves to the compiler, and for the failures that the tree asked for. */
static bool classify(const struct deriver *deriver, const struct step *call, enum event_kind *kind)
{
    inlay_source source = call->wanted.source;
    bool by_script = source == INLAY_BY_TREE || source == INLAY_BY_RULE;
    if (is_inlined(call)) {
        *kind = is_added(deriver, call) ? CALL_ADDED : CALL_HONOURED;
        return by_script || *kind == CALL_ADDED;
    }
    if (call->wanted.verdict == INLAY_INLINE) {
        *kind = CALL_REFUSED;
        return by_script;
    }
    *kind = CALL_VETOED;
    return source == INLAY_BY_RULE ||
           (!by_script && call->wanted.verdict == INLAY_NOINLINE && blames_script(call));
}

static bool rule_changed_nothing(const struct step *call)
{
    uint32_t listed = call->wanted.context.verdict;
    return listed == INLAY_UNLISTED ? !blames_script(call) : listed == call->wanted.verdict;
}

static void write_steps(struct deriver *deriver, const struct step *step)
{
    LOCAL_STRINGS(strings);
    if (step->parent)
        write_steps(deriver, step->parent);
    uint32_t place = step->parent ? step->entry.offset : step->entry.variant;
    write_event(deriver, (struct event){.kind = CALL_STEP, .offset = place}, name_of(strings, step), NULL);
}

static void write_call(struct deriver *deriver, const struct step *call)
{
    LOCAL_STRINGS(strings);
    enum event_kind kind;
    if (!classify(deriver, call, &kind))
        return;
    bool is_named = kind == CALL_REFUSED || deriver->verbose;
    if (is_named)
        write_steps(deriver, call->parent);
    struct event event = {
        .kind = (uint16_t)kind,
        .source = (uint8_t)call->wanted.source,
        .is_unchanged = call->wanted.source == INLAY_BY_RULE && rule_changed_nothing(call),
        .node = inlay_context_node(call->wanted.context),
        .rule = call->wanted.rule,
        .offset = call->entry.offset,
    };
    write_event(deriver, event, is_named ? name_of(strings, call) : NULL, call->entry.reason);
}

static void write_calls(struct deriver *deriver, const struct step *parent)
{
    const inlay_table *recording = deriver->recording;
    for (inlay_node node = inlay_node_child(recording, parent->node); node;
         node = inlay_node_next(recording, node)) {
        struct step call = {.parent = parent, .node = node, .entry = inlay_node_entry(recording, node)};
        inlay_call site = call_of(&call);
        inlay_attempt_begin(&call.attempt, &deriver->compilation, parent->parent ? &parent->attempt : NULL,
                            &site);
        call.wanted = inlay_attempt_outcome(&call.attempt);
        write_call(deriver, &call);
        write_calls(deriver, &call);
    }
}

/* ---- Roots ---- */

/* A root's name with the library or source file that it is in; 0 if the script lacks either. */
static uint64_t place_of(const inlay_table *table, inlay_node root)
{
    const char *name = inlay_node_entry(table, root).name;
    const char *assembly = inlay_node_value(table, root, INLAY_KEY_ASSEMBLY);
    if (!name || !assembly)
        return 0;
    return key_with(key_of_bytes(name, strlen(name)), key_of_bytes(assembly, strlen(assembly)));
}

static int compare_places(const void *one, const void *other)
{
    uint64_t left = *(const uint64_t *)one, right = *(const uint64_t *)other;
    return (left > right) - (left < right);
}

static void list_places(struct deriver *deriver)
{
    const inlay_table *script = deriver->script;
    deriver->listed_places = memory_zeroed(inlay_table_sizes(script).nodes, sizeof(uint64_t));
    for (inlay_node root = inlay_node_child(script, INLAY_SCRIPT); root; root = inlay_node_next(script, root))
        deriver->listed_places[deriver->listed_count++] = place_of(script, root);
    qsort(deriver->listed_places, deriver->listed_count, sizeof(uint64_t), compare_places);
}

/* Whether the script lists this unlisted root under another identity, which means that its code has changed.
 */
static bool is_renumbered(const struct deriver *deriver, inlay_node root)
{
    uint64_t place = place_of(deriver->recording, root);
    return place &&
           bsearch(&place, deriver->listed_places, deriver->listed_count, sizeof place, compare_places);
}

static void write_method(struct deriver *deriver, inlay_node node)
{
    LOCAL_STRINGS(strings);
    struct step root = {.node = node, .entry = inlay_node_entry(deriver->recording, node)};
    struct event event = {.kind = METHOD_OPTIMISED, .variant = root.entry.variant};
    if (deriver->script) {
        inlay_call method = call_of(&root);
        root.wanted.context = inlay_compilation_begin(&deriver->compilation, &deriver->policy, &method,
                                                      (void *)deriver->recording);
        event.node = inlay_context_node(root.wanted.context);
        if (deriver->audits)
            write_calls(deriver, &root);
        inlay_compilation_abandon(&deriver->compilation);
        if (!event.node && is_renumbered(deriver, node))
            event.flags = METHOD_HAS_NAMESAKE | METHOD_IS_RENUMBERED;
    }
    write_event(deriver, event, event.flags || deriver->verbose ? name_of(strings, &root) : NULL, NULL);
}

static inlay_status open_script(struct deriver *deriver, const struct run *run, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const struct run_options *options = &run->request.options;
    deriver->script = run->request.script;
    deriver->policy = (inlay_policy){
        .flags = options->strict ? INLAY_STRICT : 0,
        .unlisted_methods = options->unlisted_methods,
        .unlisted_calls = options->unlisted_calls,
        .name = name_for_policy,
        .assembly = assembly_for_policy,
    };
    list_places(deriver);
    inlay_options like_the_compiler = {
        .id_scheme = inlay_node_value(deriver->recording, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME)};
    return inlay_open(&deriver->policy.engine, run_path(strings, run, SCRIPT_FILE), &like_the_compiler,
                      error);
}

static void write_journal(struct deriver *deriver, const char *program)
{
    const inlay_table *recording = deriver->recording;
    fwrite(&(struct journal_header){0}, sizeof(struct journal_header), 1, deriver->out);
    fwrite(&(struct batch_header){0}, sizeof(struct batch_header), 1, deriver->out);
    write_event(deriver, (struct event){.kind = PROCESS_HOOKED}, program, NULL);
    for (inlay_node root = inlay_node_child(recording, INLAY_SCRIPT); root;
         root = inlay_node_next(recording, root))
        write_method(deriver, root);
    /* Unlike rewind, this keeps the stream's error for inlay_publish to find. */
    fseek(deriver->out, sizeof(struct journal_header), SEEK_SET);
    fwrite(&(struct batch_header){deriver->size, ~deriver->size}, sizeof(struct batch_header), 1,
           deriver->out);
}

inlay_status derived_journal_write(void *user, FILE *stream, inlay_error *error)
{
    const struct run *run = user;
    struct deriver deriver = {
        .recording = run->shared_recording,
        .audits = run->request.options.audits,
        .verbose = run->request.options.verbose,
        .out = stream,
    };
    inlay_status status = run->request.script ? open_script(&deriver, run, error) : INLAY_OK;
    if (status == INLAY_OK)
        write_journal(&deriver, run->request.program[0]);
    inlay_close(deriver.policy.engine);
    free(deriver.listed_places);
    return status;
}
