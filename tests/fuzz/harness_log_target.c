/* BenchmarkDotNet's log, in which a benchmark can print anything. */
#include <stdlib.h>

#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/benchmarks/harness_log.h"
#include "support/harness_journal.h"

void fuzz_harness_log(const uint8_t *bytes, size_t size)
{
    struct journal_file process = harness_journal((const char *[]){NULL}, (const char *)bytes, size);
    struct harness_log log = harness_log_read(&(struct journals){&process, 1, 1});
    for (size_t i = 0; i < log.case_count; i++) {
        const struct case_result *result = &log.cases[i].result;
        require(result->name && !(result->nanoseconds < 0) && !(result->bytes < 0),
                "a result is out of range");
    }
    for (size_t i = 0; i < log.period_count; i++)
        require(log.periods[i].case_number < log.case_count, "a period has no case");
    harness_log_free(&log);
    free(process.bytes);
}
