#include "search/output/usual_output.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "search/output/tokens.h"

enum { SHOWN_BYTES = 60 };

/* In a column where this many cells have varied, a cell this short has stayed the same only by chance. */
enum { CELLS_OF_A_NOISY_COLUMN = 8, LONGEST_COINCIDENCE = 3 };

static bool is_identical(const struct printed *one, const struct printed *other)
{
    return one->size == other->size && one->middle == other->middle &&
           (one->size == 0 || memcmp(one->text, other->text, one->size) == 0);
}

/* ---- Learning ---- */

static void note_variation(struct facts *usual, const struct printed *printed)
{
    struct facts seen = facts_of(printed, usual);
    for (size_t i = 0; i < usual->capacity; i++) {
        struct fact *fact = &usual->slots[i];
        if (!fact->key || fact->has_varied)
            continue;
        const struct fact *now = facts_find(&seen, fact->key);
        fact->has_varied = !now || now->value != fact->value;
        struct fact *column =
            fact->has_varied && now && fact->kind == FACT_CELL ? facts_find(usual, fact->column) : NULL;
        if (column && column->varied_cells < CELLS_OF_A_NOISY_COLUMN)
            column->varied_cells++;
    }
    facts_free(&seen);
}

void usual_output_learn(struct usual_output *usual, const struct printed printed[STREAMS])
{
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++) {
        struct printed *first = &usual->first[stream];
        if (usual->runs == 0) {
            *first = printed[stream];
            first->text = memory_zeroed(first->size + 1, 1);
            memcpy(first->text, first->size ? printed[stream].text : "", first->size);
            usual->facts[stream] = facts_of(first, NULL);
        } else if (!is_identical(first, &printed[stream])) {
            note_variation(&usual->facts[stream], &printed[stream]);
        }
    }
    usual->runs++;
}

static bool always_holds(const struct facts *usual, const struct fact *fact)
{
    if (!fact->key || fact->has_varied)
        return false;
    bool is_of_one_token = fact->kind == FACT_CELL || fact->kind == FACT_PLACE;
    const struct fact *column = is_of_one_token ? facts_find(usual, fact->column) : NULL;
    return !column || column->varied_cells < CELLS_OF_A_NOISY_COLUMN ||
           fact->excerpt.length > LONGEST_COINCIDENCE;
}

/* The middle of a huge stream is compared only as a whole, so anything that varies there hides all the rest.
 */
static bool has_blind_spot(const struct facts *facts)
{
    for (size_t i = 0; i < facts->capacity; i++)
        if (facts->slots[i].kind == FACT_MIDDLE && facts->slots[i].has_varied)
            return true;
    return false;
}

bool usual_output_has_result(const struct usual_output *usual)
{
    if (has_blind_spot(&usual->facts[STREAM_OUTPUT]) || has_blind_spot(&usual->facts[STREAM_ERROR]))
        return false;
    for (const struct facts *facts = usual->facts; facts < usual->facts + STREAMS; facts++)
        for (size_t i = 0; i < facts->capacity; i++)
            if (facts->slots[i].is_result && always_holds(facts, &facts->slots[i]))
                return true;
    return false;
}

/* ---- Comparing ---- */

/* One stream of one run. */
struct account {
    const struct printed *printed;
    const struct facts *facts;
};

/* The first line of a shape that the usual output lacks, or NULL. */
static const struct fact *first_new_shape(const struct facts *usual, const struct facts *seen)
{
    const struct fact *first = NULL;
    for (size_t i = 0; i < seen->capacity; i++) {
        const struct fact *fact = &seen->slots[i];
        if (fact->key && fact->kind == FACT_SHAPE_COUNT && !facts_find(usual, fact->key) &&
            (!first || fact->excerpt.start < first->excerpt.start))
            first = fact;
    }
    return first;
}

/* A line that is missing is the business of its shape's count, which may well vary. */
static bool is_broken(const struct fact *fact, const struct facts *usual, const struct facts *seen)
{
    if (fact->kind == FACT_SHAPES)
        return facts_find(seen, fact->key)->value != fact->value && first_new_shape(usual, seen);
    const struct fact *now = facts_find(seen, fact->key);
    return now ? now->value != fact->value : fact->kind == FACT_SHAPE_COUNT || fact->kind == FACT_LABELLED;
}

/* Of the facts that are broken, the one that explains the difference best. */
static const struct fact *first_broken(const struct facts *usual, const struct facts *seen,
                                       bool of_measurements)
{
    const struct fact *best = NULL;
    for (size_t i = 0; i < usual->capacity; i++) {
        const struct fact *fact = &usual->slots[i];
        if ((fact->kind == FACT_MEASUREMENT) != of_measurements || !always_holds(usual, fact) ||
            !is_broken(fact, usual, seen))
            continue;
        if (!best || fact->kind < best->kind ||
            (fact->kind == best->kind && fact->excerpt.start < best->excerpt.start))
            best = fact;
    }
    return best;
}

static const char *quoted(struct strings *strings, const struct printed *printed, struct excerpt excerpt)
{
    int length = excerpt.length < SHOWN_BYTES ? (int)excerpt.length : SHOWN_BYTES;
    char *shown = text_format("%.*s", length, printed->text + excerpt.start);
    for (char *at = shown; (at = strchr(at, MEASURED_BYTE));)
        *at = '#';
    return strings_format(strings, "'%s%s'", escaped(strings, strings_keep(strings, shown)),
                          excerpt.length > SHOWN_BYTES ? "..." : "");
}

static const char *quoted_line(struct strings *strings, const struct printed *printed, struct excerpt excerpt)
{
    uint32_t start = excerpt.start;
    while (start > 0 && printed->text[start - 1] != '\n' && excerpt.start - start < SHOWN_BYTES / 2)
        start--;
    return quoted(strings, printed,
                  (struct excerpt){start, (uint32_t)strcspn(printed->text + start, "\r\n")});
}

static char *describe_lines(struct account usual, struct account seen, const struct fact *fact)
{
    LOCAL_STRINGS(strings);
    const struct fact *added = first_new_shape(usual.facts, seen.facts);
    const char *added_line = added ? quoted_line(strings, seen.printed, added->excerpt) : NULL;
    if (fact->kind == FACT_SHAPES || fact->kind == FACT_LINE_COUNT)
        return added ? text_format("also printed %s", added_line) : text_format("printed other lines");
    const char *line = quoted_line(strings, usual.printed, fact->excerpt);
    return added ? text_format("printed %s in place of %s", added_line, line)
                 : text_format("did not print %s", line);
}

static char *describe(struct account usual, struct account seen, const struct fact *fact)
{
    LOCAL_STRINGS(strings);
    const struct fact *now = facts_find(seen.facts, fact->key);
    if (!now || fact->kind == FACT_SHAPES || fact->kind == FACT_LINE_COUNT)
        return describe_lines(usual, seen, fact);
    if (fact->kind == FACT_MIDDLE)
        return text_format("printed something else in the middle of its long output");
    const char *line = quoted_line(strings, usual.printed, fact->excerpt);
    if (fact->kind == FACT_SHAPE_COUNT)
        return text_format("printed %s like %s in place of %" PRIu64, counted(strings, now->value, "line"),
                           line, fact->value);
    if (fact->count > 1 || now->count > 1)
        return text_format("printed other values in or after the line %s", line);
    return text_format("printed %s in place of %s", quoted(strings, seen.printed, now->excerpt),
                       quoted(strings, usual.printed, fact->excerpt));
}

/* Sets `*phrase`, unless an earlier stream has. */
static void find_difference(char **phrase, struct account usual, struct account seen, bool of_measurements)
{
    const struct fact *fact = *phrase ? NULL : first_broken(usual.facts, seen.facts, of_measurements);
    if (fact)
        *phrase = describe(usual, seen, fact);
}

struct output_difference usual_output_compare(const struct usual_output *usual,
                                              const struct printed printed[STREAMS])
{
    struct output_difference difference = {0};
    for (enum stream stream = STREAM_OUTPUT; usual->runs && stream < STREAMS; stream++) {
        if (is_identical(&usual->first[stream], &printed[stream]))
            continue;
        struct facts facts = facts_of(&printed[stream], &usual->facts[stream]);
        struct account known = {&usual->first[stream], &usual->facts[stream]},
                       seen = {&printed[stream], &facts};
        find_difference(&difference.result, known, seen, false);
        find_difference(&difference.measurement, known, seen, true);
        facts_free(&facts);
    }
    return difference;
}

void usual_output_free(struct usual_output *usual)
{
    printed_free(usual->first);
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        facts_free(&usual->facts[stream]);
}
