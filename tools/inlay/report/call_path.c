#include "report/call_path.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/names.h"

static void print_step(FILE *out, const inlay_entry *step, bool is_root)
{
    char variant[INLAY_VARIANT_TEXT_SIZE];
    method_print(out, step);
    if (is_root) {
        if (step->variant && step->variant != INLAY_VARIANT_UNTIERED)
            fprintf(out, " [%s]", inlay_variant_text(step->variant, variant));
    } else if (step->flags & INLAY_ANY_OFFSET) {
        fputs(" at any offset", out);
    } else if (step->offset == INLAY_UNKNOWN_OFFSET) {
        fputs(" at ?", out);
    } else {
        fprintf(out, " at %" PRIu32, step->offset);
    }
}

const char *step_label(const inlay_entry *step, bool is_root)
{
    struct text_stream label;
    print_step(text_stream_open(&label), step, is_root);
    return temporary(text_stream_close(&label));
}

const char *path_label(const struct call_path *path)
{
    struct text_stream label;
    FILE *out = text_stream_open(&label);
    for (size_t i = 0; i < path->count; i++) {
        fputs(i ? " > " : "", out);
        print_step(out, &path->steps[i], i == 0);
    }
    return temporary(text_stream_close(&label));
}

static const char *label_and_free(struct call_path path)
{
    const char *label = path_label(&path);
    path_free(&path);
    return label;
}

const char *node_path_label(struct method_index *script, inlay_node node)
{
    return label_and_free(path_to_node(script, node));
}

const char *row_path_label(struct alignment *scripts, uint32_t row)
{
    return label_and_free(alignment_path(scripts, row));
}

const char *row_label(struct alignment *scripts, uint32_t row)
{
    inlay_entry step = alignment_describe(scripts, row);
    return step_label(&step, scripts->rows[row].depth == 0);
}

static struct source_place side_source(const struct alignment *scripts, uint32_t row, enum side side)
{
    const inlay_table *table = alignment_table(scripts, side);
    inlay_node node = scripts->rows[row].pair.node[side];
    if (!node)
        return (struct source_place){0};
    return scripts->rows[row].depth ? source_of_call(table, node) : source_of_definition(table, node);
}

struct source_place row_source(const struct alignment *scripts, uint32_t row)
{
    struct source_place place = side_source(scripts, row, NEW);
    return place.file ? place : side_source(scripts, row, OLD);
}

const char *source_suffix(struct source_place place)
{
    return place.file ? temporary(text_format(" (%s)", source_short(place))) : "";
}
