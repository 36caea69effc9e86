#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/rules/rules.h"
#include "model/tree.h"
#include "report/call_path.h"
#include "report/diff/diff.h"
#include "report/diff/words.h"

static void print_growth(const int64_t size[SIDES])
{
    printf("%" PRId64 " -> %" PRId64 " bytes (%+" PRId64 ")", size[OLD], size[NEW], size[NEW] - size[OLD]);
}

static void print_fallback_change(const struct difference *difference, uint32_t row)
{
    if (difference_changes_fallback(difference, row))
        printf(" (unlisted calls: %s -> %s)", inlay_fallback_text(difference_fallback(difference, row, OLD)),
               inlay_fallback_text(difference_fallback(difference, row, NEW)));
}

static void print_call(struct difference *difference, uint32_t at, bool colour)
{
    LOCAL_STRINGS(strings);
    const struct row *row = &difference->scripts.rows[at];
    int change = row_change(row);
    if (colour && change)
        fputs(change > 0 ? "\033[32m" : "\033[31m", stdout);
    printf("%c %*s", change > 0 ? '+' : change < 0 ? '-' : ' ', 2 * (int)(row->depth - 1), "");
    fputs(row_label(strings, &difference->scripts, at), stdout);
    if (colour && change)
        fputs("\033[m", stdout);
    fputs(source_suffix(strings, row_source(&difference->scripts, at)), stdout);
    if (difference_changes_guess(difference, at)) {
        printf(": %s", guess_change_label(strings, difference, at));
    } else if (change) {
        /* Inside a call that one side did not inline, that side has nothing to say. */
        const bool *reached = difference->scripts.rows[row->parent].inlined;
        fputs(": ", stdout);
        if (reached[OLD])
            print_escaped(stdout, difference_reason(difference, at, OLD));
        if (reached[OLD] && reached[NEW])
            fputs(" -> ", stdout);
        if (reached[NEW])
            print_escaped(stdout, difference_reason(difference, at, NEW));
    }
    print_fallback_change(difference, at);
    puts(row->pair.kind == PAIR_DOUBT ? " (the calls of this method changed, so the pairing is uncertain)"
                                      : "");
}

static void print_shares(const struct difference *difference, const struct changed_method *method)
{
    if (difference_share(difference, method->row) == 0)
        return;
    const char *separator = ", ";
    for (enum side side = OLD; side < SIDES; side++) {
        if (!difference->scripts.rows[method->row].pair.node[side] ||
            !compilation_samples(alignment_table(&difference->scripts, side), INLAY_SCRIPT))
            continue;
        printf("%s%.1f%%", separator, 100 * method->share[side]);
        separator = " -> ";
    }
    fputs(" of samples", stdout);
}

static void print_frame_change(const struct alignment *scripts, uint32_t root)
{
    uint32_t frame[SIDES] = {0};
    for (enum side side = OLD; side < SIDES; side++) {
        const inlay_table *table = alignment_table(scripts, side);
        if (!dialect_of(table)->works_bottom_up ||
            !fact_number(table, scripts->rows[root].pair.node[side], FACT_FRAME_SIZE, &frame[side]))
            return;
    }
    if (frame[OLD] != frame[NEW])
        printf(", frame %" PRIu32 " -> %" PRIu32 " bytes", frame[OLD], frame[NEW]);
}

static void print_paired(struct difference *difference, const struct changed_method *method, bool colour)
{
    LOCAL_STRINGS(strings);
    fputs(colour ? "\033[1m" : "", stdout);
    fputs(row_label(strings, &difference->scripts, method->row), stdout);
    fputs(colour ? "\033[m" : "", stdout);
    fputs(source_suffix(strings, row_source(&difference->scripts, method->row)), stdout);
    printf(": %" PRIu32 " gained, %" PRIu32 " lost", method->gained, method->lost);
    if (method->sized[OLD] && method->sized[NEW]) {
        fputs(", ", stdout);
        print_growth(method->size);
    }
    print_frame_change(&difference->scripts, method->row);
    print_shares(difference, method);
    const char *time = time_change_label(strings, difference, &method->time);
    printf("%s%s", *time ? "; with the calls that changed, " : "", time);
    print_fallback_change(difference, method->row);
    putchar('\n');
    for (uint32_t row = method->row + 1; row < difference->scripts.rows[method->row].end; row++)
        if (difference->shown[row])
            print_call(difference, row, colour);
    putchar('\n');
}

static void print_unpaired(struct difference *difference, const struct changed_method *method)
{
    LOCAL_STRINGS(strings);
    uint32_t inlines = method->gained + method->lost;
    printf("only in %s: ", escaped(strings, difference->names[method->gained ? NEW : OLD]));
    fputs(row_label(strings, &difference->scripts, method->row), stdout);
    printf(", with %s", counted(strings, inlines, "inline"));
    print_shares(difference, method);
    putchar('\n');
}

static void print_rules(const struct difference *difference, enum side side)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = alignment_table(&difference->scripts, side);
    fputs("rules of ", stdout);
    fputs(escaped(strings, difference->names[side]), stdout);
    fputs(inlay_table_sizes(table).rules ? ":" : ": none", stdout);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        printf(" %s", rule_label(strings, &rule));
    putchar('\n');
}

static void print_fallbacks(const char *what, inlay_fallback old, inlay_fallback new)
{
    if (old != new)
        printf("unlisted %s: %s -> %s\n", what, inlay_fallback_text(old), inlay_fallback_text(new));
}

static void print_totals(const struct difference *difference)
{
    LOCAL_STRINGS(strings);
    const struct alignment *scripts = &difference->scripts;
    diff_print_runs(stdout, difference);
    if (difference_changes_script_fallbacks(difference)) {
        print_fallbacks("methods", tree_method_fallback(alignment_table(scripts, OLD)),
                        tree_method_fallback(alignment_table(scripts, NEW)));
        print_fallbacks("calls", difference_fallback(difference, 0, OLD),
                        difference_fallback(difference, 0, NEW));
    }
    for (enum side side = OLD; side < SIDES && difference->rules_differ; side++)
        print_rules(difference, side);
    diff_print_exceptions(stdout, difference);
    const int64_t *whole = difference->whole_size;
    if (whole[OLD] && whole[NEW] && whole[OLD] != whole[NEW]) {
        fputs("the code of all methods: ", stdout);
        print_growth(whole);
        putchar('\n');
    }
    printf("%" PRIu64 " of %s changed: %s gained, %" PRIu64 " lost", difference->changed,
           counted(strings, difference->compared, "method"), counted(strings, difference->gained, "inline"),
           difference->lost);
    if (difference->sized) {
        fputs(", ", stdout);
        print_growth(difference->size);
    }
    if (difference->sized && difference->sized < difference->changed)
        printf(" in the %" PRIu64 " of known size", difference->sized);
    putchar('\n');
}

void diff_print_text(struct difference *difference)
{
    bool colour = text_wants_colour(stdout);
    for (size_t i = 0; i < difference->count; i++) {
        const struct changed_method *method = &difference->methods[i];
        if (method->paired)
            print_paired(difference, method, colour);
        else
            print_unpaired(difference, method);
    }
    if (difference->count > difference->changed)
        putchar('\n');
    print_totals(difference);
}

/* ---- By callee ---- */

/* One long name must not push every row's figures off the screen. */
enum { MAX_NAME_COLUMN = 60 };

static const char *sites_label(struct strings *strings, const struct callee_change *change)
{
    if (change->gained && change->lost)
        return strings_format(strings, "+%" PRIu32 " -%" PRIu32 " sites", change->gained, change->lost);
    return strings_format(strings, "%c%s", change->gained ? '+' : '-',
                          counted(strings, change->gained + change->lost, "site"));
}

static void print_callee(const struct difference *difference, const struct callee_change *change,
                         int name_width, int sites_width, int time_width)
{
    LOCAL_STRINGS(strings);
    printf("%-*s  %*s  ", name_width, escaped(strings, change->label), sites_width,
           sites_label(strings, change));
    if (time_width)
        printf("%*s  ", time_width, time_change_label(strings, difference, &change->time));
    fputs(reason_change_label(strings, difference, change), stdout);
    const char *limit = limit_change_label(strings, difference, change);
    const char *edit = callee_edit_label(strings, difference, change);
    if (limit)
        printf("; %s", limit);
    if (edit)
        printf("; %s%s", edit, source_suffix(strings, row_definition(&difference->scripts, change->row)));
    putchar('\n');
}

void diff_print_callees_text(struct difference *difference, const struct callee_changes *changes, size_t top)
{
    LOCAL_STRINGS(strings);
    size_t count = changes->count < top ? changes->count : top, name_width = 0, sites_width = 0,
           time_width = 0;
    for (size_t i = 0; i < count; i++) {
        size_t name = strlen(escaped(strings, changes->items[i].label)),
               sites = strlen(sites_label(strings, &changes->items[i]));
        if (name > name_width && name <= MAX_NAME_COLUMN)
            name_width = name;
        if (sites > sites_width)
            sites_width = sites;
        size_t time = strlen(time_change_label(strings, difference, &changes->items[i].time));
        if (time > time_width)
            time_width = time;
    }
    for (size_t i = 0; i < count; i++)
        print_callee(difference, &changes->items[i], (int)name_width, (int)sites_width, (int)time_width);
    if (count < changes->count)
        printf("and %s; --top %zu lists all\n", counted(strings, changes->count - count, "other callee"),
               changes->count);
    if (changes->count)
        putchar('\n');
    if (time_width)
        puts(difference->scale.has_stacks ? "a time is that of the sites, with all that they inline and call"
                                          : "the samples are those of the methods that have the sites");
    print_totals(difference);
    if (count)
        printf("to see the sites of the first, use --callee '%s' in place of --by callee\n",
               escaped(strings, changes->items[0].label));
}
