#include "run/strays.h"

#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/message.h"
#include "notice.h"
#include "protocol.h"
#include "run/processes.h"

enum { MAX_NOTICES = 1000, LOOKS_FOR_SURVIVORS = 5 };

/* Takes the warning over. */
static void add_warning(struct strays *strays, char *warning)
{
    for (size_t i = 0; i < strays->count; i++) {
        if (strcmp(strays->warnings[i], warning) == 0) {
            free(warning);
            return;
        }
    }
    strays->warnings = memory_grow(strays->warnings, strays->count, &strays->capacity, sizeof warning);
    strays->warnings[strays->count++] = warning;
}

bool strays_read_notices(struct strays *strays, int listener, inlay_error *trouble)
{
    bool untroubled = true;
    struct notice notice;
    for (int i = 0; i < MAX_NOTICES && notice_receive(listener, &notice); i++) {
        strays->has_nested_run |= notice.kind == NOTICE_NESTED;
        if (notice.kind == NOTICE_UNWRITTEN) {
            strays->has_unwritten_results = true;
            describe_failure(&strays->why_unwritten, "%s", escaped(notice.text));
        } else if (notice.kind == NOTICE_TROUBLE && untroubled) {
            untroubled = fail(trouble, "%s", escaped(notice.text));
        } else {
            add_warning(strays, text_format("%s", escaped(notice.text)));
        }
    }
    return untroubled;
}

void strays_find_survivors(struct strays *strays, const char *folder)
{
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
            strays,
            text_format("process %d (%s) outlives the command, so what it compiles or starts from now "
                        "on is left out; make the command wait for it",
                        survivors[i], process_label(survivors[i])));
    free(survivors);
}

void strays_tell_outer_run(char *const *program)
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

void strays_warn(const struct strays *strays)
{
    for (size_t i = 0; i < strays->count; i++)
        say("warning: %s", strays->warnings[i]);
}

void strays_free(struct strays *strays)
{
    for (size_t i = 0; i < strays->count; i++)
        free(strays->warnings[i]);
    free(strays->warnings);
}
