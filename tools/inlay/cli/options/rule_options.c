#include "cli/options/rule_options.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli/options/running.h"
#include "cli/recordings.h"
#include "cli/scripts.h"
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

static void narrow_root(const struct arguments *arguments, struct given_rules *given, size_t rule,
                        const char *value)
{
    given->rules[rule].root = pattern_of(arguments, "in", value);
}

static bool parse_line(struct strings *strings, const char *value, struct source_line *line)
{
    const char *colon = strrchr(value, ':');
    if (!colon || colon == value || colon[1 + strspn(colon + 1, "0123456789")])
        return false;
    unsigned long long number = strtoull(colon + 1, NULL, 10);
    *line =
        (struct source_line){strings_format(strings, "%.*s", (int)(colon - value), value), (uint32_t)number};
    return number > 0 && number <= UINT32_MAX;
}

/* Any place but a line is spelled as the conditions of a step are. */
static void narrow_place(const struct arguments *arguments, struct given_rules *given, size_t rule,
                         const char *value)
{
    LOCAL_STRINGS(strings);
    if (parse_line(&given->texts, value, &given->lines[rule])) {
        given->has_lines = true;
        return;
    }
    inlay_step step;
    if (inlay_via_step(strings_format(strings, "@%s", value), &step) || step.pattern_size || step.is_caller)
        cli_usage_error(arguments,
                        "--at needs an offset such as 26, 0x1a or ?, or a line such as File.cs:21, not '%s'",
                        escaped(strings, value));
    given->rules[rule].has_offset = step.has_offset;
    given->rules[rule].offset = step.offset;
    given->rules[rule].guard = step.guard;
}

static void narrow_via(const struct arguments *arguments, struct given_rules *given, size_t rule,
                       const char *value)
{
    LOCAL_STRINGS(strings);
    const char *outer = given->rules[rule].via, *step = pattern_of(arguments, "via", value);
    const char *mark = strrchr(step, '@');
    struct source_line line;
    if (mark && parse_line(strings, mark + 1, &line))
        cli_usage_error(arguments,
                        "a step of --via takes an offset, as in Right@23, and not a line, as in '%s'; "
                        "'inlay show' prints the offsets, and --at takes the line of the call itself",
                        escaped(strings, step));
    given->rules[rule].via = outer ? strings_format(&given->texts, "%s\n%s", outer, step) : step;
}

static void narrow_depth(const struct arguments *arguments, struct given_rules *given, size_t rule,
                         const char *value)
{
    LOCAL_STRINGS(strings);
    unsigned long long depth = value[strspn(value, "0123456789")] ? 0 : strtoull(value, NULL, 10);
    if (depth == 0 || depth > INLAY_MAX_DEPTH)
        cli_usage_error(arguments, "--depth needs a number from 1 to %d, not '%s'", INLAY_MAX_DEPTH,
                        escaped(strings, value));
    given->rules[rule].depth = (uint32_t)depth;
}

typedef void narrowing(const struct arguments *arguments, struct given_rules *given, size_t rule,
                       const char *value);

static size_t times_given(const struct arguments *arguments, const char *name)
{
    size_t times = 0;
    for (size_t i = 0; i < arguments->option_count; i++)
        times += strcmp(arguments->options[i].name, name) == 0;
    return times;
}

static void narrow(const struct arguments *arguments, struct given_rules *given, const char *name,
                   narrowing *apply)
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
        size_t end = single ? given->count : passed;
        if (narrowed == end)
            cli_usage_error(arguments, "--%s '%s' follows no pattern that it could narrow", name,
                            escaped(strings, option->value));
        while (narrowed < end)
            apply(arguments, given, narrowed++, option->value);
    }
}

static bool narrows(const struct given_option *option)
{
    static const char *const names[] = {"in", "via", "depth", "at"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(option->name, names[i]) == 0)
            return true;
    return false;
}

/* Such an option applies to the last patterns that stand together, or to all if it comes before any. */
static void narrow_last(const struct arguments *arguments, struct given_rules *given, const char *name,
                        narrowing *apply)
{
    LOCAL_STRINGS(strings);
    size_t first = 0, passed = 0;
    bool are_narrowed = false;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *option = &arguments->options[i];
        if (verdict_of(option) != INLAY_UNLISTED || cli_is_guard(option)) {
            first = are_narrowed ? passed : first;
            passed++;
            are_narrowed = false;
        }
        are_narrowed |= narrows(option);
        if (strcmp(option->name, name) != 0)
            continue;
        if (!given->count)
            cli_usage_error(arguments, "--%s '%s' follows no pattern that it could narrow", name,
                            escaped(strings, option->value));
        for (size_t rule = first; rule < (passed ? passed : given->count); rule++)
            apply(arguments, given, rule, option->value);
    }
}

/* The library knows which paths are valid, and a mistake is best found before any program runs. */
static void check_rule(const inlay_rule *rule)
{
    inlay_error error;
    inlay_table *checked = table_with_rules(NULL, rule, 1, &error);
    if (!checked)
        cli_die_of(&error);
    inlay_table_free(checked);
}

struct given_rules cli_given_rules(const struct arguments *arguments)
{
    struct given_rules given = {.rules = memory_zeroed(arguments->option_count + 1, sizeof *given.rules),
                                .lines = memory_zeroed(arguments->option_count + 1, sizeof *given.lines)};
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *option = &arguments->options[i];
        uint32_t verdict = verdict_of(option);
        if (verdict != INLAY_UNLISTED)
            given.rules[given.count++] = (inlay_rule){
                .callee = pattern_of(arguments, option->name, option->value), .verdict = verdict};
        else if (cli_is_guard(option))
            given.rules[given.count++] = (inlay_rule){.verdict = INLAY_UNLISTED};
    }
    narrow(arguments, &given, "in", narrow_root);
    narrow(arguments, &given, "at", narrow_place);
    narrow_last(arguments, &given, "via", narrow_via);
    narrow_last(arguments, &given, "depth", narrow_depth);
    for (size_t i = 0; i < given.count; i++)
        if (given.rules[i].callee)
            check_rule(&given.rules[i]);
    return given;
}

void given_rules_free(struct given_rules *given)
{
    free(given->rules);
    free(given->lines);
    strings_free(&given->texts);
}

/* ---- Lines ---- */

bool cli_resolve_rules(struct rule_list *list, const struct given_rules *given, const inlay_table *recording)
{
    struct method_index script = {.table = recording};
    struct pattern_maker patterns = {.script = &script};
    bool are_found = true;
    for (size_t i = 0; i < given->count; i++) {
        inlay_error error;
        if (!line_rules_add(list, &patterns, &given->rules[i], given->lines[i], &error)) {
            say_error("", &error);
            are_found = false;
        }
    }
    pattern_maker_free(&patterns);
    method_index_free(&script);
    return are_found;
}

/* What a run takes from a pipe would be lost to the next, unless the command repeats it. */
static void run_without_piped_input(struct run *run)
{
    int input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (input < 0 || nothing < 0 || dup2(nothing, STDIN_FILENO) < 0)
        cli_die("cannot set the standard input aside: %s", strerror(errno));
    cli_run(run);
    dup2(input, STDIN_FILENO);
    close(input);
    close(nothing);
}

static inlay_table *record_for_lines(const struct arguments *arguments, const inlay_table *script,
                                     bool repeats_input)
{
    if (!cli_has(arguments, "quiet"))
        say("recording the command first, to find the lines of --at");
    /* The script chooses the compiler and its settings, but steers nothing. */
    struct run run = {.request = cli_run_request(arguments, script)};
    run.request.script = NULL;
    run.request.child_mode = CHILD_CAPTURED;
    run.request.options.records = run.request.options.quiet = true;
    if (repeats_input || lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0)
        cli_run(&run);
    else
        run_without_piped_input(&run);
    if (run.interruption) {
        run_free(&run);
        cli_end_by_signal(run.interruption);
    }
    inlay_table *recording = cli_take_recording(&run, NULL, true);
    run_free(&run);
    if (!recording)
        exit(EXIT_TROUBLE);
    return recording;
}

inlay_table *cli_script_with_rules(const struct arguments *arguments, bool repeats_input)
{
    struct given_rules given = cli_given_rules(arguments);
    inlay_table *script = arguments->operand_count ? cli_load(arguments, arguments->operands[0]) : NULL;
    bool needs_recording = given.has_lines && !(script && script_has_lines(script));
    inlay_table *recording = needs_recording ? record_for_lines(arguments, script, repeats_input) : NULL;
    struct rule_list rules = {0};
    bool are_found = cli_resolve_rules(&rules, &given, recording ? recording : script);
    inlay_table_free(recording);
    given_rules_free(&given);
    if (!are_found)
        exit(EXIT_TROUBLE);
    if (!script || rules.count) {
        inlay_error error;
        inlay_table *original = script;
        script = table_with_rules(original, rules.items, rules.count, &error);
        if (!script)
            cli_die_of(&error);
        inlay_table_free(original);
    }
    rule_list_free(&rules);
    return script;
}
