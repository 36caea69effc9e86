#include "fake_module.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/text.h"

void fake_process_begin_with(struct journal *journal, const char *name, struct event first)
{
    LOCAL_STRINGS(strings);
    const char *path = strings_format(strings, "%s" JOURNAL_ENDING, name);
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    cr_assert(file >= 0 && journal_open(journal, file, first, name, "1.2.3"));
}

void fake_process_begin(struct journal *journal, const char *name)
{
    fake_process_begin_with(journal, name, (struct event){.kind = PROCESS_HOOKED});
}

void fake_event(struct journal *journal, struct event event, const char *first, const char *second)
{
    struct batch batch = {0};
    batch_add(&batch, event, (const char *[EVENT_TEXTS]){first, second});
    journal_append(journal, &batch);
}

void fake_process_end(struct journal *journal)
{
    close(journal->file);
}

struct journals read_journals(void)
{
    struct journals journals;
    inlay_error error;
    cr_assert(journals_read(&journals, ".", &error), "%s", error.message);
    return journals;
}
