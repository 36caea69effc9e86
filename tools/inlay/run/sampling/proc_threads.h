/* What /proc says of another process's threads, as far as both ticks and stops need it. */
#ifndef INLAY_RUN_SAMPLING_PROC_THREADS_H
#define INLAY_RUN_SAMPLING_PROC_THREADS_H

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

/* `process` is the open folder /proc/PID. Returns NULL and sets errno if it fails. */
DIR *open_thread_folder(int process);

/* What is too slow to read for every sample. */
struct thread_status {
    pid_t tracer;
    bool has_pending_signal; /* that it does not block */
};

/* Returns false if the thread has ended. */
bool thread_read_status(pid_t id, struct thread_status *status);

#endif
