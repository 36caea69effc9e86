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

const char *step_label(struct strings *strings, const inlay_entry *step, bool is_root)
{
    struct text_stream label;
    print_step(text_stream_open(&label), step, is_root);
    return strings_keep(strings, text_stream_close(&label));
}

const char *path_label(struct strings *strings, const struct call_path *path)
{
    struct text_stream label;
    FILE *out = text_stream_open(&label);
    for (size_t i = 0; i < path->count; i++) {
        fputs(i ? " > " : "", out);
        print_step(out, &path->steps[i], i == 0);
    }
    return strings_keep(strings, text_stream_close(&label));
}

static const char *label_and_free(struct strings *strings, struct call_path path)
{
    const char *label = path_label(strings, &path);
    path_free(&path);
    return label;
}

const char *node_path_label(struct strings *strings, struct method_index *script, inlay_node node)
{
    return label_and_free(strings, path_to_node(script, node));
}

const char *row_path_label(struct strings *strings, struct alignment *scripts, uint32_t row)
{
    return label_and_free(strings, alignment_path(scripts, row));
}

const char *row_label(struct strings *strings, struct alignment *scripts, uint32_t row)
{
    inlay_entry step = alignment_describe(scripts, row);
    return step_label(strings, &step, scripts->rows[row].depth == 0);
}

static struct source_place newest_place(const struct alignment *scripts, uint32_t row,
                                        struct source_place (*place_of)(const inlay_table *, inlay_node))
{
    const inlay_node *nodes = scripts->rows[row].pair.node;
    struct source_place place = {0};
    if (nodes[NEW])
        place = place_of(alignment_table(scripts, NEW), nodes[NEW]);
    return place.file || !nodes[OLD] ? place : place_of(alignment_table(scripts, OLD), nodes[OLD]);
}

struct source_place row_source(const struct alignment *scripts, uint32_t row)
{
    return newest_place(scripts, row, scripts->rows[row].depth ? source_of_call : source_of_definition);
}

struct source_place row_definition(const struct alignment *scripts, uint32_t row)
{
    return newest_place(scripts, row, source_of_definition);
}

const char *source_suffix(struct strings *strings, struct source_place place)
{
    return place.file ? strings_format(strings, " (%s)", source_short(strings, place)) : "";
}
