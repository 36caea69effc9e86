#include "policy/rules.h"

/* A method whose name is asked for at most once without its signature, and once with it. */
struct lazy_name {
    const struct compilation *compilation;
    const inlay_call *call;
    const char *text[2];
    bool asked[2];
};

static bool name_matches(struct lazy_name *name, bool signature, const char *pattern)
{
    if (!name->asked[signature]) {
        name->text[signature] = inl_method_name(name->compilation, name->call->handle, signature);
        name->asked[signature] = true;
    }
    return name->text[signature] && inlay_name_matches(name->text[signature], pattern);
}

/* A missing hash is computed only once the token fits. */
static bool token_matches(const struct lazy_name *name, const char *pattern)
{
    inlay_method method = name->call->method;
    return inlay_token_matches(method, pattern) &&
           (method.hash || !strchr(pattern, ':') ||
            inlay_token_matches(inl_hashed_method(name->compilation, name->call), pattern));
}

/* Printing a signature can load assemblies, so it is asked for only once the rest of the pattern fits. */
static bool method_matches(struct lazy_name *name, const char *pattern)
{
    if (token_matches(name, pattern))
        return true;
    size_t stem_size = inlay_name_split(pattern).signature;
    if (!pattern[stem_size])
        return name_matches(name, false, pattern);
    char stem[512];
    if (stem_size > 0 && stem_size < sizeof stem) {
        memcpy(stem, pattern, stem_size);
        stem[stem_size] = '\0';
        if (!name_matches(name, false, stem))
            return false;
    }
    return name_matches(name, true, pattern);
}

uint32_t inl_rules_verdict(const struct compilation *compilation, const inlay_call *call, uint32_t *index)
{
    struct lazy_name callee = {.compilation = compilation, .call = call};
    struct lazy_name root = {.compilation = compilation, .call = &compilation->root.call};
    for (uint32_t i = compilation->rule_count; i-- > 0;) {
        inlay_rule rule = inlay_table_rule(compilation->table, i);
        if ((!rule.has_offset || rule.offset == call->offset) && method_matches(&callee, rule.callee) &&
            (!rule.root || method_matches(&root, rule.root))) {
            *index = i;
            return rule.verdict;
        }
    }
    return INLAY_UNLISTED;
}
