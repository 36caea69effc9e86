/* Methods as people read and write them. */
#ifndef INLAY_MODEL_NAMES_NAMES_H
#define INLAY_MODEL_NAMES_NAMES_H

#include "base/strings.h"
#include "inlay.h"

/* The length of a name or a pattern without its signature. */
size_t name_stem_size(const char *name);

/* The length of the identifier that a text starts with. */
size_t name_word_size(const char *text);

/* A name without its signature too: "System.List`1:Add". For a pattern, see exact_patterns.h. */
const char *name_without_type_arguments(struct strings *strings, const char *name);

/* The end of a name, from its class on. */
const char *name_without_namespace(const char *name);

/* The length of the dotted namespace that a name starts with, its last dot included. */
size_t name_namespace_size(const char *name);

/* False for NULL. */
bool name_has_signature(const char *name);

/* Whether a pattern matches a method's name or gives its token. For a node, use node_matches. */
bool method_matches(const inlay_entry *method, const char *pattern);

/* A method's name, or else its token and hash or its id. It is escaped. */
const char *method_label(struct strings *strings, const inlay_entry *method);
void method_print(FILE *out, const inlay_entry *method);

#endif
