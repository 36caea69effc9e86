#include "base/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool mapped_file_open(struct mapped_file *mapped, const char *path)
{
    *mapped = (struct mapped_file){MAP_FAILED, 0};
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    if (fstat(file, &status) == 0) {
        mapped->size = (size_t)status.st_size;
        mapped->bytes = mmap(NULL, mapped->size, PROT_READ, MAP_PRIVATE, file, 0);
    }
    close(file);
    return mapped->bytes != MAP_FAILED;
}

void mapped_file_close(struct mapped_file *mapped)
{
    munmap(mapped->bytes, mapped->size);
}
