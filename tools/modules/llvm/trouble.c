#include "trouble.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "file_tags.h"
#include "protocol.h"

void trouble_tell(enum notice_kind kind, const char *format, ...)
{
    struct notice notice = {.kind = (uint8_t)kind};
    va_list values;
    va_start(values, format);
    vsnprintf(notice.text, sizeof notice.text, format, values);
    va_end(values);

    /* A warning that finds the command's queue full is the same one for yet another file of the build. */
    const char *run = getenv(RUN_VARIABLE);
    if (run && (notice_send(run, &notice) || (errno == EAGAIN && kind == NOTICE_LEFT_OUT)))
        return;
    fprintf(stderr, "inlay: %s\n", notice.text);
}

/* The command reads its queue only at the end, so one compiler's many processes would crowd out another's. */
static bool is_first_to_tell(const char *program, const char *cause)
{
    const char *run = getenv(RUN_VARIABLE);
    char path[PATH_MAX];
    if (!run)
        return true;
    snprintf(path, sizeof path, "%s/told-%s-%llx", run, program, (unsigned long long)file_tag(cause));
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return errno != EEXIST;
    close(file);
    return true;
}

void trouble_tell_once(const char *format, ...)
{
    char cause[sizeof((struct notice *)0)->text];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    if (is_first_to_tell(program_invocation_short_name, cause))
        trouble_tell(NOTICE_LEFT_OUT, "%s %s", program_invocation_short_name, cause);
}
