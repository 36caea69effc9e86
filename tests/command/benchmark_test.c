/* A benchmark's cases: reading them from the harness's log, keeping them in a recording, and comparing them.
 */
#include <math.h>

#include "base/memory.h"
#include "coreclr/benchmarks/log_lines.h"
#include "hosts/dotnet/benchmarks/case_names.h"
#include "hosts/dotnet/benchmarks/harness_frames.h"
#include "hosts/dotnet/benchmarks/harness_log.h"
#include "lib/scripts.h"
#include "model/cases.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/time/stored_time.h"
#include "search/check/cure_check.h"
#include "support/harness_journal.h"

/* The measured iterations are in the third period of these lines. */
#define STAGES(NANOSECONDS)                                                                                  \
    "// Job: Short\n\nOverheadActual   1: 10 op, 5.00 ns, 0.5 ns/op\n\n"                                     \
    "WorkloadWarmup   1: 10 op, 999.00 ns, 99.9 ns/op\n\n// BeforeActualRun\n"                               \
    "WorkloadActual   1: 10 op, 1.00 ns, 0.1 ns/op\nThe benchmark's own line\nWorkloadActual   2: 10 op, "   \
    "1.00 ns, 0.1 ns/op\n\n"                                                                                 \
    "WorkloadResult   1: 10 op, " NANOSECONDS " ns, 1.0 us/op\nWorkloadResult   2: 20 op, " NANOSECONDS      \
    " ns, 1.0 us/op\n"

static struct journal_file process_of(const char *log, const char *name, const char *id)
{
    const char *words[] = {
        "dotnet", name ? "--benchmarkName" : NULL, name, "--job", "Short", "--benchmarkId", id, NULL};
    return harness_journal(words, log, strlen(log));
}

static struct harness_log read_and_free(struct journal_file *processes, size_t count)
{
    struct harness_log log = harness_log_read(&(struct journals){processes, count, count});
    for (size_t i = 0; i < count; i++)
        free(processes[i].bytes);
    return log;
}

static void expect_periods(const struct harness_log *log, const char *expected)
{
    LOCAL_STRINGS(strings);
    const char *text = "";
    for (const struct measured_period *it = log->periods; it < log->periods + log->period_count; it++)
        if (it->period)
            text = strings_format(strings, "%scase %zu: process %zu, period %u. ", text, it->case_number,
                                  it->process, it->period);
    cr_expect_str_eq(text, expected);
}

Test(benchmark, a_case_in_its_own_process_counts_once_and_its_launches_are_joined)
{
    struct journal_file processes[] = {
        process_of("// Benchmark: A.B: Short [N=1]\n// BeforeAnythingElse\n" STAGES("4000.00"), NULL, NULL),
        process_of("// BeforeAnythingElse\n" STAGES("4000.00"), "A.B(N: 1)", "0"),
        process_of("// BeforeAnythingElse\n" STAGES("8000.00") "// GC:  1 0 0 250 10\n", "A.B(N: 1)", "0"),
        process_of("// BeforeAnythingElse\n// Job: Short\n// GC:  0 0 0 ? 10\n", "A.B(N: 1)", "1"),
    };
    struct harness_log log = read_and_free(processes, COUNT_OF(processes));
    cr_assert_eq(log.case_count, 2);
    cr_expect_str_eq(log.cases[0].result.name, "A.B(N: 1)");
    cr_expect(log.cases[0].result.nanoseconds == 450 && log.cases[0].result.bytes == 25 &&
              !log.cases[0].is_in_host);
    cr_expect_str_eq(log.cases[1].result.name, "A.B(N: 1) #2");
    cr_expect(isnan(log.cases[1].result.nanoseconds) && isnan(log.cases[1].result.bytes));
    expect_periods(&log, "case 0: process 1, period 3. case 0: process 2, period 3. ");
    harness_log_free(&log);
}

Test(benchmark, cases_in_the_host_have_periods_of_their_own)
{
    struct journal_file host = process_of("// Benchmark: A.B: Short(LaunchCount=1)\n" STAGES(
                                              "40.00") "// Benchmark: A.B: Long\n" STAGES("0.00"),
                                          NULL, NULL);
    struct harness_log log = read_and_free(&host, 1);
    cr_assert_eq(log.case_count, 2);
    cr_expect_str_eq(log.cases[0].result.name, "A.B [Short]");
    cr_expect_str_eq(log.cases[1].result.name, "A.B [Long]");
    cr_expect(log.cases[0].result.nanoseconds == 3 && log.cases[1].result.nanoseconds == 0 &&
              log.cases[1].is_in_host);
    expect_periods(&log, "case 0: process 0, period 3. case 1: process 0, period 7. ");
    harness_log_free(&log);
}

static char taken_line[64];

static void keep_line(const char *line, uint32_t period)
{
    snprintf(taken_line, sizeof taken_line, "%s in %u", line, (unsigned)period);
}

Test(benchmark, what_a_benchmark_prints_hides_no_line_of_the_harness)
{
    static const char *const writes[] = {"progress...", "WorkloadActual 1", "\n"};
    struct log_lines log = {.take_line = keep_line};
    for (size_t i = 0; i < COUNT_OF(writes); i++)
        log_lines_add(&log, writes[i], strlen(writes[i]));
    cr_expect_str_eq(taken_line, "WorkloadActual 1 in 0");
}

Test(benchmark, a_heading_gives_the_name_that_a_filter_takes)
{
    static const char *const headings[][3] = {
        {"A.B: DefaultJob", "A.B", "DefaultJob"},
        {"A.B: DefaultJob [N=1]", "A.B(N: 1)", "DefaultJob"},
        {"A<Int32>.B: Job-X(Toolchain=T, N=3) [s=a=b (c), a=Int32[2]]", "A<Int32>.B(s: a=b (c), a: Int32[2])",
         "Job-X"},
        {"A.'new: fast': Dry [s=it's: so]", "A.'new: fast'(s: it's: so)", "Dry"},
        {"A.B", "A.B", ""},
    };
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        struct case_title title = case_title_of_heading(strings, headings[i][0]);
        cr_expect_str_eq(title.name, headings[i][1]);
        cr_expect_str_eq(title.job, headings[i][2]);
    }
}

Test(benchmark, a_users_namespace_may_be_like_the_harnesss)
{
    cr_expect(is_of_harness("BenchmarkDotNet.Autogenerated.Runnable_0:WorkloadActionUnroll(long)", "App-1"));
    cr_expect(is_of_harness("BenchmarkDotNet.Engines.Engine:Run()", "BenchmarkDotNet"));
    cr_expect(!is_of_harness("BenchmarkDotNet.Samples.Intro:Sleep()", "BenchmarkDotNet.Samples"));
}

/* ---- In a recording ---- */

enum { SHARED_ROOT = 1, OTHER_ROOT = 2 };

/* Both cases have the first root, and only the second has samples in it. */
static inlay_table *recording_with_cases(void)
{
    struct builder builder;
    builder_begin(&builder);
    builder_add(&builder, INLAY_SCRIPT, &(inlay_entry){.name = "A:Shared()"});
    builder_add(&builder, INLAY_SCRIPT, &(inlay_entry){.name = "A:Other()"});
    inlay_table *plain = builder_finish(&builder, &(inlay_error){0});

    struct annotations all = {0}, facts = {0};
    fact_set_text(&all, SHARED_ROOT, FACT_FILE, "A.cs");
    fact_set_number(&all, SHARED_ROOT, FACT_SAMPLES, 9);
    fact_set_number(&facts, SHARED_ROOT, FACT_SAMPLES, 4);
    case_add_root(&all, 0, SHARED_ROOT);
    case_add_root(&all, 1, SHARED_ROOT);
    case_add_root(&all, 1, OTHER_ROOT);
    case_add_facts(&all, 1, &facts);
    struct time_tree time = {0};
    uint32_t frame = time_tree_frame(&time, &(struct time_frame){.name = "A:Shared()"});
    time_tree_charge(&time, time_tree_step(&time, TIME_TOP, frame, 0), (struct time_amount){400, 4});

    builder_begin(&builder);
    annotations_copy_methods(&all, &builder, plain);
    time_tree_store(&time, &builder);
    case_store(&builder, 0, "idle", &(struct time_tree){0});
    case_store(&builder, 1, "busy", &time);
    time_tree_free(&time);
    annotations_free(&facts);
    annotations_free(&all);
    inlay_table_free(plain);
    return builder_finish(&builder, &(inlay_error){0});
}

Test(benchmark, an_extracted_case_has_only_its_own_roots_and_samples)
{
    inlay_table *whole = recording_with_cases();
    cr_assert_eq(cases_count(whole), 2);
    for (size_t number = 0; number < 2; number++) {
        inlay_table *table = case_extract(whole, number, &(inlay_error){0});
        struct time_tree time = {0};
        cr_assert(time_tree_load(&time, table));
        cr_expect_str_eq(case_name_of_extract(table), number ? "busy" : "idle");
        cr_expect_eq(cases_count(table), 0);
        cr_expect_eq(inlay_table_sizes(table).nodes, 2 + number);
        cr_expect_str_eq(fact_text(table, SHARED_ROOT, FACT_FILE), "A.cs");
        cr_expect(compilation_samples(table, SHARED_ROOT) == 4 * number && time.all.samples == 4 * number);
        time_tree_free(&time);
        inlay_table_free(table);
    }
    inlay_table_free(whole);
}

/* ---- Verdicts ---- */

/* Each case's runs wobble by 1% about its speed-up. */
static enum cure_verdict verdict_for(double first, double second)
{
    enum { PAIRS = 12 };
    struct stopwatch stopwatch = {.harness.first.case_count = 2};
    struct case_pairs pairs = harness_pairs(&stopwatch.harness);
    double gains[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        double wobble = i % 2 ? 1.01 : 1 / 1.01;
        case_pairs_add(&pairs,
                       (struct case_result[]){{"a", first * wobble, NAN}, {"b", second * wobble, NAN}},
                       (struct case_result[]){{"a", 1, NAN}, {"b", 1, NAN}});
        gains[i] = log(sqrt(first * second) * wobble);
    }
    struct comparison comparison = {.speedup = speedup_of(gains, PAIRS)};
    comparison_take_cases(&comparison, &pairs);
    comparison_conclude(&comparison, &stopwatch);
    enum cure_verdict verdict = cure_verdict_of(&comparison);
    comparison_free(&comparison);
    free(pairs.results);
    return verdict;
}

Test(benchmark, a_mean_hides_no_case)
{
    cr_expect_eq(verdict_for(2, 1), CURE_CONFIRMED);
    cr_expect_eq(verdict_for(4, 0.9), CURE_MIXED);
    cr_expect_eq(verdict_for(2, 0.5), CURE_MIXED);
    cr_expect_eq(verdict_for(1, 0.5), CURE_NO_GAIN);
    cr_expect_eq(verdict_for(1, 1), CURE_NO_GAIN);
}
