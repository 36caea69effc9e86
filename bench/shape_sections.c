/* Whether the commands that analyse a script stay linear: in awkward shapes of script, and in many rules. */
#include <stdlib.h>

#include "commands.h"
#include "model/builder.h"
#include "model/names/exact_patterns.h"
#include "report.h"
#include "scratch.h"
#include "sections.h"

enum { GROWTH = 10, CHAIN_DEPTH = 495, MANY_RULES = 1000 };

/* ---- Shapes ---- */

static inlay_node add_root(struct builder *builder, const char *name)
{
    inlay_entry entry = {.name = name, .variant = INLAY_VARIANT_TIER1};
    inlay_node root = builder_add(builder, INLAY_SCRIPT, &entry);
    builder_set_attribute(builder, root, "samples", "3");
    return root;
}

/* A refusal for the budget is the dearest to explain, since that involves the whole root. */
static inlay_node add_call(struct builder *builder, inlay_node parent, uint32_t callee, uint32_t offset,
                           bool is_inlined)
{
    LOCAL_STRINGS(strings);
    inlay_entry entry = {.name = strings_format(strings, "C%u:F()", callee),
                         .reason = is_inlined ? "profitable inline" : "inline exceeds budget",
                         .offset = offset,
                         .il_size = 20,
                         .flags = is_inlined ? 0 : INLAY_FAILED};
    inlay_node call = builder_add(builder, parent, &entry);
    builder_set_attribute(builder, call, "samples", "1");
    return call;
}

static void add_wide(struct builder *builder, uint32_t calls, bool is_uniform)
{
    inlay_node root = add_root(builder, "A:Root()");
    for (uint32_t i = 0; i < calls; i++)
        add_call(builder, root, is_uniform ? 0 : i, i, i % 2 == 0);
}

static void add_many(struct builder *builder, uint32_t calls, bool is_uniform)
{
    LOCAL_STRINGS(strings);
    for (uint32_t i = 1; 2 * i <= calls + 1; i++) {
        inlay_node root = add_root(builder, strings_format(strings, "R%u:Go()", is_uniform ? 0 : i));
        add_call(builder, root, i, 1, false);
        add_call(builder, root, 0, 7, true);
    }
}

static void add_deep(struct builder *builder, uint32_t calls, bool is_uniform)
{
    LOCAL_STRINGS(strings);
    (void)is_uniform;
    inlay_node parent = INLAY_NONE;
    for (uint32_t i = 0; 2 * i < calls; i++) {
        if (i % CHAIN_DEPTH == 0)
            parent = add_root(builder, strings_format(strings, "R%u:Go()", i));
        add_call(builder, parent, 0, 7, false);
        parent = add_call(builder, parent, 1 + i % CHAIN_DEPTH, 1, true);
    }
}

static const struct shape {
    const char *name;
    void (*add)(struct builder *builder, uint32_t calls, bool is_uniform);
    bool is_uniform;
} shapes[] = {
    {"one wide method", add_wide, false}, {"one callee", add_wide, true},
    {"many methods", add_many, false},    {"many namesakes", add_many, true},
    {"deep methods", add_deep, false},
};

static char *save_and_free(inlay_table *table, const inlay_error *error)
{
    if (!table)
        cli_die_of(error);
    char *path = scratch_save(table, INLAY_FORMAT_XML);
    inlay_table_free(table);
    return path;
}

static char *save_shape(const struct shape *shape, uint32_t calls)
{
    LOCAL_STRINGS(strings);
    struct builder builder;
    builder_begin(&builder);
    builder_set_attribute(&builder, INLAY_SCRIPT, "samples", strings_format(strings, "%u", 9 * calls));
    shape->add(&builder, calls, shape->is_uniform);
    inlay_error error;
    return save_and_free(builder_finish(&builder, &error), &error);
}

static void measure_growth(const struct subject *subject, const char *shape, struct command_line large,
                           const char *small_path)
{
    struct command_line small = large;
    small.words[2] = small_path;
    struct contender contenders[] = {{"large", command_milliseconds, &large, {0}},
                                     {"small", command_milliseconds, &small, {0}}};
    measure_in_turn(contenders, COUNT_OF(contenders), subject->rounds);
    report_row(series_median(contenders[0].costs), "ms", NO_TARGET, "%s, %s", large.words[1], shape);
    report_row(series_ratio(&contenders[0].costs, &contenders[1].costs), "x", AT_MOST(1.5 * GROWTH),
               "%s, %s, against a tenth", large.words[1], shape);
}

/* Each shape has as many calls as the forest has methods. */
void section_shapes(const struct subject *subject)
{
    if (subject->methods < 2 * GROWTH) {
        report_skip("it", "it needs --methods, of 20 or more");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        char *large = save_shape(&shapes[i], subject->methods);
        char *small = save_shape(&shapes[i], subject->methods / GROWTH);
        const struct command_line lines[] = {
            {{subject->command, "why", large}, EXIT_YES},
            {{subject->command, "explore", large, "-o", "-"}, EXIT_YES},
            {{subject->command, "expect", large, "--inlined", "F"}, EXIT_NO},
        };
        for (size_t line = 0; line < COUNT_OF(lines); line++)
            measure_growth(subject, shapes[i].name, lines[line], small);
        scratch_delete(large);
        scratch_delete(small);
    }
}

/* ---- Rules ---- */

/* Each names the callee of a call in the script. The last matches every call. */
static char *save_rules(const inlay_table *table, uint32_t count)
{
    struct method_index script = {.table = table};
    struct pattern_maker patterns = {.script = &script};
    struct builder builder;
    builder_begin(&builder);
    uint32_t nodes = inlay_table_sizes(table).nodes;
    for (uint32_t i = 1; i < count; i++) {
        inlay_node node = (inlay_node)((uint64_t)i * nodes / count);
        const char *callee = exact_pattern(&patterns, node, SCOPE_NAME, WITH_NAMESPACE).text;
        if (callee && inlay_node_parent(table, node) != INLAY_SCRIPT)
            builder_add_rule(&builder, &(inlay_rule){.callee = callee, .verdict = INLAY_INLINE});
    }
    pattern_maker_free(&patterns);
    method_index_free(&script);
    builder_add_rule(&builder, &(inlay_rule){.callee = "*", .verdict = INLAY_INLINE});
    inlay_error error;
    return save_and_free(builder_finish(&builder, &error), &error);
}

void section_expect(const struct subject *subject)
{
    char *script = scratch_save(subject->table, INLAY_FORMAT_XML);
    char *many = save_rules(subject->table, MANY_RULES), *one = save_rules(subject->table, 1);
    struct command_line lines[] = {{{subject->command, "expect", many, script}, EXIT_NO},
                                   {{subject->command, "expect", one, script}, EXIT_NO}};
    struct contender contenders[] = {{"expect, up to 1,000 rules", command_milliseconds, &lines[0], {0}},
                                     {"expect, one rule", command_milliseconds, &lines[1], {0}}};
    measure_in_turn(contenders, COUNT_OF(contenders), subject->rounds);
    report_medians(contenders, COUNT_OF(contenders), "ms");
    report_row(series_ratio(&contenders[0].costs, &contenders[1].costs), "x", NO_TARGET,
               "cost of the rules against one");
    scratch_delete(script);
    scratch_delete(many);
    scratch_delete(one);
}
