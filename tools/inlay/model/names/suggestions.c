#include "model/names/suggestions.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/names/names.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"
#include "model/tree.h"

enum { MAX_SUGGESTIONS = 3, WORD_SIZE = 128 };

/* How far a name is from what was typed. The costs of its class and of its method add up. */
enum {
    SAME = 0,
    RESPELLED = 1, /* in another case, or as the compiler names a property or a constructor */
    PER_TYPO = 2,
    WHOLE_CLASS = 3,
    UNFINISHED = 5, /* "Load" for "LoadAsync" */
    OTHER_CLASS = 6,
    TOO_FAR = 8
};

void known_names_add(struct known_names *names, const char *name)
{
    names->items = memory_grow(names->items, names->count, &names->capacity, sizeof name);
    names->items[names->count++] = name;
}

/* A table stores each name once, so equal names have the same address. */
void known_names_add_nodes(struct known_names *names, const inlay_table *script, const bool *chosen)
{
    uint32_t nodes = inlay_table_sizes(script).nodes;
    struct keyed *named = memory_zeroed(nodes, sizeof *named);
    size_t count = 0;
    for (inlay_node node = 1; node < nodes; node++) {
        const char *name = inlay_node_entry(script, node).name;
        if (name && (!chosen || chosen[node]))
            named[count++] = (struct keyed){(uintptr_t)name, node};
    }
    keyed_sort(named, count);
    for (size_t at = 0; at < count; at += keyed_run(named + at, count - at))
        known_names_add(names, inlay_node_entry(script, named[at].index).name);
    free(named);
}

/* ---- The words that matter: "Shop.Cart`1[int]:Total(int)" has "Cart" and "Total" ---- */

struct words {
    char class_name[WORD_SIZE], method[WORD_SIZE];
};

/* Copies the last of the text's scopes, without its type arguments. Returns the size of what came before it.
 */
static size_t copy_last_scope(char word[WORD_SIZE], const char *text, size_t size, const char *separators)
{
    size_t start = 0, end = 0, depth = 0;
    for (size_t at = 0; at < size; at++) {
        if (depth == 0 && at > start && !end && strchr("`[<", text[at]))
            end = at;
        depth += strchr("[<(", text[at]) != NULL;
        depth -= depth && strchr("]>)", text[at]);
        if (depth == 0 && at > 0 && strchr(separators, text[at])) {
            start = at + 1;
            end = 0;
        }
    }
    snprintf(word, WORD_SIZE, "%.*s", (int)((end ? end : size) - start), text + start);
    return start;
}

static struct words words_of_name(const char *name, inlay_name_parts parts)
{
    struct words words;
    copy_last_scope(words.class_name, name + parts.class_start, parts.class_end - parts.class_start, ".+:");
    copy_last_scope(words.method, name + parts.method, parts.signature - parts.method, "");
    return words;
}

/* People write "Cart.Total", so with no colon the last dot divides the class from the method. */
static struct words words_of_pattern(const char *pattern)
{
    const char *assembly_end = strchr(pattern, '!');
    if (assembly_end && assembly_end < pattern + strcspn(pattern, ":("))
        pattern = assembly_end + 1;
    inlay_name_parts parts = inlay_name_split(pattern);
    if (parts.class_end == parts.class_start) {
        char last[WORD_SIZE];
        size_t before = copy_last_scope(last, pattern + parts.method, parts.signature - parts.method, "./");
        parts.class_start = parts.method;
        parts.method += before;
        parts.class_end = parts.method - (before > 0);
    }
    return words_of_name(pattern, parts);
}

/* ---- Distance ---- */

static bool has_only_wildcards(const char *typed)
{
    return !typed[strspn(typed, "*?")];
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Whether so many insertions, deletions, changes or swaps of neighbours turn one word into the other. */
static bool is_within(const char *a, const char *b, unsigned typos)
{
    while (*a && same_letter(*a, *b)) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(*a ? a : b) <= typos;
    if (typos-- == 0)
        return false;
    bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return is_within(a + 1, b, typos) || is_within(a, b + 1, typos) || is_within(a + 1, b + 1, typos) ||
           (swapped && is_within(a + 2, b + 2, typos));
}

/* A short word with a typo or two is usually just another word. */
static unsigned word_cost(const char *word, const char *typed)
{
    enum { LETTERS_PER_TYPO = 4, MAX_TYPOS = 2 };
    if (strpbrk(typed, "*?"))
        return fnmatch(typed, word, 0) == 0              ? SAME
               : fnmatch(typed, word, FNM_CASEFOLD) == 0 ? RESPELLED
                                                         : TOO_FAR;
    if (strcasecmp(word, typed) == 0)
        return strcmp(word, typed) == 0 ? SAME : RESPELLED;
    for (unsigned typos = 1; typos <= MAX_TYPOS && (size_t)typos * LETTERS_PER_TYPO <= strlen(typed) + 1;
         typos++)
        if (is_within(word, typed, typos))
            return typos * PER_TYPO;
    return strlen(typed) >= LETTERS_PER_TYPO && strncmp(word, typed, strlen(typed)) == 0 ? UNFINISHED
                                                                                         : TOO_FAR;
}

/* Gives the method's name in the source, if the compiler has changed or extended it. */
static bool source_name_of(char source[WORD_SIZE], const struct words *name)
{
    static const char *const prefixes[] = {"get_", "set_", "add_", "remove_", "op_"};
    const char *method = name->method, *local_function = strstr(method, "g__"), *dot = strrchr(method, '.');
    if (strcmp(method, ".ctor") == 0 || strcmp(method, ".cctor") == 0)
        method = name->class_name;
    else if (local_function && strchr(local_function, '|'))
        method = local_function + strlen("g__");
    else if (dot)
        method = dot + 1; /* after the interface of an explicit implementation */
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(method, prefixes[i], strlen(prefixes[i])) == 0)
            method += strlen(prefixes[i]);
    snprintf(source, WORD_SIZE, "%.*s", (int)strcspn(method, "|"), method);
    return method != name->method;
}

static unsigned method_cost(const struct words *name, const char *typed)
{
    char source[WORD_SIZE];
    unsigned cost = word_cost(name->method, typed);
    unsigned respelled = source_name_of(source, name) ? RESPELLED + word_cost(source, typed) : TOO_FAR;
    return cost < respelled ? cost : respelled;
}

static unsigned name_cost(const struct words *name, const struct words *typed)
{
    unsigned class_cost = typed->class_name[0] ? word_cost(name->class_name, typed->class_name) : SAME;
    if (class_cost == TOO_FAR && !has_only_wildcards(typed->method))
        class_cost = OTHER_CLASS;
    return class_cost + method_cost(name, typed->method);
}

/* ---- Choosing ---- */

/* The closest patterns so far, in alphabetical order. */
struct shortlist {
    unsigned cost;
    char *patterns[MAX_SUGGESTIONS + 1];
    size_t count;
};

static void shorten_to(struct shortlist *list, size_t count)
{
    while (list->count > count)
        free(list->patterns[--list->count]);
}

/* Takes the pattern over. The cost is no more than the list's. */
static void offer(struct shortlist *list, unsigned cost, const char *name, char *pattern)
{
    bool is_wanted = inlay_name_matches(name, pattern);
    if (is_wanted && cost < list->cost) {
        shorten_to(list, 0);
        list->cost = cost;
    }
    size_t at = 0;
    while (at < list->count && strcmp(list->patterns[at], pattern) < 0)
        at++;
    if (!is_wanted || (at < list->count && strcmp(list->patterns[at], pattern) == 0)) {
        free(pattern);
        return;
    }
    memmove(list->patterns + at + 1, list->patterns + at, (list->count++ - at) * sizeof pattern);
    list->patterns[at] = pattern;
    shorten_to(list, MAX_SUGGESTIONS);
}

/* Wildcards that were typed stay, and so does the wish for one overload. */
static void consider(struct shortlist *list, const char *name, const struct words *typed, bool with_signature)
{
    inlay_name_parts parts = inlay_name_split(name);
    struct words words = words_of_name(name, parts);
    const char *separator = !words.class_name[0] ? "" : parts.method - parts.class_end > 1 ? "::" : ":";
    const char *signature = with_signature ? name + parts.signature : "";
    const char *last = strrchr(signature, ')');
    bool is_wild = strpbrk(typed->method, "*?") && fnmatch(typed->method, words.method, 0) == 0;

    unsigned cost = name_cost(&words, typed);
    bool is_class = !with_signature && strcasecmp(words.class_name, typed->method) == 0;
    unsigned class_cost = typed->class_name[0] ? WHOLE_CLASS : SAME;
    if (is_class && class_cost <= list->cost && (cost > SAME || !typed->class_name[0]))
        offer(list, class_cost, name, text_format("%s%s*", words.class_name, separator));
    if (cost <= list->cost)
        offer(list, cost, name,
              text_format("%s%s%s%.*s", words.class_name, separator, is_wild ? typed->method : words.method,
                          last ? (int)(last + 1 - signature) : 0, signature));
}

static const char *question_of(struct strings *strings, const struct shortlist *list)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; i < list->count; i++) {
        fputs(i == 0 ? "; did you mean '" : i + 1 < list->count ? ", '" : " or '", out);
        print_escaped(out, list->patterns[i]);
        fputs(i + 1 < list->count ? "'" : "'?", out);
    }
    return strings_keep(strings, text_stream_close(&text));
}

const char *did_you_mean(struct strings *strings, const struct known_names *names, const char *pattern)
{
    for (size_t i = 0; i < names->count; i++)
        if (inlay_name_matches(names->items[i], pattern))
            return "";
    struct words typed = words_of_pattern(pattern);
    if (has_only_wildcards(typed.class_name) && has_only_wildcards(typed.method))
        return "";
    bool with_signature = name_has_signature(pattern);
    struct shortlist list = {.cost = TOO_FAR - 1};
    for (size_t i = 0; i < names->count; i++)
        consider(&list, names->items[i], &typed, with_signature);
    const char *question = question_of(strings, &list);
    shorten_to(&list, 0);
    return question;
}

const char *rule_did_you_mean(struct strings *strings, const struct known_names *names,
                              const inlay_rule *rule)
{
    const char *question = did_you_mean(strings, names, rule->callee);
    if (!question[0] && rule->root)
        question = did_you_mean(strings, names, rule->root);
    for (const char *via = rule->via; via && !question[0];) {
        inlay_step step;
        via = inlay_via_step(via, &step);
        question = did_you_mean(strings, names,
                                strings_format(strings, "%.*s", (int)step.pattern_size, step.pattern));
    }
    return question;
}

const char *rule_outermost_step(struct strings *strings, const inlay_rule *rule)
{
    if (!rule->via)
        return NULL;
    inlay_step step;
    inlay_via_step(rule->via, &step);
    if (step.is_caller || step.has_offset || step.guard)
        return NULL;
    return strings_format(strings, "%.*s", (int)step.pattern_size, step.pattern);
}

const char *rule_did_you_mean_root(struct strings *strings, struct method_index *script,
                                   const inlay_rule *rule)
{
    const char *root = rule_outermost_step(strings, rule);
    if (!root)
        return "";
    inlay_rule rest = *rule;
    via_take(strings, &rest.via);
    for (inlay_node node = 1; node < inlay_table_sizes(script->table).nodes; node++)
        if (rule_selects(script, node, &rest) && node_matches(script, tree_root(script->table, node), root))
            return strings_format(strings, "; --via does not match the root, so did you mean --in '%s'?",
                                  escaped(strings, root));
    return "";
}
