/* Patterns of names and of tokens. The first line of the input is a pattern, and the rest is a name. */
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "inlay.h"
#include "model/builder.h"
#include "model/names/suggestions.h"

/* Whether it is a bare method name in ASCII, in which a shell would see no wildcards but ours. */
static bool is_plain(const char *text)
{
    for (; *text; text++)
        if (!isascii((unsigned char)*text) || strchr(":([<{\\ !", *text))
            return false;
    return true;
}

static void note_visit(void *visited, uint32_t rule)
{
    (void)rule;
    *(bool *)visited = true;
}

/* False too if no rule can have this pattern. */
static bool index_misses(const char *name, const char *pattern)
{
    inlay_error error;
    inlay_table *table =
        table_with_rules(NULL, &(inlay_rule){.callee = pattern, .verdict = INLAY_INLINE}, 1, &error);
    bool visited = !table;
    if (table)
        inlay_table_visit_rules(table, NULL, &(inlay_subject){.name = name}, NULL, note_visit, &visited);
    inlay_table_free(table);
    return !visited;
}

static void check_name(const char *name, const char *pattern)
{
    LOCAL_STRINGS(strings);
    bool matches = inlay_name_matches(name, pattern);
    if (is_plain(name) && is_plain(pattern))
        require(matches == (fnmatch(pattern, name, 0) == 0), "the wildcards differ from a shell's");
    bool is_missed = index_misses(name, pattern);
    require(!matches || !is_missed, "the index of rules loses a match");
    did_you_mean(strings, &(struct known_names){.items = &name, .count = 1}, pattern);
    require(inlay_name_matches(name, "*:*"), "a name escapes the widest pattern");
    require(strpbrk(name, "*?") || inlay_name_matches(name, name), "a name does not match itself");
}

static bool read_number(const char *text, const char *end, int radix, uint32_t *number)
{
    char *stop = NULL;
    unsigned long long value = strtoull(text, &stop, strncasecmp(text, "0x", 2) == 0 ? 16 : radix);
    *number = (uint32_t)value;
    return isxdigit((unsigned char)*text) && stop == end && value <= UINT32_MAX;
}

/* The token and the hash of a pattern that is valid, read with strtoull. Else the token is 0. */
static inlay_method read_token(const char *pattern)
{
    size_t length = strcspn(pattern, ":");
    int radix = length == 8 || strncasecmp(pattern, "0x", 2) == 0 ? 16 : 10;
    inlay_method method = {0};
    bool valid = (radix == 16 || length > 8) && read_number(pattern, pattern + length, radix, &method.token);
    if (valid && pattern[length])
        valid = read_number(pattern + length + 1, strchr(pattern, '\0'), radix, &method.hash);
    return valid ? method : (inlay_method){0};
}

static void check_token(const char *pattern)
{
    inlay_method named = read_token(pattern);
    const inlay_method methods[] = {
        named,
        {.token = named.token},
        {.token = named.token, .hash = ~named.hash},
        {.token = (uint32_t)strtoull(pattern, NULL, 16)},
        {.token = (uint32_t)strtoull(pattern, NULL, 10)},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        bool expected = named.token && methods[i].token == named.token &&
                        (!named.hash || !methods[i].hash || methods[i].hash == named.hash);
        require(inlay_token_matches(methods[i], pattern) == expected, "a token is misread");
    }
}

/* Reads text as the steps of a rule's `via`. */
static void check_steps(const char *via, const char *name)
{
    const char *rest = via;
    do {
        const char *start = rest;
        inlay_step step;
        rest = inlay_via_step(start, &step);
        require(step.pattern == start && step.pattern_size <= strcspn(start, "\n"), "a step leaves its line");
    } while (rest);
    inlay_site root = {0}, parent = {.parent = &root, .method.name = name}, call = {.parent = &parent};
    bool matches = inlay_rule_path_matches(&(inlay_rule){.via = via}, &call);
    if (*via && !strpbrk(via, "@\n"))
        require(matches == inlay_name_matches(name, via), "a step differs from its pattern");
}

void fuzz_pattern(const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes, *newline = size ? memchr(text, '\n', size) : NULL;
    size_t first = newline ? (size_t)(newline - text) : size;
    char *pattern = memory_required(strndup(text, first));
    char *name = memory_required(newline ? strndup(newline + 1, size - first - 1) : strdup(""));
    check_name(name, pattern);
    check_token(pattern);
    check_steps(pattern, name);
    char *whole = memory_required(strndup(text, size));
    check_steps(whole, name);
    free(whole);
    free(pattern);
    free(name);
}
