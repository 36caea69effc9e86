#include "search/output/features.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "search/output/tokens.h"

/* Beyond the first limit, blocks and columns still cover every token. */
enum { MOST_OF_A_KIND = 100000, LINES_IN_A_BLOCK = 256, PLACES_IN_A_BLOCK = 64, FIRST_CAPACITY = 64 };

/* ---- The table ---- */

static struct feature *slot_for(const struct features *features, uint64_t key)
{
    size_t at = (key >> 1) & (features->capacity - 1);
    while (features->slots[at].key && features->slots[at].key != key)
        at = (at + 1) & (features->capacity - 1);
    return &features->slots[at];
}

struct feature *features_find(const struct features *features, uint64_t key)
{
    struct feature *slot = features->count ? slot_for(features, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static void insert(struct features *features, const struct feature *feature)
{
    if (2 * features->count >= features->capacity) {
        struct features old = *features;
        features->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
        features->slots = memory_zeroed(features->capacity, sizeof *features->slots);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].key)
                *slot_for(features, old.slots[i].key) = old.slots[i];
        free(old.slots);
    }
    *slot_for(features, feature->key) = *feature;
    features->count++;
    features->counts[feature->kind]++;
}

void features_free(struct features *features)
{
    free(features->slots);
}

/* ---- Describing ---- */

enum { LINE_START, LINE_END, ENDS_OF_A_LINE };

struct describer {
    struct features features;
    const struct features *like;
    struct line_reader line;
    uint64_t line_number, line_count;
    size_t place, place_count; /* among the words and values of the line */
    bool has_blocks;           /* there are too many tokens for each to have its features */
};

static uint64_t key_of(enum feature_kind kind, uint64_t first, uint64_t second)
{
    return key_with(key_with(kind, first), second) | 1;
}

/* Adds a feature, or adds to it. */
static void note(struct describer *describer, enum feature_kind kind, uint64_t first, uint64_t second,
                 struct feature feature)
{
    feature.key = key_of(kind, first, second);
    feature.kind = (uint8_t)kind;
    feature.count = 1;
    struct feature *known = features_find(&describer->features, feature.key);
    if (known) {
        known->value += feature.value;
        known->count++;
        return;
    }
    /* A shape that is new is kept, to be shown. */
    bool has_room = describer->features.counts[kind] < MOST_OF_A_KIND;
    if ((has_room && (!describer->like || kind == FEATURE_SHAPE_COUNT)) ||
        (describer->like && features_find(describer->like, feature.key)))
        insert(&describer->features, &feature);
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
        if (!features_find(&describer->features, key_of(FEATURE_SHAPE_COUNT, line->shape, 0)))
            shapes += line->shape;
        note(describer, FEATURE_SHAPE_COUNT, line->shape, 0,
             (struct feature){.value = 1,
                              .excerpt = excerpt_of(line, line->start, line->end),
                              .is_result = !line->has_value && has_word(line)});
    }
    describer->has_blocks =
        describer->like ? describer->like->counts[FEATURE_BLOCK] > 0 : tokens > MOST_OF_A_KIND;
    note(describer, FEATURE_SHAPES, 0, 0, (struct feature){.value = shapes});
    note(describer, FEATURE_LINE_COUNT, 0, 0, (struct feature){.value = describer->line_count});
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
static void note_place(struct describer *describer, struct feature feature)
{
    uint64_t line = key_with(describer->line_count, describer->line_number);
    note(describer, FEATURE_PLACE, line, key_with(describer->place_count, describer->place), feature);
    if (describer->place == 0)
        note(describer, FEATURE_PLACE, line, LINE_START, feature);
    else if (describer->place + 1 == describer->place_count)
        note(describer, FEATURE_PLACE, line, LINE_END, feature);
}

static void describe_token(struct describer *describer, size_t at, uint64_t row)
{
    const struct line_reader *line = &describer->line;
    const struct token *token = &line->tokens[at];
    struct feature feature = {.value = key_of_bytes(token->start, token->length),
                              .column = key_of(FEATURE_COLUMN, line->shape, at),
                              .excerpt = excerpt_of(line, token->start, token->start + token->length),
                              .is_result = token->kind == TOKEN_VALUE};
    if (token->kind == TOKEN_MEASURED) {
        feature.is_result = false;
        if (*token->start != MEASURED_BYTE)
            note(describer, FEATURE_MEASUREMENT, feature.column, row, feature);
        return;
    }
    if (token->kind != TOKEN_WORD) {
        note(describer, FEATURE_CELL, feature.column, row, feature);
        note(describer, FEATURE_COLUMN, line->shape, at, feature);
    }
    note_place(describer, feature);
    feature.column = 0;
    const struct token *label = label_of(line, at);
    if (label) {
        feature.is_result = token->kind != TOKEN_DATE;
        note(describer, FEATURE_LABELLED, key_of_bytes(label->start, label->length), 0, feature);
    }
    feature.is_result = false;
    feature.value = key_with(key_with(feature.value, describer->line_number), at);
    if (describer->has_blocks)
        note(describer, FEATURE_BLOCK,
             key_with(describer->line_count, describer->line_number / LINES_IN_A_BLOCK),
             at % PLACES_IN_A_BLOCK, feature);
}

/* Which of its shape's lines the current one is. The last has a number of its own, since it may be a total.
 */
static uint64_t next_row(struct describer *describer)
{
    struct feature *shape =
        features_find(&describer->features, key_of(FEATURE_SHAPE_COUNT, describer->line.shape, 0));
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

struct features features_of(const struct printed *printed, const struct features *like)
{
    struct line_reader start = {.text = printed->text, .size = printed->size};
    struct describer describer = {.like = like, .line = start};
    count_shapes(&describer);
    note(&describer, FEATURE_MIDDLE, 0, 0, (struct feature){.value = printed->middle});
    for (describer.line = start; line_read(&describer.line); describer.line_number++)
        describe_line(&describer);
    return describer.features;
}
