/* The options that choose part of a script, which are the same in every command that has them. */
#ifndef INLAY_CLI_OPTIONS_FILTER_OPTIONS_H
#define INLAY_CLI_OPTIONS_FILTER_OPTIONS_H

#include "cli/options/rule_options.h"
#include "model/filter.h"

/* Items for a command's list of options. */
/* clang-format off */
#define FILTER_OPTIONS                                                                        \
    {"method", 0, "PATTERN", "only the matching root methods"},                               \
    {"assembly", 0, "NAME", "only the root methods of this assembly"},                        \
    {"final", 0, NULL, "only each method's last optimised compilation"},                      \
    {"callee", 0, "PATTERN", "only the calls of matching methods"},                           \
    {"reason", 0, "TEXT", "only the calls whose reason contains TEXT"},                       \
    {"failed", 0, NULL, "only the calls that were not inlined"},                              \
    {"depth", 0, "N", "only the calls at most N deep; 1 is directly in a root"}
#define ALL_TIERS_OPTION {"all-tiers", 0, NULL, "compare every compilation; the default is --final"}
/* clang-format on */

/* A paragraph for a command's description. */
#define FILTER_HELP                                                                                          \
    PATTERN_HELP "Different filters narrow one another, and repeating one adds alternatives.\n"
#define NO_MATCH_HELP "If a pattern matches nothing, the exit status is 1."

/* The filter that those options spell. Its strings are those of the arguments. */
struct filter cli_filter(const struct arguments *arguments);
void cli_filter_free(struct filter *filter);

/* The same for a comparison of two scripts, in which --final holds unless --all-tiers is given. */
struct filter cli_difference_filter(const struct arguments *arguments);

bool cli_has_filter(const struct arguments *arguments);

/* Those options as they were given, quoted for a shell; or NULL if there are none. The caller frees it. */
char *cli_spell_filters(const struct arguments *arguments);

/* filter_select with that filter. */
bool cli_select(const struct arguments *arguments, struct method_index *scripts, size_t count,
                struct selection *selections);

/* Whether filters were given and left nothing. If so, it says so. */
bool cli_selected_nothing(const struct arguments *arguments, const struct selection *selection);

#endif
