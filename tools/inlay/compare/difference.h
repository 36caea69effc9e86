/* The inlines gained and lost between two scripts, and the ways diff prints them. */
#ifndef INLAY_CLI_DIFFERENCE_H
#define INLAY_CLI_DIFFERENCE_H

#include "compare/alignment.h"

/* A root whose inlines differ. */
struct changed_method {
    uint32_t row;
    uint32_t gained, lost;
    bool paired; /* both scripts have it */
    bool sized[SIDES];
    int64_t size[SIDES]; /* bytes of code */
};

struct difference {
    struct alignment scripts;
    const char *names[SIDES];
    bool *shown;                    /* by row: it, or a call below it, was gained or lost */
    struct changed_method *methods; /* the paired first, and the largest change first */
    size_t count;
    bool rules_differ;

    /* Of paired methods: */
    uint64_t compared, changed, gained, lost;
    uint64_t sized;      /* those changed whose size both scripts know */
    int64_t size[SIDES]; /* and their sum */
    /* Of the others: */
    uint64_t only[SIDES], only_inlines[SIDES];
};

struct difference difference_make(const inlay_table *old, const inlay_table *new);
void difference_free(struct difference *difference);

/* 1 for an inline gained, -1 for one lost, else 0. */
int row_change(const struct row *row);

/* The next shown row directly below `parent`, after row `after`; or 0. Start with `after` = `parent`. */
uint32_t difference_next(const struct difference *difference, uint32_t parent, uint32_t after);

void difference_print_text(struct difference *difference);
void difference_print_json(struct difference *difference);

#endif
