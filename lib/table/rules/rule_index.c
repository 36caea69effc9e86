#include "table/rules/rule_index.h"

#include <stdlib.h>

#include "base/error.h"
#include "table/rules/pattern.h"
#include "table/rules/token.h"

enum {
    MAX_CANDIDATE_CLUES = 128, /* of one card; leaving some out only makes the rule a candidate more often */
    MAX_ROOT_READINGS = 8,     /* a rule with more is filed without its root */
    MAX_CARDS = UINT32_MAX >> STEP_TARGET_SHIFT
};

/* How many clues of each kind a card keeps. Without those of the path they are fewer than MAX_CLUES, since a
 * card has a token or words. */
static const uint8_t quotas[CLUE_KINDS] = {
    [CLUE_TOKEN] = 1,         [CLUE_CALLEE] = 4, [CLUE_CALLEE_FRAGMENT] = 2, [CLUE_ROOT] = 3,
    [CLUE_ROOT_FRAGMENT] = 2, [CLUE_OFFSET] = 1, [CLUE_SIGNATURE] = 2,       [CLUE_VIA] = 4,
};

struct indexer {
    const inlay_table *table;
    struct rule_index *index;
    struct map frequencies; /* how often each clue occurs in all the rules */
};

/* ---- The ways in which a rule can match ---- */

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

/* A pattern with no item has one reading, which gives no clue. */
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

static void add_reading(struct clues *clues, enum clue_kind kind, const struct reading *reading)
{
    if (reading->token)
        add_clue(clues, make_clue(kind == CLUE_CALLEE ? CLUE_TOKEN : kind, reading->token));
    else if (reading->item.size)
        inl_add_required_clues(clues, kind, reading->item);
}

/* A step that can be read in several ways gives only its offset. */
static void add_steps(struct clues *clues, const char *via)
{
    while (via) {
        inlay_step step;
        via = inlay_via_step(via, &step);
        if (step.has_offset)
            add_clue(clues, make_clue(CLUE_VIA, step.offset));
        struct reading reading = {.rest = {step.pattern, step.pattern_size}};
        next_reading(&reading);
        struct reading second = reading;
        if (!next_reading(&second))
            add_reading(clues, CLUE_VIA, &reading);
    }
}

/* Returns false if memory runs out. */
typedef bool card_handler(struct indexer *indexer, uint32_t rule, const uint32_t *clues, size_t count);

static bool each_card_of(struct indexer *indexer, uint32_t number, card_handler *handle)
{
    const struct rule *rule = &SECTION_ITEMS(indexer->table, SECTION_RULES, struct rule)[number];
    const char *root_pattern = table_string(indexer->table, rule->root);
    struct reading first_root = first_reading(has_few_readings(root_pattern) ? root_pattern : "");
    struct reading callee = first_reading(table_string(indexer->table, rule->callee));
    do {
        struct reading root = first_root;
        do {
            uint32_t items[MAX_CANDIDATE_CLUES];
            struct clues clues = {items, 0, MAX_CANDIDATE_CLUES};
            if (rule->has_offset)
                add_clue(&clues, make_clue(CLUE_OFFSET, rule->offset));
            add_reading(&clues, CLUE_ROOT, &root);
            add_reading(&clues, CLUE_CALLEE, &callee);
            add_steps(&clues, inlay_table_rule(indexer->table, number).via);
            if (!handle(indexer, number, items, clues.count < clues.capacity ? clues.count : clues.capacity))
                return false;
        } while (next_reading(&root));
    } while (next_reading(&callee));
    return true;
}

static bool each_card(struct indexer *indexer, card_handler *handle)
{
    for (uint32_t i = 0; i < SECTION_LENGTH(indexer->table, SECTION_RULES, struct rule); i++)
        if (!each_card_of(indexer, i, handle))
            return false;
    return true;
}

/* ---- Cards ---- */

static bool count_clues(struct indexer *indexer, uint32_t rule, const uint32_t *clues, size_t count)
{
    (void)rule;
    for (size_t i = 0; i < count; i++) {
        if (inl_map_get(&indexer->frequencies, clues[i]))
            inl_map_slot(&indexer->frequencies, clues[i])->value++;
        else if (!inl_map_add(&indexer->frequencies, clues[i], 1))
            return false;
    }
    return true;
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool add_card(struct indexer *indexer, uint32_t rule, const uint32_t *clues, size_t count)
{
    /* From the top: the kind, the frequency and the clue. */
    uint64_t ranks[MAX_CANDIDATE_CLUES];
    for (size_t i = 0; i < count; i++) {
        uint32_t frequency = inl_map_get(&indexer->frequencies, clues[i]) & ((1U << CLUE_KIND_SHIFT) - 1);
        ranks[i] =
            (uint64_t)((uint32_t)kind_of_clue(clues[i]) << CLUE_KIND_SHIFT | frequency) << 32 | clues[i];
    }
    qsort(ranks, count, sizeof *ranks, ascending);

    struct card card = {.rule = rule};
    uint8_t taken[CLUE_KINDS] = {0};
    for (size_t i = 0, kept = 0; i < count && kept < MAX_CLUES - 1; i++) {
        enum clue_kind kind = kind_of_clue((uint32_t)ranks[i]);
        if ((i == 0 || ranks[i] != ranks[i - 1]) && taken[kind]++ < quotas[kind])
            card.clues[kept++] = (uint32_t)ranks[i];
    }
    struct buffer *cards = &indexer->index->cards;
    return BUFFER_LENGTH(*cards, struct card) < MAX_CARDS && inl_buffer_append(cards, &card, sizeof card);
}

static int by_clues(const void *left, const void *right)
{
    const struct card *a = left, *b = right;
    for (size_t i = 0; i < MAX_CLUES && (a->clues[i] || b->clues[i]); i++)
        if (a->clues[i] != b->clues[i])
            return a->clues[i] < b->clues[i] ? -1 : 1;
    return (a->rule < b->rule) - (a->rule > b->rule);
}

/* ---- Branches ---- */

/* Appends the branch of the cards from `first` to `end`, which share `depth` clues, and all below it. */
static bool add_branch(struct rule_index *index, uint32_t first, uint32_t end, size_t depth)
{
    const struct card *cards = BUFFER_ITEMS(index->cards, struct card);
    struct branch branch;
    for (uint32_t kind = CLUE_NONE, at = first; kind <= CLUE_KINDS; kind++) {
        while (at < end && kind_of_clue(cards[at].clues[depth]) < kind)
            at++;
        branch.starts[kind] = at;
    }
    uint32_t number = BUFFER_LENGTH(index->branches, struct branch);
    if (!inl_buffer_append(&index->branches, &branch, sizeof branch))
        return false;

    for (uint32_t at = branch.starts[CLUE_NONE + 1], next = at; at < end; at = next) {
        while (next < end && cards[next].clues[depth] == cards[at].clues[depth])
            next++;
        bool divides = next - at > MAX_UNDIVIDED;
        uint32_t step = divides ? BUFFER_LENGTH(index->branches, struct branch) << STEP_TARGET_SHIFT
                                : at << STEP_TARGET_SHIFT | (next - at);
        if (!inl_map_add(&index->steps, step_key(number, cards[at].clues[depth]), step) ||
            (divides && !add_branch(index, at, next, depth + 1)))
            return false;
    }
    return true;
}

static bool build(struct indexer *indexer)
{
    for (uint32_t i = 0; i < SECTION_LENGTH(indexer->table, SECTION_PATHS, struct rule_path); i++)
        indexer->index->has_via |= inlay_table_rule(indexer->table, i).via != NULL;
    if (!each_card(indexer, count_clues) || !each_card(indexer, add_card))
        return false;
    struct buffer *cards = &indexer->index->cards;
    if (cards->size)
        qsort(cards->data, BUFFER_LENGTH(*cards, struct card), sizeof(struct card), by_clues);
    return add_branch(indexer->index, 0, BUFFER_LENGTH(*cards, struct card), 0);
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
    inl_buffer_free(&index->cards);
    inl_buffer_free(&index->branches);
    inl_map_free(&index->steps);
    free(index);
}
