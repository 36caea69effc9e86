/* What reads the output of a timed program and its compiler: metrics, the usual output, and listings. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/listings.h"
#include "report/listing_diff.h"
#include "search/metric.h"
#include "search/usual_output.h"

static void check_usual_output(const char *text, size_t size)
{
    struct usual_output usual = {0};
    usual_output_learn(&usual, text, size);
    usual_output_learn(&usual, text, size);
    require(!usual_output_difference(&usual, text, size), "an output differs from itself");
    usual_output_difference(&usual, text + size / 2, size - size / 2);
    usual_output_free(&usual);
}

static void check_listing(char *text, size_t size)
{
    FILE *in = memory_required(fmemopen(text, size + 1, "r"));
    char *listing = dotnet_listing_read(in, &(inlay_entry){.name = "A:B()"});
    fclose(in);
    if (!listing)
        return;
    struct text_stream diff;
    listing_diff_print(text_stream_open(&diff), listing, listing);
    require(!*temporary(text_stream_close(&diff)), "a listing differs from itself");
    listing_diff_print(text_stream_open(&diff), text, listing);
    free(text_stream_close(&diff));
    free(listing);
}

static void check_metric(struct ending *ending)
{
    struct metric metric;
    inlay_error error;
    double value = 0;
    require(metric_parse(&metric, "took ([^ ]*)|$", &error), "the pattern is refused");
    require(!metric_take(&metric, ending, &value, &error) || value > 0, "a metric is not above 0");
    metric_free(&metric);
}

void fuzz_output(const uint8_t *bytes, size_t size)
{
    char *text = memcpy(memory_zeroed(size + 1, 1), bytes, size);
    check_usual_output(text, size);
    check_listing(text, size);
    check_metric(&(struct ending){.printed = {{text, size}}});
    free(text);
}
