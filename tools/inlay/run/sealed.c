#include "run/sealed.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"

bool sealed_write(struct sealed_file *file,
                  inlay_status (*write)(void *user, FILE *stream, inlay_error *error), void *user,
                  inlay_error *error)
{
    int descriptor = memfd_create(SEALED_NAME, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (descriptor < 0)
        return fail_on_file(error, "create", "a file in memory");
    file->stream = memory_required(fdopen(descriptor, "w"));
    if (write(user, file->stream, error) != INLAY_OK)
        return false;
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        fcntl(descriptor, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE) != 0)
        return fail_on_file(error, "write", "a file in memory");

    /* In a namespace that has no /proc of its own, getpid gives another number than /proc does. */
    char self[sizeof "2147483647"] = "";
    (void)!readlink("/proc/self", self, sizeof self - 1);
    snprintf(file->path, sizeof file->path, "/proc/%s/fd/%d", self, descriptor);
    return true;
}

void sealed_close(struct sealed_file *file)
{
    if (file->stream)
        fclose(file->stream);
    *file = (struct sealed_file){0};
}
