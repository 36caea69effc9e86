#include "run/audit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"

enum compiled { NEVER_COMPILED, COMPILED_UNOPTIMISED, COMPILED_OPTIMISED };

/* What is known of one node of the script. */
struct mark {
    uint32_t compilation; /* the last that reached this call, from 1 */
    bool inlined;         /* in that compilation */
    uint8_t compiled;     /* of a root: an enum compiled */
};

struct auditor {
    struct audit audit;
    inlay_engine *engine;
    const inlay_table *script;
    bool verbose;
    struct mark *marks;
    size_t refusal_capacity;
    uint32_t compilation; /* the one whose events are being read */
    bool differs;         /* from the script, so far */
};

static char *site_label(char *callee, uint32_t offset, char *root)
{
    char *label = offset == INLAY_UNKNOWN_OFFSET
                      ? cli_format("%s in %s", callee, root)
                      : cli_format("%s at offset %" PRIu32 " in %s", callee, offset, root);
    free(callee);
    free(root);
    return label;
}

char *audit_call_label(const struct happening *call)
{
    return site_label(cli_escaped(call->texts[0]), call->event.offset, cli_escaped(call->texts[1]));
}

static void list(const char *what, char *label)
{
    cli_say("%s: %s", what, label);
    free(label);
}

static void count_refusal(struct auditor *auditor, const struct happening *call)
{
    struct audit *audit = &auditor->audit;
    size_t i = 0;
    while (i < audit->reason_count && strcmp(audit->refusals[i].first.texts[2], call->texts[2]) != 0)
        i++;
    if (i == audit->reason_count) {
        audit->refusals = cli_grow(audit->refusals, i, &auditor->refusal_capacity, sizeof *audit->refusals);
        audit->refusals[audit->reason_count++] = (struct refusals){.first = *call};
    }
    audit->refusals[i].count++;
    audit->refused++;
    auditor->differs = true;
}

static void list_call(const struct happening *call)
{
    char *what = call->event.kind == CALL_HONOURED     ? cli_format("honoured")
                 : call->event.kind == CALL_REFUSED    ? cli_format("refused (%s)", call->texts[2])
                 : call->event.kind == CALL_ADDED      ? cli_format("added as unlisted")
                 : call->event.source == INLAY_BY_RULE ? cli_format("vetoed by a rule")
                                                       : cli_format("vetoed as unlisted");
    list(what, audit_call_label(call));
    free(what);
}

static void audit_call(struct auditor *auditor, const struct happening *call)
{
    struct audit *audit = &auditor->audit;
    const struct event *event = &call->event;
    bool by_rule = event->source == INLAY_BY_RULE;
    if (event->node != INLAY_NONE) {
        auditor->marks[event->node].compilation = auditor->compilation;
        auditor->marks[event->node].inlined = event->kind == CALL_HONOURED;
    }
    audit->honoured += event->kind == CALL_HONOURED;
    audit->added += event->kind == CALL_ADDED;
    auditor->differs |= event->kind == CALL_ADDED;
    audit->vetoed_unlisted += event->kind == CALL_VETOED && !by_rule;
    if (event->kind == CALL_REFUSED)
        count_refusal(auditor, call);
    audit->ruled_calls += by_rule;
    if (by_rule && event->kind == CALL_REFUSED)
        audit->rules[event->rule].refused++;
    else if (by_rule)
        audit->rules[event->rule].honoured++;
    if (auditor->verbose)
        list_call(call);
}

/* A lookup can find only one of a script's duplicates, so the others are not missed. */
static bool is_shadowed(inlay_context found, inlay_node node)
{
    return found.verdict != INLAY_UNLISTED && inlay_context_node(found) != node;
}

/* What lies below a call that was not inlined is not counted again. */
static void find_unreached(struct auditor *auditor, inlay_context parent, const inlay_entry *root)
{
    const inlay_table *script = auditor->script;
    for (inlay_node node = inlay_node_child(script, inlay_context_node(parent)); node;
         node = inlay_node_next(script, node)) {
        const struct mark *mark = &auditor->marks[node];
        bool reached = mark->compilation == auditor->compilation;
        if (reached && (!mark->inlined || !inlay_node_child(script, node)))
            continue;
        inlay_entry call = inlay_node_entry(script, node);
        if (call.flags & INLAY_FAILED)
            continue;
        uint32_t offset = call.flags & INLAY_ANY_OFFSET ? INLAY_UNKNOWN_OFFSET : call.offset;
        inlay_context context = inlay_find(parent, call.method, offset);
        if (is_shadowed(context, node))
            continue;
        if (reached) {
            find_unreached(auditor, context, root);
            continue;
        }
        auditor->audit.unreached++;
        auditor->differs = true;
        if (auditor->verbose)
            list("never reached", site_label(cli_method_label(&call), offset, cli_method_label(root)));
    }
}

static bool lists_an_inline(const inlay_table *script, inlay_node root)
{
    inlay_node call = inlay_node_child(script, root);
    while (call && inlay_node_entry(script, call).flags & INLAY_FAILED)
        call = inlay_node_next(script, call);
    return call != INLAY_NONE;
}

static void audit_listed_method(struct auditor *auditor, inlay_node node, enum event_kind kind)
{
    bool optimised = kind == METHOD_OPTIMISED;
    uint8_t *compiled = &auditor->marks[node].compiled;
    if (optimised || *compiled == NEVER_COMPILED)
        *compiled = optimised ? COMPILED_OPTIMISED : COMPILED_UNOPTIMISED;
    auditor->audit.matched_methods++;
    if (!optimised) {
        /* Only tier 0 code may be followed by code that has the inlines. */
        auditor->differs |= kind != METHOD_TIER0 && lists_an_inline(auditor->script, node);
        return;
    }
    inlay_entry root = inlay_node_entry(auditor->script, node);
    inlay_context context = inlay_begin(auditor->engine, root.method, root.variant);
    if (inlay_context_node(context) == node)
        find_unreached(auditor, context, &root);
    inlay_end(context);
}

static void begin_compilation(struct auditor *auditor)
{
    auditor->compilation++;
    auditor->differs = false;
}

static void audit_method(struct auditor *auditor, const struct happening *method)
{
    bool optimised = method->event.kind == METHOD_OPTIMISED;
    if (method->event.node != INLAY_NONE) {
        audit_listed_method(auditor, method->event.node, method->event.kind);
    } else if (optimised && auditor->audit.listed_methods) {
        auditor->audit.unlisted_methods++;
        if (auditor->verbose)
            list("unlisted method", cli_escaped(method->texts[0]));
    }
    if (method->event.flags & METHOD_HAS_NAMESAKE && auditor->audit.namesakes++ == 0)
        auditor->audit.first_namesake = method->texts[0];
    if (method->event.flags & METHOD_IS_RENUMBERED && !auditor->audit.first_renumbered)
        auditor->audit.first_renumbered = method->texts[0];
    auditor->audit.differing_methods += auditor->differs;
    begin_compilation(auditor);
}

static void audit_process(struct auditor *auditor, const struct process_journal *process)
{
    begin_compilation(auditor);
    struct happening it;
    for (size_t position = 0; journal_next(process, &position, &it);) {
        if (it.event.kind >= METHOD_OPTIMISED)
            audit_method(auditor, &it);
        else if (it.event.kind >= CALL_HONOURED)
            audit_call(auditor, &it);
    }
}

static void audit_unused_method(struct auditor *auditor, inlay_node node)
{
    enum compiled compiled = auditor->marks[node].compiled;
    if (compiled == COMPILED_OPTIMISED ||
        (compiled == COMPILED_UNOPTIMISED && !lists_an_inline(auditor->script, node)))
        return;
    inlay_entry root = inlay_node_entry(auditor->script, node);
    inlay_context context = inlay_begin(auditor->engine, root.method, root.variant);
    bool shadowed = is_shadowed(context, node);
    inlay_end(context);
    if (shadowed)
        return;
    auditor->audit.uncompiled_methods += compiled == NEVER_COMPILED;
    auditor->audit.unoptimised_methods += compiled == COMPILED_UNOPTIMISED;
    if (auditor->verbose)
        list(compiled == NEVER_COMPILED ? "never compiled" : "never optimised", cli_method_label(&root));
}

struct audit audit_journals(const struct journals *journals, inlay_engine *script, bool verbose)
{
    inlay_context hold = inlay_begin(script, (inlay_method){0}, 0);
    const inlay_table *table = inlay_context_table(hold);
    inlay_sizes sizes = inlay_table_sizes(table);
    struct auditor auditor = {
        .audit.rules = cli_calloc(sizes.rules + 1, sizeof(struct rule_use)),
        .engine = script,
        .script = table,
        .verbose = verbose,
        .marks = cli_calloc(sizes.nodes, sizeof(struct mark)),
    };
    inlay_node first = inlay_node_child(table, INLAY_SCRIPT);
    for (inlay_node root = first; root; root = inlay_node_next(table, root))
        auditor.audit.listed_methods++;
    for (size_t i = 0; i < journals->count; i++)
        audit_process(&auditor, &journals->processes[i]);
    for (inlay_node root = first; root; root = inlay_node_next(table, root))
        audit_unused_method(&auditor, root);
    free(auditor.marks);
    inlay_end(hold);
    return auditor.audit;
}

void audit_free(struct audit *audit)
{
    free(audit->refusals);
    free(audit->rules);
}
