/* A difference for people. */
#include "compare/difference.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/rewrite.h"
#include "cli/rule_options.h"
#include "report/call_path.h"

static void print_label(struct difference *difference, uint32_t row)
{
    char *label = alignment_label(&difference->scripts, row);
    fputs(label, stdout);
    free(label);
}

static void print_growth(const int64_t size[SIDES])
{
    printf("%" PRId64 " -> %" PRId64 " bytes (%+" PRId64 ")", size[OLD], size[NEW], size[NEW] - size[OLD]);
}

static void print_reason(const struct alignment *scripts, uint32_t at, enum side side)
{
    const struct row *row = &scripts->rows[at];
    inlay_entry entry = alignment_entry(scripts, at, side);
    inlay_entry caller = alignment_entry(scripts, row->parent, side);
    if (entry.reason)
        cli_print_text(stdout, entry.reason);
    else if (row->pair.node[side])
        fputs(row->inlined[side] ? "inlined" : "not inlined", stdout);
    else
        fputs(refuses_unlisted_calls(scripts->scripts[side].table, &caller) ? "no such call" : "not listed",
              stdout);
}

static void print_call(struct difference *difference, uint32_t at, bool colour)
{
    const struct row *row = &difference->scripts.rows[at];
    int change = row_change(row);
    if (colour && change)
        fputs(change > 0 ? "\033[32m" : "\033[31m", stdout);
    printf("%c %*s", change > 0 ? '+' : change < 0 ? '-' : ' ', 2 * (int)(row->depth - 1), "");
    print_label(difference, at);
    if (colour && change)
        fputs("\033[m", stdout);
    if (change) {
        /* Inside a call that one side did not inline, that side has nothing to say. */
        const bool *reached = difference->scripts.rows[row->parent].inlined;
        fputs(": ", stdout);
        if (reached[OLD])
            print_reason(&difference->scripts, at, OLD);
        if (reached[OLD] && reached[NEW])
            fputs(" -> ", stdout);
        if (reached[NEW])
            print_reason(&difference->scripts, at, NEW);
    }
    puts(row->pair.kind == PAIR_DOUBT ? " (the calls of this method changed, so the pairing is a guess)"
                                      : "");
}

static void print_paired(struct difference *difference, const struct changed_method *method, bool colour)
{
    fputs(colour ? "\033[1m" : "", stdout);
    print_label(difference, method->row);
    fputs(colour ? "\033[m" : "", stdout);
    printf(": %" PRIu32 " gained, %" PRIu32 " lost", method->gained, method->lost);
    if (method->sized[OLD] && method->sized[NEW]) {
        fputs(", ", stdout);
        print_growth(method->size);
    }
    putchar('\n');
    for (uint32_t row = method->row + 1; row < difference->scripts.rows[method->row].end; row++)
        if (difference->shown[row])
            print_call(difference, row, colour);
    putchar('\n');
}

static void print_only_in(const struct difference *difference, enum side side)
{
    fputs("only in ", stdout);
    cli_print_text(stdout, difference->names[side]);
    fputs(": ", stdout);
}

static void print_unpaired(struct difference *difference, const struct changed_method *method)
{
    uint32_t inlines = method->gained + method->lost;
    print_only_in(difference, method->gained ? NEW : OLD);
    print_label(difference, method->row);
    printf(", with %" PRIu32 " inline%s\n", inlines, plural(inlines));
}

static void print_rules(const struct difference *difference, enum side side)
{
    const inlay_table *table = difference->scripts.scripts[side].table;
    fputs("rules of ", stdout);
    cli_print_text(stdout, difference->names[side]);
    fputs(inlay_table_sizes(table).rules ? ":" : ": none", stdout);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++) {
        char *label = selection_label(&rule);
        printf(" %s", label);
        free(label);
    }
    putchar('\n');
}

static void print_fallbacks(const char *what, inlay_fallback old, inlay_fallback new)
{
    old = old ? old : INLAY_FALLBACK_NOINLINE;
    new = new ? new : INLAY_FALLBACK_NOINLINE;
    if (old != new)
        printf("unlisted %s: %s -> %s\n", what, inlay_fallback_text(old), inlay_fallback_text(new));
}

static void print_totals(const struct difference *difference)
{
    inlay_entry old = inlay_node_entry(difference->scripts.scripts[OLD].table, INLAY_SCRIPT);
    inlay_entry new = inlay_node_entry(difference->scripts.scripts[NEW].table, INLAY_SCRIPT);
    print_fallbacks("methods", old.unlisted_methods, new.unlisted_methods);
    print_fallbacks("calls", old.unlisted_calls, new.unlisted_calls);
    for (enum side side = OLD; side < SIDES && difference->rules_differ; side++)
        print_rules(difference, side);
    for (enum side side = OLD; side < SIDES; side++) {
        if (!difference->only[side])
            continue;
        printf("%" PRIu64 " method%s ", difference->only[side], plural(difference->only[side]));
        print_only_in(difference, side);
        printf("%" PRIu64 " inline%s\n", difference->only_inlines[side],
               plural(difference->only_inlines[side]));
    }
    printf("%" PRIu64 " of %" PRIu64 " method%s changed: %" PRIu64 " inline%s gained, %" PRIu64 " lost",
           difference->changed, difference->compared, plural(difference->compared), difference->gained,
           plural(difference->gained), difference->lost);
    if (difference->sized) {
        fputs(", ", stdout);
        print_growth(difference->size);
    }
    if (difference->sized && difference->sized < difference->changed)
        printf(" in the %" PRIu64 " of known size", difference->sized);
    putchar('\n');
}

void difference_print_text(struct difference *difference)
{
    bool colour = cli_colour(stdout);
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
