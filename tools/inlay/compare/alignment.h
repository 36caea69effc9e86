/* Two scripts laid over one another, as one forest whose every node is a pair. */
#ifndef INLAY_COMPARE_ALIGNMENT_H
#define INLAY_COMPARE_ALIGNMENT_H

#include "compare/pairing.h"
#include "model/path.h"

struct row {
    struct pair pair;
    uint32_t parent;     /* a row; that of a root is row 0, which stands for the scripts themselves */
    uint32_t end;        /* the row after all that is below this one */
    uint32_t depth;      /* 0 for a root */
    bool inlined[SIDES]; /* the side has this node, as a root or as an inline */
};

/* Rows are in depth-first order. A repeat has none below it. */
struct alignment {
    struct script_pair scripts;
    struct row *rows;
    uint32_t count;
};

enum alignment_mode {
    /* Only the calls that a replay can reach, and so none below a failed call. */
    ALIGN_AS_REPLAYED,
    /* The same, of each method's last optimised compilation. Two stages of tier 1 are not paired. */
    ALIGN_FINAL_CODE,
    /*
     * Every call that is listed. Where only the old script lists calls below a call, they are paired with
     * what the new one lists for that callee elsewhere; of those, only the partners get a row.
     */
    ALIGN_BORROWING_BODIES
};

/* `old` may be NULL, for a script that lists nothing. */
struct alignment alignment_make(const inlay_table *old, const inlay_table *new, name_keys_function *name_keys,
                                enum alignment_mode mode);
void alignment_free(struct alignment *alignment);

static inline const inlay_table *alignment_table(const struct alignment *alignment, enum side side)
{
    return alignment->scripts.side[side].table;
}

/* All zero if the row lacks that side. */
inlay_entry alignment_entry(const struct alignment *alignment, uint32_t row, enum side side);

/* Whether the row has that side, and it lists calls below the row. */
bool alignment_lists_calls(const struct alignment *alignment, uint32_t row, enum side side);

/* The row's entry, from the new side if it has one, under its fullest name. */
inlay_entry alignment_describe(struct alignment *alignment, uint32_t row);

/* The described rows from the root down to this one. */
struct call_path alignment_path(struct alignment *alignment, uint32_t row);

#endif
