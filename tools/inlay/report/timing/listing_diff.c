#include "report/timing/listing_diff.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "compare/pairing.h"

/* Listings that need a larger table are aligned piece by piece. */
enum { CONTEXT_LINES = 3, WINDOW = 2000 };

struct code_line {
    const char *text;
    uint64_t key;
    char mark; /* in the diff: ' ', '-' or '+' */
};

struct code {
    struct code_line *lines;
    size_t count, capacity;
};

static void append(struct code *code, struct code_line line, char mark)
{
    line.mark = mark;
    code->lines = memory_grow(code->lines, code->count, &code->capacity, sizeof line);
    code->lines[code->count++] = line;
}

/* One new block renumbers all later labels, such as G_M000_IG07. */
static uint64_t key_of_line(const char *text)
{
    uint64_t key = 0;
    bool in_label = false;
    for (const char *at = text; *at && *at != '\n'; at++) {
        in_label = *at == '_' || (in_label && isalnum((unsigned char)*at));
        if (!in_label || !isdigit((unsigned char)*at))
            key = key_with(key, (unsigned char)*at);
    }
    return key;
}

static struct code split_lines(const char *text)
{
    struct code code = {0};
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        append(&code, (struct code_line){.text = text, .key = key_of_line(text)}, ' ');
    return code;
}

/* For every pair of places, the length of the longest common subsequence from there on. */
static uint16_t *common_lengths(const struct code_line *old, size_t rows, const struct code_line *new,
                                size_t columns)
{
    size_t width = columns + 1;
    uint16_t *lengths = memory_zeroed((rows + 1) * width, sizeof *lengths);
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint16_t *cell = &lengths[i * width + j];
            *cell = old[i].key == new[j].key ? (uint16_t)(cell[width + 1] + 1)
                    : cell[width] > cell[1]  ? cell[width]
                                             : cell[1];
        }
    }
    return lengths;
}

/* Appends up to half a window of lines to the diff, and steps past them. */
static void align_window(struct code *diff, const struct code sides[SIDES], size_t at[SIDES])
{
    size_t size[SIDES], i = 0, j = 0;
    for (enum side side = OLD; side < SIDES; side++)
        size[side] = sides[side].count - at[side] < WINDOW ? sides[side].count - at[side] : WINDOW;
    const struct code_line *old = size[OLD] ? sides[OLD].lines + at[OLD] : NULL;
    const struct code_line *new = size[NEW] ? sides[NEW].lines + at[NEW] : NULL;
    uint16_t *lengths = common_lengths(old, size[OLD], new, size[NEW]);
    while ((i < size[OLD] || j < size[NEW]) && i < WINDOW / 2 && j < WINDOW / 2) {
        const uint16_t *cell = &lengths[i * (size[NEW] + 1) + j];
        if (i < size[OLD] && j < size[NEW] && old[i].key == new[j].key) {
            append(diff, new[j++], ' ');
            i++;
        } else if (j == size[NEW] || (i < size[OLD] && cell[size[NEW] + 1] >= cell[1])) {
            append(diff, old[i++], '-');
        } else {
            append(diff, new[j++], '+');
        }
    }
    free(lengths);
    at[OLD] += i;
    at[NEW] += j;
}

static bool is_near_a_change(const struct code *diff, size_t line)
{
    for (size_t i = line > CONTEXT_LINES ? line - CONTEXT_LINES : 0;
         i <= line + CONTEXT_LINES && i < diff->count; i++)
        if (diff->lines[i].mark != ' ')
            return true;
    return false;
}

static void print_line(FILE *out, const struct code_line *line)
{
    bool colour = line->mark != ' ' && text_wants_colour(out);
    int indent = (int)strspn(line->text, " \t"), length = (int)strcspn(line->text, "\n");
    while (length > indent && isspace((unsigned char)line->text[length - 1]))
        length--;
    fprintf(out, "%s%c%*s",
            !colour             ? ""
            : line->mark == '+' ? "\033[32m"
                                : "\033[31m",
            line->mark, indent, "");
    char *words = text_format("%.*s", length - indent, line->text + indent);
    for (char *tab = words; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    print_escaped(out, words);
    free(words);
    fputs(colour ? "\033[m\n" : "\n", out);
}

void listing_diff_print(FILE *out, const char *old, const char *new)
{
    struct code sides[SIDES] = {split_lines(old), split_lines(new)}, diff = {0};
    for (size_t at[SIDES] = {0}; at[OLD] < sides[OLD].count || at[NEW] < sides[NEW].count;)
        align_window(&diff, sides, at);
    bool in_hunk = false;
    for (size_t i = 0; i < diff.count; i++) {
        bool is_shown = is_near_a_change(&diff, i);
        if (is_shown && !in_hunk)
            fputs("@@\n", out);
        if (is_shown)
            print_line(out, &diff.lines[i]);
        in_hunk = is_shown;
    }
    free(diff.lines);
    free(sides[OLD].lines);
    free(sides[NEW].lines);
}
