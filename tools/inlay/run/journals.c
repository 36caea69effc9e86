#include "run/journals.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "cli/cli.h"

bool journal_next(const struct process_journal *journal, size_t *position, struct happening *happening)
{
    struct event *event = &happening->event;
    if (journal->size - *position < sizeof *event)
        return false;
    memcpy(event, journal->bytes + *position, sizeof *event);
    size_t start = *position + sizeof *event;
    if (journal->size - start < event->text_size)
        return false;
    *position = start + event->text_size;

    for (size_t i = 0; i < EVENT_TEXTS; i++) {
        happening->texts[i] = start < *position ? journal->bytes + start : "";
        start += strlen(happening->texts[i]) + 1;
    }
    return true;
}

static void read_events(struct process_journal *journal, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        cli_die("cannot read %s: %s", cli_escaped(path), strerror(errno));
    bool has_ended = flock(fileno(file), LOCK_EX | LOCK_NB) == 0;
    struct journal_header header;
    if (fread(&header, sizeof header, 1, file) == 1) {
        journal->bytes = cli_calloc(header.size + 1, 1);
        journal->size = fread(journal->bytes, 1, header.size, file);
        journal->write_error = (int)header.write_error;
        journal->is_settled = has_ended && header.unfinished == 0;
        journal->methods = header.methods;
        journal->inlines = header.inlines;
    }
    fclose(file);
}

static struct process_journal read_journal(const char *folder, const char *name)
{
    struct process_journal journal = {
        .stem = cli_format("%s/%s", folder, name), .program = "", .version = ""};
    read_events(&journal, journal.stem);
    journal.stem[strlen(journal.stem) - strlen(JOURNAL_ENDING)] = '\0';

    struct happening first;
    if (journal_next(&journal, &(size_t){0}, &first)) {
        journal.kind = first.event.kind;
        journal.program = first.texts[0];
        journal.version = first.texts[1];
    } else {
        journal.kind = PROCESS_HOOKED;
        journal.write_error = EIO;
    }
    return journal;
}

static int is_journal(const struct dirent *file)
{
    return fnmatch("*" JOURNAL_ENDING, file->d_name, 0) == 0;
}

struct journals journals_read(const char *folder)
{
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_journal, alphasort);
    if (count < 0)
        cli_die("cannot read %s: %s", cli_escaped(folder), strerror(errno));
    struct journals journals = {cli_calloc((size_t)count + 1, sizeof *journals.processes), (size_t)count};
    for (int i = 0; i < count; i++) {
        journals.processes[i] = read_journal(folder, files[i]->d_name);
        free(files[i]);
    }
    free(files);
    return journals;
}

void journals_free(struct journals *journals)
{
    for (size_t i = 0; i < journals->count; i++) {
        free(journals->processes[i].stem);
        free(journals->processes[i].bytes);
    }
    free(journals->processes);
}
