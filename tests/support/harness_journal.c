#include "support/harness_journal.h"

#include <string.h>

#include "base/text.h"
#include "coreclr/benchmarks/log_lines.h"
#include "coreclr/terms.h"

/* The console cuts long lines into pieces. */
enum { PIECE_SIZE = 7 };

static FILE *events;

static void add_event(struct event event, const char *text)
{
    event.text_size = (uint32_t)strlen(text) + 1;
    fwrite(&event, sizeof event, 1, events);
    fwrite(text, 1, event.text_size, events);
}

static void take_line(const char *line, uint32_t period)
{
    add_event((struct event){.kind = HARNESS_LOGGED, .period = period}, line);
}

static void begin_period(uint32_t period)
{
    (void)period;
}

struct journal_file harness_journal(const char *const *words, const char *log, size_t size)
{
    struct text_stream text;
    events = text_stream_open(&text);
    for (; *words; words++)
        add_event((struct event){.kind = LAUNCH_DESCRIBED, .flags = LAUNCH_WORD}, *words);
    struct log_lines lines = {.take_line = take_line, .begin_period = begin_period};
    for (size_t at = 0; at < size; at += PIECE_SIZE)
        log_lines_add(&lines, log + at, size - at < PIECE_SIZE ? size - at : PIECE_SIZE);
    struct journal_file journal = {.bytes = text_stream_close(&text), .program = "Job-1.dll"};
    journal.size = text.size;
    return journal;
}
