#include "model/rules/rules.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"

static const char *copy_of(const char *text)
{
    return text ? text_format("%s", text) : NULL;
}

inlay_rule rule_copy(const inlay_rule *rule)
{
    inlay_rule copy = *rule;
    copy.callee = copy_of(rule->callee);
    copy.root = copy_of(rule->root);
    copy.via = copy_of(rule->via);
    return copy;
}

void rule_free(inlay_rule *rule)
{
    free((char *)rule->callee);
    free((char *)rule->root);
    free((char *)rule->via);
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

bool rules_select_alike(const inlay_rule *one, const inlay_rule *other)
{
    return same_text(one->callee, other->callee) && same_text(one->root, other->root) &&
           same_text(one->via, other->via) && one->depth == other->depth && one->guard == other->guard &&
           one->has_offset == other->has_offset && (!one->has_offset || one->offset == other->offset);
}

bool rules_are_equal(const inlay_rule *one, const inlay_rule *other)
{
    return one->verdict == other->verdict && rules_select_alike(one, other);
}

/* ---- Steps ---- */

const char *via_take(struct strings *strings, const char **via)
{
    const char *step = *via;
    size_t size = strcspn(step, "\n");
    *via = step[size] ? step + size + 1 : NULL;
    return strings_format(strings, "%.*s", (int)size, step);
}

/* What follows the "@" of a step, or NULL. */
static const char *conditions_of(struct strings *strings, const inlay_step *step)
{
    const char *offset = !step->has_offset ? ""
                         : step->offset == INLAY_UNKNOWN_OFFSET
                             ? ",?"
                             : strings_format(strings, ",%" PRIu32, step->offset);
    const char *guard = !step->guard ? "" : step->guard == INLAY_ONLY_GUARDED ? ",guarded" : ",unguarded";
    const char *list = strings_format(strings, "%s%s%s", offset, guard, step->is_caller ? ",caller" : "");
    return *list ? list + 1 : NULL;
}

void via_append(struct via_builder *via, const inlay_step *step)
{
    LOCAL_STRINGS(strings);
    if (via->text.stream)
        putc('\n', via->text.stream);
    else
        text_stream_open(&via->text);
    const char *conditions = conditions_of(strings, step);
    if (!conditions && memchr(step->pattern, '@', step->pattern_size))
        conditions = "*";
    fwrite(step->pattern, 1, step->pattern_size, via->text.stream);
    if (conditions)
        fprintf(via->text.stream, "@%s", conditions);
}

char *via_finish(struct via_builder *via)
{
    return via->text.stream ? text_stream_close(&via->text) : NULL;
}

/* ---- Labels ---- */

const char *rule_place(struct strings *strings, const inlay_rule *rule)
{
    return conditions_of(
        strings, &(inlay_step){.offset = rule->offset, .guard = rule->guard, .has_offset = rule->has_offset});
}

static const char *quoted(struct strings *strings, const char *pattern)
{
    const char *word = shell_word(strings, pattern);
    return word[0] == '\'' ? word : strings_format(strings, "'%s'", word);
}

const char *rule_label(struct strings *strings, const inlay_rule *rule)
{
    return rule_label_as(strings, rule, rule->verdict == INLAY_INLINE ? "inline" : "noinline");
}

const char *rule_label_as(struct strings *strings, const inlay_rule *rule, const char *option)
{
    struct text_stream label;
    FILE *out = text_stream_open(&label);
    fprintf(out, "--%s %s", option, quoted(strings, rule->callee));
    if (rule->root)
        fprintf(out, " --in %s", quoted(strings, rule->root));
    for (const char *via = rule->via; via;)
        fprintf(out, " --via %s", quoted(strings, via_take(strings, &via)));
    if (rule->depth)
        fprintf(out, " --depth %" PRIu32, rule->depth);
    const char *place = rule_place(strings, rule);
    if (place)
        fprintf(out, " --at %s", shell_word(strings, place));
    return strings_keep(strings, text_stream_close(&label));
}

const char *rule_label_among(struct strings *strings, const inlay_rule *rules, size_t count, size_t index)
{
    bool needs_root = false, needs_place = false;
    for (const inlay_rule *other = rules; other < rules + count; other++) {
        needs_root |= count > 1 && (other->root || other->via || other->depth);
        needs_place |= rule_place(strings, other) != NULL;
    }
    inlay_rule rule = rules[index];
    if (needs_root && !rule.root)
        rule.root = "*";
    return strings_format(strings, "%s%s", rule_label(strings, &rule),
                          needs_place && !rule_place(strings, &rule) ? " --at '*'" : "");
}

const char *rules_label(struct strings *strings, const inlay_rule *rules, size_t count)
{
    const char *label = "";
    for (size_t i = 0; i < count; i++)
        label = strings_format(strings, "%s%s%s", label, i ? " " : "",
                               rule_label_among(strings, rules, count, i));
    return label;
}
