/*
 * How CoreCLR's ReplayPolicy finds a call: by reading the file again, line by line. It is the benchmark's
 * baseline, and shows what a Checked JIT accepts, so it has that reader's faults on purpose.
 */
#ifndef INLAY_BENCH_FILE_SCAN_H
#define INLAY_BENCH_FILE_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct file_scan {
    FILE *file;
    bool hex; /* .NET 5 and later; before, tokens and hashes were decimal */
};

struct file_scan_call {
    uint32_t token, hash, offset;
};

enum { FILE_SCAN_ABSENT = -1 };

/* The place of a root's first record, which the JIT keeps for one compilation, or FILE_SCAN_ABSENT. */
long file_scan_root(struct file_scan scan, uint32_t token, uint32_t hash);

/* Whether the last call of `path` is to be inlined. The calls before it are its ancestors, from the top. */
bool file_scan_inlines(struct file_scan scan, long root, const struct file_scan_call *path, size_t length);

#endif
