/* What reads the output of a timed program and its compiler: metrics, the usual output, and listings. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/listings.h"
#include "report/timing/listing_diff.h"
#include "search/output/hidden_speed.h"
#include "search/output/usual_output.h"
#include "search/timing/metric.h"

static void check_usual_output(const char *text, size_t size)
{
    struct printed whole[STREAMS] = {{.text = (char *)text, .size = size}},
                   half[STREAMS] = {{.text = (char *)text + size / 2, .size = size - size / 2}};
    struct usual_output usual = {0};
    struct speed_watch numbers = {0};
    usual_output_learn(&usual, whole);
    struct output_difference difference = usual_output_compare(&usual, half);
    free(difference.result);
    free(difference.measurement);
    usual_output_learn(&usual, half);
    difference = usual_output_compare(&usual, half);
    require(!difference.result && !difference.measurement, "an output that was learnt differs");
    usual_output_free(&usual);
    speed_watch_read(&numbers, OLD, whole);
    speed_watch_read(&numbers, NEW, half);
    require(!speed_watch_find_change(&numbers).number, "one run shows a change");
    speed_watch_free(&numbers);
}

static void check_listing(char *text, size_t size)
{
    LOCAL_STRINGS(strings);
    FILE *in = memory_required(fmemopen(text, size + 1, "r"));
    char *listing = dotnet_listing_read(in, &(inlay_entry){.name = "A:B()"});
    fclose(in);
    if (!listing)
        return;
    struct text_stream diff;
    listing_diff_print(text_stream_open(&diff), listing, listing);
    require(!*strings_keep(strings, text_stream_close(&diff)), "a listing differs from itself");
    listing_diff_print(text_stream_open(&diff), text, listing);
    free(text_stream_close(&diff));
    free(listing);
}

static void check_metric(struct process_result *result)
{
    struct metric metric;
    inlay_error error;
    double value = 0;
    require(metric_parse(&metric, "took ([^ ]*)|$", &error), "the pattern is refused");
    require(!metric_take(&metric, result, &value, &error) || value > 0, "a metric is not above 0");
    metric_free(&metric);
}

void fuzz_output(const uint8_t *bytes, size_t size)
{
    char *text = memcpy(memory_zeroed(size + 1, 1), bytes, size);
    check_usual_output(text, size);
    check_listing(text, size);
    check_metric(&(struct process_result){.printed = {{.text = text, .size = size}}});
    free(text);
}
