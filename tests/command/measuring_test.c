/* Reading what a timed program and its compiler print. */
#include <criterion/criterion.h>

#include "base/text.h"
#include "hosts/dotnet/listings.h"
#include "report/timing/listing_diff.h"
#include "search/output/tokens.h"
#include "search/timing/metric.h"

/* The value and what is left of the output, or else the error. */
static const char *metric_of(struct strings *strings, const char *pattern, const char *output)
{
    struct metric metric;
    inlay_error error;
    double value = 0;
    if (!metric_parse(&metric, pattern, &error))
        return strings_format(strings, "%s", error.message);
    struct process_result result = {.printed = {{.text = strdup(output), .size = strlen(output)}}};
    bool is_read = metric_take(&metric, &result, &value, &error);
    metric_free(&metric);
    char *rest = result.printed[STREAM_OUTPUT].text;
    for (char *at = rest; (at = strchr(at, MEASURED_BYTE));)
        *at = '#';
    strings_keep(strings, rest);
    return strings_keep(strings,
                        is_read ? text_format("%g|%s", value, rest) : text_format("%s", error.message));
}

Test(measuring, the_metric_is_the_first_group_of_the_last_match)
{
    LOCAL_STRINGS(strings);
    cr_expect_str_eq(metric_of(strings, "([0-9.]+) (ms)", "9 ms, 2.5 ms\nend 7\n"),
                     "2.5|# ms, ### ms\nend 7\n");
    cr_expect_str_eq(metric_of(strings, "^t=(\\d+)$", "t=12\r\nat=3\r\n"), "12|t=##\r\nat=3\r\n");
    cr_expect_str_eq(metric_of(strings, "([\\d.,]+)\\s*ns", "1,234.5 ns"), "1234.5|####### ns");
    cr_expect_str_eq(metric_of(strings, "\\((.*)\\)", "(1e3)"), "1000|(###)");
    /* A pattern with no words may match results too. */
    cr_expect_str_eq(metric_of(strings, "(\\d+)$", "sum 42\n7\n"), "7|sum 42\n#\n");
    cr_expect_str_eq(metric_of(strings, "(\\d+)ms", "42,123ms"), "123|42,###ms");
}

Test(measuring, a_bad_metric_is_named)
{
    LOCAL_STRINGS(strings);
    cr_expect(strstr(metric_of(strings, "([0-9,]+) ms", "3,5 ms"), "printed '3,5' as its metric"));
    cr_expect(strstr(metric_of(strings, "(.*) ms", "0 ms"), "not a number above 0"));
    cr_expect(strstr(metric_of(strings, "(.*) ms", "inf ms"), "not a number above 0"));
    cr_expect(strstr(metric_of(strings, "(.*) ms", "3 s"), "no line that matches"));
    cr_expect(strstr(metric_of(strings, "([0-9]+) ns", "12.5 ns"), "put the '.' in the pattern"));
    cr_expect(strstr(metric_of(strings, "([0-9.]+) ns", "1,234.5 ns"), "put the ',' in the pattern"));
    cr_expect(strstr(metric_of(strings, "memory", ""), "is not cpu, wall, alloc, or a pattern"));
    cr_expect(strstr(metric_of(strings, "([0-9", ""), "not an extended regular expression"));
}

static double take(struct metric *metric, const char *output, const char *errors)
{
    struct process_result result = {.printed = {{.text = strdup(output), .size = strlen(output)},
                                                {.text = strdup(errors), .size = strlen(errors)}}};
    inlay_error error;
    double value = 0;
    cr_assert(metric_take(metric, &result, &value, &error), "%s", error.message);
    printed_free(result.printed);
    return value;
}

Test(measuring, a_metric_follows_its_unit_and_prefers_standard_output)
{
    struct metric metric;
    inlay_error error;
    cr_assert(metric_parse(&metric, "= ([0-9.]+)", &error));
    cr_expect_float_eq(take(&metric, "Mean = 1.2 us", "Mean = 5 us"), 1.2, 1e-9);
    cr_expect_float_eq(take(&metric, "", "Mean = 900 ns"), 0.9, 1e-9);
    cr_expect(!metric.higher_is_better);
    take(&metric, "Rate = 7 ops/s", "");
    cr_expect(metric.higher_is_better);
    metric_free(&metric);
}

static const char *listing_of(struct strings *strings, uint32_t variant)
{
    char text[] = "; Assembly listing for method A:B() (Tier0)\n zero\n"
                  "; Assembly listing for method A:B() (Tier1-OSR)\n osr\n"
                  "; Assembly listing for method A:B() (Instrumented Tier1)\n counting\n"
                  "; Assembly listing for method A:B() (Tier1)\n; a comment\n\n one\n"
                  "; Assembly listing for method A:B():int (Tier1)\n other\n";
    FILE *in = fmemopen(text, strlen(text), "r");
    const char *code =
        strings_keep(strings, dotnet_listing_read(in, &(inlay_entry){.name = "A:B()", .variant = variant}));
    fclose(in);
    return code;
}

Test(measuring, a_listing_is_that_of_the_same_tier)
{
    LOCAL_STRINGS(strings);
    cr_expect_str_eq(listing_of(strings, INLAY_VARIANT_TIER1), " one\n");
    cr_expect_str_eq(listing_of(strings, INLAY_VARIANT_TIER1 | INLAY_VARIANT_OSR), " osr\n");
    cr_expect_str_eq(listing_of(strings, INLAY_VARIANT_TIER1 | INLAY_VARIANT_INSTRUMENTED), " counting\n");
}

static const char *diff_of(struct strings *strings, const char *old, const char *new)
{
    struct text_stream diff;
    listing_diff_print(text_stream_open(&diff), old, new);
    return strings_keep(strings, text_stream_close(&diff));
}

Test(measuring, a_diff_has_context_and_ignores_the_numbers_of_labels)
{
    LOCAL_STRINGS(strings);
    cr_expect_str_eq(
        diff_of(strings, "a\nb\nc\nd\ncall 1\njmp G_IG03\n", "a\nb\nc\nd\nadd 1\nadd 2\njmp G_IG04\n"),
        "@@\n b\n c\n d\n-call 1\n+add 1\n+add 2\n jmp G_IG04\n");
    cr_expect_str_eq(diff_of(strings, "", "a\n"), "@@\n+a\n");
}

Test(measuring, a_diff_of_long_listings_stays_short)
{
    LOCAL_STRINGS(strings);
    struct text_stream lines;
    FILE *out = text_stream_open(&lines);
    for (int i = 0; i < 2500; i++)
        fprintf(out, "%d\n", i);
    const char *text = strings_keep(strings, text_stream_close(&lines));
    cr_expect_str_eq(diff_of(strings, text, text + 2), "@@\n-0\n 1\n 2\n 3\n");
}
