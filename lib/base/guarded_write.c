#include "base/guarded_write.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

struct write_guard inl_write_guard_begin(void)
{
    struct write_guard guard;
    sigset_t guarded;
    sigemptyset(&guarded);
    sigaddset(&guarded, SIGPIPE);
    sigaddset(&guarded, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &guarded, &guard.host_mask);
    sigemptyset(&guard.host_pending);
    /* Only a blocked signal can have been pending. */
    if (sigismember(&guard.host_mask, SIGPIPE) || sigismember(&guard.host_mask, SIGXFSZ))
        sigpending(&guard.host_pending);
    return guard;
}

static void discard(const struct write_guard *guard, int signal_number)
{
    if (sigismember(&guard->host_pending, signal_number))
        return;
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, signal_number);
    sigtimedwait(&wanted, NULL, &(struct timespec){0});
}

void inl_write_guard_end(const struct write_guard *guard, bool may_have_failed)
{
    int cause = errno;
    if (may_have_failed) {
        discard(guard, SIGPIPE);
        discard(guard, SIGXFSZ);
    }
    pthread_sigmask(SIG_SETMASK, &guard->host_mask, NULL);
    errno = cause;
}

/* A regular file takes everything in one write unless it is full. The second write then finds the cause. */
size_t inl_write_all(int descriptor, const char *bytes, size_t size)
{
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            break;
    }
    return done;
}
