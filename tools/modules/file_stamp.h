/* A number by which the command sees whether a file has changed since a module looked at it. */
#ifndef INLAY_FILE_STAMP_H
#define INLAY_FILE_STAMP_H

#include <stdint.h>
#include <sys/stat.h>

/* It is never 0. */
static inline uint32_t file_stamp(const struct stat *status)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = (uint64_t)status->st_size * golden_ratio;
    hash = (hash ^ (uint64_t)status->st_ctim.tv_nsec) * golden_ratio; /* a copy may keep the other time */
    hash = (hash ^ (uint64_t)status->st_mtim.tv_sec) * golden_ratio;
    hash = (hash ^ (uint64_t)status->st_mtim.tv_nsec) * golden_ratio;
    return (uint32_t)(hash >> 32) | 1;
}

#endif
