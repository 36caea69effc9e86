#include "hosts/dotnet/benchmarks/harness_log.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/benchmarks/case_names.h"

#define NO_CASE SIZE_MAX

/* What is known of a case only while the log is being read. */
struct case_notes {
    const char *key; /* the same in each process that runs it; NULL in the host */
    double nanoseconds, results;
};

struct reader {
    struct harness_log log;
    struct case_title *titles;
    struct case_notes *notes;
    size_t capacities[3], period_capacity;

    /* Of the process that is being read. */
    size_t process, current;
    struct case_title own_title;
    const char *own_id, *last_word;
    const char *heading; /* of a case that may yet turn out to run in another process */
    bool is_host;
};

/* The rest of the line, or NULL if it starts otherwise. */
static const char *after(const char *line, const char *start)
{
    return line && strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

/* ---- Cases ---- */

static void add_period(struct reader *self, uint32_t period)
{
    struct harness_log *log = &self->log;
    const struct measured_period *last = log->period_count ? &log->periods[log->period_count - 1] : NULL;
    if (last && last->process == self->process && last->case_number == self->current &&
        last->period == period)
        return;
    log->periods = memory_grow(log->periods, log->period_count, &self->period_capacity, sizeof *log->periods);
    log->periods[log->period_count++] = (struct measured_period){self->process, self->current, period};
}

static size_t add_case(struct reader *self, struct case_title title, const char *key)
{
    size_t number = self->log.case_count++;
    self->log.cases = memory_grow(self->log.cases, number, &self->capacities[0], sizeof *self->log.cases);
    self->titles = memory_grow(self->titles, number, &self->capacities[1], sizeof *self->titles);
    self->notes = memory_grow(self->notes, number, &self->capacities[2], sizeof *self->notes);
    self->log.cases[number] = (struct logged_case){{NULL, NAN, NAN}, self->process, key == NULL};
    self->titles[number] = title;
    self->notes[number] = (struct case_notes){.key = key};
    return number;
}

/* A job may launch the process of a case several times. */
static void begin_own_case(struct reader *self, const char *program)
{
    struct strings *texts = &self->log.texts;
    struct case_title title = {
        strings_format(texts, "%s", self->own_title.name ? self->own_title.name : program),
        self->own_title.job ? self->own_title.job : ""};
    const char *key =
        strings_format(texts, "%s %s %s", program, self->own_id ? self->own_id : "", title.name);
    size_t number = 0;
    while (number < self->log.case_count &&
           !(self->notes[number].key && strcmp(self->notes[number].key, key) == 0))
        number++;
    self->current = number < self->log.case_count ? number : add_case(self, title, key);
    add_period(self, 0);
}

/* ---- Lines ---- */

/* Moves past a number that is not negative, and the text that must follow it. */
static bool take_number(const char **text, const char *following, double *number)
{
    char *end = NULL;
    *number = *text ? strtod(*text, &end) : NAN;
    *text = end == *text ? NULL : after(end, following);
    return *text && isfinite(*number) && *number >= 0;
}

/* "3: 8192 op, 775786243.00 ns, 94.7005 us/op". The harness has left out outliers and its own overhead. */
static void read_result(struct case_notes *notes, const char *text)
{
    double index, operations, nanoseconds;
    if (take_number(&text, ":", &index) && take_number(&text, " op,", &operations) &&
        take_number(&text, " ns", &nanoseconds) && operations >= 1) {
        notes->nanoseconds += nanoseconds / operations;
        notes->results++;
    }
}

/* The collections of three generations, the bytes and the operations. */
static void read_memory(struct case_result *result, const char *text)
{
    enum { BYTES = 3, OPERATIONS, NUMBERS };
    double numbers[NUMBERS];
    for (size_t i = 0; i < NUMBERS; i++)
        if (!take_number(&text, "", &numbers[i]))
            return;
    if (numbers[OPERATIONS] >= 1)
        result->bytes = round(numbers[BYTES] / numbers[OPERATIONS]);
}

static void read_line_of_case(struct reader *self, const char *line, uint32_t period)
{
    const char *result = after(line, "WorkloadResult "), *memory = after(line, "// GC: ");
    if (after(line, LOG_MEASURED))
        add_period(self, period);
    else if (result)
        read_result(&self->notes[self->current], result);
    else if (memory)
        read_memory(&self->log.cases[self->current].result, memory);
}

/* The host repeats all that its children write, and those lines count only in the child's own journal. */
static void read_line(struct reader *self, const struct journal_entry *entry, const char *program)
{
    const char *line = entry->texts[0];
    self->log.was_seen = true;
    if (after(line, LOG_CASE)) {
        self->is_host = true;
        self->heading = after(line, LOG_CASE);
        self->current = NO_CASE;
    } else if (after(line, LOG_CHILD_BEGINS)) {
        self->heading = NULL;
        if (!self->is_host)
            begin_own_case(self, program);
    } else if (self->heading && after(line, "// Job: ")) {
        self->current = add_case(self, case_title_of_heading(&self->log.texts, self->heading), NULL);
        self->heading = NULL;
        add_period(self, 0);
    } else if (self->current != NO_CASE) {
        read_line_of_case(self, line, entry->event.period);
    }
}

static void read_word(struct reader *self, const char *word)
{
    if (strcmp(self->last_word, "--benchmarkName") == 0)
        self->own_title.name = word;
    else if (strcmp(self->last_word, "--job") == 0)
        self->own_title.job = word;
    else if (strcmp(self->last_word, "--benchmarkId") == 0)
        self->own_id = word;
    self->last_word = word;
}

static void read_process(struct reader *self, const struct journal_file *journal)
{
    self->current = NO_CASE;
    self->own_title = (struct case_title){0};
    self->own_id = self->heading = NULL;
    self->last_word = "";
    self->is_host = false;
    struct journal_entry entry;
    for (size_t position = 0; journal_next(journal, &position, &entry);) {
        if (entry.event.kind == LAUNCH_DESCRIBED && entry.event.flags == LAUNCH_WORD)
            read_word(self, entry.texts[0]);
        else if (entry.event.kind == HARNESS_LOGGED)
            read_line(self, &entry, journal->program);
    }
}

struct harness_log harness_log_read(const struct journals *journals)
{
    struct reader self = {0};
    for (; self.process < journals->count; self.process++)
        read_process(&self, &journals->processes[self.process]);
    for (size_t i = 0; i < self.log.case_count; i++) {
        struct case_result *result = &self.log.cases[i].result;
        result->name = case_unique_name(&self.log.texts, self.titles, self.log.case_count, i);
        if (self.notes[i].results > 0)
            result->nanoseconds = self.notes[i].nanoseconds / self.notes[i].results;
    }
    free(self.titles);
    free(self.notes);
    return self.log;
}

void harness_log_free(struct harness_log *log)
{
    free(log->cases);
    free(log->periods);
    strings_free(&log->texts);
    *log = (struct harness_log){0};
}

bool harness_log_leaves_out(const struct harness_log *log, size_t process)
{
    for (size_t i = 0; i < log->period_count; i++)
        if (log->periods[i].process == process)
            return false;
    return log->case_count > 0;
}
