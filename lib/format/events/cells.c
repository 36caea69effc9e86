#include "format/events/cells.h"

#include <strings.h>

#include "format/lines.h"

enum { MAX_HEADER = 1024, GROUP_DIGITS = 3 };

/* The size of the first cell. `*is_open` tells whether a quote in it is not closed. */
static size_t cell_size(struct span line, char separator, bool *is_open)
{
    size_t size = 0;
    for (*is_open = false; size < line.size && (*is_open || line.data[size] != separator); size++)
        *is_open ^= line.data[size] == '"';
    return size;
}

/* Takes a cell of this size, and its separator. */
static struct span take_cell(struct span *line, size_t size)
{
    struct span cell = inl_without_blanks(inl_head(*line, size));
    *line = inl_tail(*line, size + (size < line->size));
    if (inl_take(&cell, "\""))
        inl_take_last(&cell, "\"");
    return inl_without_blanks(cell);
}

/* Empty cells count, even the last. */
static size_t count_cells(struct span line, char separator)
{
    size_t count = 1;
    bool is_open = false;
    for (size_t size; (size = cell_size(line, separator, &is_open)) < line.size; count++)
        line = inl_tail(line, size + 1);
    return count;
}

/* ---- The header ---- */

/* Case, spaces and underscores do not matter. */
static bool is_title(struct span cell, const char *title)
{
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == ' ' || cell.data[i] == '_')
            continue;
        if (!*title || strncasecmp(&cell.data[i], title++, 1) != 0)
            return false;
    }
    return !*title;
}

static struct csv_header header_with(struct span line, const char *separator, const char *const *titles,
                                     size_t count)
{
    struct csv_header header = {.width = count_cells(line, separator[0])};
    bool is_open = false;
    for (size_t place = 1; line.size && header.width > 1; place++) {
        struct span cell = take_cell(&line, cell_size(line, separator[0], &is_open));
        for (size_t column = 0; column < count; column++) {
            if (is_title(cell, titles[column])) {
                header.places[column] = place;
                header.separator = separator;
            }
        }
    }
    return header;
}

struct csv_header inl_csv_header(struct span line, const char *const *titles, size_t count)
{
    static const char *const separators[] = {",", ";", "\t"};
    struct csv_header header = {0};
    for (size_t i = 0;
         line.size <= MAX_HEADER && !header.separator && i < sizeof separators / sizeof *separators; i++)
        header = header_with(line, separators[i], titles, count);
    return header;
}

/* ---- Rows ---- */

static size_t count_digits(struct span text)
{
    size_t count = 0;
    while (count < text.size && text.data[count] >= '0' && text.data[count] <= '9')
        count++;
    return count;
}

/* The size of the ",234" or ",234.5" that the text starts with, if a cell ends there; else 0. */
static size_t digit_group_size(struct span text)
{
    struct span rest = text;
    if (!inl_take(&rest, ",") || count_digits(rest) != GROUP_DIGITS)
        return 0;
    rest = inl_tail(rest, GROUP_DIGITS);
    if (inl_take(&rest, "."))
        rest = inl_tail(rest, count_digits(rest));
    return !rest.size || rest.data[0] == ',' ? text.size - rest.size : 0;
}

/* A number such as 1,234.5 with no quotes makes a row too long, so a row with `*excess` cells gets it back.
 */
static size_t with_digit_groups(struct span line, size_t size, size_t *excess)
{
    struct span first = inl_without_blanks(inl_head(line, size));
    if (!first.size || first.size > GROUP_DIGITS || count_digits(first) < first.size)
        return size;
    for (size_t group = GROUP_DIGITS + 1; *excess && group == GROUP_DIGITS + 1; size += group) {
        group = digit_group_size(inl_tail(line, size));
        *excess -= group > 0;
    }
    return size;
}

inlay_status inl_csv_row(const struct csv_header *header, struct span line, struct span *cells,
                         inlay_error *error)
{
    size_t count = count_cells(line, header->separator[0]);
    size_t excess = count > header->width ? count - header->width : 0;
    for (size_t place = 1; line.size; place++) {
        bool is_open = false;
        size_t size = cell_size(line, header->separator[0], &is_open);
        if (is_open)
            return inl_fail(error, INLAY_ERROR_FORMAT, "a quote is not closed on this row");
        struct span cell = take_cell(&line, with_digit_groups(line, size, &excess));
        if (place > header->width && cell.size)
            return inl_fail(error, INLAY_ERROR_FORMAT,
                            "this row has more cells than the header; quote a name that has a '%s'",
                            header->separator);
        for (size_t column = 0; column < MAX_COLUMNS; column++)
            if (header->places[column] == place)
                cells[column] = cell;
    }
    return INLAY_OK;
}
