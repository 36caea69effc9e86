/* Candidates are tried from the most readable on, each against the methods that share its rarest word. */
#include "model/names/exact_patterns.h"

#include <inttypes.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/origins.h"
#include "model/source.h"

/* A Bloom filter, which rules most methods out far more quickly than matching does. */
struct word_set {
    uint64_t bits[4];
};

/* The nodes that look the same to a pattern. */
struct named_method {
    inlay_subject subject;
    bool is_root;
    struct word_set words; /* of its whole name */
    uint64_t keys[SCOPE_COUNT];
    struct exact_pattern patterns[SCOPE_COUNT][LENGTH_COUNT];
};

/* ---- Which methods are the same ---- */

static uint64_t key_of_text(const char *text)
{
    return text ? key_of_bytes(text, strlen(text)) : 0;
}

/* Dynamic methods have row 0 as their token, and some compilers have no tokens. */
static bool has_own_token(inlay_method method)
{
    return (method.token & 0x00ffffff) != 0;
}

/* An inline function is compiled in each file that uses it, but a C function of the same name is another. */
static uint64_t key_of_root(const inlay_table *table, inlay_node root, const struct named_method *method)
{
    const inlay_subject *subject = &method->subject;
    if (subject->method.token)
        return key_with(method->keys[SCOPE_INSTANTIATION], method_key(subject->method));
    const char *file =
        name_has_signature(subject->name) ? source_of_definition(table, root).file : subject->assembly;
    return key_with(method->keys[SCOPE_INSTANTIATION], key_of_text(file));
}

/* A refused call may lack its signature, so overloads are told apart by their tokens if they have any. */
static void compute_keys(struct named_method *method, const inlay_table *table, inlay_node node)
{
    LOCAL_STRINGS(strings);
    const char *name = method->subject.name;
    inlay_method identity = method->subject.method;
    uint64_t *keys = method->keys;
    if (!name) {
        keys[SCOPE_NAME] = keys[SCOPE_SOURCE] = keys[SCOPE_INSTANTIATION] = keys[SCOPE_ROOT] =
            method_key(identity);
        return;
    }
    const char *bare = name_without_type_arguments(strings, name);
    keys[SCOPE_NAME] = key_of_text(bare);
    if (has_own_token(identity)) {
        uint64_t definition = key_with(key_of_text(method->subject.assembly), identity.token);
        keys[SCOPE_SOURCE] = key_with(keys[SCOPE_NAME], definition);
        keys[SCOPE_INSTANTIATION] = key_with(key_of_bytes(name, name_stem_size(name)), definition);
    } else {
        /* Nothing says which overload a template's instantiation is of. */
        keys[SCOPE_INSTANTIATION] = key_of_text(name);
        keys[SCOPE_SOURCE] =
            strlen(bare) < name_stem_size(name) ? keys[SCOPE_NAME] : keys[SCOPE_INSTANTIATION];
    }
    keys[SCOPE_ROOT] = method->is_root ? key_of_root(table, node, method) : 0;
}

/* ---- The index ---- */

static void add_word(struct pattern_maker *maker, uint64_t key, uint32_t method)
{
    maker->words = memory_grow(maker->words, maker->word_count, &maker->word_capacity, sizeof *maker->words);
    maker->words[maker->word_count++] = (struct keyed){key, method};
}

static struct word_set words_of(const char *text, size_t end)
{
    struct word_set set = {0};
    for (size_t at = 0; at < end; at++) {
        size_t size = name_word_size(text + at);
        uint64_t key = size ? key_of_bytes(text + at, size) : 0;
        set.bits[key / 64 % COUNT_OF(set.bits)] |= (uint64_t)(size > 0) << key % 64;
        at += size;
    }
    return set;
}

static bool has_all(const struct word_set *set, const struct word_set *wanted)
{
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        if (wanted->bits[i] & ~set->bits[i])
            return false;
    return true;
}

static void add_method(struct pattern_maker *maker, inlay_node node)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = maker->script->table;
    struct named_method *method = &maker->methods[maker->method_count];
    method->subject = node_subject(maker->script, node);
    method->is_root = inlay_node_parent(table, node) == INLAY_SCRIPT;
    compute_keys(method, table, node);
    const char *unit = method_distinct_unit(maker->script, node);
    for (int scope = 0; unit && scope < SCOPE_COUNT; scope++)
        method->keys[scope] = key_with(method->keys[scope], key_of_text(unit));
    if (method->subject.method.token)
        add_word(maker, method->subject.method.token, maker->method_count);
    const char *whole = method->subject.name ? method->subject.name : "";
    const char *name = name_without_type_arguments(strings, whole);
    method->words = words_of(whole, strlen(whole));
    for (size_t at = 0, end = strlen(name); at < end; at++) {
        size_t size = name_word_size(name + at);
        if (size)
            add_word(maker, key_of_bytes(name + at, size), maker->method_count);
        at += size;
    }
    maker->method_count++;
}

static uint64_t key_of_looks(struct method_index *script, inlay_node node)
{
    inlay_subject subject = node_subject(script, node);
    uint64_t key =
        key_with(method_key(subject.method), inlay_node_parent(script->table, node) == INLAY_SCRIPT);
    /* A table stores equal strings once. */
    return key_with(key_with(key, (uintptr_t)subject.name), (uintptr_t)subject.assembly);
}

static void build(struct pattern_maker *maker)
{
    uint32_t count = inlay_table_sizes(maker->script->table).nodes - 1;
    struct keyed *nodes = memory_zeroed(count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = (struct keyed){key_of_looks(maker->script, i + 1), i + 1};
    keyed_sort(nodes, count);
    size_t distinct = 0;
    for (size_t at = 0; at < count; at += keyed_run(nodes + at, count - at))
        distinct++;
    maker->methods = memory_zeroed(distinct, sizeof *maker->methods);
    maker->method_of_node = memory_zeroed(count + 1, sizeof *maker->method_of_node);
    for (size_t at = 0; at < count; at++) {
        if (at == 0 || nodes[at].key != nodes[at - 1].key)
            add_method(maker, nodes[at].index);
        maker->method_of_node[nodes[at].index] = maker->method_count - 1;
    }
    free(nodes);
    if (maker->word_count)
        keyed_sort(maker->words, maker->word_count);
}

static struct named_method *method_of(struct pattern_maker *maker, inlay_node node)
{
    if (!maker->methods)
        build(maker);
    return &maker->methods[maker->method_of_node[node]];
}

/* ---- Testing a candidate ---- */

/* With so many methods that share every word, trying each of them on all the others would take too long. */
enum { MAX_NAMESAKES = 500 };

struct namesakes {
    const struct keyed *items;
    size_t count;
};

struct search {
    struct pattern_maker *maker;
    const struct named_method *method;
    enum pattern_scope scope;
    enum pattern_length length;
    struct namesakes namesakes; /* they include every method that a candidate can match */
    struct word_set words;      /* that every such method has */
    bool allows_twins;          /* other methods with the very same name */
    const char *found;
    const char *loosest; /* the first candidate that matched the method, alone or not */
    struct strings *strings;
};

static struct namesakes methods_with(const struct pattern_maker *maker, uint64_t word)
{
    size_t first = keyed_find(maker->words, maker->word_count, word);
    return (struct namesakes){maker->words + first,
                              keyed_find(maker->words, maker->word_count, word + 1) - first};
}

/* Whatever a pattern matches has each word that the pattern has outside brackets. */
static struct namesakes namesakes_of(const struct pattern_maker *maker, const char *shortest)
{
    struct namesakes fewest = {maker->words, maker->word_count};
    int depth = 0;
    for (const char *at = shortest; *at;) {
        size_t size = name_word_size(at);
        depth += (strchr("(<[{", *at) != NULL) - (strchr(")>]}", *at) != NULL);
        struct namesakes with_word = size && !depth ? methods_with(maker, key_of_bytes(at, size)) : fewest;
        fewest = with_word.count < fewest.count ? with_word : fewest;
        at += size ? size : 1;
    }
    return fewest;
}

static bool matches_another(const struct search *search, const char *pattern)
{
    enum pattern_scope scope = search->scope;
    for (size_t i = 0; i < search->namesakes.count; i++) {
        const struct named_method *other = &search->maker->methods[search->namesakes.items[i].index];
        if (search->allows_twins && other->subject.name == search->method->subject.name)
            continue;
        if (other->keys[scope] != search->method->keys[scope] && (scope != SCOPE_ROOT || other->is_root) &&
            has_all(&other->words, &search->words) && inlay_pattern_matches(&other->subject, pattern))
            return true;
    }
    return false;
}

/* An exact item with a signature can match no other name, and one without can match no other SCOPE_NAME. */
static bool is_surely_alone(const struct search *search, const char *pattern)
{
    const char *name = search->method->subject.name;
    return pattern[0] == '=' &&
           (search->scope == SCOPE_NAME || (name_has_signature(name) && strcmp(pattern + 1, name) == 0));
}

static void try_pattern(struct search *search, const char *pattern)
{
    size_t size = 0;
    inlay_pattern_item(pattern, &size);
    if (search->found || pattern[size] || !inlay_pattern_matches(&search->method->subject, pattern))
        return;
    if (!search->loosest)
        search->loosest = pattern;
    bool has_too_many = search->namesakes.count > MAX_NAMESAKES && search->method->subject.name;
    if (has_too_many ? is_surely_alone(search, pattern) : !matches_another(search, pattern))
        search->found = pattern;
}

/* ---- Candidates ---- */

static void try_name(struct search *search, const char *assembly, const char *stem, const char *signature)
{
    if (search->found)
        return;
    const char *name = strings_format(search->strings, "%s%s", stem, signature);
    bool is_plain = !strpbrk(name, "*?");
    /* Type arguments in angle brackets may be printed otherwise. */
    const char *shortest = name + (name_without_namespace(stem) - stem);
    search->words = words_of(shortest, strcspn(shortest, "<"));
    if (is_plain && search->length == SHORTEST)
        try_pattern(search, strings_format(search->strings, "%s%s", assembly, shortest));
    if (is_plain)
        try_pattern(search, strings_format(search->strings, "%s%s", assembly, name));
    try_pattern(search, strings_format(search->strings, "%s=%s", assembly, name));
}

static void try_names(struct search *search, const char *assembly)
{
    const char *name = search->method->subject.name;
    const char *bare = name_without_type_arguments(search->strings, name);
    const char *stem = strings_format(search->strings, "%.*s", (int)name_stem_size(name), name);
    const char *signature = name + strlen(stem), *result = strstr(signature, "):");
    const char *parameters =
        result && result[2] != ':'
            ? strings_format(search->strings, "%.*s", (int)(result + 1 - signature), signature)
            : signature;
    bool is_generic = strcmp(bare, stem) != 0;
    try_name(search, assembly, bare, "");
    if (is_generic && search->scope != SCOPE_SOURCE)
        try_name(search, assembly, stem, "");
    if (*signature && search->scope != SCOPE_SOURCE)
        try_name(search, assembly, stem, parameters);
    else if (*signature && !is_generic)
        try_name(search, assembly, bare, parameters);
    if (parameters != signature && (search->scope != SCOPE_SOURCE || !is_generic))
        try_name(search, assembly, stem, signature);
}

/* Output escapes the bytes that a terminal would obey, so wildcards stand for them. */
static const char *with_wildcards(struct strings *strings, const char *name)
{
    struct text_stream pattern;
    FILE *out = text_stream_open(&pattern);
    for (const char *at = escaped(strings, name_without_type_arguments(strings, name)); *at; at++) {
        bool is_escape = strncmp(at, "\\x", 2) == 0 && strspn(at + 2, "0123456789abcdef") >= 2;
        putc(is_escape ? '*' : *at == ' ' ? '?' : *at, out);
        at += is_escape ? 3 : 0;
    }
    return strings_keep(strings, text_stream_close(&pattern));
}

static void search_names(struct search *search)
{
    struct strings *strings = search->strings;
    const char *name = search->method->subject.name, *assembly = search->method->subject.assembly;
    if (inlay_escape(name, NULL, 0) != strlen(name)) {
        search->namesakes = (struct namesakes){search->maker->words, search->maker->word_count};
        try_pattern(search, with_wildcards(strings, name));
        return;
    }
    search->namesakes =
        namesakes_of(search->maker, name_without_namespace(name_without_type_arguments(strings, name)));
    try_names(search, "");
    if (search->found || !assembly || inlay_escape(assembly, NULL, 0) != strlen(assembly))
        return;
    /* A source file's folders differ between machines, so it gets the fewest that tell it apart. */
    for (const char *end = assembly + strlen(assembly); end-- > assembly && !search->found;)
        if (end == assembly || end[-1] == '/')
            try_names(search, strings_format(strings, "%s!", end));
}

static void search_tokens(struct search *search)
{
    inlay_method method = search->method->subject.method;
    search->namesakes = methods_with(search->maker, method.token);
    search->words = (struct word_set){0};
    const char *token = strings_format(search->strings, "%08" PRIx32, method.token);
    /* Other assemblies have the same tokens, so the hash is given if it is known. */
    const char *pattern =
        method.hash ? strings_format(search->strings, "%s:%08" PRIx32, token, method.hash) : token;
    if (!search->loosest)
        search->loosest = pattern;
    if (!matches_another(search, pattern))
        search->found = pattern;
}

static struct exact_pattern make(struct pattern_maker *maker, const struct named_method *method,
                                 enum pattern_scope scope, enum pattern_length length)
{
    LOCAL_STRINGS(strings);
    struct search search = {maker, method, scope, length, .strings = strings};
    if (method->subject.name)
        search_names(&search);
    bool has_name = search.loosest, is_found_by_name = search.found;
    /* A token with a hash is one instantiation. */
    if (!search.found && method->subject.method.token && (!has_name || scope >= SCOPE_INSTANTIATION))
        search_tokens(&search);
    bool is_alone = search.found, is_token = is_alone ? !is_found_by_name : !has_name;
    /* Instantiations can print alike. The pattern then leaves out at least every other name. */
    if (!is_alone && has_name && scope >= SCOPE_INSTANTIATION) {
        search.allows_twins = true;
        search_names(&search);
    }
    const char *text = search.found ? search.found : search.loosest;
    return (struct exact_pattern){text ? strings_format(&maker->texts, "%s", text) : NULL, is_alone,
                                  is_token};
}

struct exact_pattern exact_pattern(struct pattern_maker *maker, inlay_node node, enum pattern_scope scope,
                                   enum pattern_length length)
{
    struct named_method *method = method_of(maker, node);
    if (!method->patterns[scope][length].text)
        method->patterns[scope][length] = make(maker, method, scope, length);
    return method->patterns[scope][length];
}

uint64_t exact_pattern_key(struct pattern_maker *maker, inlay_node node, enum pattern_scope scope)
{
    return method_of(maker, node)->keys[scope];
}

void pattern_maker_free(struct pattern_maker *maker)
{
    free(maker->methods);
    free(maker->method_of_node);
    free(maker->words);
    strings_free(&maker->texts);
}
