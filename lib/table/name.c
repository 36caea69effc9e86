#include "table/name.h"

#include "base/buffer.h"

/* The JIT hashes plain chars, which are signed on x64, the one platform whose hashes we can compare. */
uint32_t inlay_name_hash(const char *name)
{
    uint32_t hash = 5381;
    for (const int8_t *byte = (const int8_t *)name; *byte; byte++) {
        uint32_t extended = (uint32_t)*byte;
        hash = (hash * 33) ^ extended;
    }
    return hash;
}

bool inl_name_has_signature(const char *name)
{
    return strchr(name + inlay_name_split(name).signature, ')') != NULL;
}

bool inl_name_is_garbled(const char *name)
{
    return inlay_escape(name, NULL, 0) != strlen(name) || strstr(name, "\ufffd");
}

size_t inl_name_skip_brackets(struct span text, size_t at)
{
    size_t depth = 0;
    for (; at < text.size; at++) {
        char c = text.data[at];
        depth += is_opening_bracket(c);
        if (is_closing_bracket(c) && --depth == 0)
            return at + 1;
    }
    return 0;
}

size_t inl_name_opening_bracket(struct span text)
{
    size_t depth = 0;
    for (size_t at = text.size; at-- > 0;) {
        depth += is_closing_bracket(text.data[at]);
        if (is_opening_bracket(text.data[at]) && --depth == 0)
            return at;
    }
    return 0;
}

/* The first parenthesis outside other brackets. An explicit implementation may have a tuple in its name. */
static size_t find_signature(struct span name, size_t at)
{
    for (; at < name.size && name.data[at] != '('; at++) {
        if (!is_opening_bracket(name.data[at]))
            continue;
        size_t end = inl_name_skip_brackets(name, at);
        if (!end)
            return index_from(name, at, '(');
        at = end - 1;
    }
    return at;
}

/* Where the colon of "Class:Method" or "(dynamicClass):Method" is, or the size if the name has none. */
static size_t find_class_colon(struct span name)
{
    size_t start = has_at(name, 0, "(") ? index_from(name, 0, ')') : 0;
    size_t colon = index_from(name, start, ':');
    if (colon == name.size || memchr(name.data + start, '(', colon - start) || has_at(name, colon, "::"))
        return name.size;
    bool is_abi_tag = colon >= strlen("[abi") && has_at(name, colon - strlen("[abi"), "[abi");
    return is_abi_tag ? name.size : colon;
}

bool inl_name_is_whole(const char *name)
{
    struct span text = inl_span(name);
    return text.size && (inl_name_has_signature(name) || (find_class_colon(text) == text.size &&
                                                          inl_name_split(text).signature == text.size));
}

/* ---- C and C++ ---- */

static bool starts_operator(struct span name, size_t at)
{
    size_t end = at + strlen("operator");
    return has_at(name, at, "operator") && end < name.size && !is_word_byte(name.data[end]);
}

/* The brackets of "operator()" and "operator<" are part of the name. */
static size_t skip_operator(struct span name, size_t at)
{
    at += strlen("operator");
    if (has_at(name, at, " "))
        return find_signature(name, at);
    return index_from(name, has_at(name, at, "()") ? at + 2 : at, '(');
}

/* After a function's parameters: where the "::" of something declared inside it is, or 0. */
static size_t find_inner_scope(struct span name, size_t at)
{
    while (at < name.size && (is_word_byte(name.data[at]) || name.data[at] == ' ' || name.data[at] == '&'))
        at++;
    return has_at(name, at, "::") ? at : 0;
}

/* Where a name goes on after the parentheses at `at`, or 0 if they start its signature. */
static size_t skip_inner_parentheses(struct span name, size_t word, size_t at)
{
    size_t end = inl_name_skip_brackets(name, at);
    return !end || has_at(name, word, "decltype(") ? end : find_inner_scope(name, end);
}

/* A demangled name: "result scope::scope::function<arguments>(parameters) const". */
static inlay_name_parts split_scoped(struct span name)
{
    inlay_name_parts parts = {0};
    size_t at = 0;
    while (at < name.size) {
        size_t next = at + 1;
        if (at == parts.method && starts_operator(name, at)) {
            next = skip_operator(name, at);
        } else if (has_at(name, at, "::")) {
            parts.class_end = at;
            parts.method = next = at + 2;
        } else if (name.data[at] == ' ') {
            parts.class_start = parts.class_end = parts.method = next;
        } else if (name.data[at] == '(') {
            next = skip_inner_parentheses(name, parts.method, at);
        } else if (is_opening_bracket(name.data[at])) {
            next = inl_name_skip_brackets(name, at);
        }
        if (!next)
            break;
        at = next;
    }
    parts.signature = index_from(name, at, '(');
    return parts;
}

inlay_name_parts inl_name_split(struct span name)
{
    size_t colon = find_class_colon(name);
    if (colon == name.size)
        return split_scoped(name);
    return (inlay_name_parts){
        .class_end = colon, .method = colon + 1, .signature = find_signature(name, colon + 1)};
}

inlay_name_parts inlay_name_split(const char *name)
{
    return inl_name_split(inl_span(name));
}
