#include "table/rules/spelling.h"

#include "table/rules/glob.h"

/* Beyond these, a pattern matches only as the compiler spells it. */
enum { MAX_PATH_SIZE = 256, MAX_ARGUMENTS = 16, MAX_NESTING = 6 };

/* The type arguments of a method, or of a class and of all the classes around it. */
struct arguments {
    struct span items[MAX_ARGUMENTS];
    size_t count;
    bool in_angle_brackets;
};

/* A class as its scopes joined by dots, with the type arguments set aside. */
struct plain_class {
    char path[MAX_PATH_SIZE];
    size_t size;
    struct arguments arguments;
};

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* ---- Taking apart ---- */

/* Adds the items of a list that has its brackets around it. */
static void add_arguments(struct arguments *arguments, struct span list)
{
    if (has_at(list, 0, "[abi:"))
        return;
    arguments->in_angle_brackets = list.data[0] == '<';
    size_t depth = 0;
    for (size_t start = 1, at = 1; at < list.size && arguments->count < MAX_ARGUMENTS; at++) {
        if (at + 1 == list.size || (list.data[at] == ',' && depth == 0)) {
            arguments->items[arguments->count++] = span_trimmed(span_from(span_before(list, at), start));
            start = at + 1;
        }
        depth += is_opening_bracket(list.data[at]);
        depth -= is_closing_bracket(list.data[at]);
    }
}

/* Where the type arguments or the "`1" at `at` end, or 0 if neither is there. "[]" and "[,]" are arrays. */
static size_t skip_generic_suffix(struct span text, size_t at)
{
    size_t end = at + 1;
    if (text.data[at] == '`') {
        while (end < text.size && is_digit(text.data[end]))
            end++;
    } else if (text.data[at] == '<' ||
               (text.data[at] == '[' && !has_at(text, at, "[]") && !has_at(text, at, "[,"))) {
        end = inl_name_skip_brackets(text, at);
    }
    return end > at + 1 && (end == text.size || is_one_of(text.data[end], ".+:[<")) ? end : 0;
}

/* Source code does not mention these scopes. Gives the size of the one at `at`, unless the pattern has it. */
static size_t hidden_scope_size(struct span text, size_t at, struct span pattern)
{
    static const char *const scopes[] = {"(anonymous namespace)", "__1", "__cxx11", "__ndk1"};
    for (size_t i = 0; is_one_of(text.data[at], "(_") && i < sizeof scopes / sizeof *scopes; i++) {
        size_t size = strlen(scopes[i]);
        if (has_at(text, at, scopes[i]) && has_at(text, at + size, "::") &&
            !memmem(pattern.data, pattern.size, scopes[i], size))
            return size + strlen("::");
    }
    return 0;
}

/* What the pattern mentions is kept: a hidden scope, or the number of type parameters. */
static bool make_plain(struct plain_class *plain, struct span text, struct span pattern)
{
    plain->size = plain->arguments.count = 0;
    for (size_t at = 0; at < text.size;) {
        char c = text.data[at];
        bool starts_scope = plain->size == 0 || plain->path[plain->size - 1] == '.';
        size_t end = starts_scope ? at + hidden_scope_size(text, at, pattern) : skip_generic_suffix(text, at);
        if (end > at && !(c == '`' && span_has(pattern, '`'))) {
            if (c == '<' || c == '[')
                add_arguments(&plain->arguments, span_from(span_before(text, end), at));
            at = end;
            continue;
        }
        if (plain->size == MAX_PATH_SIZE)
            return false;
        bool is_double_colon = has_at(text, at, "::");
        plain->path[plain->size++] = (char)(is_double_colon || c == '+' ? '.' : c);
        at += 1 + is_double_colon;
    }
    return true;
}

/* The brackets of "operator<=>", "operator[]" and "<Main>" are the name itself. */
static struct span take_method_arguments(struct span method, struct arguments *arguments)
{
    arguments->count = 0;
    while (method.size && is_one_of(method.data[method.size - 1], ">]")) {
        size_t start = inl_name_opening_bracket(method);
        struct span rest = span_trimmed(span_before(method, start));
        if (!rest.size || inl_span_is(rest, "operator") || has_at(method, start, "[]"))
            break;
        add_arguments(arguments, span_from(method, start));
        method = rest;
    }
    return method;
}

/* ---- Comparing ---- */

static bool class_matches(struct span text, struct span pattern, unsigned nesting);

/* "T", "TKey" and the nothing in "List<>" stand for any type. */
static bool is_type_parameter(struct span type)
{
    if (type.size < 2)
        return type.size == 0 || type.data[0] == 'T';
    return type.size > 2 && type.data[0] == 'T' && type.data[1] >= 'A' && type.data[1] <= 'Z' &&
           type.data[2] >= 'a' && type.data[2] <= 'z';
}

static bool is_primitive(struct span type)
{
    static const char *const names[] = {"bool",   "char",  "sbyte", "byte",   "short",
                                        "ushort", "int",   "uint",  "long",   "ulong",
                                        "nint",   "nuint", "float", "double", "decimal"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (inl_span_is(type, names[i]))
            return true;
    return false;
}

/* C#'s keywords that the JIT prints otherwise, the last three only up to .NET 9. */
static bool is_keyword_for(struct span keyword, struct span printed)
{
    static const char *const pairs[][2] = {
        {"string", "System.String"}, {"object", "System.Object"}, {"decimal", "System.Decimal"},
        {"byte", "ubyte"},           {"bool", "ubyte"},           {"char", "ushort"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (inl_span_is(keyword, pairs[i][0]) && inl_span_is(printed, pairs[i][1]))
            return true;
    return false;
}

/* .NET compiles one body, for __Canon, on behalf of every reference type. */
static bool argument_matches(struct span type, struct span pattern, unsigned nesting)
{
    return is_type_parameter(pattern) || inl_glob(type, pattern) || is_keyword_for(pattern, type) ||
           (inl_span_is(type, "System.__Canon") && !is_primitive(pattern)) ||
           (nesting < MAX_NESTING && class_matches(type, pattern, nesting + 1));
}

/* Square brackets in a pattern are the JIT's own spelling. C++ has default arguments, which may be omitted.
 */
static bool arguments_match(const struct arguments *have, const struct arguments *want, unsigned nesting)
{
    if (want->count == 0)
        return true;
    if (want->count > have->count || (want->count < have->count && !have->in_angle_brackets))
        return false;
    for (size_t i = 0; i < want->count; i++)
        if (!(want->in_angle_brackets ? argument_matches(have->items[i], want->items[i], nesting)
                                      : inl_glob(have->items[i], want->items[i])))
            return false;
    return true;
}

static bool class_matches(struct span text, struct span pattern, unsigned nesting)
{
    struct plain_class have, want;
    if (!make_plain(&have, text, pattern) || !make_plain(&want, pattern, pattern))
        return false;
    struct span path = {have.path, have.size};
    for (size_t at = 0; at < path.size; at = index_from(path, at, '.') + 1)
        if (inl_glob(span_from(path, at), (struct span){want.path, want.size}))
            return arguments_match(&have.arguments, &want.arguments, nesting);
    return false;
}

bool inl_spells_class(struct span text, struct span pattern)
{
    return class_matches(text, pattern, 0);
}

bool inl_spells_method(struct span text, struct span pattern)
{
    struct arguments have, want;
    return inl_glob(take_method_arguments(text, &have), take_method_arguments(pattern, &want)) &&
           arguments_match(&have, &want, 0);
}
