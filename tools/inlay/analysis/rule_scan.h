/* Matching many rules against the nodes of a recording in one pass, by way of the library's index of rules.
 */
#ifndef INLAY_ANALYSIS_RULE_SCAN_H
#define INLAY_ANALYSIS_RULE_SCAN_H

#include "model/method_index.h"
#include "model/names/name_index.h"

struct scanner {
    struct method_index *recording;
    struct name_index names;
    inlay_node *roots;       /* by node */
    const char **assemblies; /* by node */
};

void scanner_open(struct scanner *scanner, struct method_index *recording);
void scanner_close(struct scanner *scanner);

/* Whether a pattern matches a node's method, or the virtual method that it stands for. */
bool scanner_matches(struct scanner *scanner, inlay_node node, const char *pattern);

struct scan_match {
    uint32_t rule;
    bool lacks_signature; /* the rule asks for an overload, and the recording does not say which this is */
};

/* Gets the matches of a node that has any, the last rule first. */
typedef void scan_visitor(void *user, inlay_node node, const struct scan_match *matches, size_t count);

/*
 * Tries the rules on the nodes that are `eligible`, where a root is taken for a callee. A rule with a NULL
 * callee is left out, and the visitor may drop a rule in that way.
 */
void scanner_run(struct scanner *scanner, const inlay_rule *rules, size_t count, const bool *eligible,
                 scan_visitor *visit, void *user);

#endif
