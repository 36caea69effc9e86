#include "run/journals.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"

enum { READ_SIZE = 1 << 16 };

bool journal_next(const struct journal_file *journal, size_t *position, struct journal_entry *entry)
{
    struct event *event = &entry->event;
    if (journal->size - *position < sizeof *event)
        return false;
    memcpy(event, journal->bytes + *position, sizeof *event);
    size_t start = *position + sizeof *event;
    if (journal->size - start < event->text_size)
        return false;
    *position = start + event->text_size;

    for (size_t i = 0; i < EVENT_TEXTS; i++) {
        entry->texts[i] = start < *position ? journal->bytes + start : "";
        start += strlen(entry->texts[i]) + 1;
    }
    return true;
}

/* The program that wrote the journal may have been corrupting memory, so a stated size is only a limit. */
static bool read_batch(struct journal_file *journal, size_t *capacity, FILE *file, uint64_t stated_size)
{
    size_t end = journal->size;
    for (uint64_t left = stated_size; left;) {
        size_t wanted = left < READ_SIZE ? (size_t)left : READ_SIZE;
        journal->bytes = memory_grow(journal->bytes, end + wanted, capacity, 1);
        if (fread(journal->bytes + end, 1, wanted, file) != wanted)
            return false;
        end += wanted;
        left -= wanted;
    }
    journal->size = end;
    return true;
}

/* Returns how many bytes of the file hold whole batches. */
static uint64_t read_batches(struct journal_file *journal, FILE *file)
{
    uint64_t whole = 0;
    size_t capacity = 0;
    journal->bytes = memory_grow(NULL, 0, &capacity, 1);
    for (struct batch_header batch; fread(&batch, sizeof batch, 1, file) == 1;) {
        journal->is_damaged = batch.inverse != ~batch.size;
        if (journal->is_damaged || !read_batch(journal, &capacity, file, batch.size))
            break;
        whole += sizeof batch + batch.size;
    }
    journal->bytes[journal->size] = '\0';
    return whole;
}

struct journal_file journal_read(FILE *file)
{
    struct journal_file journal = {.program = "", .version = ""};
    struct journal_header header = {0};
    if (fread(&header, sizeof header, 1, file) == 1 &&
        sizeof header + read_batches(&journal, file) < header.least_size)
        journal.is_damaged = true;
    journal.error = ferror(file) ? EIO : (int)header.write_error;
    struct journal_entry first;
    if (!journal_next(&journal, &(size_t){0}, &first)) {
        /* Unless something is wrong, its process is just starting, or was killed then. */
        journal.is_hooked = journal.error || journal.is_damaged || journal.size;
        return journal;
    }
    journal.pid = header.pid;
    journal.is_hooked = first.event.kind == PROCESS_HOOKED;
    journal.why_left_alone = first.event.flags;
    journal.program = first.texts[0];
    journal.version = first.texts[1];
    return journal;
}

static struct journal_file read_named_journal(const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name);
    char *buffer = memory_zeroed(READ_SIZE, 1);
    FILE *file = fopen(path, "re");
    struct journal_file journal = {.is_hooked = true, .program = "", .version = "", .error = errno};
    if (file) {
        setvbuf(file, buffer, _IOFBF, READ_SIZE);
        journal = journal_read(file);
        fclose(file);
    }
    free(buffer);
    path[strlen(path) - strlen(JOURNAL_ENDING)] = '\0';
    journal.stem = path;
    return journal;
}

static int is_journal(const struct dirent *file)
{
    return fnmatch("*" JOURNAL_ENDING, file->d_name, 0) == 0;
}

bool journals_read(struct journals *journals, const char *folder, inlay_error *error)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_journal, alphasort);
    if (count < 0)
        return fail_on_file(error, "read", folder);
    *journals =
        (struct journals){memory_zeroed((size_t)count, sizeof *journals->processes), (size_t)count, 0};
    for (int i = 0; i < count; i++) {
        journals->processes[i] = read_named_journal(folder, files[i]->d_name);
        journals->hooked += journals->processes[i].is_hooked;
        free(files[i]);
    }
    free(files);
    return true;
}

void journals_free(struct journals *journals)
{
    for (size_t i = 0; i < journals->count; i++) {
        free(journals->processes[i].stem);
        free(journals->processes[i].bytes);
    }
    free(journals->processes);
}

static const char *first_trouble(const struct journal_file *journal)
{
    struct journal_entry entry;
    for (size_t position = 0; journal_next(journal, &position, &entry);)
        if (entry.event.kind == EVENT_TROUBLE)
            return entry.texts[0];
    return NULL;
}

static const char *first_loss(const struct journal_file *journal)
{
    const char *trouble = first_trouble(journal);
    if (trouble || journal->error)
        return trouble ? trouble : strerror(journal->error);
    size_t position = 0;
    while (journal_next(journal, &position, &(struct journal_entry){0}))
        ;
    return journal->is_damaged || position < journal->size ? "the program overwrote its journal" : NULL;
}

static bool find_cause(const struct journals *journals, const char *(*cause_in)(const struct journal_file *),
                       inlay_error *error)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < journals->count; i++) {
        const char *cause = cause_in(&journals->processes[i]);
        const char *program = journals->processes[i].program;
        if (cause) {
            describe_failure(error, "the results of %s are incomplete: %s",
                             program[0] ? escaped(strings, program) : "a process", escaped(strings, cause));
            return true;
        }
    }
    return false;
}

bool journals_are_complete(const struct journals *journals, inlay_error *error)
{
    return !find_cause(journals, first_loss, error);
}

bool journals_report_trouble(const struct journals *journals, inlay_error *error)
{
    return find_cause(journals, first_trouble, error);
}
