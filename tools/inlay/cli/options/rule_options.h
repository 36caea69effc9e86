/* The options that force and veto calls by pattern: --inline, --noinline, --in, --via, --depth and --at. */
#ifndef INLAY_CLI_OPTIONS_RULE_OPTIONS_H
#define INLAY_CLI_OPTIONS_RULE_OPTIONS_H

#include "cli/arguments.h"
#include "model/rules/line_rules.h"

/* Items for a command's list of options. */
/* clang-format off */
#define PATH_OPTIONS \
    {"via", 0, "PATTERN", "only inside a matching inlined method; repeat it for a path, outermost first"}, \
    {"depth", 0, "N", "only at this depth, where 1 is the root's own code"}, \
    {"at", 0, "PLACE", "only at this line, as File.cs:21, or offset in the caller: 26, 0x1a or ?"}
#define RULE_OPTIONS \
    {"inline", 0, "PATTERN", "inline the calls of matching methods"}, \
    {"noinline", 0, "PATTERN", "do not inline the calls of matching methods"}, \
    {"in", 0, "ROOT-PATTERN", "only while a matching root method is compiled"}, \
    PATH_OPTIONS
/* clang-format on */

/* Sentences for a command's description. */
#define PATTERN_HELP                                                                                         \
    "A pattern is Class:Method or a bare method name, with * and ? as wildcards and\n"                       \
    "the signature optional; or a token; or a list. See docs/reference/patterns.md.\n"
#define RULE_HELP                                                                                            \
    PATTERN_HELP                                                                                             \
    "If several patterns match a call, the last one wins. A single --in or --at\n"                           \
    "applies to every pattern. When there are several, each applies to the patterns\n"                       \
    "between the previous one and itself. --via and --depth apply to the patterns\n"                         \
    "just before them. A line is looked up in a recording; if none is given, COMMAND\n"                      \
    "is first recorded."

/* The rules that those options spell, in order. The --inlined and --not-inlined of expect count too. */
struct given_rules {
    inlay_rule *rules;
    struct source_line *lines; /* by rule */
    size_t count;
    bool has_lines;
    struct strings texts;
};

/* A mistake is a usage error. */
struct given_rules cli_given_rules(const struct arguments *arguments);
void given_rules_free(struct given_rules *given);

/*
 * Adds the rules, with their lines turned into callers and offsets. Returns false, after a message, if the
 * recording has no such call on some line. Without lines, it may be NULL.
 */
bool cli_resolve_rules(struct rule_list *list, const struct given_rules *given, const inlay_table *recording);

/* Whether it is --forced or --hot. Among the rules, each has one with no callee, which carries its --in. */
bool cli_is_guard(const struct given_option *option);

/*
 * The script that the first operand names, with those rules after its own, so that they win. With no operand
 * it has only the rules, and leaves every other call to the compiler. `repeats_input` says that the command
 * gives its standard input to each of many runs.
 */
inlay_table *cli_script_with_rules(const struct arguments *arguments, bool repeats_input);

#endif
