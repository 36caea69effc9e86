#include "run/missed_processes.h"

#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/message.h"
#include "notice.h"
#include "protocol.h"
#include "run/processes.h"

enum { MAX_NOTICES = 1000, LOOKS_FOR_SURVIVORS = 5 };

/* Takes the warning over. */
static void add_warning(struct missed_processes *missed, char *warning)
{
    for (size_t i = 0; i < missed->count; i++) {
        if (strcmp(missed->warnings[i], warning) == 0) {
            free(warning);
            return;
        }
    }
    missed->warnings = memory_grow(missed->warnings, missed->count, &missed->capacity, sizeof warning);
    missed->warnings[missed->count++] = warning;
}

bool missed_processes_read_notices(struct missed_processes *missed, int listener, inlay_error *trouble)
{
    LOCAL_STRINGS(strings);
    bool untroubled = true;
    struct notice notice;
    for (int i = 0; i < MAX_NOTICES && notice_receive(listener, &notice); i++) {
        missed->has_nested_run |= notice.kind == NOTICE_NESTED;
        if (notice.kind == NOTICE_UNWRITTEN) {
            missed->has_unwritten_results = true;
            describe_failure(&missed->why_unwritten, "%s", escaped(strings, notice.text));
        } else if (notice.kind == NOTICE_TROUBLE && untroubled) {
            untroubled = fail(trouble, "%s", escaped(strings, notice.text));
        } else {
            add_warning(missed, text_format("%s", escaped(strings, notice.text)));
        }
    }
    return untroubled;
}

void missed_processes_find_survivors(struct missed_processes *missed, const char *folder)
{
    LOCAL_STRINGS(strings);
    size_t count = 0;
    pid_t *survivors = processes_with_variable(RUN_VARIABLE, folder, &count);
    /* A process that the program has just told to end is no survivor. */
    for (int look = 1; count && look < LOOKS_FOR_SURVIVORS; look++) {
        nanosleep(&(struct timespec){.tv_nsec = 25000000}, NULL);
        free(survivors);
        survivors = processes_with_variable(RUN_VARIABLE, folder, &count);
    }
    for (size_t i = 0; i < count; i++)
        add_warning(
            missed,
            text_format("process %d (%s) outlives the command, so what it compiles or starts from now "
                        "on is left out; make the command wait for it",
                        survivors[i], process_label(strings, survivors[i])));
    free(survivors);
}

void missed_processes_tell_outer_run(char *const *program)
{
    static bool told;
    const char *outer = getenv(RUN_VARIABLE);
    if (!outer || told)
        return;
    struct notice notice = {.kind = NOTICE_NESTED};
    snprintf(notice.text, sizeof notice.text,
             "'%.400s%s%.400s' ran under a nested inlay, which took it over, so it is left out here",
             program[0], program[1] ? " " : "", program[1] ? program[1] : "");
    notice_send(outer, &notice);
    told = true;
}

void missed_processes_free(struct missed_processes *missed)
{
    for (size_t i = 0; i < missed->count; i++)
        free(missed->warnings[i]);
    free(missed->warnings);
}
