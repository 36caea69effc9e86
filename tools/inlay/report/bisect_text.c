#include "report/bisect_text.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/tree.h"
#include "report/call_path.h"

enum { SHOWN_UNTESTED = 10 };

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
        puts("some of those trials ended before the suspects were optimised; " ADVICE_TO_REACH_TIERS);
}

void bisect_print_blame(struct bisection *bisection, const char *output)
{
    LOCAL_STRINGS(strings);
    const struct blame *blame = &bisection->blame;
    if (blame->culprits.count > 1)
        printf("%zu culprits fail only together\n", blame->culprits.count);
    for (size_t i = 0; i < blame->culprits.count; i++)
        print_culprit(bisection, blame->culprits.items[i]);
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
            puts("it passed without optimising every caller of what was undone; " ADVICE_TO_REACH_TIERS);
        if (cure->everywhere && cure->result == FAILS)
            puts("something else fails too; undo this with 'inlay edit', and bisect the result");
    }
}
