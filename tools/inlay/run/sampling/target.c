#include "run/sampling/target.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "run/sampling/proc_threads.h"

void target_refuse(struct target *target, int cause)
{
    target->is_refused = true;
    if (cause == EPERM || cause == EACCES || cause == ENOSYS)
        sample_file_note_trouble(&target->samples,
                                 "ptrace is not allowed, by kernel.yama.ptrace_scope above 1, by a "
                                 "sandbox, or because the process is not dumpable");
    else
        sample_file_note_trouble(&target->samples, "/proc does not show its threads and their CPU time: %s",
                                 strerror(cause));
}

static void open_process(struct target *target)
{
    LOCAL_STRINGS(strings);
    target->process =
        open(strings_format(strings, "/proc/%d", target->pid), O_PATH | O_DIRECTORY | O_CLOEXEC);
    int cause = address_space_open(&target->space, target->process);
    struct thread_status status;
    target->has_ended =
        clock_getcpuclockid(target->pid, &target->clock) != 0 || !thread_read_status(target->pid, &status);
    if (cause && !target->has_ended)
        target_refuse(target, cause);
}

bool target_open(struct target *target, pid_t pid, int folder, const struct sample_request *request)
{
    *target = (struct target){.pid = pid, .finish_call = request->finish_call};
    int file =
        strchr(request->file, '/') ? -1 : openat(folder, request->file, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0 || !sample_file_open(&target->samples, file, SAMPLE_FILE_LIMIT))
        return false;
    open_process(target);
    return true;
}

void target_close(struct target *target)
{
    sample_file_close(&target->samples);
    address_space_close(&target->space);
    if (target->process >= 0)
        close(target->process);
}

/* ---- CPU time ---- */

/* Leaves `*time` alone if the process has ended. */
static bool read_time(clockid_t clock, uint64_t *time)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        return false;
    *time = (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
    return true;
}

uint64_t target_time_now(const struct target *target)
{
    uint64_t time = target->time;
    read_time(target->clock, &time);
    return time;
}

/* The lowest bits of a process's clock choose what it counts. These two go by the kernel's own ticks. */
static uint64_t kernel_time(const struct target *target)
{
    enum { USER_AND_KERNEL = 0, USER = 1, CHOICE = 3 };
    clockid_t process = target->clock & ~CHOICE;
    uint64_t both = 0, user = 0;
    bool is_read = read_time(process | USER_AND_KERNEL, &both) && read_time(process | USER, &user);
    return is_read ? time_beyond(both, user) : 0;
}

static void read_clock(struct target *target)
{
    target->has_ended = target->has_ended || address_space_is_gone(&target->space) ||
                        !read_time(target->clock, &target->time);
}

void target_skip_past(struct target *target)
{
    read_clock(target);
    target->left_out = target->time;
}

/* No sample can tell what the process did before the first round. */
static void begin(struct target *target)
{
    target->samples.header->starting_nanoseconds = target->left_out ? 0 : target->time;
    target->kernel_before = kernel_time(target);
    target->has_begun = true;
}

bool target_update(struct target *target)
{
    read_clock(target);
    if (target->has_ended)
        return false;
    struct sample_file_header *header = target->samples.header;
    header->nanoseconds = time_beyond(target->time, target->left_out);
    if (target->is_refused)
        return true;
    if (!target->has_begun)
        begin(target);
    /* If the process has just ended, the clock gives 0. */
    uint64_t in_kernel = time_beyond(kernel_time(target), target->kernel_before);
    if (in_kernel > header->kernel_nanoseconds)
        header->kernel_nanoseconds = in_kernel;
    return true;
}
