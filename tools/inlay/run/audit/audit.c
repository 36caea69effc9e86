#include "run/audit/audit.h"

#include <string.h>

#include "base/memory.h"
#include "model/tree.h"

enum compiled { NEVER_COMPILED, COMPILED_UNOPTIMISED, COMPILED_OPTIMISED };

/* What is known of one node of the script. */
struct mark {
    uint32_t compilation;        /* the last that reached this call, from 1 */
    uint32_t inlines;            /* how often that one inlined it */
    uint32_t counted_in, listed; /* how many entries this one stood for, in the audit of that compilation */
    uint8_t compiled;            /* of a root: an enum compiled */
};

struct auditor {
    struct audit audit;
    inlay_engine *engine;
    const inlay_table *script;
    struct method_index names;
    inlay_sizes sizes;
    bool verbose;
    struct mark *marks;
    size_t refusal_capacity, finding_capacity, virtual_call_capacity;
    uint32_t compilation;   /* the one whose events are being read */
    bool differs;           /* from the script, so far */
    struct call_path steps; /* to the next call */
};

static struct call_path copy_of(const struct call_path *path)
{
    struct call_path copy = {0};
    for (size_t i = 0; i < path->count; i++)
        path_append(&copy, &path->steps[i]);
    return copy;
}

static void count(struct auditor *auditor, const struct audited *finding)
{
    struct audit *audit = &auditor->audit;
    audit->counts[finding->kind]++;
    if (!auditor->verbose)
        return;
    audit->findings =
        memory_grow(audit->findings, audit->finding_count, &auditor->finding_capacity, sizeof *finding);
    audit->findings[audit->finding_count++] =
        (struct audited){finding->kind, copy_of(&finding->path), finding->reason};
}

static void count_node(struct auditor *auditor, enum finding_kind kind, inlay_node node)
{
    struct audited finding = {.kind = kind};
    if (auditor->verbose)
        finding.path = path_to_node(&auditor->names, node);
    count(auditor, &finding);
    path_free(&finding.path);
}

static void group_refusal(struct auditor *auditor, const struct audited *refusal)
{
    struct audit *audit = &auditor->audit;
    size_t i = 0;
    while (i < audit->reason_count && strcmp(audit->refusals[i].first.reason, refusal->reason) != 0)
        i++;
    if (i == audit->reason_count) {
        audit->refusals =
            memory_grow(audit->refusals, i, &auditor->refusal_capacity, sizeof *audit->refusals);
        audit->refusals[audit->reason_count++] =
            (struct refusals){.first = {FOUND_REFUSED, copy_of(&refusal->path), refusal->reason}};
    }
    audit->refusals[i].count++;
}

static void add_step(struct auditor *auditor, const struct journal_entry *entry)
{
    inlay_entry step = {
        .name = entry->texts[0], .offset = entry->event.offset, .variant = entry->event.variant};
    path_append(&auditor->steps, &step);
}

static enum finding_kind kind_of_call(const struct event *event)
{
    switch (event->kind) {
    case CALL_HONOURED:
        return FOUND_HONOURED;
    case CALL_REFUSED:
        return FOUND_REFUSED;
    case CALL_ADDED:
        return FOUND_ADDED;
    default:
        return event->source == INLAY_BY_RULE ? FOUND_VETOED_BY_RULE : FOUND_VETOED_AS_UNLISTED;
    }
}

static void audit_call(struct auditor *auditor, const struct journal_entry *call)
{
    struct audit *audit = &auditor->audit;
    const struct event *event = &call->event;
    if (event->node != INLAY_NONE) {
        struct mark *mark = &auditor->marks[event->node];
        mark->inlines =
            (mark->compilation == auditor->compilation ? mark->inlines : 0) + (event->kind == CALL_HONOURED);
        mark->compilation = auditor->compilation;
    }
    add_step(auditor, call);
    struct audited finding = {kind_of_call(event), auditor->steps, call->texts[1]};
    count(auditor, &finding);
    if (event->kind == CALL_REFUSED)
        group_refusal(auditor, &finding);
    auditor->steps.count = 0;
    auditor->differs |= event->kind == CALL_ADDED || event->kind == CALL_REFUSED;

    if (event->source == INLAY_BY_RULE && event->rule < auditor->sizes.rules) {
        struct rule_use *use = &audit->rules[event->rule];
        ++*(event->kind == CALL_REFUSED ? &use->refused : &use->honoured);
        use->unchanged += event->is_unchanged && event->kind != CALL_REFUSED;
    }
}

/* A lookup can find only one of a script's duplicates, so the others are not missed. */
static bool is_shadowed(inlay_context found, inlay_node node)
{
    return found.verdict != INLAY_UNLISTED && inlay_context_node(found) != node;
}

static void audit_virtual_call(struct auditor *auditor, const struct journal_entry *call)
{
    struct audit *audit = &auditor->audit;
    add_step(auditor, call);
    audit->virtual_calls = memory_grow(audit->virtual_calls, audit->virtual_call_count,
                                       &auditor->virtual_call_capacity, sizeof *audit->virtual_calls);
    audit->virtual_calls[audit->virtual_call_count++] =
        (struct virtual_call){copy_of(&auditor->steps), call->texts[1]};
    auditor->steps.count = 0;
}

static uint32_t times_inlined(const struct auditor *auditor, inlay_node node)
{
    const struct mark *mark = &auditor->marks[node];
    return mark->compilation == auditor->compilation ? mark->inlines : 0;
}

/* The entry that a replay finds in place of this one, or the entry itself. A guard's fallback is found as
 * such. */
static inlay_node entry_in_effect(const inlay_table *script, inlay_context found, inlay_node node,
                                  uint32_t flags)
{
    inlay_node winner = inlay_context_node(found);
    bool is_other_half = (inlay_node_entry(script, winner).flags ^ flags) & INLAY_GUARDED;
    return winner && !is_other_half ? winner : node;
}

/*
 * Calls that share a callee and an offset are all decided by one entry. A recording lists each of them, so
 * that entry must have been inlined once for each. Returns whether this call is missing.
 */
static bool takes_missing_inline(struct auditor *auditor, inlay_node node, inlay_node in_effect,
                                 const inlay_entry *call)
{
    struct mark *mark = &auditor->marks[in_effect];
    uint32_t listed = mark->counted_in == auditor->compilation ? mark->listed : 0;
    mark->listed = listed + 1;
    mark->counted_in = auditor->compilation;
    if (in_effect == node)
        return mark->compilation != auditor->compilation;
    return call->method.id && times_inlined(auditor, in_effect) &&
           mark->listed > times_inlined(auditor, in_effect);
}

/* An entry with no offset stands for any number of calls, and one without an id may be a whole statement's.
 */
static void find_surplus(struct auditor *auditor, inlay_node parent, uint32_t parents)
{
    for (inlay_node node = inlay_node_child(auditor->script, parent); node;
         node = inlay_node_next(auditor->script, node)) {
        const struct mark *mark = &auditor->marks[node];
        if (mark->counted_in != auditor->compilation ||
            times_inlined(auditor, node) <= mark->listed * parents)
            continue;
        inlay_entry call = inlay_node_entry(auditor->script, node);
        if (call.method.id && !(call.flags & INLAY_ANY_OFFSET)) {
            count_node(auditor, FOUND_ADDED, node);
            auditor->differs = true;
        }
    }
}

/* `context` is the parent's, or unlisted if a lookup cannot find it. What is below a missing call is not
 * counted. */
static void compare_calls(struct auditor *auditor, inlay_node parent, uint32_t parents, inlay_context context)
{
    const inlay_table *script = auditor->script;
    for (inlay_node node = inlay_node_child(script, parent); node; node = inlay_node_next(script, node)) {
        inlay_entry call = inlay_node_entry(script, node);
        if (call.flags & INLAY_FAILED)
            continue;
        inlay_context found = inlay_find(context, call.method,
                                         call.flags & INLAY_ANY_OFFSET ? INLAY_UNKNOWN_OFFSET : call.offset);
        uint32_t inlines = times_inlined(auditor, node);
        inlay_node in_effect = inlines ? node : entry_in_effect(script, found, node, call.flags);
        if (takes_missing_inline(auditor, node, in_effect, &call)) {
            count_node(auditor, FOUND_UNREACHED, node);
            auditor->differs = true;
        } else if (inlines) {
            compare_calls(auditor, node, inlines,
                          inlay_context_node(found) == node ? found : (inlay_context){0});
        }
    }
    find_surplus(auditor, parent, parents);
}

static void audit_listed_method(struct auditor *auditor, inlay_node node, enum event_kind kind)
{
    bool optimised = kind == METHOD_OPTIMISED;
    uint8_t *compiled = &auditor->marks[node].compiled;
    if (optimised || *compiled == NEVER_COMPILED)
        *compiled = optimised ? COMPILED_OPTIMISED : COMPILED_UNOPTIMISED;
    auditor->audit.matched_methods++;
    if (!optimised) {
        /* Code that a later tier may replace need not have the inlines yet. */
        auditor->differs |= kind != METHOD_NOT_YET_OPTIMISED && tree_lists_an_inline(auditor->script, node);
        return;
    }
    inlay_entry root = inlay_node_entry(auditor->script, node);
    inlay_context context = inlay_begin(auditor->engine, root.method, root.variant);
    compare_calls(auditor, node, 1, inlay_context_node(context) == node ? context : (inlay_context){0});
    inlay_end(context);
}

static void begin_compilation(struct auditor *auditor)
{
    auditor->compilation++;
    auditor->differs = false;
    auditor->steps.count = 0;
}

static void audit_method(struct auditor *auditor, const struct journal_entry *method)
{
    bool optimised = method->event.kind == METHOD_OPTIMISED;
    if (method->event.node != INLAY_NONE) {
        audit_listed_method(auditor, method->event.node, method->event.kind);
    } else if (optimised && auditor->audit.listed_methods) {
        add_step(auditor, method);
        count(auditor, &(struct audited){.kind = FOUND_UNLISTED_METHOD, .path = auditor->steps});
    }
    if (method->event.flags & METHOD_HAS_NAMESAKE && auditor->audit.namesakes++ == 0)
        auditor->audit.first_namesake = method->texts[0];
    if (method->event.flags & METHOD_IS_RENUMBERED && !auditor->audit.first_renumbered)
        auditor->audit.first_renumbered = method->texts[0];
    auditor->audit.differing_methods += auditor->differs;
    begin_compilation(auditor);
}

static void audit_process(struct auditor *auditor, const struct journal_file *process)
{
    begin_compilation(auditor);
    struct journal_entry it;
    for (size_t position = 0; journal_next(process, &position, &it);) {
        /* The program may have overwritten its journal. */
        if (it.event.node >= auditor->sizes.nodes)
            it.event.node = INLAY_NONE;
        if (it.event.kind == CALL_STEP)
            add_step(auditor, &it);
        else if (it.event.kind == NAME_SEEN)
            known_names_add(&auditor->audit.names, it.texts[0]);
        else if (it.event.kind == CALL_VIRTUAL)
            audit_virtual_call(auditor, &it);
        else if (it.event.kind >= METHOD_OPTIMISED)
            audit_method(auditor, &it);
        else if (it.event.kind >= CALL_HONOURED)
            audit_call(auditor, &it);
    }
}

static void audit_unused_method(struct auditor *auditor, inlay_node node)
{
    enum compiled compiled = auditor->marks[node].compiled;
    if (compiled == COMPILED_OPTIMISED ||
        (compiled == COMPILED_UNOPTIMISED && !tree_lists_an_inline(auditor->script, node)))
        return;
    inlay_entry root = inlay_node_entry(auditor->script, node);
    inlay_context context = inlay_begin(auditor->engine, root.method, root.variant);
    bool shadowed = is_shadowed(context, node);
    inlay_end(context);
    if (!shadowed)
        count_node(auditor, compiled == NEVER_COMPILED ? FOUND_UNCOMPILED_METHOD : FOUND_UNOPTIMISED_METHOD,
                   node);
}

struct audit audit_journals(const struct journals *journals, inlay_engine *script, bool verbose)
{
    inlay_context hold = inlay_begin(script, (inlay_method){0}, 0);
    const inlay_table *table = inlay_context_table(hold);
    inlay_sizes sizes = inlay_table_sizes(table);
    struct auditor auditor = {
        .audit.rules = memory_zeroed(sizes.rules + 1, sizeof(struct rule_use)),
        .engine = script,
        .script = table,
        .names = {.table = table},
        .sizes = sizes,
        .verbose = verbose,
        .marks = memory_zeroed(sizes.nodes, sizeof(struct mark)),
    };
    inlay_node first = inlay_node_child(table, INLAY_SCRIPT);
    for (inlay_node root = first; root; root = inlay_node_next(table, root))
        auditor.audit.listed_methods++;
    for (size_t i = 0; i < journals->count; i++)
        audit_process(&auditor, &journals->processes[i]);
    for (inlay_node root = first; root; root = inlay_node_next(table, root))
        audit_unused_method(&auditor, root);
    if (sizes.rules && !auditor.audit.names.count)
        known_names_add_nodes(&auditor.audit.names, table, NULL);
    free(auditor.marks);
    path_free(&auditor.steps);
    method_index_free(&auditor.names);
    inlay_end(hold);
    return auditor.audit;
}

void audit_free(struct audit *audit)
{
    for (size_t i = 0; i < audit->reason_count; i++)
        path_free(&audit->refusals[i].first.path);
    for (size_t i = 0; i < audit->finding_count; i++)
        path_free(&audit->findings[i].path);
    for (size_t i = 0; i < audit->virtual_call_count; i++)
        path_free(&audit->virtual_calls[i].path);
    for (size_t i = 0; i < audit->unused_item_count; i++)
        free(audit->unused_items[i].pattern);
    free(audit->unused_items);
    free(audit->virtual_calls);
    free(audit->names.items);
    free(audit->findings);
    free(audit->refusals);
    free(audit->rules);
}
