#include "table/rules/exact.h"

/* The brackets of "<Main>b__0", "int[]" and "operator<=>" are part of the name. */
static bool starts_type_arguments(struct span stem, size_t at)
{
    struct span before = span_before(stem, at);
    bool is_list =
        stem.data[at] == '<' || (stem.data[at] == '[' && !has_at(stem, at, "[]") && !has_at(stem, at, "[,"));
    bool follows_name = at > 0 && (is_word_byte(stem.data[at - 1]) || span_ends_with(before, ">") ||
                                   span_ends_with(before, "]") || span_ends_with(before, ")"));
    return is_list && follows_name && !span_ends_with(before, "operator");
}

bool inl_exact_stem(struct span stem, struct span wanted)
{
    size_t next = 0;
    for (size_t at = 0; at < stem.size;) {
        if (next < wanted.size && wanted.data[next] == stem.data[at]) {
            at++;
            next++;
            continue;
        }
        at = starts_type_arguments(stem, at) ? inl_name_skip_brackets(stem, at) : 0;
        if (!at)
            return false;
    }
    return next == wanted.size;
}

bool inl_exact_signature(struct span signature, struct span wanted)
{
    if (signature.size <= wanted.size)
        return spans_are_equal(signature, wanted);
    return spans_are_equal(span_before(signature, wanted.size), wanted) && span_ends_with(wanted, ")") &&
           signature.data[wanted.size] == ':';
}
