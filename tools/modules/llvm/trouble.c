#include "trouble.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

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
