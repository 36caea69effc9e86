/* Matching a name against an item that starts with "=", which has no wildcards and omits no namespace. */
#ifndef INLAY_TABLE_RULES_EXACT_H
#define INLAY_TABLE_RULES_EXACT_H

#include "table/name.h"

static inline bool inl_is_exact(struct span item_name)
{
    return item_name.size > 1 && item_name.data[0] == '=';
}

/* For names without their signatures. `wanted` may leave out any list of type arguments. */
bool inl_exact_stem(struct span stem, struct span wanted);

/* `wanted` may leave out .NET's result, but not the qualifiers of C++, which tell overloads apart. */
bool inl_exact_signature(struct span signature, struct span wanted);

#endif
