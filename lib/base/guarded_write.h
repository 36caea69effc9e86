/* Writing to files and pipes without endangering the host. */
#ifndef INLAY_BASE_GUARDED_WRITE_H
#define INLAY_BASE_GUARDED_WRITE_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

/*
 * Writing to a closed pipe raises SIGPIPE, and exceeding the limit on file size raises SIGXFSZ. By default
 * both kill the process. A guard blocks them in the calling thread, so that the write only fails.
 */
struct write_guard {
    sigset_t host_mask;    /* the signals that were blocked before */
    sigset_t host_pending; /* those that were already waiting, which the host must still receive */
};

struct write_guard inl_write_guard_begin(void);

/*
 * Discards the signals that the writes raised, and restores the mask. A caller that saw every write succeed
 * saves two system calls by passing false. Preserves errno.
 */
void inl_write_guard_end(const struct write_guard *guard, bool may_have_failed);

/* Returns the number of bytes written. If that is less than `size`, errno says why. */
size_t inl_write_all(int descriptor, const char *bytes, size_t size);

#endif
