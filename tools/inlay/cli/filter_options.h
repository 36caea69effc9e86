/* The options that choose part of a script: --method and --callee. */
#ifndef INLAY_CLI_FILTER_OPTIONS_H
#define INLAY_CLI_FILTER_OPTIONS_H

#include "cli/rule_options.h"
#include "model/filter.h"

/* clang-format off */
#define METHOD_OPTION {"method", 0, "PATTERN", "only the matching root methods; may be repeated"}
#define CALLEE_OPTION {"callee", 0, "PATTERN", "only the matching calls and their parents; may be repeated"}
/* clang-format on */

/* A paragraph for a command's description. */
#define FILTER_HELP PATTERN_HELP "If a pattern matches nothing, the exit status is 1."

/* filter_nodes, with the filter that those options spell. */
bool *cli_choose_nodes(const struct arguments *arguments, struct method_index *script);

#endif
