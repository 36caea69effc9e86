#include "table/rules/rule_index.h"

#include <stdlib.h>

#include "base/error.h"
#include "table/rules/pattern.h"
#include "table/rules/token.h"

enum {
    MAX_CANDIDATE_TERMS =
        128,               /* of one posting; leaving some out only makes the rule a candidate more often */
    MAX_ROOT_READINGS = 8, /* a rule with more is filed without its root */
    MAX_POSTINGS = UINT32_MAX >> STEP_TARGET_SHIFT
};

/* How many terms of each kind a posting keeps. Without those of the path they are fewer than MAX_TERMS, since
 * a posting has a token or words. */
static const uint8_t quotas[TERM_KINDS] = {
    [TERM_TOKEN] = 1,         [TERM_CALLEE] = 4, [TERM_CALLEE_FRAGMENT] = 2, [TERM_ROOT] = 3,
    [TERM_ROOT_FRAGMENT] = 2, [TERM_OFFSET] = 1, [TERM_SIGNATURE] = 2,       [TERM_VIA] = 4,
};

struct indexer {
    const inlay_table *table;
    struct rule_index *index;
    struct map frequencies; /* how often each term occurs in all the rules */
};

/* ---- The ways in which a rule can match ---- */

/* NULL if the rule has none. */
static const char *via_of(const inlay_table *table, uint32_t rule)
{
    uint32_t via =
        table_has_paths(table) ? SECTION_ITEMS(table, SECTION_PATHS, struct rule_path)[rule].via : 0;
    return via ? table_string(table, via) : NULL;
}

/* Goes through the items of a pattern. An item that is a valid token is read as that, and then as a name. */
struct reading {
    struct span rest, item;
    uint32_t token;
};

static bool next_reading(struct reading *reading)
{
    if (reading->token) {
        reading->token = 0;
        return true;
    }
    reading->item = inl_pattern_take_item(&reading->rest);
    reading->token = inl_token_pattern(reading->item).token;
    return reading->item.size > 0;
}

/* A pattern with no item has one reading, which gives no term. */
static struct reading first_reading(const char *pattern)
{
    struct reading reading = {.rest = inl_span(pattern)};
    next_reading(&reading);
    return reading;
}

static bool has_few_readings(const char *pattern)
{
    struct reading reading = first_reading(pattern);
    for (size_t count = 1; next_reading(&reading); count++)
        if (count == MAX_ROOT_READINGS)
            return false;
    return true;
}

static void add_reading(struct terms *terms, enum term_kind kind, const struct reading *reading)
{
    if (reading->token)
        add_term(terms, make_term(kind == TERM_CALLEE ? TERM_TOKEN : kind, reading->token));
    else if (reading->item.size)
        inl_add_required_terms(terms, kind, reading->item);
}

/* A step that can be read in several ways gives only its offset. */
static void add_steps(struct terms *terms, const char *via)
{
    while (via) {
        inlay_step step;
        via = inlay_via_step(via, &step);
        if (step.has_offset)
            add_term(terms, make_term(TERM_VIA, step.offset));
        struct reading reading = {.rest = {step.pattern, step.pattern_size}};
        next_reading(&reading);
        struct reading second = reading;
        if (!next_reading(&second))
            add_reading(terms, TERM_VIA, &reading);
    }
}

/* Returns false if memory runs out. */
typedef bool posting_handler(struct indexer *indexer, uint32_t rule, const uint32_t *terms, size_t count);

static bool each_posting_of(struct indexer *indexer, uint32_t number, posting_handler *handle)
{
    const struct rule *rule = &SECTION_ITEMS(indexer->table, SECTION_RULES, struct rule)[number];
    const char *root_pattern = table_string(indexer->table, rule->root);
    struct reading first_root = first_reading(has_few_readings(root_pattern) ? root_pattern : "");
    struct reading callee = first_reading(table_string(indexer->table, rule->callee));
    do {
        struct reading root = first_root;
        do {
            uint32_t items[MAX_CANDIDATE_TERMS];
            struct terms terms = {items, 0, MAX_CANDIDATE_TERMS};
            if (rule->has_offset)
                add_term(&terms, make_term(TERM_OFFSET, rule->offset));
            add_reading(&terms, TERM_ROOT, &root);
            add_reading(&terms, TERM_CALLEE, &callee);
            add_steps(&terms, via_of(indexer->table, number));
            if (!handle(indexer, number, items, terms.count < terms.capacity ? terms.count : terms.capacity))
                return false;
        } while (next_reading(&root));
    } while (next_reading(&callee));
    return true;
}

static bool each_posting(struct indexer *indexer, posting_handler *handle)
{
    for (uint32_t i = 0; i < SECTION_LENGTH(indexer->table, SECTION_RULES, struct rule); i++)
        if (!each_posting_of(indexer, i, handle))
            return false;
    return true;
}

/* ---- Postings ---- */

static bool count_terms(struct indexer *indexer, uint32_t rule, const uint32_t *terms, size_t count)
{
    (void)rule;
    for (size_t i = 0; i < count; i++) {
        if (inl_map_get(&indexer->frequencies, terms[i]))
            inl_map_slot(&indexer->frequencies, terms[i])->value++;
        else if (!inl_map_add(&indexer->frequencies, terms[i], 1))
            return false;
    }
    return true;
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool add_posting(struct indexer *indexer, uint32_t rule, const uint32_t *terms, size_t count)
{
    /* From the top: the kind, the frequency and the term. */
    uint64_t ranks[MAX_CANDIDATE_TERMS];
    for (size_t i = 0; i < count; i++) {
        uint32_t frequency = inl_map_get(&indexer->frequencies, terms[i]) & ((1U << TERM_KIND_SHIFT) - 1);
        ranks[i] =
            (uint64_t)((uint32_t)kind_of_term(terms[i]) << TERM_KIND_SHIFT | frequency) << 32 | terms[i];
    }
    qsort(ranks, count, sizeof *ranks, ascending);

    struct posting posting = {.rule = rule};
    uint8_t taken[TERM_KINDS] = {0};
    for (size_t i = 0, kept = 0; i < count && kept < MAX_TERMS - 1; i++) {
        enum term_kind kind = kind_of_term((uint32_t)ranks[i]);
        if ((i == 0 || ranks[i] != ranks[i - 1]) && taken[kind]++ < quotas[kind])
            posting.terms[kept++] = (uint32_t)ranks[i];
    }
    struct buffer *postings = &indexer->index->postings;
    return BUFFER_LENGTH(*postings, struct posting) < MAX_POSTINGS &&
           inl_buffer_append(postings, &posting, sizeof posting);
}

static int by_terms(const void *left, const void *right)
{
    const struct posting *a = left, *b = right;
    for (size_t i = 0; i < MAX_TERMS && (a->terms[i] || b->terms[i]); i++)
        if (a->terms[i] != b->terms[i])
            return a->terms[i] < b->terms[i] ? -1 : 1;
    return (a->rule < b->rule) - (a->rule > b->rule);
}

/* ---- Branches ---- */

/* Appends the branch of the postings from `first` to `end`, which share `depth` terms, and all below it. */
static bool add_branch(struct rule_index *index, uint32_t first, uint32_t end, size_t depth)
{
    const struct posting *postings = BUFFER_ITEMS(index->postings, struct posting);
    struct branch branch;
    for (uint32_t kind = TERM_NONE, at = first; kind <= TERM_KINDS; kind++) {
        while (at < end && kind_of_term(postings[at].terms[depth]) < kind)
            at++;
        branch.starts[kind] = at;
    }
    uint32_t number = BUFFER_LENGTH(index->branches, struct branch);
    if (!inl_buffer_append(&index->branches, &branch, sizeof branch))
        return false;

    for (uint32_t at = branch.starts[TERM_NONE + 1], next = at; at < end; at = next) {
        while (next < end && postings[next].terms[depth] == postings[at].terms[depth])
            next++;
        bool divides = next - at > MAX_UNDIVIDED;
        uint32_t step = divides ? BUFFER_LENGTH(index->branches, struct branch) << STEP_TARGET_SHIFT
                                : at << STEP_TARGET_SHIFT | (next - at);
        if (!inl_map_add(&index->steps, step_key(number, postings[at].terms[depth]), step) ||
            (divides && !add_branch(index, at, next, depth + 1)))
            return false;
    }
    return true;
}

static bool build(struct indexer *indexer)
{
    for (uint32_t i = 0; i < SECTION_LENGTH(indexer->table, SECTION_PATHS, struct rule_path); i++)
        indexer->index->has_via |= via_of(indexer->table, i) != NULL;
    if (!each_posting(indexer, count_terms) || !each_posting(indexer, add_posting))
        return false;
    struct buffer *postings = &indexer->index->postings;
    if (postings->size)
        qsort(postings->data, BUFFER_LENGTH(*postings, struct posting), sizeof(struct posting), by_terms);
    return add_branch(indexer->index, 0, BUFFER_LENGTH(*postings, struct posting), 0);
}

inlay_status inl_rule_index_build(inlay_table *table, inlay_error *error)
{
    if (!table->sections[SECTION_RULES].size)
        return INLAY_OK;
    table->rule_index = calloc(1, sizeof *table->rule_index);
    struct indexer indexer = {.table = table, .index = table->rule_index};
    bool built = indexer.index && build(&indexer);
    inl_map_free(&indexer.frequencies);
    return built ? INLAY_OK : inl_fail_memory(error);
}

void inl_rule_index_free(struct rule_index *index)
{
    if (!index)
        return;
    inl_buffer_free(&index->postings);
    inl_buffer_free(&index->branches);
    inl_map_free(&index->steps);
    free(index);
}
