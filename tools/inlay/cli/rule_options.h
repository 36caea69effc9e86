/* The options that force and veto calls by pattern: --inline, --noinline, --in and --at. */
#ifndef INLAY_CLI_RULE_OPTIONS_H
#define INLAY_CLI_RULE_OPTIONS_H

#include "cli/arguments.h"

/* Four items for a command's list of options. */
/* clang-format off */
#define RULE_OPTIONS                                                                                    \
    {"inline", 0, "PATTERN", "inline the calls of matching methods"},                                        \
    {"noinline", 0, "PATTERN", "do not inline the calls of matching methods"},                               \
    {"in", 0, "ROOT-PATTERN", "only while a matching root method is compiled"},                              \
    {"at", 0, "OFFSET", "only at this offset in the caller: 26, 0x1a or ?"}
/* clang-format on */

/* Sentences for a command's description. */
#define PATTERN_HELP                                                                                         \
    "A pattern is Class:Method or a bare method name, with * and ? as wildcards and\n"                       \
    "the signature optional; or a token; or a list. See docs/reference/patterns.md.\n"
#define RULE_HELP                                                                                            \
    PATTERN_HELP                                                                                             \
    "If several patterns match a call, the last one wins. A single --in or --at\n"                           \
    "applies to every pattern. When there are several, each applies to the patterns\n"                       \
    "between the previous one and itself."

/*
 * The rules that those options spell, in order; `*count` may be 0. A mistake is a usage error. The caller
 * frees the array, whose strings are those of the arguments. The --inlined and --not-inlined of expect count
 * too.
 */
inlay_rule *cli_rules(const struct arguments *arguments, size_t *count);

/* Whether it is --forced or --hot. Among the rules, each has one with no callee, which carries its --in. */
bool cli_is_guard(const struct given_option *option);

/*
 * The script that the first operand names, with those rules after its own, so that they win. With no operand
 * it has only the rules, and leaves every other call to the compiler.
 */
inlay_table *cli_script_with_rules(const struct arguments *arguments);

#endif
