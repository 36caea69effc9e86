/* The first screen of why: the hottest methods, what is worth changing, and what to run next. */
#include "analysis/heat.h"
#include "base/text.h"
#include "model/cases.h"
#include "report/heat/words.h"
#include "report/why/why.h"

enum { PERCENT = 100, KINDS_NAMED = 3 };

/* A kind of time with less of the run than this is not named. */
static const double notable_share = 0.05;

static void print_paragraph(const char *text)
{
    putchar('\n');
    print_wrapped(stdout, 0, 0, text);
}

static void print_kinds(const struct hot_methods *hot, const uint64_t times[TIME_KIND_COUNT])
{
    LOCAL_STRINGS(strings);
    const struct stacks *stacks = &hot->stacks;
    struct keyed kinds[TIME_KIND_COUNT];
    for (uint32_t kind = 0; kind < TIME_KIND_COUNT; kind++)
        kinds[kind] = (struct keyed){UINT64_MAX - times[kind], kind};
    keyed_sort(kinds, TIME_KIND_COUNT);
    const char *text = counted(strings, stacks->tree.all.samples, "CPU sample");
    for (size_t i = 0; i < KINDS_NAMED; i++) {
        enum time_kind kind = kinds[i].index;
        double share = stacks_share(stacks, times[kind]);
        if (share >= notable_share)
            text = strings_format(strings, "%s%s %.0f%% in %s", text, i ? "," : ":", PERCENT * share,
                                  kind_label(strings, hot, kind));
    }
    print_wrapped(stdout, 0, 0, strings_format(strings, "%s.", text));
}

/* Code that is still to be optimised may look quite different later. */
static bool was_warming_up(const struct hot_methods *hot)
{
    uint64_t times[TIME_KIND_COUNT];
    tally_by_kind(&hot->stacks, NULL, times);
    uint64_t early = times[TIME_UNOPTIMISED] + times[TIME_PRECOMPILED] + times[TIME_COMPILING];
    return stacks_share(&hot->stacks, early) > 0.5;
}

/* No cure is known for the compiler's time as a whole, but "nothing" alone would hide it. */
static const char *remark_on_compiling(struct strings *strings, const struct why_summary *summary)
{
    const double large_share = 0.2;
    const struct hot_methods *hot = summary->hot;
    uint64_t times[TIME_KIND_COUNT];
    tally_by_kind(&hot->stacks, NULL, times);
    double share = stacks_share(&hot->stacks, times[TIME_COMPILING]);
    if (share < large_share || summary->has_filter)
        return "";
    return strings_format(strings,
                          " But %.0f%% of the time is in %s. Either the program is still warming up, which "
                          "--after SECONDS leaves out, or it keeps making new code.",
                          PERCENT * share, kind_label(strings, hot, TIME_COMPILING));
}

const char *why_nothing(struct strings *strings, const struct why_summary *summary)
{
    if (summary->hot->stacks.tree.all.samples < ENOUGH_SAMPLES)
        return "Nothing was found, but these samples are too few to tell. Run the program for longer.";
    if (was_warming_up(summary->hot) && case_name_of_extract(summary->report.script->table))
        return "Nothing is worth changing in these iterations, whose code was mostly not optimised yet. Give "
               "the benchmark a longer warm-up.";
    if (was_warming_up(summary->hot))
        return "Nothing is worth changing in this run, which was mostly warm-up. To see the code that it "
               "ends "
               "up with, run it for longer, and leave the start out with --after SECONDS.";
    return strings_format(
        strings, "Nothing is worth changing%s: no cure that inlay knows would gain %.0f%%.%s",
        summary->has_filter ? " here" : "", PERCENT * WORTHWHILE_GAIN, remark_on_compiling(strings, summary));
}

void why_print_summary(const struct why_summary *summary)
{
    LOCAL_STRINGS(strings);
    const struct findings *findings = summary->report.findings;
    struct heat_report heat = {.hot = summary->hot, .top = summary->methods};
    uint64_t times[TIME_KIND_COUNT];
    tally_by_kind(&summary->hot->stacks, NULL, times);
    print_kinds(summary->hot, times);
    if (findings->worthwhile && summary->hot->stacks.tree.all.samples < ENOUGH_SAMPLES)
        puts("These are too few for exact shares.");
    putchar('\n');
    heat_print_hottest(&heat);
    if (!findings->worthwhile)
        print_paragraph(why_nothing(strings, summary));
    for (size_t i = 0; i < findings->worthwhile && i < summary->top; i++)
        finding_print(&summary->report, i);
    if (findings->worthwhile > summary->top)
        printf("\nNot shown: %s; --top N lists more.\n",
               counted(strings, findings->worthwhile - summary->top, "smaller finding"));
}

void why_print_next_step(const struct why_summary *summary, bool is_best_of_several)
{
    LOCAL_STRINGS(strings);
    const char *command = finding_command(strings, &summary->report, summary->report.findings->items);
    const char *which = is_best_of_several ? "most promising" : "first";
    if (command)
        printf("\nWith --check, why measures each cure that a rule can test.\nNext, measure the %s: %s\n",
               which, command);
    else
        printf("\nNext, make the %s change, and look again: inlay why %s\n", which, summary->report.program);
}
