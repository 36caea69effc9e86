/*
 * Matching a class or a method as it is spelled in source code, where the compiler prints it otherwise:
 *
 *     List, List<int>              System.Collections.Generic.List`1[int]
 *     Dictionary.Enumerator        System.Collections.Generic.Dictionary`2+Enumerator[int,long]
 *     std::vector, vector<int>     std::__1::vector<int, std::__1::allocator<int>>
 *     shop::Cart                   shop::(anonymous namespace)::Cart
 *
 * Each word of such a pattern, outside angle brackets, is also a word of the name. terms.c relies on that.
 */
#ifndef INLAY_TABLE_RULES_SPELLING_H
#define INLAY_TABLE_RULES_SPELLING_H

#include "table/name.h"

bool inl_spells_class(struct span text, struct span pattern);
bool inl_spells_method(struct span text, struct span pattern);

#endif
