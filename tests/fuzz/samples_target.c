/*
 * A sampled process's two files, which its program may have overwritten. The input is lines. Those that start
 * with "code" are the texts of CODE_PLACED, with a comma between them. The others are slots: address, callers
 * and count.
 */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "dialects/dialect.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/sampling/samples.h"
#include "model/compilations.h"
#include "model/tree.h"

static const char script_text[] =
    "methods:\n"
    "- name: 'A:Main()'\n"
    "  id: 0x1\n"
    "  calls:\n"
    "  - {name: 'A:Leaf()', id: 0x2, offset: 1, inline: false, attributes: {in-loop: 'yes'}}\n"
    "  - {name: 'A:Leaf()', id: 0x2, offset: 6, inline: false, attributes: {tail-call: 'yes'}}\n"
    "  - {name: 'I:Area()', id: 0x4, offset: 9, inline: false, reason: target not direct}\n"
    "  - {name: 'F:Invoke()', id: 0x5, offset: 20, inline: false}\n"
    "- {name: 'A:Leaf()', id: 0x2}\n"
    "- {name: 'B:Area()', id: 0x3}\n";

static void write_code(FILE *journal, char *texts)
{
    struct event event = {.kind = CODE_PLACED, .flags = 1, .text_size = (uint32_t)strlen(texts) + 1};
    texts[strcspn(texts, ",")] = '\0';
    fwrite(&event, sizeof event, 1, journal);
    fwrite(texts, 1, event.text_size, journal);
}

static void write_slot(FILE *samples, char *line)
{
    struct sample_slot slot = {.address = strtoull(line, &line, 16)};
    for (size_t i = 0; i < SAMPLE_CALLERS; i++)
        slot.callers[i] = strtoull(line, &line, 16);
    slot.count = strtoull(line, NULL, 16) % UINT16_MAX;
    fwrite(&slot, sizeof slot, 1, samples);
}

/* No sample is counted twice, in roots or in calls. */
static void check_counts(const struct annotations *annotations, const inlay_table *script, uint64_t all)
{
    struct builder builder;
    builder_begin_like(&builder, script);
    annotations_copy_methods(annotations, &builder, script);
    inlay_error error;
    inlay_table *table = builder_finish(&builder, &error);
    require(table, "the annotated script does not build");
    uint64_t in_roots = 0, in_calls = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, NULL));)
        *(tree_root(table, node) == node ? &in_roots : &in_calls) += compilation_samples(table, node);
    require(in_calls <= in_roots && in_roots <= all, "there are more samples than were taken");
    inlay_table_free(table);
}

static void annotate(const struct journal_file *journal, const struct process_samples *samples)
{
    static inlay_engine *engine;
    if (!engine)
        require(inlay_open_memory(&engine, script_text, strlen(script_text), NULL, NULL) == INLAY_OK,
                "the script does not load");
    inlay_context held = inlay_begin(engine, (inlay_method){0}, 0);
    const inlay_table *script = inlay_context_table(held);
    struct annotations annotations = {0};
    struct sample_totals totals = {0};
    samples_annotate(samples, journal, script, dotnet_dialect.reasons(), &annotations, &totals);
    check_counts(&annotations, script, totals.all);
    annotations_free(&annotations);
    inlay_end(held);
}

void fuzz_samples(const uint8_t *bytes, size_t size)
{
    struct text_stream events, slots;
    text_stream_open(&events);
    text_stream_open(&slots);
    char *text = text_format("%.*s", (int)size, (const char *)bytes), *rest = text;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (strncmp(line, "code", strlen("code")) == 0)
            write_code(events.stream, line + strlen("code"));
        else
            write_slot(slots.stream, line);
    }
    struct journal_file journal = {.bytes = text_stream_close(&events)};
    journal.size = events.size;
    struct process_samples samples = {.slots = (void *)text_stream_close(&slots)};
    samples.count = slots.size / sizeof *samples.slots;
    annotate(&journal, &samples);
    free(samples.slots);
    free(journal.bytes);
    free(text);
}
