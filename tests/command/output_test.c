/* Telling a wrong result from what varies by itself and from measurements, in what a timed program prints. */
#include <criterion/criterion.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "search/output/hidden_speed.h"
#include "search/output/usual_output.h"

static struct printed printed_of(const char *text)
{
    return (struct printed){.text = (char *)text, .size = strlen(text)};
}

static const char *verdict_on(struct strings *strings, const struct usual_output *usual,
                              const struct printed printed[STREAMS])
{
    struct output_difference difference = usual_output_compare(usual, printed);
    free(difference.measurement);
    return difference.result                ? strings_keep(strings, difference.result)
           : usual_output_has_result(usual) ? "same"
                                            : "unchecked";
}

/* After two runs of the baseline. */
static const char *verdict(struct strings *strings, const char *first, const char *second,
                           const char *changed)
{
    struct usual_output usual = {0};
    usual_output_learn(&usual, (struct printed[STREAMS]){printed_of(first)});
    usual_output_learn(&usual, (struct printed[STREAMS]){printed_of(second)});
    const char *result = verdict_on(strings, &usual, (struct printed[STREAMS]){printed_of(changed)});
    usual_output_free(&usual);
    return result;
}

static void expect_verdicts(const char *const (*cases)[4], size_t count)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < count; i++) {
        const char *const *texts = cases[i];
        const char *found = verdict(strings, texts[0], texts[1] ? texts[1] : texts[0], texts[2]);
        cr_expect(strcmp(found, texts[3]) == 0, "for\n%s\nit says: %s", texts[2], found);
    }
}

#define WRONG "printed '99' in place of '42'"

Test(output, a_wrong_result_is_seen_beside_what_varies)
{
    static const char *const cases[][4] = {
        {"{\"result\":42,\"ticks\":1234}", "{\"result\":42,\"ticks\":998}", "{\"result\":99,\"ticks\":17}",
         WRONG},
        {"42,123ms", "42,98ms", "99,101ms", WRONG},
        {"42,123 ms", "42,124 ms", "99,101 ms", WRONG},
        {"03:04:05.1 id=3f2a sum=42", "03:04:06.7 id=beef sum=42", "03:05:00.0 id=1e10 sum=99", WRONG},
        {"tmp/abc 42", "tmp/xyz 42", "tmp/klm 99", WRONG},
        {"wait\n42\n", "wait\nwait\n42\nwarning\n", "99\n", WRONG},
        {"1\n2\n3\n42\n", "1\n2\n42\n", "1\n99\n", WRONG},
        {"{\"t\":[1,2],\"r\":42}", "{\"t\":[3],\"r\":42}", "{\"t\":[],\"r\":99}", WRONG},
        {"... 42 .. 7", ". 42 . 7", ".... 99 7", WRONG},
        {"5,1,42", "3,42", "8,2,6,99", WRONG},
        {"42,5,1", "42,3", "99,8,2,6", WRONG},
        {"a .. 42 b", "a . 42 b", "a ... 99 b", WRONG},
        {"ok,12", "ok,13", "bad,14", "printed 'bad' in place of 'ok'"},
        {"sum 42", NULL, "sum -42", "printed '-42' in place of '42'"},
        {"a\nb\n", NULL, "b\na\n", "printed 'b' in place of 'a'"},
        {"job 1: 7\njob 2: 8\n", "job 2: 8\njob 1: 7\n", "job 1: 7\njob 2: 9\n",
         "printed other values in or after the line 'job 1: 7'"},
        {"a\nb\n", NULL, "a\n", "did not print 'b'"},
        {"a\n", NULL, "a\na\n", "printed 2 lines like 'a' in place of 1"},
        {"* *", NULL, "*  *", "printed '*  *' in place of '* *'"},
        {"", NULL, "\033", "also printed '\\x1b'"},
    };
    expect_verdicts(cases, COUNT_OF(cases));
}

Test(output, what_varies_by_itself_is_left_out)
{
    static const char *const cases[][4] = {
        {"pid 12 sum 7", "pid 9 sum 7", "pid 100  sum 7\n", "same"},
        {"step 1\nstep 2\nstep 3\nsum 7", "step 1\nstep 2\nstep 3\nstep 4\nsum 7", "step 1\nsum 7", "same"},
        {"a 1\nb 2\nc 3\n", "b 2\na 1\nc 3\n", "b 2\na 1\nc 3\n", "same"},
        {"123e4567-e89b-12d3-a456-426614174000 7", "00000000-aaaa-123e-4567-ffffffffffff 7",
         "ffffffff-0000-0000-0000-00000000000b 7", "same"},
        {"sum 7 took 1,234 ms", "sum 7 took 1,198 ms", "sum 7 took 987 ms", "same"},
        {"1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,0\n8,0\n9,0\n", "1,1\n2,1\n3,1\n4,1\n5,1\n6,1\n7,1\n8,1\n9,0\n",
         "1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,0\n8,0\n9,1\n", "same"},
    };
    expect_verdicts(cases, COUNT_OF(cases));
}

Test(output, it_is_unchecked_if_no_result_stays_the_same)
{
    static const char *const cases[][4] = {
        {"", NULL, "", "unchecked"},
        {"seed 12\n", "seed 7\n", "seed 9\n", "unchecked"},
        {"2026-01-02 Total time: 45 ms\n", NULL, "2026-01-02 Total time: 9 ms\n", "unchecked"},
        {"5.10 ns/op, 88 B/op", "5.31 ns/op, 88 B/op", "1.02 ns/op, 0 B/op", "unchecked"},
        {"passed\n45 ms\n", NULL, "passed\n9 ms\n", "same"},
    };
    expect_verdicts(cases, COUNT_OF(cases));
}

Test(output, a_measurement_is_no_result_and_a_result_may_have_a_unit)
{
    LOCAL_STRINGS(strings);
    static const char *const measured[][2] = {{"88 B/op", "0 B/op"},
                                              {"2 allocs/op", "0 allocs/op"},
                                              {"t=2s, 3 ms", "t=1s, 900 us"},
                                              {"900 MB/s", "1.2 GB/s"},
                                              {"40 ops per sec", "90 ops per sec"},
                                              {"used 12 MB", "used 900 KB"},
                                              {"heap size: 880 bytes", "heap size: 0 bytes"},
                                              {"88 bytes allocated", "0 bytes allocated"},
                                              {"\"elapsedMs\":12,\"gen0\":3", "\"elapsedMs\":3,\"gen0\":0"},
                                              {"bytes_per_op=88", "bytes_per_op=0"},
                                              {"3 allocations", "0 allocations"},
                                              {"GCs: 3", "GCs: 0"},
                                              {"Elapsed 00:00:02", "Elapsed 00:00:01"}};
    static const char *const results[][2] = {
        {"wrote 88 bytes", "wrote 87 bytes"},
        {"compressed to 12 MB", "compressed to 13 MB"},
        {"result 42 ms", "result 99 ms"},
        {"track 215933 ms", "track 215934 ms"},
        {"4 sums", "5 sums"},
        {"9.8 m/s", "9.9 m/s"},
        {"allocated 42 seats", "allocated 41 seats"},
        {"elapsed for 42 primes: 3 ms", "elapsed for 41 primes: 3 ms"},
        {"allocation id: 42", "allocation id: 41"},
        {"a=4 s=1", "a=5 s=1"},
        {"id 12b", "id 13b"},
        {"| Name | Mean |\n| A | 4.2 |", "| Name | Mean |\n| A | 9.9 |"}};
    for (size_t i = 0; i < COUNT_OF(measured); i++)
        cr_expect(!strstr(verdict(strings, measured[i][0], measured[i][0], measured[i][1]), "print"), "%s",
                  measured[i][1]);
    for (size_t i = 0; i < COUNT_OF(results); i++)
        cr_expect(strstr(verdict(strings, results[i][0], results[i][0], results[i][1]), "in place of"), "%s",
                  results[i][1]);
}

#define SLOW_TABLE                                                                                           \
    "| Method | Mean | Error | Gen0 | Allocated |\n|---|--:|--:|--:|--:|\n| One | 1,210.5 ns | 3.1 ns | "    \
    "0.0105 | 88 B |\n"
#define FAST_TABLE                                                                                           \
    "| Method | Mean | Error | Median | Allocated |\n|--|-:|-:|-:|-:|\n| One | 2.1 ns | NA | 2.0 ns | - |\n"
#define REPORT(log, table) "// Validating benchmarks:\n" log table "Global total time: 00:00:20\n"

Test(output, what_benchmarkdotnet_reports_is_no_result)
{
    static const char *const cases[][4] = {
        {SLOW_TABLE, NULL, FAST_TABLE, "unchecked"},
        {SLOW_TABLE "sum 42", NULL, FAST_TABLE "sum 99", WRONG},
        {"sum 7\n" REPORT("WorkloadPilot 1: 16 op\n", SLOW_TABLE), NULL,
         "sum 7\n" REPORT("WorkloadPilot 1: 64 op\nWorkloadPilot 2: 128 op\n", FAST_TABLE), "same"},
    };
    expect_verdicts(cases, COUNT_OF(cases));
}

Test(output, each_stream_is_compared_apart)
{
    LOCAL_STRINGS(strings);
    struct usual_output usual = {0};
    usual_output_learn(&usual, (struct printed[]){printed_of("42\n"), printed_of("7\n")});
    usual_output_learn(&usual, (struct printed[]){printed_of("42\n"), printed_of("8\n9\n")});
    cr_expect_str_eq(verdict_on(strings, &usual, (struct printed[]){printed_of("42\n"), printed_of("")}),
                     "same");
    cr_expect_str_eq(verdict_on(strings, &usual, (struct printed[]){printed_of("99\n"), printed_of("42\n")}),
                     WRONG);
    struct printed huge[STREAMS] = {{.text = "42\n", .size = 3, .middle = 1}};
    cr_expect(strstr(verdict_on(strings, &usual, huge), "in the middle of its long output"));
    usual_output_learn(&usual, huge);
    cr_expect_str_eq(verdict_on(strings, &usual, huge), "unchecked");
    usual_output_free(&usual);
}

/* Every line has a number that varies, and a result that is wrong in line `wrong`. */
static const char *long_log(struct strings *strings, struct random *random, int wrong)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (int i = 0; i < 60000; i++)
        fprintf(out, "%.0f item %d\n", 1e9 * random_fraction(random), i + (i == wrong));
    return strings_keep(strings, text_stream_close(&text));
}

Test(output, one_wrong_value_is_seen_anywhere_in_a_long_log)
{
    LOCAL_STRINGS(strings);
    struct random random = random_seeded(1);
    const char *first = long_log(strings, &random, -1), *second = long_log(strings, &random, -1);
    cr_expect_str_eq(verdict(strings, first, second, long_log(strings, &random, -1)), "same");
    cr_expect(
        strstr(verdict(strings, first, second, long_log(strings, &random, 55555)), "printed other values"));
}

static bool shifts(const char *format, double before, double after)
{
    LOCAL_STRINGS(strings);
    struct speed_watch numbers = {0};
    for (int i = 0; i < 10; i++) {
        const char *text =
            strings_format(strings, "sum 7\n%.2f%s\n", (i % 2 ? after : before) * (1 + 0.01 * i), format);
        speed_watch_read(&numbers, i % 2 ? NEW : OLD, (struct printed[STREAMS]){printed_of(text)});
    }
    bool has_changed = speed_watch_find_change(&numbers).number != NULL;
    speed_watch_free(&numbers);
    return has_changed;
}

Test(output, a_printed_speed_that_moves_with_the_change_is_noticed)
{
    cr_expect(shifts(" ns/op", 8, 2));
    cr_expect(shifts(" rounds", 1000, 4000));
    cr_expect(!shifts(" ns/op", 8, 7.9));
    cr_expect(!shifts(" B/op", 88, 8));
}
