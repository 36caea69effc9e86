/* A page's methods, and its nodes as columns of numbers, which compress well and load quickly. */
#include <inttypes.h>
#include <string.h>

#include "analysis/advice.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/origins.h"
#include "model/rules/rules.h"
#include "report/diff/words.h"
#include "report/json_members.h"
#include "report/page/writer.h"
#include "report/reason_text.h"

/* In every column, 0 stands for none. */
enum column {
    DEPTH,
    METHOD, /* a place in `methods` */
    IS_COUNTED,
    IL_SIZE,
    SAMPLES,     /* in a root's code, in an inline's own statements, or in a callee's own code */
    OWN_SAMPLES, /* of a root, without those of its inlines */
    SHARED_SAMPLES,
    TOTAL_SAMPLES,
    TIME_TREND, /* as a signed number */
    LINE,
    RULE_DEPTH,
    RULE_IS_INEXACT,
    /* The rest are numbers in `texts`. */
    OUTCOME,
    OFFSET,
    SOURCE_FILE,
    REASON,
    CAUSE,
    MEANING,
    FORCE,
    CURE,
    CACHED_IN,
    LIKELIHOOD,
    TARGETS,
    TRAITS,
    CHANGE,
    TIME_CHANGE,
    OLD_REASON,
    NEW_REASON,
    PATTERN,     /* for a root, or for every call of a callee */
    RULE_CALLEE, /* these are of the rule for this call alone */
    RULE_ROOT,   /* only if another root made the decision */
    RULE_VIA,
    RULE_AT,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {
    [DEPTH] = "depth",
    [METHOD] = "method",
    [IS_COUNTED] = "counted",
    [IL_SIZE] = "il_size",
    [SAMPLES] = "samples",
    [LINE] = "line",
    [OUTCOME] = "outcome",
    [OFFSET] = "offset",
    [SOURCE_FILE] = "file",
    [REASON] = "reason",
    [CAUSE] = "cause",
    [CACHED_IN] = "cached_in",
    [LIKELIHOOD] = "likelihood",
    [TARGETS] = "targets",
    [TRAITS] = "traits",
    [CHANGE] = "change",
    [OLD_REASON] = "old_reason",
    [NEW_REASON] = "new_reason",
    [OWN_SAMPLES] = "own",
    [SHARED_SAMPLES] = "shared",
    [TOTAL_SAMPLES] = "total",
    [TIME_TREND] = "trend",
    [TIME_CHANGE] = "time_change",
    [MEANING] = "meaning",
    [FORCE] = "force",
    [CURE] = "cure",
    [PATTERN] = "pattern",
    [RULE_CALLEE] = "rule_callee",
    [RULE_ROOT] = "rule_root",
    [RULE_VIA] = "rule_via",
    [RULE_AT] = "rule_at",
    [RULE_DEPTH] = "rule_depth",
    [RULE_IS_INEXACT] = "rule_is_inexact",
};

/* A method holds those of its first node, so a column has only the few that differ. */
struct usual_patterns {
    const char *everywhere, *in_rule;
};

struct column_writer {
    struct page_writer *page;
    const struct page_forest *forest;
    const struct reason_table *reasons;
    struct dictionary texts;
    struct usual_patterns *patterns; /* by a method's number */
};

static struct rule_maker *maker_for(const struct column_writer *writer, const struct page_node *node)
{
    return &writer->page->rules[forest_is_old(writer->forest, node) ? OLD : NEW];
}

/* ---- Methods ---- */

/* What the method's first node says of it. */
static void add_details(struct column_writer *writer, size_t number)
{
    LOCAL_STRINGS(strings);
    struct json *json = writer->page->json;
    const struct page_method *method = &writer->page->methods.items[number];
    const inlay_table *table = method->first->script->table;
    inlay_node node = method->first->node;
    struct pattern_maker *maker = &maker_for(writer, method->first)->patterns;
    struct usual_patterns usual = {exact_pattern(maker, node, SCOPE_INSTANTIATION, WITH_NAMESPACE).text,
                                   exact_pattern(maker, node, SCOPE_NAME, SHORTEST).text};
    writer->patterns[number] = usual;
    json_text(json, "pattern", usual.everywhere);
    json_text(json, "rule_callee", usual.in_rule);
    json_text(json, "assembly", shown_path(&writer->page->units, method->assembly));
    inlay_method identity = method->entry.method;
    if (identity.token)
        json_text(json, "token",
                  strings_format(strings, "%08" PRIx32 ":%08" PRIx32, identity.token, identity.hash));
    if (source_of_definition(table, node).file)
        json_add_source(json, source_of_definition(table, node));
}

static void add_method(struct column_writer *writer, size_t number)
{
    struct json *json = writer->page->json;
    const struct page_method *method = &writer->page->methods.items[number];
    uint32_t owner = writer->page->places.owner_of_method[number];
    json_begin_object(json, NULL);
    json_text(json, "name", method->entry.name);
    json_text(json, "owner", method->label.owner);
    json_text(json, "member", method->label.member);
    json_text(json, "detail", method->label.detail);
    if (owner != NO_OWNER)
        json_integer(json, "frame_owner", owner);
    if (!method->first->missed_target)
        add_details(writer, number);
    json_end_object(json);
}

/* ---- Nodes ---- */

static const char *offset_of(struct strings *strings, const inlay_entry *call)
{
    if (call->flags & INLAY_ANY_OFFSET)
        return NULL;
    return call->offset == INLAY_UNKNOWN_OFFSET ? "?" : strings_format(strings, "%" PRIu32, call->offset);
}

/* Words with commas between them, which web/words.js explains; or NULL. */
static const char *traits_of(struct strings *strings, const struct page_forest *forest,
                             const struct page_node *call)
{
    const inlay_table *table = call->script->table;
    const struct difference *difference = forest->difference;
    uint32_t flags = inlay_node_entry(table, call->node).flags;
    const struct {
        const char *word;
        bool applies;
    } traits[] = {
        {"guarded", flags & INLAY_GUARDED},
        {"devirtualized", flags & INLAY_DEVIRTUALIZED},
        {"unboxed", flags & INLAY_UNBOXED},
        {"force-inline", flags & INLAY_FORCE_INLINE},
        {"in-loop", fact_holds(table, call->node, FACT_IN_LOOP)},
        {"tail-call", fact_holds(table, call->node, FACT_TAIL_CALL)},
        {"long-running", fact_holds(table, call->node, FACT_LONG_RUNNING)},
        {"other-guess", call->row && difference_changes_guess(difference, call->row)},
        {"uncertain-pair", call->row && difference->scripts.rows[call->row].pair.kind == PAIR_DOUBT},
    };
    const char *words = NULL;
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (traits[i].applies)
            words = words ? strings_format(strings, "%s,%s", words, traits[i].word) : traits[i].word;
    return words;
}

/* As `why` would describe it, if this were the callee's only site. */
static void describe_cause(const struct page_node *call, const struct cause *cause, const char **texts)
{
    const inlay_table *table = call->script->table;
    struct refusal refusal = {.sites = &(struct refused_site){.call = call->node},
                              .site_count = 1,
                              .cause = *cause,
                              .is_long_running =
                                  !call->missed_target && fact_holds(table, call->node, FACT_LONG_RUNNING)};
    texts[CAUSE] = cause->reason == texts[REASON] ? NULL : cause->reason;
    texts[CACHED_IN] = cause->is_cached ? cause->first_root : NULL;
    texts[TARGETS] = cause->targets;
    texts[MEANING] = cause->known ? cause->known->meaning : NULL;
    texts[FORCE] = cause->known ? reason_force_sentence(cause->force) : NULL;
    texts[CURE] = advice_change(table, &refusal);
}

static void describe_call(struct strings *strings, const struct column_writer *writer,
                          const struct page_node *call, const char **texts)
{
    const inlay_table *table = call->script->table;
    inlay_entry entry = inlay_node_entry(table, call->node);
    texts[OUTCOME] = forest_is_old(writer->forest, call) ? "gone"
                     : entry.flags & INLAY_FAILED        ? "refused"
                                                         : "inlined";
    texts[OFFSET] = offset_of(strings, &entry);
    texts[REASON] = entry.reason;
    uint32_t percent = 0;
    if (fact_number(table, call->node, FACT_LIKELIHOOD, &percent))
        texts[LIKELIHOOD] = strings_format(strings, "%u", percent);
    texts[TRAITS] = traits_of(strings, writer->forest, call);
    struct cause cause = cause_of(call->script, writer->reasons, call->node);
    describe_cause(call, &cause, texts);
}

static void describe_miss(struct strings *strings, const struct column_writer *writer,
                          const struct page_node *miss, uint32_t *cells, const char **texts)
{
    const inlay_table *table = miss->script->table;
    inlay_entry guess = inlay_node_entry(table, miss->node);
    struct cause cause = cause_of_missed_guess(table, writer->reasons, miss->node);
    fact_number(table, miss->node, FACT_MISSED_SAMPLES, &cells[SAMPLES]);
    texts[OUTCOME] = "missed";
    texts[OFFSET] = offset_of(strings, &guess);
    texts[REASON] = cause.reason;
    describe_cause(miss, &cause, texts);
}

static void describe_samples(const struct page_node *node, uint32_t *cells)
{
    const inlay_table *table = node->script->table;
    cells[SAMPLES] = (uint32_t)compilation_samples(table, node->node);
    fact_number(table, node->node, FACT_OWN_SAMPLES, &cells[node->depth ? SAMPLES : OWN_SAMPLES]);
    fact_number(table, node->node, FACT_SHARED_SAMPLES, &cells[SHARED_SAMPLES]);
    fact_number(table, node->node, FACT_TOTAL_SAMPLES, &cells[TOTAL_SAMPLES]);
}

/* A call has a time on a side only if that side lists it, which it does not inside a call that it makes. */
static void describe_time_change(struct strings *strings, const struct difference *difference, uint32_t at,
                                 uint32_t *cells, const char **texts)
{
    const struct row *row = &difference->scripts.rows[at];
    struct time_change time = {0};
    if (!row->pair.node[OLD] || !row->pair.node[NEW] || !difference->scale.has_stacks)
        return;
    (row->depth ? time_add_site : time_add_root)(&time, &difference->scripts, at);
    const char *label = time_change_label(strings, difference, &time);
    texts[TIME_CHANGE] = *label ? label : NULL;
    cells[TIME_TREND] = (uint32_t)time_trend(difference, &time);
}

/* Inside a call that one side did not inline, that side has no reason to give. */
static void describe_change(struct difference *difference, uint32_t row, const char **texts)
{
    int change = difference_change(difference, row);
    if (!change)
        return;
    const struct row *rows = difference->scripts.rows;
    const bool *reached = rows[rows[row].parent].inlined;
    texts[CHANGE] = change > 0 ? "gained" : "lost";
    texts[OLD_REASON] = reached[OLD] ? difference_cause(difference, row, OLD) : NULL;
    texts[NEW_REASON] = reached[NEW] ? difference_cause(difference, row, NEW) : NULL;
}

static const char *unless_usual(const char *pattern, const char *usual)
{
    return pattern && usual && strcmp(pattern, usual) == 0 ? NULL : pattern;
}

static void describe_rules(struct strings *strings, const struct column_writer *writer,
                           const struct page_node *node, uint32_t *cells, const char **texts)
{
    struct rule_maker *maker = maker_for(writer, node);
    if (!node->depth) {
        texts[PATTERN] = exact_pattern(&maker->patterns, node->node, SCOPE_ROOT, SHORTEST).text;
        return;
    }
    struct usual_patterns usual = writer->patterns[cells[METHOD]];
    struct call_rule own = call_rule(strings, maker, node->node);
    texts[PATTERN] =
        unless_usual(exact_pattern(&maker->patterns, node->node, SCOPE_INSTANTIATION, WITH_NAMESPACE).text,
                     usual.everywhere);
    texts[RULE_CALLEE] = unless_usual(own.rule.callee, usual.in_rule);
    texts[RULE_ROOT] = method_original(node->script, node->node) != node->node ? own.rule.root : NULL;
    texts[RULE_VIA] = own.rule.via;
    texts[RULE_AT] = rule_place(strings, &own.rule);
    cells[RULE_DEPTH] = own.rule.depth;
    cells[RULE_IS_INEXACT] = !own.is_exact;
}

static void describe_node(struct strings *strings, const struct column_writer *writer,
                          const struct page_node *node, uint32_t *cells, const char **texts)
{
    cells[IL_SIZE] = method_il_size(node->script, node->node);
    if (!forest_is_old(writer->forest, node))
        describe_samples(node, cells);
    if (node->depth)
        describe_call(strings, writer, node, texts);
    describe_rules(strings, writer, node, cells, texts);
    if (node->row) {
        describe_change(writer->forest->difference, node->row, texts);
        describe_time_change(strings, writer->forest->difference, node->row, cells, texts);
    }
}

static void fill_cells(struct column_writer *writer, size_t at, uint32_t *cells)
{
    LOCAL_STRINGS(strings);
    const struct page_node *node = &writer->forest->nodes[at];
    struct source_place place = forest_source(node);
    cells[DEPTH] = node->depth;
    cells[METHOD] = writer->page->methods.of_place[at];
    cells[IS_COUNTED] = node->is_counted;
    cells[LINE] = place.line;
    const char *texts[COLUMN_COUNT] = {
        [OUTCOME] = "root", [SOURCE_FILE] = json_shown_path(writer->page->json, place.file)};
    (node->missed_target ? describe_miss : describe_node)(strings, writer, node, cells, texts);
    for (enum column column = OUTCOME; column < COLUMN_COUNT; column++)
        cells[column] = dictionary_number(&writer->texts, texts[column]);
}

/* Zeros at the end are left out, so a column that the script has no data for takes no room. */
static void add_column(struct json *json, const uint32_t *cells, size_t count, enum column column)
{
    while (count && !cells[(count - 1) * COLUMN_COUNT + column])
        count--;
    json_begin_array(json, column_names[column]);
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cells[i * COLUMN_COUNT + column];
        json_integer(json, NULL, column == TIME_TREND ? (int64_t)(int32_t)cell : cell);
    }
    json_end_array(json);
}

void page_add_nodes(struct page_writer *page)
{
    struct json *json = page->json;
    const struct page_forest *forest = page->forest;
    struct column_writer writer = {page, forest, page->page->host->dialect->reasons(),
                                   .patterns = memory_zeroed(page->methods.count, sizeof *writer.patterns)};
    json_begin_array(json, "methods");
    for (size_t i = 0; i < page->methods.count; i++)
        add_method(&writer, i);
    json_end_array(json);

    uint32_t *cells = memory_zeroed(forest->count, COLUMN_COUNT * sizeof *cells);
    for (size_t i = 0; i < forest->count; i++)
        fill_cells(&writer, i, cells + i * COLUMN_COUNT);
    dictionary_add_to_json(&writer.texts, json, "texts");
    json_integer(json, "node_count", (int64_t)forest->count);
    json_begin_object(json, "columns");
    for (enum column column = DEPTH; column < COLUMN_COUNT; column++)
        add_column(json, cells, forest->count, column);
    json_end_object(json);

    free(cells);
    free(writer.patterns);
    dictionary_free(&writer.texts);
}
