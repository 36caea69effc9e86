#include "report/bisect_text.h"

#include <inttypes.h>

#include "base/message.h"
#include "model/names/names.h"
#include "model/tree.h"
#include "report/call_path.h"

enum { SHOWN_UNTESTED = 10 };

static const struct dialect_advice *advice_of(const struct bisection *bisection)
{
    return &bisection->trials.request.host->dialect->advice;
}

static void print_with_advice_to_optimise(const struct bisection *bisection, const char *finding)
{
    LOCAL_STRINGS(strings);
    printf("%s%s\n", finding, advice_suffix(strings, advice_of(bisection)->to_optimise_more));
}

/* ---- The trials ---- */

void bisect_show_trial(const struct bisection *bisection, const char *what, enum result result)
{
    LOCAL_STRINGS(strings);
    const char *label = strings_format(strings, "trial %u: %s", bisection->trial_count, what);
    if (bisection->lacks_a_root)
        say("%s: skipped: it passes, but %s", label,
            suspect_roots_describe_absent(strings, &bisection->trials.suspect_roots));
    else if (result == FAILS)
        say("%s: fails (%s)", label, bisection->trials.last_exit);
    else
        say("%s: %s", label, result == PASSES ? "passes" : "skipped");
}

void bisect_show_ruled_out(const struct bisection *bisection)
{
    say("so the failure does not need those methods, and trial %u passes", bisection->trial_count - 1);
}

void bisect_show_output(const struct bisection *bisection)
{
    if (bisection->trials.output_tail)
        fputs(bisection->trials.output_tail, stderr);
}

static const char *meaning_of_obstacle(struct strings *strings, const struct bisection *bisection)
{
    switch (bisection->obstacle) {
    case OBSTACLE_ROOT_ABSENT:
        return strings_format(strings,
                              "a run that does not optimise the suspects is no evidence about them%s; if the "
                              "failure is flaky, try --repeat",
                              advice_suffix(strings, advice_of(bisection)->to_optimise_more));
    case OBSTACLE_END_SKIPPED:
        return "the command skips one end of the search, so it cannot start";
    case OBSTACLE_NO_SUSPECT_OPTIMISED:
        return "the command passes, but optimised no method that holds a suspect; if the program "
               "was rebuilt, record it again";
    case OBSTACLE_SCRIPT_PASSES:
        return "the command passes under the script, so there is nothing to find; if it fails "
               "only now and then, try --repeat";
    case OBSTACLE_SUSPECTS_PASS:
        return "the failure is flaky (try --repeat), or needs inlines in methods that the script "
               "leaves to the compiler; " ADVICE_TO_LIST_INLINES;
    default:
        return bisection->request.good
                   ? "the command also fails with the good script's inlines"
                   : strings_format(
                         strings,
                         "the command also fails without the script's inlines, so they are not the only "
                         "cause; if it needs some to be fast enough, give a script that passes with --good%s",
                         advice_suffix(strings, advice_of(bisection)->for_failing_baseline));
    }
}

void bisect_explain_obstacle(const struct bisection *bisection)
{
    LOCAL_STRINGS(strings);
    bisect_show_output(bisection);
    say("%s", meaning_of_obstacle(strings, bisection));
}

/* ---- The result ---- */

static void print_path(struct alignment *scripts, uint32_t row)
{
    LOCAL_STRINGS(strings);
    if (scripts->rows[row].parent)
        print_path(scripts, scripts->rows[row].parent);
    printf("  %*s%s%s\n", 2 * (int)scripts->rows[row].depth, "", row_label(strings, scripts, row),
           source_suffix(strings, row_source(scripts, row)));
}

static void print_culprit(struct bisection *bisection, uint32_t culprit)
{
    LOCAL_STRINGS(strings);
    const struct trial_scripts *trial_scripts = &bisection->trial_scripts;
    uint32_t sites = 0;
    for (uint32_t i = 0; i < trial_scripts->count; i++)
        sites += trial_scripts->suspects[i].group == trial_scripts->suspects[culprit].group;
    fputs(trial_scripts_is_lost_inline(&bisection->trial_scripts, culprit) ? "culprit, by not being inlined"
                                                                           : "culprit",
          stdout);
    if (bisection->request.by_callee && sites > 1)
        printf(", here and at %s", counted(strings, sites - 1, "other site"));
    puts(":");
    print_path(&bisection->trial_scripts.scripts, trial_scripts->rows[culprit]);

    inlay_entry entry = alignment_entry(&trial_scripts->scripts, trial_scripts->rows[culprit], NEW);
    if (!trial_scripts_is_lost_inline(&bisection->trial_scripts, culprit) &&
        !tree_refuses_unlisted_calls(bisection->request.failing, &entry))
        puts("the script does not list all that is inlined inside it, and the cause may be "
             "there; " ADVICE_TO_LIST_INLINES);
}

static void print_untested(struct bisection *bisection, struct suspect_list untested)
{
    LOCAL_STRINGS(strings);
    printf("skipped trials hide whether %s is to blame:\n", untested.count == 1 ? "this" : "one of these");
    struct alignment *scripts = &bisection->trial_scripts.scripts;
    for (size_t i = 0; i < untested.count && i < SHOWN_UNTESTED; i++) {
        uint32_t row = bisection->trial_scripts.rows[untested.items[i]];
        printf("  %s%s\n", row_path_label(strings, scripts, row),
               source_suffix(strings, row_source(scripts, row)));
    }
    if (untested.count > SHOWN_UNTESTED)
        printf("  and %zu more\n", untested.count - SHOWN_UNTESTED);
    if (bisection->lacked_a_suspect_root)
        print_with_advice_to_optimise(bisection,
                                      "some of those trials ended before the suspects were optimised");
}

void bisect_print_blame(struct bisection *bisection, const char *output)
{
    LOCAL_STRINGS(strings);
    const struct blame *blame = &bisection->blame;
    if (blame->culprits.count > 1)
        printf("%zu culprits fail only together\n", blame->culprits.count);
    for (size_t i = 0; i < blame->culprits.count; i++)
        print_culprit(bisection, blame->culprits.items[i]);
    if (bisection->inner_culprit != NO_SUSPECT) {
        struct trial_scripts *trial_scripts = &bisection->trial_scripts;
        inlay_entry inner =
            alignment_describe(&trial_scripts->scripts, trial_scripts->rows[bisection->inner_culprit]);
        printf("an attribute forces it, and each site gets its own inlines of %s\n",
               method_label(strings, &inner));
    }
    if (blame->untested.count)
        print_untested(bisection, blame->untested);
    printf("%s still fails, with %" PRIu32 " of %s\n", escaped(strings, output), bisection->best_count,
           counted(strings, bisection->trial_scripts.count, bisection->noun));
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
        lost += trial_scripts_is_lost_inline(&bisection->trial_scripts, culprits.items[i]);
    printf("%s: the whole script %s with %s %s %s\n", words[result], outcomes[result],
           culprits.count == 1 ? "the culprit" : "the culprits",
           lost == 0                ? "vetoed"
           : lost == culprits.count ? "inlined"
                                    : "undone",
           everywhere ? "at every site (--by callee)" : "only there");
}

void bisect_print_cures(const struct bisection *bisection)
{
    for (size_t i = 0; i < bisection->cure_count; i++) {
        const struct cure *cure = &bisection->cures[i];
        print_cure(bisection, bisection->blame.culprits, cure->everywhere, cure->result);
        if (cure->is_untested)
            print_with_advice_to_optimise(bisection,
                                          "it passed without optimising every caller of what was undone");
        if (cure->everywhere && cure->result == FAILS)
            puts("something else fails too; undo this with 'inlay edit', and bisect the result");
    }
}
