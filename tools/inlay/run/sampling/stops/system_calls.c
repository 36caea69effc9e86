#include "run/sampling/stops/system_calls.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>

#include "base/strings.h"
#include "run/sampling/proc_threads.h"

/* The kernel's ERESTARTNOHAND, which it turns into EINTR if a handler runs, and else into a restart. */
enum { RESTART_UNLESS_HANDLED = 514 };

/* The major number of /dev/zero and /dev/urandom. */
enum { MEMORY_DEVICES = 1 };

void system_call_restart(pid_t thread, const struct registers *registers)
{
    /* Whatever close returns, the file is closed. */
    if (registers->is_in_system_call && registers->result == -EINTR && registers->call != SYS_close)
        machine_set_result(thread, -RESTART_UNLESS_HANDLED);
}

static bool is_stream_socket(const char *path)
{
    char protocol[32] = "";
    return getxattr(path, "system.sockprotoname", protocol, sizeof protocol - 1) > 0 &&
           (strstr(protocol, "TCP") || strcmp(protocol, "UNIX-STREAM") == 0);
}

/* Whether the call goes on until its buffer is done. If the file does not block, to try again is harmless. */
static bool transfers_everything(pid_t thread, const struct registers *registers)
{
    LOCAL_STRINGS(strings);
    const char *path = strings_format(strings, "/proc/%d/fd/%d", thread, (int)registers->arguments[0]);
    struct stat file;
    switch (registers->call) {
    case SYS_write:
        return stat(path, &file) == 0 &&
               (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode) || S_ISCHR(file.st_mode));
    case SYS_read:
        return stat(path, &file) == 0 && S_ISCHR(file.st_mode) && major(file.st_rdev) == MEMORY_DEVICES &&
               file.st_rdev != makedev(MEMORY_DEVICES, 11); /* /dev/kmsg gives one line at a time */
    case SYS_recvfrom:
        return (registers->arguments[3] & (MSG_WAITALL | MSG_PEEK)) == MSG_WAITALL && is_stream_socket(path);
    default:
        return registers->call == SYS_sendto || registers->call == SYS_getrandom;
    }
}

static bool has_pending_signal(pid_t thread)
{
    struct thread_status status;
    return !thread_read_status(thread, &status) || status.has_pending_signal;
}

void system_call_finish(pid_t thread, const struct registers *registers, uint64_t finish_call)
{
    size_t buffer = registers->call == SYS_getrandom ? 0 : 1;
    if (registers->is_in_system_call && registers->result > 0 &&
        (uint64_t)registers->result < registers->arguments[buffer + 1] &&
        transfers_everything(thread, registers) && !has_pending_signal(thread))
        machine_finish_call(thread, finish_call, buffer);
}
