/* The rows of a table that PerfView exported, as it is or saved by a spreadsheet. */
#ifndef INLAY_FORMAT_EVENTS_CELLS_H
#define INLAY_FORMAT_EVENTS_CELLS_H

#include "base/buffer.h"
#include "base/error.h"

enum { MAX_COLUMNS = 12 }; /* that a dialect knows */

struct csv_header {
    const char *separator;      /* NULL if there is no header */
    size_t places[MAX_COLUMNS]; /* of each title, counted from 1; 0 if it is absent */
    size_t width;
};

/* Gives a header if the line has two or more cells and one of the titles. Its separator is that of any
 * locale. */
struct csv_header inl_csv_header(struct span line, const char *const *titles, size_t count);

/* Sets the cell of each title that the header and the row have. `cells` has MAX_COLUMNS places. */
inlay_status inl_csv_row(const struct csv_header *header, struct span line, struct span *cells,
                         inlay_error *error);

#endif
