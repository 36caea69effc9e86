/* Two scripts laid over one another: one forest whose every node is a pair. diff, rebase and bisect walk it.
 */
#ifndef INLAY_CLI_ALIGNMENT_H
#define INLAY_CLI_ALIGNMENT_H

#include "compare/pairing.h"

struct row {
    struct pair pair;
    uint32_t parent;     /* a row; that of a root is row 0, which stands for the scripts themselves */
    uint32_t end;        /* the row after all that is below this one */
    uint32_t depth;      /* 0 for a root */
    bool inlined[SIDES]; /* the side has this node, as a root or as an inline */
};

/* Rows are in depth-first order. A repeat has none below it. */
struct alignment {
    struct method_index scripts[SIDES];
    struct row *rows;
    uint32_t count;
};

enum alignment_mode {
    ALIGN_AS_LISTED,
    /* Below a call that only the old script inlines, use what the new one lists for that callee elsewhere. */
    ALIGN_BORROWING_BODIES
};

/* `old` may be NULL, for a script that lists nothing. */
struct alignment alignment_make(const inlay_table *old, const inlay_table *new, enum alignment_mode mode);
void alignment_free(struct alignment *alignment);

/* All zero if the row lacks that side. */
inlay_entry alignment_entry(const struct alignment *alignment, uint32_t row, enum side side);

/* The row's entry, from the new side if it has one, under its fullest name. */
inlay_entry alignment_describe(struct alignment *alignment, uint32_t row);

/* The row's method, and a call's offset: "Cart:Total() at 12". Escaped; the caller frees it. */
char *alignment_label(struct alignment *alignment, uint32_t row);

/* The labels from the root down to the row, on one line. The caller frees it. */
char *alignment_path(struct alignment *alignment, uint32_t row);

#endif
