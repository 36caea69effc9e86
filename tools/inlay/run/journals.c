#include "run/journals.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>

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

/* The program that wrote the journal may have been corrupting memory, so its stated size is only a limit. */
static void read_events(struct journal_file *journal, FILE *file, uint64_t stated_size)
{
    size_t capacity = 0, got = 0;
    do {
        journal->bytes = memory_grow(journal->bytes, journal->size + READ_SIZE, &capacity, 1);
        uint64_t left = stated_size - journal->size;
        got = fread(journal->bytes + journal->size, 1, left < READ_SIZE ? (size_t)left : READ_SIZE, file);
        journal->size += got;
    } while (got > 0);
    journal->bytes[journal->size] = '\0';
}

struct journal_file journal_read(FILE *file)
{
    struct journal_file journal = {.is_hooked = true, .program = "", .version = "", .error = EIO};
    struct journal_header header;
    struct journal_entry first;
    if (fread(&header, sizeof header, 1, file) != 1)
        return journal;
    read_events(&journal, file, header.size);
    if (!journal_next(&journal, &(size_t){0}, &first))
        return journal;
    journal.pid = (pid_t)header.pid;
    journal.is_hooked = first.event.kind == PROCESS_HOOKED;
    journal.why_left_alone = first.event.flags;
    journal.program = first.texts[0];
    journal.version = first.texts[1];
    /* A journal that was truncated under its writer has zeros where the program was named. */
    bool is_whole = journal.size == header.size && first.event.text_size;
    journal.error = is_whole ? (int)header.write_error : EIO;
    journal.is_settled = header.unfinished == 0;
    journal.methods = header.methods;
    journal.inlines = header.inlines;
    return journal;
}

static struct journal_file read_named_journal(const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    struct journal_file journal = {.is_hooked = true, .program = "", .version = "", .error = errno};
    if (file) {
        bool has_ended = flock(fileno(file), LOCK_EX | LOCK_NB) == 0;
        journal = journal_read(file);
        journal.is_settled &= has_ended;
        /* A process that is just starting, or was killed then, has compiled nothing yet. */
        if (journal.size == 0)
            journal = (struct journal_file){.bytes = journal.bytes, .program = "", .version = ""};
        fclose(file);
    }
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
    return position < journal->size ? "the program overwrote its journal" : NULL;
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
