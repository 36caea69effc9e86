/* Choosing part of a script with --method and --callee, for show and convert. */
#ifndef INLAY_CLI_FILTER_H
#define INLAY_CLI_FILTER_H

#include "cli/cli.h"

#define METHOD_OPTION                                                                                        \
    {                                                                                                        \
        "method", 0, "PATTERN", "only the matching root methods; may be repeated"                            \
    }

/* A paragraph for a command's description. */
#define FILTER_HELP                                                                                          \
    "A pattern is Class:Method or a bare method name, with * and ? as wildcards and\n"                       \
    "the signature optional. If one matches nothing, the exit status is 1."

/*
 * For each node, whether it is chosen: it is in a method that matches a --method, and is or leads to a call
 * that matches a --callee. An option that is not given rules nothing out. The caller frees the array. It is
 * NULL, after a message, if some pattern matches nothing.
 */
bool *filter_nodes(const struct arguments *arguments, const inlay_table *table);

#endif
