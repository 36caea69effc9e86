#include "run/sampling/proc_threads.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { PATH_SIZE = 64 };

DIR *open_thread_folder(int process)
{
    int folder = openat(process, "task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder >= 0 ? memory_required(fdopendir(folder)) : NULL;
}

static bool read_field(const char *line, const char *label, int base, uint64_t *value)
{
    bool is_there = strncmp(line, label, strlen(label)) == 0;
    if (is_there)
        *value |= strtoull(line + strlen(label), NULL, base);
    return is_there;
}

bool thread_read_status(pid_t id, struct thread_status *status)
{
    char path[PATH_SIZE], *line = NULL;
    snprintf(path, sizeof path, "/proc/%d/task/%d/status", id, id);
    FILE *file = fopen(path, "re");
    uint64_t tracer = 0, pending = 0, blocked = 0;
    bool is_alive = false;
    for (size_t capacity = 0; file && getline(&line, &capacity, file) > 0;) {
        read_field(line, "TracerPid:", 10, &tracer);
        read_field(line, "SigPnd:", 16, &pending);
        read_field(line, "ShdPnd:", 16, &pending);
        read_field(line, "SigBlk:", 16, &blocked);
        /* A thread gives up its memory before it becomes a zombie. */
        is_alive |= read_field(line, "VmSize:", 10, &(uint64_t){0});
    }
    free(line);
    if (file)
        fclose(file);
    *status = (struct thread_status){(pid_t)tracer, (pending & ~blocked) != 0};
    return is_alive;
}
