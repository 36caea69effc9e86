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

static void note_variation(struct features *usual, const struct printed *printed)
{
    struct features seen = features_of(printed, usual);
    for (size_t i = 0; i < usual->capacity; i++) {
        struct feature *feature = &usual->slots[i];
        if (!feature->key || feature->has_varied)
            continue;
        const struct feature *now = features_find(&seen, feature->key);
        feature->has_varied = !now || now->value != feature->value;
        struct feature *column = feature->has_varied && now && feature->kind == FEATURE_CELL
                                     ? features_find(usual, feature->column)
                                     : NULL;
        if (column && column->varied_cells < CELLS_OF_A_NOISY_COLUMN)
            column->varied_cells++;
    }
    features_free(&seen);
}

void usual_output_learn(struct usual_output *usual, const struct printed printed[STREAMS])
{
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++) {
        struct printed *first = &usual->first[stream];
        if (usual->runs == 0) {
            *first = printed[stream];
            first->text = memory_zeroed(first->size + 1, 1);
            memcpy(first->text, first->size ? printed[stream].text : "", first->size);
            usual->features[stream] = features_of(first, NULL);
        } else if (!is_identical(first, &printed[stream])) {
            note_variation(&usual->features[stream], &printed[stream]);
        }
    }
    usual->runs++;
}

static bool always_holds(const struct features *usual, const struct feature *feature)
{
    if (!feature->key || feature->has_varied)
        return false;
    bool is_of_one_token = feature->kind == FEATURE_CELL || feature->kind == FEATURE_PLACE;
    const struct feature *column = is_of_one_token ? features_find(usual, feature->column) : NULL;
    return !column || column->varied_cells < CELLS_OF_A_NOISY_COLUMN ||
           feature->excerpt.length > LONGEST_COINCIDENCE;
}

/* The middle of a huge stream is compared only as a whole, so anything that varies there hides all the rest.
 */
static bool has_blind_spot(const struct features *features)
{
    for (size_t i = 0; i < features->capacity; i++)
        if (features->slots[i].kind == FEATURE_MIDDLE && features->slots[i].has_varied)
            return true;
    return false;
}

bool usual_output_has_result(const struct usual_output *usual)
{
    if (has_blind_spot(&usual->features[STREAM_OUTPUT]) || has_blind_spot(&usual->features[STREAM_ERROR]))
        return false;
    for (const struct features *features = usual->features; features < usual->features + STREAMS; features++)
        for (size_t i = 0; i < features->capacity; i++)
            if (features->slots[i].is_result && always_holds(features, &features->slots[i]))
                return true;
    return false;
}

/* ---- Comparing ---- */

/* One stream of one run. */
struct described_stream {
    const struct printed *printed;
    const struct features *features;
};

/* The first line of a shape that the usual output lacks, or NULL. */
static const struct feature *first_new_shape(const struct features *usual, const struct features *seen)
{
    const struct feature *first = NULL;
    for (size_t i = 0; i < seen->capacity; i++) {
        const struct feature *feature = &seen->slots[i];
        if (feature->key && feature->kind == FEATURE_SHAPE_COUNT && !features_find(usual, feature->key) &&
            (!first || feature->excerpt.start < first->excerpt.start))
            first = feature;
    }
    return first;
}

/* A line that is missing is the business of its shape's count, which may well vary. */
static bool is_broken(const struct feature *feature, const struct features *usual,
                      const struct features *seen)
{
    if (feature->kind == FEATURE_SHAPES)
        return features_find(seen, feature->key)->value != feature->value && first_new_shape(usual, seen);
    const struct feature *now = features_find(seen, feature->key);
    return now ? now->value != feature->value
               : feature->kind == FEATURE_SHAPE_COUNT || feature->kind == FEATURE_LABELLED;
}

/* Of the features that are broken, the one that explains the difference best. */
static const struct feature *first_broken(const struct features *usual, const struct features *seen,
                                          bool of_measurements)
{
    const struct feature *best = NULL;
    for (size_t i = 0; i < usual->capacity; i++) {
        const struct feature *feature = &usual->slots[i];
        if ((feature->kind == FEATURE_MEASUREMENT) != of_measurements || !always_holds(usual, feature) ||
            !is_broken(feature, usual, seen))
            continue;
        if (!best || feature->kind < best->kind ||
            (feature->kind == best->kind && feature->excerpt.start < best->excerpt.start))
            best = feature;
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

static char *describe_lines(struct described_stream usual, struct described_stream seen,
                            const struct feature *feature)
{
    LOCAL_STRINGS(strings);
    const struct feature *added = first_new_shape(usual.features, seen.features);
    const char *added_line = added ? quoted_line(strings, seen.printed, added->excerpt) : NULL;
    if (feature->kind == FEATURE_SHAPES || feature->kind == FEATURE_LINE_COUNT)
        return added ? text_format("also printed %s", added_line) : text_format("printed other lines");
    const char *line = quoted_line(strings, usual.printed, feature->excerpt);
    return added ? text_format("printed %s in place of %s", added_line, line)
                 : text_format("did not print %s", line);
}

static char *describe(struct described_stream usual, struct described_stream seen,
                      const struct feature *feature)
{
    LOCAL_STRINGS(strings);
    const struct feature *now = features_find(seen.features, feature->key);
    if (!now || feature->kind == FEATURE_SHAPES || feature->kind == FEATURE_LINE_COUNT)
        return describe_lines(usual, seen, feature);
    if (feature->kind == FEATURE_MIDDLE)
        return text_format("printed something else in the middle of its long output");
    const char *line = quoted_line(strings, usual.printed, feature->excerpt);
    if (feature->kind == FEATURE_SHAPE_COUNT)
        return text_format("printed %s like %s in place of %" PRIu64, counted(strings, now->value, "line"),
                           line, feature->value);
    if (feature->count > 1 || now->count > 1)
        return text_format("printed other values in or after the line %s", line);
    return text_format("printed %s in place of %s", quoted(strings, seen.printed, now->excerpt),
                       quoted(strings, usual.printed, feature->excerpt));
}

/* Sets `*phrase`, unless an earlier stream has. */
static void find_difference(char **phrase, struct described_stream usual, struct described_stream seen,
                            bool of_measurements)
{
    const struct feature *feature =
        *phrase ? NULL : first_broken(usual.features, seen.features, of_measurements);
    if (feature)
        *phrase = describe(usual, seen, feature);
}

struct output_difference usual_output_compare(const struct usual_output *usual,
                                              const struct printed printed[STREAMS])
{
    struct output_difference difference = {0};
    for (enum stream stream = STREAM_OUTPUT; usual->runs && stream < STREAMS; stream++) {
        if (is_identical(&usual->first[stream], &printed[stream]))
            continue;
        struct features features = features_of(&printed[stream], &usual->features[stream]);
        struct described_stream known = {&usual->first[stream], &usual->features[stream]},
                                seen = {&printed[stream], &features};
        find_difference(&difference.result, known, seen, false);
        find_difference(&difference.measurement, known, seen, true);
        features_free(&features);
    }
    return difference;
}

void usual_output_free(struct usual_output *usual)
{
    printed_free(usual->first);
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        features_free(&usual->features[stream]);
}
