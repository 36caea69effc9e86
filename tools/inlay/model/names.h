/* Methods and rules as people read and write them. */
#ifndef INLAY_MODEL_NAMES_H
#define INLAY_MODEL_NAMES_H

#include "base/strings.h"
#include "inlay.h"

/* The length of a name or a pattern without its signature. */
size_t name_stem_size(const char *name);

/* A pattern for every overload and instantiation of a method: "List`1:Add". */
const char *name_pattern(struct strings *strings, const char *name);

/* The length of the dotted namespace that a name starts with, its last dot included. */
size_t name_namespace_size(const char *name);

/* False for NULL. */
bool name_has_signature(const char *name);

/* Whether a pattern matches a method's name or gives its token. For a node, use node_matches. */
bool method_matches(const inlay_entry *method, const char *pattern);

/* A method's name, or else its token and hash or its id. It is escaped. */
const char *method_label(struct strings *strings, const inlay_entry *method);
void method_print(FILE *out, const inlay_entry *method);

/* A rule as the options that make it: "--noinline 'Cart:Total' --at 5". It is escaped. */
const char *rule_label(struct strings *strings, const inlay_rule *rule);

/* The same with another option for the verdict, such as "inlined". */
const char *rule_label_as(struct strings *strings, const inlay_rule *rule, const char *option);

#endif
