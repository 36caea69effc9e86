/* Comparing a part of a name with the same part of a pattern, as the JIT spells it but for `*` and `?`. */
#ifndef INLAY_TABLE_RULES_GLOB_H
#define INLAY_TABLE_RULES_GLOB_H

#include "table/name.h"

bool inl_glob(struct span text, struct span pattern);

/* Only brackets at the end are type arguments: XML dumps also spell "<Main>b__0" as "[Main]b__0". */
struct span inl_without_type_arguments(struct span text);

/* Type arguments count only if the pattern has a bracket, so that "*List*" does not match Box`1[List]. */
bool inl_glob_method(struct span text, struct span pattern);

/* The same, and the pattern may omit namespaces and enclosing classes. */
bool inl_glob_class(struct span text, struct span pattern);

/* A pattern may stop after the parameters, after the result or at the end. A comma needs no space after it.
 */
bool inl_glob_signature(struct span text, struct span pattern);

#endif
