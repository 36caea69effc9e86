/* Which methods are large, and which inlines made them so, for a compiler that says what each inline added.
 */
#ifndef INLAY_ANALYSIS_CODE_SIZES_H
#define INLAY_ANALYSIS_CODE_SIZES_H

#include "model/method_index.h"

struct sized_root {
    inlay_node root;
    uint32_t size;       /* in bytes */
    inlay_node heaviest; /* an inline of the callee that added the most to it, or INLAY_NONE */
    uint32_t sites;      /* that callee's inlines there */
    uint64_t added; /* the bytes that they added: an estimate for code, and a sum of variables for a frame */
};

/* A callee, with all that it had inlined. */
struct heavy_callee {
    inlay_node example;
    uint32_t sites;
    uint64_t
        bytes; /* each root's code is shared out by the compiler's instructions, so this is an estimate */
};

/* Each list has the largest first. All are empty unless the script has such figures. */
struct code_sizes {
    uint64_t total; /* the bytes of all the chosen roots */
    struct sized_root *by_code, *by_frame;
    struct heavy_callee *callees;
    size_t code_count, frame_count, callee_count;
};

/* Looks at the chosen nodes, and keeps the `top` of each list. */
struct code_sizes code_sizes_find(const inlay_table *table, const bool *chosen, size_t top);
void code_sizes_free(struct code_sizes *sizes);

#endif
