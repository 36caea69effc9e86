/* The options with which edit and replay choose calls by name: --inline, --noinline, --in and --at. */
#ifndef INLAY_CLI_SELECTION_H
#define INLAY_CLI_SELECTION_H

#include "cli/cli.h"

/* Four items for a command's list of options. */
/* clang-format off */
#define SELECTION_OPTIONS                                                                                    \
    {"inline", 0, "PATTERN", "inline the calls of matching methods"},                                        \
    {"noinline", 0, "PATTERN", "do not inline the calls of matching methods"},                               \
    {"in", 0, "ROOT-PATTERN", "only while a matching root method is compiled"},                              \
    {"at", 0, "OFFSET", "only at this IL offset of the caller: 26, 0x1a, IL_001a or ?"}
/* clang-format on */

/* A paragraph for a command's description. */
#define SELECTION_HELP                                                                                       \
    "A pattern is Class:Method or a bare method name, with * and ? as wildcards and\n"                       \
    "the signature optional. Of several that match a call, the last wins. A single\n"                        \
    "--in or --at narrows every pattern. When there are several, each narrows the\n"                         \
    "patterns between the previous one and itself."

/*
 * The rules that those options spell, in order; `*count` may be 0. A mistake is a usage error. The caller
 * frees the array, whose strings are those of the arguments.
 */
inlay_rule *selection_rules(const struct arguments *arguments, size_t *count);

/* A rule as options, escaped: "--noinline 'Cart:Total' --at 5". The caller frees it. */
char *selection_label(const inlay_rule *rule);

#endif
