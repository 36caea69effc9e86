#include "model/time/stored_time.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "attributes.h"
#include "base/memory.h"
#include "base/text.h"

/* An attribute's value must be under 64 KiB. */
enum { PIECE_SIZE = 60000, FORMAT_VERSION = 1 };

/* No sum of a tree's times may overflow, even when it is scaled to a percentage. This is 4 years. */
#define MAX_AMOUNT (UINT64_MAX / 128)

static const char *const role_keys[FRAME_ROLE_COUNT] = {
    [FRAME_METHOD] = "method", [FRAME_INLINE] = "inline", [FRAME_SHARED] = "shared",
    [FRAME_OTHER] = "other",   [FRAME_THREAD] = "thread",
};

/* ---- Writing ---- */

/* The result is printable ASCII that no format has to escape, so it can be cut anywhere. */
static void write_text(FILE *out, const char *text)
{
    fputc(',', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at <= ' ' || *at > '~' || strchr("%,;\"'\\", *at))
            fprintf(out, "%%%02x", *at);
        else
            fputc(*at, out);
    }
}

static void write_frame(FILE *out, const struct time_frame *frame)
{
    fprintf(out, "f,%s,%s", role_keys[frame->role], time_kind_key(frame->kind));
    write_text(out, frame->name);
    write_text(out, frame->assembly);
    write_text(out, frame->file);
    write_text(out, frame->file_checksum);
    for (uint32_t i = 0; i < frame->candidate_count; i++)
        fprintf(out, ",%" PRIu32 ",%" PRIu32, frame->candidates[i].frame, frame->candidates[i].line);
    fputc(';', out);
}

static void write_amount(FILE *out, struct time_amount amount)
{
    fprintf(out, ",%" PRIu64 ",%" PRIu64, amount.nanoseconds, amount.samples);
}

static void write_node(FILE *out, const struct time_node *node, size_t number)
{
    fprintf(out, "n,%zu,%" PRIu32 ",%" PRIu32, number - node->parent, node->frame, node->line);
    if (node->own.nanoseconds || node->own.samples)
        write_amount(out, node->own);
    fputc(';', out);
}

static void write_code(FILE *out, const struct time_code *code)
{
    for (uint32_t i = 0; i < code->range_count; i++)
        fprintf(out, "r,%" PRIu32 ",%" PRIu32 ";", code->ranges[i].offset, code->ranges[i].node);
    for (uint32_t i = 0; i < code->hit_count; i++) {
        fprintf(out, "h,%" PRIu32, code->hits[i].offset);
        write_amount(out, code->hits[i].own);
        fputc(';', out);
    }
    for (uint32_t i = 0; i < code->target_count; i++)
        fprintf(out, "t,%" PRIu32 ",%" PRIu32 ";", code->targets[i].offset, code->targets[i].frame);
    fprintf(out, "c,%" PRIu32, code->frame);
    write_text(out, code->tier);
    write_text(out, code->processor);
    fprintf(out, ",%" PRIu64 ",", code->address);
    for (uint32_t i = 0; i < code->size; i++)
        fprintf(out, "%02x", code->bytes[i]);
    fputc(';', out);
}

char *time_tree_text(const struct time_tree *tree)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "%d", FORMAT_VERSION);
    write_text(out, tree->run ? tree->run : "");
    fputc(';', out);
    for (size_t i = 0; i < tree->frame_count; i++)
        write_frame(out, &tree->frames[i]);
    for (size_t i = 1; i < tree->node_count; i++)
        write_node(out, &tree->nodes[i], i);
    for (size_t i = 0; i < tree->code_count; i++)
        write_code(out, &tree->codes[i]);
    fputs("end", out);
    return text_stream_close(&text);
}

static const char *key_of_piece(struct strings *strings, size_t piece)
{
    return piece ? strings_format(strings, KEY_TIME_TREE "-%zu", piece + 1) : KEY_TIME_TREE;
}

void time_tree_store(const struct time_tree *tree, struct builder *builder)
{
    time_tree_store_prefixed(tree, builder, "");
}

void time_tree_store_prefixed(const struct time_tree *tree, struct builder *builder, const char *prefix)
{
    LOCAL_STRINGS(strings);
    if (tree->node_count == 0 && !tree->run)
        return;
    const char *text = strings_keep(strings, time_tree_text(tree));
    for (size_t piece = 0, size = strlen(text); piece * PIECE_SIZE < size; piece++) {
        char *value = memory_required(strndup(text + piece * PIECE_SIZE, PIECE_SIZE));
        builder_set_attribute(builder, INLAY_SCRIPT,
                              strings_format(strings, "%s%s", prefix, key_of_piece(strings, piece)), value);
        free(value);
    }
}

/* ---- Reading ---- */

struct reader {
    struct time_tree *tree;
    char *fields; /* the rest of the record, or NULL at its end */
    bool is_damaged;
    struct time_code code; /* the ranges, hits and targets that wait for their code */
    size_t range_capacity, hit_capacity, target_capacity;
};

static char *read_field(struct reader *reader)
{
    static char missing[] = "";
    reader->is_damaged |= !reader->fields;
    return reader->fields ? strsep(&reader->fields, ",") : missing;
}

/* Reads a number that is less than `limit`. */
static uint64_t read_number(struct reader *reader, uint64_t limit)
{
    char *digits = read_field(reader), *end;
    uint64_t number = strtoull(digits, &end, 10);
    reader->is_damaged |= !isdigit((unsigned char)*digits) || *end || number >= limit;
    return reader->is_damaged ? 0 : number;
}

static uint32_t read_small(struct reader *reader, size_t limit)
{
    return (uint32_t)read_number(reader, limit);
}

static uint32_t read_line_or_offset(struct reader *reader)
{
    return (uint32_t)read_number(reader, UINT64_C(1) << 32);
}

static struct time_amount read_amount(struct reader *reader, struct time_amount so_far)
{
    uint64_t nanoseconds = read_number(reader, MAX_AMOUNT - so_far.nanoseconds);
    return (struct time_amount){nanoseconds, read_number(reader, MAX_AMOUNT - so_far.samples)};
}

static uint8_t read_byte(struct reader *reader, const char *digits)
{
    reader->is_damaged |= !isxdigit((unsigned char)digits[0]) || !isxdigit((unsigned char)digits[1]);
    return reader->is_damaged ? 0 : (uint8_t)strtoul((char[]){digits[0], digits[1], '\0'}, NULL, 16);
}

static const char *read_text(struct reader *reader)
{
    char *text = read_field(reader), *to = text;
    for (const char *from = text; *from && !reader->is_damaged; to++) {
        bool is_escape = *from == '%';
        *to = (char)(is_escape ? read_byte(reader, from + 1) : (uint8_t)*from);
        reader->is_damaged |= *to == '\0';
        from += is_escape && !reader->is_damaged ? strlen("%00") : 1;
    }
    if (*text)
        *to = '\0';
    return text;
}

static enum frame_role read_role(struct reader *reader)
{
    const char *key = read_field(reader);
    for (enum frame_role role = 0; role < FRAME_ROLE_COUNT; role++)
        if (strcmp(key, role_keys[role]) == 0)
            return role;
    reader->is_damaged = true;
    return FRAME_OTHER;
}

/* A kind that a later version adds is one that this version cannot explain. */
static enum time_kind read_kind(struct reader *reader)
{
    const char *key = read_field(reader);
    for (enum time_kind kind = 0; kind < TIME_KIND_COUNT; kind++)
        if (strcmp(key, time_kind_key(kind)) == 0)
            return kind;
    return TIME_UNEXPLAINED;
}

static void read_frame(struct reader *reader)
{
    struct time_tree *tree = reader->tree;
    struct time_frame frame = {.role = read_role(reader)};
    frame.kind = read_kind(reader);
    frame.name = read_text(reader);
    frame.assembly = read_text(reader);
    frame.file = read_text(reader);
    frame.file_checksum = read_text(reader);
    struct time_candidate *candidates = NULL;
    for (size_t capacity = 0; reader->fields && !reader->is_damaged; frame.candidate_count++) {
        candidates = memory_grow(candidates, frame.candidate_count, &capacity, sizeof *candidates);
        uint32_t candidate = read_small(reader, tree->frame_count);
        candidates[frame.candidate_count] = (struct time_candidate){candidate, read_line_or_offset(reader)};
        reader->is_damaged = reader->is_damaged || tree->frames[candidate].role == FRAME_SHARED;
    }
    frame.candidates = candidates;
    size_t number = tree->frame_count;
    reader->is_damaged = reader->is_damaged || time_tree_frame(tree, &frame) != number;
    free(candidates);
}

static void read_node(struct reader *reader)
{
    struct time_tree *tree = reader->tree;
    uint32_t number = tree->node_count ? (uint32_t)tree->node_count : 1;
    uint32_t distance = read_small(reader, (size_t)number + 1);
    uint32_t frame = read_small(reader, tree->frame_count);
    uint32_t line = read_line_or_offset(reader);
    struct time_amount own = reader->fields ? read_amount(reader, tree->all) : (struct time_amount){0};
    reader->is_damaged =
        reader->is_damaged || distance == 0 || time_tree_step(tree, number - distance, frame, line) != number;
    if (!reader->is_damaged)
        time_tree_charge(tree, number, own);
}

static void read_range(struct reader *reader)
{
    struct time_code *code = &reader->code;
    uint32_t offset = read_line_or_offset(reader);
    code->ranges =
        memory_grow(code->ranges, code->range_count, &reader->range_capacity, sizeof *code->ranges);
    code->ranges[code->range_count++] =
        (struct code_range){offset, read_small(reader, reader->tree->node_count)};
}

static void read_hit(struct reader *reader)
{
    struct time_code *code = &reader->code;
    uint32_t offset = read_line_or_offset(reader);
    /* The writer has added up the hits of each instruction. */
    reader->is_damaged |= code->hit_count && code->hits[code->hit_count - 1].offset >= offset;
    code->hits = memory_grow(code->hits, code->hit_count, &reader->hit_capacity, sizeof *code->hits);
    code->hits[code->hit_count++] = (struct code_hit){offset, read_amount(reader, (struct time_amount){0})};
}

static void read_target(struct reader *reader)
{
    struct time_code *code = &reader->code;
    uint32_t offset = read_line_or_offset(reader);
    code->targets =
        memory_grow(code->targets, code->target_count, &reader->target_capacity, sizeof *code->targets);
    code->targets[code->target_count++] =
        (struct code_target){offset, read_small(reader, reader->tree->frame_count)};
}

static void read_code(struct reader *reader)
{
    struct time_code *code = &reader->code;
    code->frame = read_small(reader, reader->tree->frame_count);
    code->tier = read_text(reader);
    code->processor = read_text(reader);
    code->address = read_number(reader, UINT64_MAX);
    char *digits = read_field(reader);
    code->bytes = (uint8_t *)digits;
    for (code->size = 0; !reader->is_damaged && *digits; digits += reader->is_damaged ? 0 : 2)
        code->bytes[code->size++] = read_byte(reader, digits);
    if (!reader->is_damaged)
        time_tree_add_code(reader->tree, code);
    code->range_count = code->hit_count = code->target_count = 0;
}

/* Records of other types are left for later versions to define. */
static void read_record(struct reader *reader)
{
    static const struct {
        const char *type;
        void (*read)(struct reader *);
    } records[] = {{"n", read_node}, {"f", read_frame},  {"r", read_range},
                   {"h", read_hit},  {"t", read_target}, {"c", read_code}};
    const char *type = read_field(reader);
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        if (strcmp(type, records[i].type) == 0) {
            records[i].read(reader);
            reader->is_damaged |= reader->fields != NULL;
            return;
        }
    }
    reader->is_damaged |= !islower((unsigned char)type[0]) || type[1];
}

bool time_tree_parse(struct time_tree *tree, char *text)
{
    struct reader reader = {.tree = tree, .fields = strsep(&text, ";")};
    reader.is_damaged |= read_number(&reader, UINT32_MAX) != FORMAT_VERSION;
    const char *run = read_text(&reader);
    if (!reader.is_damaged && run[0])
        time_tree_set_run(tree, run);
    /* What follows the last semicolon is the end mark, or else a record that was cut short. */
    while (!reader.is_damaged && text && strchr(text, ';')) {
        reader.fields = strsep(&text, ";");
        read_record(&reader);
    }
    free(reader.code.ranges);
    free(reader.code.hits);
    free(reader.code.targets);
    return !reader.is_damaged && text && strcmp(text, "end") == 0;
}

bool time_tree_load(struct time_tree *tree, const inlay_table *table)
{
    LOCAL_STRINGS(strings);
    struct text_stream joined;
    FILE *out = text_stream_open(&joined);
    size_t pieces = 0;
    for (const char *value; (value = inlay_node_value(table, INLAY_SCRIPT, key_of_piece(strings, pieces)));
         pieces++)
        fputs(value, out);
    char *text = text_stream_close(&joined);
    bool is_whole = pieces == 0 || time_tree_parse(tree, text);
    free(text);
    return is_whole;
}

bool is_time_tree_attribute(const char *key)
{
    if (strncmp(key, KEY_TIME_TREE, strlen(KEY_TIME_TREE)) != 0)
        return false;
    key += strlen(KEY_TIME_TREE);
    return !key[0] || (key[0] == '-' && key[1] && !key[1 + strspn(key + 1, "0123456789")]);
}
