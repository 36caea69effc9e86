/*
 * Following BenchmarkDotNet's log as it is written, to know which period of the run each line ends.
 *
 * The log names an iteration only after it has run, and puts an empty line before each stage. So every empty
 * line begins a new period, which is given up as soon as the stage turns out not to be the measured one.
 */
#ifndef INLAY_CORECLR_LOG_LINES_H
#define INLAY_CORECLR_LOG_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts with only the two functions set. */
struct log_lines {
    /* Gets the harness's comments and the lines about the workload. Longer lines than `line` are cut. */
    void (*take_line)(const char *line, uint32_t period);
    void (*begin_period)(uint32_t period);

    uint32_t period; /* 0 while nothing can be measured */
    uint32_t periods;
    char line[2048];
    size_t length;
};

/* Whether these bytes are the start of a line that only the harness writes, and writes early. */
bool log_begins_with(const char *bytes, size_t size);

/* Whether such a line is that of a process which the harness generated. */
bool log_is_of_child(const char *bytes, size_t size);

/* Takes the bytes of one write. */
void log_lines_add(struct log_lines *log, const char *bytes, size_t size);

#endif
