#include "hosts/dotnet/symbols/pdb.h"

#include <string.h>
#include <zlib.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/sorted.h"

enum { METHOD_TOKENS = 0x06000000, MAX_LINE = 0x1fffffff, MAX_PATH_SIZE = 4096 };

/* A sequence point: the IL from this offset on belongs to this statement. */
struct point {
    uint32_t offset;
    struct source_place place;
};

struct method {
    bool is_read;
    uint32_t move_next; /* the row of its state machine's method, or 0 */
    size_t first_point, point_count;
    struct source_place definition;
};

struct document {
    char *path; /* NULL until it is needed */
    char *checksum;
};

struct pdb {
    uint8_t *bytes;
    struct metadata metadata;
    struct document *documents; /* by row */
    struct method *methods;     /* by row; row 0 stands for any unknown method */
    struct point *points;
    size_t point_count, point_capacity;
    uint32_t damaged_token;
};

static uint32_t count_of(const struct pdb *pdb, enum metadata_table table)
{
    return pdb->metadata.tables[table].count;
}

struct pdb *pdb_open(uint8_t *bytes, size_t size, inlay_error *error)
{
    struct metadata metadata;
    if (!metadata_read_pdb(&metadata, bytes, size, error)) {
        free(bytes);
        return NULL;
    }
    struct pdb *pdb = memory_zeroed(1, sizeof *pdb);
    *pdb = (struct pdb){.bytes = bytes, .metadata = metadata};
    pdb->documents = memory_zeroed((size_t)count_of(pdb, TABLE_DOCUMENTS) + 1, sizeof *pdb->documents);
    pdb->methods = memory_zeroed((size_t)count_of(pdb, TABLE_METHOD_LINES) + 1, sizeof *pdb->methods);
    pdb->methods[0].is_read = true;
    for (uint32_t i = 0; i < count_of(pdb, TABLE_STATE_MACHINES); i++) {
        uint32_t kickoff = metadata_cell(&metadata, TABLE_STATE_MACHINES, i + 1, MACHINE_KICKOFF);
        if (kickoff && kickoff <= count_of(pdb, TABLE_METHOD_LINES))
            pdb->methods[kickoff].move_next =
                metadata_cell(&metadata, TABLE_STATE_MACHINES, i + 1, MACHINE_MOVE_NEXT);
    }
    return pdb;
}

struct pdb *pdb_open_embedded(struct cursor data, inlay_error *error)
{
    enum { EMBEDDED_MAGIC = 0x4244504d /* "MPDB" */, DEFLATE_BEST_RATIO = 1032 };
    uint32_t magic = cursor_number(&data, 4), size = cursor_number(&data, 4);
    if (data.failed || magic != EMBEDDED_MAGIC || size > (uint64_t)data.left * DEFLATE_BEST_RATIO) {
        describe_failure(error, "its header is damaged");
        return NULL;
    }
    uint8_t *bytes = memory_zeroed(size, 1);
    z_stream stream = {
        .next_in = (Bytef *)data.at, .avail_in = (uInt)data.left, .next_out = bytes, .avail_out = size};
    bool is_whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
                    stream.avail_out == 0;
    inflateEnd(&stream);
    if (is_whole)
        return pdb_open(bytes, size, error);
    free(bytes);
    describe_failure(error, "it cannot be decompressed");
    return NULL;
}

void pdb_free(struct pdb *pdb)
{
    if (!pdb)
        return;
    for (uint32_t i = 0; i < count_of(pdb, TABLE_DOCUMENTS); i++) {
        free(pdb->documents[i + 1].path);
        free(pdb->documents[i + 1].checksum);
    }
    free(pdb->documents);
    free(pdb->methods);
    free(pdb->points);
    free(pdb->bytes);
    free(pdb);
}

const uint8_t *pdb_id(const struct pdb *pdb)
{
    return pdb->metadata.id;
}

uint32_t pdb_damaged_token(const struct pdb *pdb)
{
    return pdb->damaged_token;
}

/* A name is a separator, which may be NUL for none, and then a blob for each part. NULL if it is damaged. */
static char *read_path(const struct metadata *metadata, struct cursor name)
{
    char path[MAX_PATH_SIZE], separator = (char)cursor_number(&name, 1);
    size_t length = 0;
    for (size_t parts = 0; name.left; parts++) {
        struct cursor part = metadata_blob(metadata, metadata_unsigned(&name));
        if (part.failed || parts == sizeof path || part.left >= sizeof path - length)
            return NULL;
        if (parts && separator)
            path[length++] = separator;
        if (part.left)
            memcpy(path + length, part.at, part.left);
        length += part.left;
    }
    return name.failed || memchr(path, '\0', length) ? NULL : memory_required(strndup(path, length));
}

/* NULL if the document has none, or one of an unknown kind. */
static char *read_checksum(const struct metadata *metadata, uint32_t row)
{
    /* The first four bytes of each algorithm's GUID. */
    static const struct {
        uint32_t guid;
        const char *name;
    } algorithms[] = {{0x8829d00f, "sha256"}, {0xff1816ec, "sha1"}, {0x406ea660, "md5"}};
    struct cursor guid =
        metadata_guid(metadata, metadata_cell(metadata, TABLE_DOCUMENTS, row, DOCUMENT_ALGORITHM));
    struct cursor digest =
        metadata_blob(metadata, metadata_cell(metadata, TABLE_DOCUMENTS, row, DOCUMENT_CHECKSUM));
    for (size_t i = 0; i < COUNT_OF(algorithms); i++)
        if (cursor_number_at(guid, 0, 4) == algorithms[i].guid)
            return checksum_text(algorithms[i].name, digest.at, digest.left);
    return NULL;
}

/* NULL if it is damaged. */
static const struct document *document_at(struct pdb *pdb, uint32_t row)
{
    if (row == 0 || row > count_of(pdb, TABLE_DOCUMENTS))
        return NULL;
    struct document *document = &pdb->documents[row];
    if (!document->path) {
        uint32_t name = metadata_cell(&pdb->metadata, TABLE_DOCUMENTS, row, DOCUMENT_NAME);
        document->path = read_path(&pdb->metadata, metadata_blob(&pdb->metadata, name));
        document->checksum = document->path ? read_checksum(&pdb->metadata, row) : NULL;
    }
    return document->path ? document : NULL;
}

/* Reads a point's lines and columns, and moves `line` to its first line. Returns false if it is hidden. */
static bool read_span(struct cursor *blob, int64_t *line, bool is_first)
{
    uint32_t line_count = metadata_unsigned(blob);
    /* Only the sizes of the columns matter here, and signed numbers have the same sizes. */
    uint32_t column_count = metadata_unsigned(blob);
    if (line_count == 0 && column_count == 0)
        return false;
    *line += is_first ? (int64_t)metadata_unsigned(blob) : (int64_t)metadata_signed(blob);
    metadata_unsigned(blob);
    return true;
}

/* A loop's condition comes after its body in the IL, so the first point need not have the first line. */
static void add_point(struct pdb *pdb, struct method *method, struct point point)
{
    pdb->points = memory_grow(pdb->points, pdb->point_count, &pdb->point_capacity, sizeof *pdb->points);
    pdb->points[pdb->point_count++] = point;
    struct source_place *first = &method->definition;
    if (method->point_count++ == 0 || (point.place.file == first->file && point.place.line < first->line))
        *first = point.place;
}

/* Each number in the blob is the difference from the point before. Returns false if it is damaged. */
static bool read_points(struct pdb *pdb, struct method *method, uint32_t row)
{
    const struct metadata *metadata = &pdb->metadata;
    struct cursor blob =
        metadata_blob(metadata, metadata_cell(metadata, TABLE_METHOD_LINES, row, METHOD_POINTS));
    if (!blob.left)
        return !blob.failed;
    metadata_unsigned(&blob); /* the signature of the locals */
    uint32_t document = metadata_cell(metadata, TABLE_METHOD_LINES, row, METHOD_DOCUMENT);
    if (!document)
        document = metadata_unsigned(&blob);

    uint64_t offset = 0;
    int64_t line = 0;
    for (bool is_first = true; blob.left; is_first = false) {
        uint32_t step = metadata_unsigned(&blob);
        offset += step;
        if (step == 0 && !is_first) {
            document = metadata_unsigned(&blob);
        } else if (read_span(&blob, &line, method->point_count == 0)) {
            const struct document *file = document_at(pdb, document);
            if (!file || offset > UINT32_MAX || line < 0 || line > MAX_LINE)
                return false;
            add_point(pdb, method,
                      (struct point){(uint32_t)offset, {file->path, (uint32_t)line, file->checksum}});
        }
    }
    return !blob.failed;
}

static const struct method *method_of(struct pdb *pdb, uint32_t token)
{
    uint32_t row = token - METHOD_TOKENS;
    struct method *method = &pdb->methods[row <= count_of(pdb, TABLE_METHOD_LINES) ? row : 0];
    if (method->is_read)
        return method;
    method->first_point = pdb->point_count;
    if (!read_points(pdb, method, row)) {
        pdb->point_count = method->first_point;
        *method = (struct method){0};
        pdb->damaged_token = token;
    }
    method->is_read = true;
    return method;
}

/* Generated code may claim line 0, or a file with no name. */
static struct source_place if_real(struct source_place place)
{
    return place.line && place.file[0] ? place : (struct source_place){0};
}

struct source_place pdb_place_at(struct pdb *pdb, uint32_t token, uint32_t offset)
{
    const struct method *method = method_of(pdb, token);
    size_t first = method->first_point;
    size_t next = FIRST_ABOVE(pdb->points, first, first + method->point_count, offset, offset);
    return next > first ? if_real(pdb->points[next - 1].place) : (struct source_place){0};
}

struct source_place pdb_definition(struct pdb *pdb, uint32_t token)
{
    const struct method *method = method_of(pdb, token);
    if (method->move_next)
        method = method_of(pdb, METHOD_TOKENS + method->move_next);
    return if_real(method->definition);
}
