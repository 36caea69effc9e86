#include "cli/rule_options.h"

#include <string.h>

#include "cli/scripts.h"
#include "dialects/dialect.h"
#include "model/builder.h"

static uint32_t verdict_of(const struct given_option *option)
{
    if (strcmp(option->name, "inline") == 0 || strcmp(option->name, "inlined") == 0)
        return INLAY_INLINE;
    if (strcmp(option->name, "noinline") == 0 || strcmp(option->name, "not-inlined") == 0)
        return INLAY_NOINLINE;
    return INLAY_UNLISTED;
}

bool cli_is_guard(const struct given_option *option)
{
    return strcmp(option->name, "forced") == 0 || strcmp(option->name, "hot") == 0;
}

static const char *pattern_of(const struct arguments *arguments, const char *option, const char *value)
{
    if (!*value)
        cli_usage_error(arguments, "--%s needs a pattern, such as 'Cart:Total'", option);
    return value;
}

static void narrow_root(const struct arguments *arguments, inlay_rule *rule, const char *value)
{
    rule->root = pattern_of(arguments, "in", value);
}

static void narrow_offset(const struct arguments *arguments, inlay_rule *rule, const char *value)
{
    LOCAL_STRINGS(strings);
    rule->has_offset = true;
    rule->offset = INLAY_UNKNOWN_OFFSET;
    if (strcmp(value, "?") == 0)
        return;

    /* Leading zeros do not make a number octal or hex: inline trees print decimal offsets that way. */
    size_t prefix = strncmp(value, "0x", 2) == 0 ? 2 : dialects_hex_prefix_size(value);
    const char *digits = value + prefix;
    unsigned long long offset = strtoull(digits, NULL, prefix ? 16 : 10);
    size_t length = strspn(digits, prefix ? "0123456789abcdefABCDEF" : "0123456789");
    if (length == 0 || digits[length] || offset > UINT32_MAX)
        cli_usage_error(arguments, "--at needs an offset such as 26, 0x1a or ?, not '%s'",
                        escaped(strings, value));
    rule->offset = (uint32_t)offset;
}

static size_t times_given(const struct arguments *arguments, const char *name)
{
    size_t times = 0;
    for (size_t i = 0; i < arguments->option_count; i++)
        times += strcmp(arguments->options[i].name, name) == 0;
    return times;
}

static void narrow(const struct arguments *arguments, inlay_rule *rules, size_t count, const char *name,
                   void (*apply)(const struct arguments *arguments, inlay_rule *rule, const char *value))
{
    LOCAL_STRINGS(strings);
    bool single = times_given(arguments, name) == 1;
    size_t passed = 0;
    size_t narrowed = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *option = &arguments->options[i];
        passed += verdict_of(option) != INLAY_UNLISTED || cli_is_guard(option);
        if (strcmp(option->name, name) != 0)
            continue;
        size_t end = single ? count : passed;
        if (narrowed == end)
            cli_usage_error(arguments, "--%s '%s' follows no pattern that it could narrow", name,
                            escaped(strings, option->value));
        while (narrowed < end)
            apply(arguments, &rules[narrowed++], option->value);
    }
}

inlay_rule *cli_rules(const struct arguments *arguments, size_t *count)
{
    inlay_rule *rules = memory_zeroed(arguments->option_count + 1, sizeof *rules);
    *count = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *option = &arguments->options[i];
        uint32_t verdict = verdict_of(option);
        if (verdict != INLAY_UNLISTED)
            rules[(*count)++] = (inlay_rule){.callee = pattern_of(arguments, option->name, option->value),
                                             .verdict = verdict};
        else if (cli_is_guard(option))
            rules[(*count)++] = (inlay_rule){.verdict = INLAY_UNLISTED};
    }
    narrow(arguments, rules, *count, "in", narrow_root);
    narrow(arguments, rules, *count, "at", narrow_offset);
    return rules;
}

inlay_table *cli_script_with_rules(const struct arguments *arguments)
{
    size_t count = 0;
    inlay_rule *rules = cli_rules(arguments, &count);
    inlay_table *script = arguments->operand_count ? cli_load(arguments, arguments->operands[0]) : NULL;
    if (!script || count) {
        inlay_error error;
        inlay_table *original = script;
        script = table_with_rules(original, rules, count, &error);
        if (!script)
            cli_die_of(&error);
        inlay_table_free(original);
    }
    free(rules);
    return script;
}
