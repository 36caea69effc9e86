#include "report/page/columns.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/causes.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/names.h"
#include "model/rules.h"
#include "report/json_members.h"
#include "report/page/dictionary.h"

/* In every column, 0 stands for none. */
enum column {
    DEPTH,
    METHOD, /* a number in `methods`, from 1 */
    IS_COUNTED,
    IL_SIZE,
    SAMPLES,
    LINE,
    RULE_DEPTH,
    RULE_IS_INEXACT,
    /* The rest are numbers in `texts`. */
    OUTCOME,
    OFFSET,
    SOURCE_FILE,
    REASON,
    CAUSE,
    CACHED_IN,
    LIKELIHOOD,
    TARGETS,
    TRAITS,
    CHANGE,
    OLD_REASON,
    NEW_REASON,
    PATTERN,     /* for a root, or for every call of a callee */
    RULE_CALLEE, /* these are of the rule for this call alone */
    RULE_VIA,
    RULE_AT,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {
    [DEPTH] = "depth",           [METHOD] = "method",
    [IS_COUNTED] = "counted",    [IL_SIZE] = "il_size",
    [SAMPLES] = "samples",       [LINE] = "line",
    [OUTCOME] = "outcome",       [OFFSET] = "offset",
    [SOURCE_FILE] = "file",      [REASON] = "reason",
    [CAUSE] = "cause",           [CACHED_IN] = "cached_in",
    [LIKELIHOOD] = "likelihood", [TARGETS] = "targets",
    [TRAITS] = "traits",         [CHANGE] = "change",
    [OLD_REASON] = "old_reason", [NEW_REASON] = "new_reason",
    [PATTERN] = "pattern",       [RULE_CALLEE] = "rule_callee",
    [RULE_VIA] = "rule_via",     [RULE_AT] = "rule_at",
    [RULE_DEPTH] = "rule_depth", [RULE_IS_INEXACT] = "rule_is_inexact",
};

/* A method holds those of its first node, so a column has only the few that differ. */
struct usual_patterns {
    const char *everywhere, *in_rule;
};

struct column_writer {
    struct json *json;
    const struct page_forest *forest;
    const struct reason_table *reasons;
    struct rule_maker *rules; /* by side */
    struct dictionary texts, methods;
    struct usual_patterns *patterns; /* by a method's number */
};

/* ---- Methods ---- */

static void add_part(struct json *json, const char *key, const char *name, size_t start, size_t end)
{
    LOCAL_STRINGS(strings);
    json_text(json, key, strings_format(strings, "%.*s", (int)(end - start), name + start));
}

static void add_method(struct json *json, const struct page_node *node, const inlay_entry *method,
                       struct usual_patterns patterns)
{
    LOCAL_STRINGS(strings);
    const char *name = method->name ? method->name : method_label(strings, method);
    inlay_name_parts parts =
        method->name ? inlay_name_split(name) : (inlay_name_parts){.signature = strlen(name)};
    size_t namespace_size = method->name ? name_namespace_size(name) : 0;
    json_begin_object(json, NULL);
    json_text(json, "name", name);
    add_part(json, "owner", name, namespace_size ? namespace_size : parts.class_start, parts.method);
    add_part(json, "member", name, parts.method, parts.signature);
    json_text(json, "pattern", patterns.everywhere);
    json_text(json, "rule_callee", patterns.in_rule);
    struct source_place definition = source_of_definition(node->script->table, node->node);
    if (definition.file)
        json_add_source(json, definition);
    json_end_object(json);
}

/* Only a full name is the same in two builds. Without one, namesakes differ in their identity. */
static const char *identity_of(struct strings *strings, const inlay_entry *method)
{
    if (name_has_signature(method->name))
        return method->name;
    return strings_format(strings, "%" PRIx64 " %s", method_key(method->method),
                          method->name ? method->name : "");
}

static struct rule_maker *maker_for(const struct column_writer *writer, const struct page_node *node)
{
    return &writer->rules[forest_is_old(writer->forest, node) ? OLD : NEW];
}

/* Adds the method to the array that is open, if it is new. */
static uint32_t number_method(struct column_writer *writer, const struct page_node *node)
{
    LOCAL_STRINGS(strings);
    inlay_entry method = method_entry(node->script, node->node);
    size_t known = writer->methods.count;
    uint32_t number = dictionary_number(&writer->methods, identity_of(strings, &method));
    if (number <= known)
        return number;
    struct pattern_maker *maker = &maker_for(writer, node)->patterns;
    writer->patterns[number] =
        (struct usual_patterns){exact_pattern(maker, node->node, SCOPE_INSTANTIATION, WITH_NAMESPACE).text,
                                exact_pattern(maker, node->node, SCOPE_NAME, SHORTEST).text};
    add_method(writer->json, node, &method, writer->patterns[number]);
    return number;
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

static void describe_call(struct strings *strings, const struct column_writer *writer,
                          const struct page_node *call, const char **texts)
{
    const inlay_table *table = call->script->table;
    inlay_entry entry = inlay_node_entry(table, call->node);
    struct cause cause = cause_of(call->script, writer->reasons, call->node);
    texts[OUTCOME] = forest_is_old(writer->forest, call) ? "gone"
                     : entry.flags & INLAY_FAILED        ? "refused"
                                                         : "inlined";
    texts[OFFSET] = offset_of(strings, &entry);
    texts[REASON] = entry.reason;
    texts[CAUSE] = cause.reason == entry.reason ? NULL : cause.reason;
    texts[CACHED_IN] = cause.is_cached ? cause.first_root : NULL;
    uint32_t percent = 0;
    texts[LIKELIHOOD] = fact_number(table, call->node, FACT_LIKELIHOOD, &percent)
                            ? strings_format(strings, "%u", percent)
                            : NULL;
    texts[TARGETS] = cause.targets;
    texts[TRAITS] = traits_of(strings, writer->forest, call);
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
    texts[RULE_VIA] = own.rule.via;
    texts[RULE_AT] = rule_place(strings, &own.rule);
    cells[RULE_DEPTH] = own.rule.depth;
    cells[RULE_IS_INEXACT] = !own.is_exact;
}

static void fill_cells(struct column_writer *writer, const struct page_node *node, uint32_t *cells)
{
    LOCAL_STRINGS(strings);
    struct source_place place = forest_source(node);
    cells[DEPTH] = node->depth;
    cells[METHOD] = number_method(writer, node);
    cells[IS_COUNTED] = node->is_counted;
    cells[IL_SIZE] = method_il_size(node->script, node->node);
    cells[LINE] = place.line;
    if (!forest_is_old(writer->forest, node))
        cells[SAMPLES] = (uint32_t)compilation_samples(node->script->table, node->node);

    const char *texts[COLUMN_COUNT] = {
        [OUTCOME] = "root", [SOURCE_FILE] = json_shown_path(writer->json, place.file)};
    if (node->depth)
        describe_call(strings, writer, node, texts);
    describe_rules(strings, writer, node, cells, texts);
    if (node->row)
        describe_change(writer->forest->difference, node->row, texts);
    for (enum column column = OUTCOME; column < COLUMN_COUNT; column++)
        cells[column] = dictionary_number(&writer->texts, texts[column]);
}

/* Zeros at the end are left out, so a column that the script has no data for takes no room. */
static void add_column(struct json *json, const uint32_t *cells, size_t count, enum column column)
{
    while (count && !cells[(count - 1) * COLUMN_COUNT + column])
        count--;
    json_begin_array(json, column_names[column]);
    for (size_t i = 0; i < count; i++)
        json_integer(json, NULL, cells[i * COLUMN_COUNT + column]);
    json_end_array(json);
}

void columns_add(struct json *json, const struct page_forest *forest, const struct reason_table *reasons,
                 struct rule_maker *rules)
{
    struct column_writer writer = {.json = json, .forest = forest, .reasons = reasons, .rules = rules};
    uint32_t *cells = memory_zeroed(forest->count, COLUMN_COUNT * sizeof *cells);
    writer.patterns = memory_zeroed(forest->count + 1, sizeof *writer.patterns);
    json_begin_array(json, "methods");
    for (size_t i = 0; i < forest->count; i++)
        fill_cells(&writer, &forest->nodes[i], cells + i * COLUMN_COUNT);
    json_end_array(json);

    json_begin_array(json, "texts");
    for (size_t i = 0; i < writer.texts.count; i++)
        json_text(json, NULL, writer.texts.texts[i]);
    json_end_array(json);

    json_integer(json, "node_count", (int64_t)forest->count);
    json_begin_object(json, "columns");
    for (enum column column = DEPTH; column < COLUMN_COUNT; column++)
        add_column(json, cells, forest->count, column);
    json_end_object(json);

    free(cells);
    free(writer.patterns);
    dictionary_free(&writer.texts);
    dictionary_free(&writer.methods);
}
