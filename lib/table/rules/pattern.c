#include "table/rules/pattern.h"

#include "table/rules/exact.h"
#include "table/rules/glob.h"
#include "table/rules/spelling.h"
#include "table/rules/token.h"

const char *inl_subject_fact(struct subject *subject, enum fact fact)
{
    if (subject->unasked & 1U << fact) {
        subject->unasked &= ~(1U << fact);
        subject->facts[fact] =
            fact == FACT_ASSEMBLY
                ? subject->policy->assembly(subject->user, subject->handle)
                : subject->policy->name(subject->user, subject->handle, fact == FACT_FULL_NAME);
    }
    return subject->facts[fact];
}

/* ---- Parts ---- */

/* A name or a pattern, taken apart. A part that is missing is empty. */
struct parts {
    struct span class_name, method, signature;
};

static struct parts take_apart(struct span text)
{
    inlay_name_parts at = inl_name_split(text);
    return (struct parts){span_from(span_before(text, at.class_end), at.class_start),
                          span_from(span_before(text, at.signature), at.method),
                          span_from(text, at.signature)};
}

/* At the first colon and the first parenthesis. */
static struct parts take_apart_simply(struct span text)
{
    struct span stem = span_before(text, index_from(text, 0, '('));
    size_t colon = index_from(stem, 0, ':');
    bool has_class = colon < stem.size;
    return (struct parts){span_before(stem, has_class ? colon : 0),
                          span_from(stem, has_class ? colon + 1 : 0), span_from(text, stem.size)};
}

/*
 * The body of an async method or an iterator is "Class+<Method>d__3:MoveNext". Turns those parts into the
 * class and method of the source, or returns false.
 */
static bool undo_state_machine(struct parts *name)
{
    if (!inl_span_is(name->method, "MoveNext"))
        return false;
    struct span type = inl_without_type_arguments(name->class_name);
    while (type.size && strchr("0123456789_`", type.data[type.size - 1]))
        type.size--;
    if (!span_ends_with(type, ">d") && !span_ends_with(type, "]d"))
        return false;
    type.size--;
    size_t start = inl_name_opening_bracket(type);
    if (!span_ends_with(span_before(type, start), "+"))
        return false;
    name->class_name = span_before(type, start - 1);
    name->method = span_from(span_before(type, type.size - 1), start + 1);
    return true;
}

/* ---- Lists ---- */

static bool starts_with_qualifier(struct span text)
{
    static const char *const qualifiers[] = {"const", "volatile", "&", "&&"};
    size_t size = 0;
    while (size < text.size && text.data[size] != ' ' && !has_at(text, size, "::"))
        size++;
    for (size_t i = 0; i < sizeof qualifiers / sizeof *qualifiers; i++)
        if (inl_span_is(span_before(text, size), qualifiers[i]))
            return true;
    return false;
}

/* Whether its spaces are those of one C++ name: "operator new", or a template with its result type. */
static bool is_one_spaced_name(struct span text)
{
    inlay_name_parts at = inl_name_split(text);
    struct span method = span_from(span_before(text, at.signature), at.method);
    if (inl_is_exact(span_from(text, at.class_start)))
        return false;
    if (at.signature == text.size || at.class_start == 0)
        return has_at(method, 0, "operator ");
    return span_ends_with(method, ">") && span_ends_with(span_before(text, at.class_start), " ");
}

static bool starts_with_exact_item(struct span text)
{
    return inl_is_exact(inl_item_name(span_before(text, index_from(text, 0, ' '))));
}

/* An exact name may have spaces anywhere, so only another such item ends it. */
static bool ends_item(bool is_exact, struct span after_space)
{
    return is_exact ? starts_with_exact_item(after_space) : !starts_with_qualifier(after_space);
}

struct span inl_pattern_take_item(struct span *rest)
{
    struct span text = span_trimmed(*rest);
    bool has_space = span_has(text, ' ');
    bool is_exact = has_space && starts_with_exact_item(text);
    size_t at = is_exact || (has_space && !is_one_spaced_name(text)) ? 0 : text.size;
    while (at < text.size && (text.data[at] != ' ' || !ends_item(is_exact, span_from(text, at + 1)))) {
        size_t end = is_opening_bracket(text.data[at]) ? inl_name_skip_brackets(text, at) : at + 1;
        at = end ? end : text.size;
    }
    *rest = span_from(text, at);
    return span_trimmed(span_before(text, at));
}

struct span inl_item_name(struct span item)
{
    size_t mark = index_from(item, 0, '!');
    struct span before = span_before(item, mark);
    bool has_assembly = mark > 0 && mark < item.size && !span_has(before, ':') && !span_has(before, '(') &&
                        !span_ends_with(before, "operator") && item.data[0] != '=';
    return has_assembly ? span_from(item, mark + 1) : item;
}

/* ---- Matching ---- */

static bool signature_matches(struct subject *subject, struct parts (*parts_of)(struct span),
                              struct span wanted)
{
    if (!wanted.size)
        return true;
    const char *name = inl_subject_fact(subject, FACT_FULL_NAME);
    return name && inl_glob_signature(parts_of(inl_span(name)).signature, wanted);
}

/* The whole pattern as one name in the JIT's spelling. It is the quickest reading, and the only one of 1.0.0.
 */
static bool matches_literally(struct subject *subject, struct span stem, struct span pattern)
{
    struct parts have = take_apart_simply(stem), want = take_apart_simply(pattern);
    return inl_glob_method(have.method, want.method) &&
           (!want.class_name.size || inl_glob_class(have.class_name, want.class_name)) &&
           signature_matches(subject, take_apart_simply, want.signature);
}

static bool stems_match(const struct parts *have, const struct parts *want)
{
    return (inl_glob_method(have->method, want->method) || inl_spells_method(have->method, want->method)) &&
           (!want->class_name.size || inl_glob_class(have->class_name, want->class_name) ||
            inl_spells_class(have->class_name, want->class_name));
}

/* With a signature it is one instantiation, so its type arguments are all there. */
static bool matches_exactly(struct subject *subject, struct span stem, struct span pattern)
{
    size_t end = inl_name_split(pattern).signature;
    stem = span_before(stem, inl_name_split(stem).signature);
    if (end == pattern.size)
        return inl_exact_stem(stem, pattern);
    if (!spans_are_equal(stem, span_before(pattern, end)))
        return false;
    struct span name = inl_span(inl_subject_fact(subject, FACT_FULL_NAME));
    return name.size > end && inl_exact_signature(span_from(name, end), span_from(pattern, end));
}

/* A state machine does not say which overload it is of, so a pattern with a signature leaves it out. */
static bool name_matches(struct subject *subject, struct span stem, struct span pattern)
{
    if (inl_is_exact(pattern))
        return matches_exactly(subject, stem, span_from(pattern, 1));
    struct parts have = take_apart(stem), want = take_apart(pattern);
    if (stems_match(&have, &want))
        return signature_matches(subject, take_apart, want.signature);
    return !want.signature.size && undo_state_machine(&have) && stems_match(&have, &want);
}

static bool has_only_wildcards(struct span pattern)
{
    size_t at = 0;
    while (at < pattern.size && strchr("*:", pattern.data[at]))
        at++;
    return at == pattern.size;
}

/* For some compilers it is a source file, whose folders may be left out. */
static bool assembly_matches(struct span assembly, struct span pattern)
{
    while (!inl_glob(assembly, pattern)) {
        if (!span_has(assembly, '/'))
            return false;
        assembly = span_from(assembly, index_from(assembly, 0, '/') + 1);
    }
    return true;
}

/* An assembly that is not known does not count against a name, but "Lib!*" must not choose every method. */
static bool item_matches(struct subject *subject, struct span stem, struct span item)
{
    struct span name = inl_item_name(item);
    if (name.size == item.size)
        return name_matches(subject, stem, name);
    if (name.size && !name_matches(subject, stem, name))
        return false;
    const char *assembly = inl_subject_fact(subject, FACT_ASSEMBLY);
    return assembly ? assembly_matches(inl_span(assembly), span_before(item, item.size - name.size - 1))
                    : !has_only_wildcards(name);
}

/* A missing hash is computed only once the token fits. */
static bool token_matches(struct subject *subject, struct span item)
{
    inlay_method wanted = inl_token_pattern(item), method = subject->method;
    if (!inl_token_fits(method, wanted))
        return false;
    const char *name =
        wanted.hash && !method.hash && subject->policy ? inl_subject_fact(subject, FACT_FULL_NAME) : NULL;
    return !name || inlay_name_hash(name) == wanted.hash;
}

bool inl_subject_matches(struct subject *subject, struct span pattern)
{
    struct span rest = pattern;
    if (token_matches(subject, rest))
        return true;
    struct span stem = inl_span(inl_subject_fact(subject, FACT_STEM));
    if (stem.data && matches_literally(subject, stem, rest))
        return true;
    for (struct span item; (item = inl_pattern_take_item(&rest)).size;)
        if (token_matches(subject, item) || (stem.data && item_matches(subject, stem, item)))
            return true;
    return false;
}

bool inlay_pattern_matches(const inlay_subject *method, const char *pattern)
{
    struct subject subject = inl_known_subject(method);
    return inl_subject_matches(&subject, inl_span(pattern));
}

bool inlay_name_matches(const char *name, const char *pattern)
{
    return inlay_pattern_matches(&(inlay_subject){.name = name}, pattern);
}

const char *inlay_pattern_item(const char *pattern, size_t *size)
{
    struct span rest = inl_span(pattern);
    struct span item = inl_pattern_take_item(&rest);
    *size = item.size;
    return item.data;
}
