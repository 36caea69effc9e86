#include "log_lines.h"

#include <string.h>

#include "coreclr/terms.h"

static bool starts_with(const char *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool log_is_of_child(const char *bytes, size_t size)
{
    return starts_with(bytes, size, LOG_CHILD_BEGINS);
}

bool log_begins_with(const char *bytes, size_t size)
{
    return log_is_of_child(bytes, size) || starts_with(bytes, size, LOG_CASE) ||
           starts_with(bytes, size, "// ***** BenchmarkRunner: Start");
}

static void set_period(struct log_lines *log, uint32_t period)
{
    if (period != log->period)
        log->begin_period(period);
    log->period = period;
}

static void end_line(struct log_lines *log)
{
    const char *line = log->line;
    size_t length = log->length;
    log->line[length] = '\0';
    log->length = 0;
    bool is_of_workload = starts_with(line, length, "Workload");
    if (is_of_workload || starts_with(line, length, "// "))
        log->take_line(line, log->period);
    if (length == 0)
        set_period(log, ++log->periods);
    else if (is_of_workload ? !starts_with(line, length, LOG_MEASURED)
                            : starts_with(line, length, "Overhead"))
        set_period(log, 0);
}

void log_lines_add(struct log_lines *log, const char *bytes, size_t size)
{
    /* The console writes each change of colour or title by itself. */
    if (starts_with(bytes, size, "\033"))
        return;
    /* In process, the benchmark may have printed something with no line end. */
    if (starts_with(bytes, size, "Workload") || starts_with(bytes, size, "Overhead"))
        log->length = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n')
            end_line(log);
        else if (bytes[i] != '\r' && log->length + 1 < sizeof log->line)
            log->line[log->length++] = bytes[i];
    }
}
