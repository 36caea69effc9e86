/* inlay bisect: checks both ends, searches between them, and tests the cure. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/rewrite.h"
#include "cli/rule_options.h"
#include "model/tree.h"
#include "report/call_path.h"
#include "search/lineup.h"
#include "search/trial.h"

enum { SHOWN_UNTESTED = 10 };

/* Only listed inlines can be suspects. */
#define LIST_THEM "list those inlines with 'inlay replay SCRIPT --record FULL -- COMMAND', and bisect FULL"

struct bisection {
    const struct arguments *arguments;
    struct output output;
    struct lineup lineup;
    struct tester tester;
    bool by_callee, has_good;
    const char *noun; /* what a suspect is called */
    bool *applied;    /* scratch, by suspect */
    bool *best;       /* the smallest failing trial, which the output holds */
    uint32_t best_count;
    unsigned trials;
};

/* ---- Trials ---- */

static enum result try_script(struct bisection *bisection, const inlay_table *script, const char *what)
{
    static const char *const words[] = {[PASSES] = "passes", [FAILS] = "fails", [SKIPPED] = "skipped"};
    enum result result = tester_run(&bisection->tester, script);
    if (result == FAILS)
        cli_say("trial %u: %s: fails (%s)", ++bisection->trials, what, bisection->tester.ending);
    else
        cli_say("trial %u: %s: %s", ++bisection->trials, what, words[result]);
    return result;
}

static uint32_t count_applied(const struct bisection *bisection, const bool *applied)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bisection->lineup.count; i++)
        count += applied[i];
    return count;
}

/* Saves each failing trial that is the smallest yet, so that nothing is lost however the search ends. */
static enum result try_suspects(struct bisection *bisection, const bool *applied, enum trial_form form,
                                const char *what)
{
    inlay_table *script = tree_finish(trial_build(&bisection->lineup, applied, form));
    enum result result = try_script(bisection, script, what);
    uint32_t count = count_applied(bisection, applied);
    if (result == FAILS && count > 0 && count <= bisection->best_count) {
        cli_save(bisection->arguments, script, bisection->output.path, bisection->output.format);
        memmove(bisection->best, applied, bisection->lineup.count * sizeof *applied);
        bisection->best_count = count;
        bisection->tester.keepsake = bisection->output.path;
    }
    inlay_table_free(script);
    return result;
}

static enum result test_for_search(void *user, const bool *applied, uint32_t left)
{
    struct bisection *bisection = user;
    uint32_t count = count_applied(bisection, applied);
    char *what =
        cli_format("%" PRIu32 " %s%s, %" PRIu32 " in question", count, bisection->noun, plural(count), left);
    enum result result = try_suspects(bisection, applied, TRIAL_CLOSED, what);
    free(what);
    return result;
}

static bool *apply_all(struct bisection *bisection, bool applied)
{
    memset(bisection->applied, applied, bisection->lineup.count * sizeof *bisection->applied);
    return bisection->applied;
}

/* ---- The ends ---- */

static bool end_is(struct bisection *bisection, enum result result, enum result expected,
                   const char *otherwise)
{
    if (result == expected)
        return true;
    tester_show_output(&bisection->tester);
    cli_say("%s",
            result == SKIPPED ? "the command skips one end of the search, so it cannot start" : otherwise);
    return false;
}

static bool check_ends(struct bisection *bisection)
{
    enum result whole =
        try_script(bisection, bisection->lineup.scripts.scripts[NEW].table, "the script as it is");
    if (!end_is(bisection, whole, FAILS,
                "the command passes under the script, so there is nothing to find; if it fails only now and "
                "then, try --repeat"))
        return false;

    enum result none = try_suspects(bisection, apply_all(bisection, false), TRIAL_CLOSED,
                                    bisection->has_good ? "the good script's inlines" : "no inlines");
    if (!end_is(bisection, none, PASSES,
                bisection->has_good
                    ? "the command also fails with the good script's inlines"
                    : "the command also fails without the script's inlines, so they are not the cause; if it "
                      "needs some to be fast enough, give a script that passes with --good"))
        return false;

    uint32_t count = bisection->lineup.count;
    char *what = cli_format("all %" PRIu32 " %s%s and no others", count, bisection->noun, plural(count));
    enum result all =
        count ? try_suspects(bisection, apply_all(bisection, true), TRIAL_CLOSED, what) : PASSES;
    free(what);
    return end_is(
        bisection, all, FAILS,
        "the failure is flaky (try --repeat), or needs inlines in methods that the script leaves to "
        "the JIT; " LIST_THEM);
}

/* ---- The result ---- */

static bool is_lost_inline(const struct bisection *bisection, uint32_t suspect)
{
    return bisection->lineup.scripts.rows[bisection->lineup.rows[suspect]].inlined[OLD];
}

static void print_path(struct alignment *scripts, uint32_t row)
{
    if (scripts->rows[row].parent)
        print_path(scripts, scripts->rows[row].parent);
    char *label = alignment_label(scripts, row);
    printf("  %*s%s\n", 2 * (int)scripts->rows[row].depth, "", label);
    free(label);
}

static void print_culprit(struct bisection *bisection, uint32_t culprit)
{
    const struct lineup *lineup = &bisection->lineup;
    uint32_t sites = 0;
    for (uint32_t i = 0; i < lineup->count; i++)
        sites += lineup->suspects[i].group == lineup->suspects[culprit].group;
    fputs(is_lost_inline(bisection, culprit) ? "culprit, by not being inlined" : "culprit", stdout);
    if (bisection->by_callee && sites > 1)
        printf(", here and at %" PRIu32 " other site%s", sites - 1, plural(sites - 1));
    puts(":");
    print_path(&bisection->lineup.scripts, lineup->rows[culprit]);

    inlay_entry entry = alignment_entry(&lineup->scripts, lineup->rows[culprit], NEW);
    if (!is_lost_inline(bisection, culprit) &&
        !refuses_unlisted_calls(lineup->scripts.scripts[NEW].table, &entry))
        puts(
            "the script does not list all that is inlined inside it, and the cause may be there; " LIST_THEM);
}

static void print_untested(struct bisection *bisection, struct suspect_list untested)
{
    printf("skipped trials hide whether %s is to blame:\n", untested.count == 1 ? "this" : "one of these");
    for (size_t i = 0; i < untested.count && i < SHOWN_UNTESTED; i++) {
        char *path = alignment_path(&bisection->lineup.scripts, bisection->lineup.rows[untested.items[i]]);
        printf("  %s\n", path);
        free(path);
    }
    if (untested.count > SHOWN_UNTESTED)
        printf("  and %zu more\n", untested.count - SHOWN_UNTESTED);
}

static void print_finding(struct bisection *bisection, const struct finding *finding)
{
    if (finding->culprits.count > 1)
        printf("%zu culprits fail only together\n", finding->culprits.count);
    for (size_t i = 0; i < finding->culprits.count; i++)
        print_culprit(bisection, finding->culprits.items[i]);
    if (finding->untested.count)
        print_untested(bisection, finding->untested);
    cli_print_text(stdout, bisection->output.path);
    printf(" still fails, with %" PRIu32 " of %" PRIu32 " %s%s\n", bisection->best_count,
           bisection->lineup.count, bisection->noun, plural(bisection->lineup.count));
}

/* ---- The cure ---- */

/* The rule that keeps a culprit out of unlisted methods too; its `callee` is NULL if none can. */
static inlay_rule rule_against(struct bisection *bisection, uint32_t culprit)
{
    inlay_entry callee = alignment_describe(&bisection->lineup.scripts, bisection->lineup.rows[culprit]);
    return (inlay_rule){.callee = is_lost_inline(bisection, culprit) ? NULL : callee.name,
                        .verdict = INLAY_NOINLINE};
}

static enum result try_cure(struct bisection *bisection, struct suspect_list culprits, bool everywhere)
{
    const struct lineup *lineup = &bisection->lineup;
    bool *applied = apply_all(bisection, true);
    for (size_t i = 0; i < culprits.count; i++) {
        uint32_t culprit = culprits.items[i];
        for (uint32_t other = 0; other < lineup->count; other++)
            if (everywhere ? lineup_callee(lineup, other) == lineup_callee(lineup, culprit)
                           : lineup->suspects[other].group == lineup->suspects[culprit].group)
                applied[other] = false;
    }
    inlay_builder *builder = trial_build(lineup, applied, TRIAL_WHOLE);
    for (size_t i = 0; i < culprits.count && everywhere; i++) {
        inlay_rule rule = rule_against(bisection, culprits.items[i]);
        if (rule.callee)
            rewrite_add_rule(builder, &rule);
    }
    inlay_table *script = tree_finish(builder);
    enum result result =
        try_script(bisection, script, everywhere ? "the cure by callee" : "the cure by site");
    inlay_table_free(script);
    return result;
}

static void print_cure(const struct bisection *bisection, struct suspect_list culprits, bool everywhere,
                       enum result result)
{
    static const char *const words[] = {
        [PASSES] = "cured", [FAILS] = "not cured", [SKIPPED] = "cure unknown"};
    static const char *const outcomes[] = {
        [PASSES] = "passes", [FAILS] = "still fails", [SKIPPED] = "is skipped"};
    size_t lost = 0;
    for (size_t i = 0; i < culprits.count; i++)
        lost += is_lost_inline(bisection, culprits.items[i]);
    printf("%s: the whole script %s with %s %s %s\n", words[result], outcomes[result],
           culprits.count == 1 ? "the culprit" : "the culprits",
           lost == 0                ? "vetoed"
           : lost == culprits.count ? "inlined"
                                    : "undone",
           everywhere ? "at every site (--by callee)" : "only there");
}

static void test_cures(struct bisection *bisection, struct suspect_list culprits)
{
    enum result result = FAILS;
    for (int everywhere = bisection->by_callee; everywhere <= 1 && result == FAILS; everywhere++) {
        cli_flush();
        result = try_cure(bisection, culprits, everywhere);
        print_cure(bisection, culprits, everywhere, result);
    }
    if (result == FAILS)
        puts("something else fails too; undo this with 'inlay edit', and bisect the result");
}

static bool bisect(struct bisection *bisection)
{
    if (!check_ends(bisection))
        return false;
    struct finding finding = search_run(
        &(struct search){bisection->lineup.suspects, bisection->lineup.count, test_for_search, bisection});
    bool found = finding.untested.count == 0;
    if (found)
        try_suspects(bisection, bisection->best, TRIAL_BARE, "the smallest, listing only inlines");
    print_finding(bisection, &finding);
    if (found)
        test_cures(bisection, finding.culprits);
    printf("%" PRIu64 " runs\n", bisection->tester.runs);
    cli_flush();
    finding_free(&finding);
    return found;
}

/* ---- Arguments ---- */

static void refuse_to_overwrite(const struct arguments *arguments, const char *input, const char *output)
{
    struct stat in;
    struct stat out;
    if (input && stat(input, &in) == 0 && stat(output, &out) == 0 && in.st_dev == out.st_dev &&
        in.st_ino == out.st_ino)
        cli_usage_error(arguments, "-o would replace %s with a small part of it; name another file",
                        cli_escaped(input));
}

/* A rule comes before the tree, so no trial could take its inlines back. */
static void refuse_forcing_rules(const inlay_table *table)
{
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++)
        if (rule.verdict == INLAY_INLINE)
            cli_die("the rule %s inlines calls that the script may not list; " LIST_THEM,
                    selection_label(&rule));
}

/* With fewer inlines a program is slower to reach its last tier, and may end before the culprit runs. */
static void warn_of_tiers(const inlay_table *table)
{
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        if (inlay_node_entry(table, root).variant & INLAY_VARIANT_TIER1) {
            cli_say(
                "warning: the script has tiers, so a trial that ends too soon passes; give the command time "
                "to warm up, or record with --repeatable");
            return;
        }
    }
}

static int run_bisect(const struct arguments *arguments)
{
    const char *good = cli_value(arguments, "good");
    const char *by = cli_value(arguments, "by");
    struct bisection bisection = {
        .arguments = arguments,
        .output = output_of(arguments),
        .by_callee = by && strcmp(by, "callee") == 0,
        .has_good = good != NULL,
        .noun = good ? "change" : "inline",
    };
    if (by && !bisection.by_callee && strcmp(by, "site") != 0)
        cli_usage_error(arguments, "--by takes site or callee, not '%s'", cli_escaped(by));
    if (bisection.output.report != stdout)
        cli_usage_error(arguments, "-o needs a file, which is rewritten as the search goes");
    output_check_path(bisection.output.path);
    refuse_to_overwrite(arguments, arguments->operands[0], bisection.output.path);
    refuse_to_overwrite(arguments, good, bisection.output.path);

    inlay_table *tables[SIDES];
    load_both(arguments, good, arguments->operands[0], tables);
    refuse_forcing_rules(tables[NEW]);
    warn_of_tiers(tables[NEW]);
    bisection.lineup = lineup_make(tables[OLD], tables[NEW], bisection.by_callee);
    bisection.best_count = bisection.lineup.count;
    bisection.applied = cli_calloc(bisection.lineup.count, sizeof *bisection.applied);
    bisection.best = cli_calloc(bisection.lineup.count, sizeof *bisection.best);
    bisection.tester = tester_open(arguments, bisection.output.format);

    bool found = bisect(&bisection);

    tester_close(&bisection.tester);
    free(bisection.applied);
    free(bisection.best);
    lineup_free(&bisection.lineup);
    inlay_table_free(tables[OLD]);
    inlay_table_free(tables[NEW]);
    return found ? EXIT_YES : EXIT_NO;
}

const struct command bisect_command = {
    .name = "bisect",
    .synopsis = "SCRIPT -o OUT [OPTION]... -- COMMAND [ARGUMENT]...",
    .summary = "find the inlines that make a command fail",
    .description = "Runs COMMAND under replay of parts of SCRIPT. It prints each culprit's path from\n"
                   "its root, writes the smallest script that still fails to OUT, and then tests\n"
                   "whether vetoing only the culprit cures the whole script. OUT always holds the\n"
                   "best result so far.\n\n"
                   "COMMAND exits with 0 if it passes, 125 if it cannot tell, and 1 to 127 if it\n"
                   "fails. A timeout or death by a signal is a failure, also as a shell reports it;\n"
                   "any other status stops the search. A host other than .NET finds each trial's\n"
                   "script in the variable INLAY_SCRIPT.\n\n"
                   "The exit status is 0 if the culprits were found, and 1 if an end of the search\n"
                   "is not as it should be or skips hide a culprit.",
    .examples = "inlay bisect app.xml -o culprit.yaml -- dotnet app.dll\n"
                "inlay bisect slow.xml --good fast.xml -o culprit.xml --timeout 2.5 -- ./bench.sh",
    .options =
        (const struct option_spec[]){
            OUTPUT_OPTION,
            {"good", 0, "SCRIPT", "a passing script of the same build: suspect only what differs"},
            {"by", 0, "site|callee", "blame one call (the default), or every call of a method"},
            {"timeout", 0, "SECONDS", "stop a run that takes longer, and count it as a failure"},
            {"repeat", 0, "N", "for flaky failures: a trial passes only if N runs do"},
            {"process", 0, "PATTERN", "the processes to steer, as for replay"},
            {"verbose", 'v', NULL, "show the command's output"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .runs_program = true,
    .run = run_bisect,
};
