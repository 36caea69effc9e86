#include "search/output/facts.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "search/output/tokens.h"

/* Beyond the first limit, blocks and columns still cover every token. */
enum { MOST_OF_A_KIND = 100000, LINES_IN_A_BLOCK = 256, PLACES_IN_A_BLOCK = 64, FIRST_CAPACITY = 64 };

/* ---- The table ---- */

static struct fact *slot_for(const struct facts *facts, uint64_t key)
{
    size_t at = (key >> 1) & (facts->capacity - 1);
    while (facts->slots[at].key && facts->slots[at].key != key)
        at = (at + 1) & (facts->capacity - 1);
    return &facts->slots[at];
}

struct fact *facts_find(const struct facts *facts, uint64_t key)
{
    struct fact *slot = facts->count ? slot_for(facts, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static void insert(struct facts *facts, const struct fact *fact)
{
    if (2 * facts->count >= facts->capacity) {
        struct facts old = *facts;
        facts->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
        facts->slots = memory_zeroed(facts->capacity, sizeof *facts->slots);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].key)
                *slot_for(facts, old.slots[i].key) = old.slots[i];
        free(old.slots);
    }
    *slot_for(facts, fact->key) = *fact;
    facts->count++;
    facts->counts[fact->kind]++;
}

void facts_free(struct facts *facts)
{
    free(facts->slots);
}

/* ---- Describing ---- */

enum { LINE_START, LINE_END, ENDS_OF_A_LINE };

struct describer {
    struct facts facts;
    const struct facts *like;
    struct line_reader line;
    uint64_t line_number, line_count;
    size_t place, place_count; /* among the words and values of the line */
    bool has_blocks;           /* there are too many tokens for each to have its facts */
};

static uint64_t key_of(enum fact_kind kind, uint64_t first, uint64_t second)
{
    return key_with(key_with(kind, first), second) | 1;
}

/* Adds a fact, or adds to it. */
static void note(struct describer *describer, enum fact_kind kind, uint64_t first, uint64_t second,
                 struct fact fact)
{
    fact.key = key_of(kind, first, second);
    fact.kind = (uint8_t)kind;
    fact.count = 1;
    struct fact *known = facts_find(&describer->facts, fact.key);
    if (known) {
        known->value += fact.value;
        known->count++;
        return;
    }
    /* A shape that is new is kept, to be shown. */
    bool has_room = describer->facts.counts[kind] < MOST_OF_A_KIND;
    if ((has_room && (!describer->like || kind == FACT_SHAPE_COUNT)) ||
        (describer->like && facts_find(describer->like, fact.key)))
        insert(&describer->facts, &fact);
}

static struct excerpt excerpt_of(const struct line_reader *line, const char *start, const char *end)
{
    return (struct excerpt){(uint32_t)(start - line->text), (uint32_t)(end - start)};
}

static bool has_word(const struct line_reader *line)
{
    for (size_t i = 0; i < line->count; i++)
        if (line->tokens[i].kind == TOKEN_WORD)
            return true;
    return false;
}

static void count_shapes(struct describer *describer)
{
    struct line_reader *line = &describer->line;
    uint64_t shapes = 0, tokens = 0;
    for (; line_read(line); describer->line_count++) {
        tokens += line->count + ENDS_OF_A_LINE;
        if (!facts_find(&describer->facts, key_of(FACT_SHAPE_COUNT, line->shape, 0)))
            shapes += line->shape;
        note(describer, FACT_SHAPE_COUNT, line->shape, 0,
             (struct fact){.value = 1,
                           .excerpt = excerpt_of(line, line->start, line->end),
                           .is_result = !line->has_value && has_word(line)});
    }
    describer->has_blocks =
        describer->like ? describer->like->counts[FACT_BLOCK] > 0 : tokens > MOST_OF_A_KIND;
    note(describer, FACT_SHAPES, 0, 0, (struct fact){.value = shapes});
    note(describer, FACT_LINE_COUNT, 0, 0, (struct fact){.value = describer->line_count});
}

/* The word that names token `at`, as in `sum 7` or `"state": "done"`; or NULL. */
static const struct token *label_of(const struct line_reader *line, size_t at)
{
    bool is_named = line->tokens[at].kind != TOKEN_WORD;
    while (at-- > 0) {
        const struct token *token = &line->tokens[at];
        if (token->kind != TOKEN_MARK)
            return token->kind == TOKEN_WORD && is_named ? token : NULL;
        is_named |= *token->start == '=' || *token->start == ':';
    }
    return NULL;
}

/*
 * A place means the same in two runs only if they have as many lines, and the line as many words and values.
 * Marks are not counted, since a row of dots may show progress. The ends of a line outlast a list that grows.
 */
static void note_place(struct describer *describer, struct fact fact)
{
    uint64_t line = key_with(describer->line_count, describer->line_number);
    note(describer, FACT_PLACE, line, key_with(describer->place_count, describer->place), fact);
    if (describer->place == 0)
        note(describer, FACT_PLACE, line, LINE_START, fact);
    else if (describer->place + 1 == describer->place_count)
        note(describer, FACT_PLACE, line, LINE_END, fact);
}

static void describe_token(struct describer *describer, size_t at, uint64_t row)
{
    const struct line_reader *line = &describer->line;
    const struct token *token = &line->tokens[at];
    struct fact fact = {.value = key_of_bytes(token->start, token->length),
                        .column = key_of(FACT_COLUMN, line->shape, at),
                        .excerpt = excerpt_of(line, token->start, token->start + token->length),
                        .is_result = token->kind == TOKEN_VALUE};
    if (token->kind == TOKEN_MEASURED) {
        fact.is_result = false;
        if (*token->start != MEASURED_BYTE)
            note(describer, FACT_MEASUREMENT, fact.column, row, fact);
        return;
    }
    if (token->kind != TOKEN_WORD) {
        note(describer, FACT_CELL, fact.column, row, fact);
        note(describer, FACT_COLUMN, line->shape, at, fact);
    }
    note_place(describer, fact);
    fact.column = 0;
    const struct token *label = label_of(line, at);
    if (label) {
        fact.is_result = token->kind != TOKEN_DATE;
        note(describer, FACT_LABELLED, key_of_bytes(label->start, label->length), 0, fact);
    }
    fact.is_result = false;
    fact.value = key_with(key_with(fact.value, describer->line_number), at);
    if (describer->has_blocks)
        note(describer, FACT_BLOCK,
             key_with(describer->line_count, describer->line_number / LINES_IN_A_BLOCK),
             at % PLACES_IN_A_BLOCK, fact);
}

/* Which of its shape's lines the current one is. The last has a number of its own, since it may be a total.
 */
static uint64_t next_row(struct describer *describer)
{
    struct fact *shape = facts_find(&describer->facts, key_of(FACT_SHAPE_COUNT, describer->line.shape, 0));
    if (!shape)
        return describer->line_number;
    return --shape->count ? shape->value - shape->count : 0;
}

static void describe_line(struct describer *describer)
{
    const struct line_reader *line = &describer->line;
    uint64_t row = next_row(describer);
    describer->place = describer->place_count = 0;
    for (size_t at = 0; at < line->count; at++)
        describer->place_count += line->tokens[at].kind != TOKEN_MARK;
    for (size_t at = 0; at < line->count; at++) {
        if (line->tokens[at].kind != TOKEN_MARK) {
            describe_token(describer, at, row);
            describer->place++;
        }
    }
}

struct facts facts_of(const struct printed *printed, const struct facts *like)
{
    struct line_reader start = {.text = printed->text, .size = printed->size};
    struct describer describer = {.like = like, .line = start};
    count_shapes(&describer);
    note(&describer, FACT_MIDDLE, 0, 0, (struct fact){.value = printed->middle});
    for (describer.line = start; line_read(&describer.line); describer.line_number++)
        describe_line(&describer);
    return describer.facts;
}
