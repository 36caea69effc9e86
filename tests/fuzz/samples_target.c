/*
 * The descriptions of code in a sampled process's journal, which its program may have overwritten. The input
 * is the bytes of CODE_DESCRIBED events, each after its size in two bytes. Samples are then put all over the
 * code.
 */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/sampling/samples.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/tree.h"

enum { CODE_START = 0x1000, CODE_SIZE = 192, CALLER_COUNT = 64, WEIGHT = 1000 };

static const char script_text[] =
    "methods:\n"
    "- name: 'A:Main()'\n"
    "  id: 0x1\n"
    "  calls:\n"
    "  - {name: 'A:Half()', id: 0x6, offset: 1}\n"
    "  - {name: 'A:Jump()', id: 0x2, offset: 6, inline: false}\n"
    "  - {name: 'I:Area()', id: 0x4, offset: 11, inline: false, reason: target not direct}\n"
    "- name: 'A:Jump()'\n"
    "  id: 0x2\n"
    "  calls:\n"
    "  - {name: 'B:Area()', id: 0x3, offset: 1, inline: false, attributes: {tail-call: 'yes'}}\n"
    "- {name: 'B:Area()', id: 0x3}\n";

static struct journal_file journal_of(struct cursor input)
{
    struct text_stream events;
    text_stream_open(&events);
    for (struct cursor code; !(code = cursor_take(&input, cursor_number(&input, 2))).failed;) {
        struct event event = {.kind = CODE_DESCRIBED, .text_size = (uint32_t)code.left};
        fwrite(&event, sizeof event, 1, events.stream);
        if (code.left)
            fwrite(code.at, 1, code.left, events.stream);
    }
    struct journal_file journal = {.bytes = text_stream_close(&events)};
    journal.size = events.size;
    return journal;
}

static struct raw_samples samples_everywhere(void)
{
    static struct raw_mapping memory = {CODE_START, CODE_START + CODE_SIZE, 0, ""};
    static struct raw_caller callers[CALLER_COUNT];
    static struct raw_stack stacks[CODE_SIZE];
    for (size_t i = 0; i < CALLER_COUNT; i++)
        callers[i] = (struct raw_caller){{CODE_START + i, &memory}, i % 4 ? &callers[i - 1] : NULL, false};
    for (size_t i = 0; i < CODE_SIZE; i++)
        stacks[i] = (struct raw_stack){.count = 1,
                                       .nanoseconds = WEIGHT,
                                       .thread = "",
                                       .instruction = {CODE_START + i, &memory},
                                       .caller = &callers[i * 3 % CALLER_COUNT]};
    return (struct raw_samples){.stacks = stacks,
                                .callers = callers,
                                .mappings = &memory,
                                .stack_count = CODE_SIZE,
                                .caller_count = CALLER_COUNT,
                                .mapping_count = 1};
}

/* No sample is counted twice: in roots, in calls, as own time, or in one node's total. */
static void check_counts(const struct annotations *annotations, const inlay_table *script)
{
    struct builder builder;
    builder_begin_like(&builder, script);
    annotations_copy_methods(annotations, &builder, script);
    inlay_error error;
    inlay_table *table = builder_finish(&builder, &error);
    require(table, "the annotated script does not build");
    uint64_t in_roots = 0, in_calls = 0, all_own = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, NULL));) {
        uint32_t own = 0, total = 0;
        fact_number(table, node, FACT_OWN_SAMPLES, &own);
        fact_number(table, node, FACT_TOTAL_SAMPLES, &total);
        require(own <= total && total <= CODE_SIZE, "a total is out of range");
        all_own += own;
        *(tree_root(table, node) == node ? &in_roots : &in_calls) += compilation_samples(table, node);
    }
    require(all_own <= in_roots && in_roots <= CODE_SIZE && in_calls <= CODE_SIZE,
            "there are more samples than were taken");
    inlay_table_free(table);
}

void fuzz_samples(const uint8_t *bytes, size_t size)
{
    static inlay_engine *engine;
    if (!engine)
        require(inlay_open_memory(&engine, script_text, strlen(script_text), NULL, NULL) == INLAY_OK,
                "the script does not load");
    inlay_context held = inlay_begin(engine, (inlay_method){0}, 0);
    struct journal_file journal = journal_of((struct cursor){.at = bytes, .left = size});
    struct raw_samples samples = samples_everywhere();
    struct annotations annotations = {0};
    struct time_tree tree = {0};
    struct sampled_process process = {&samples, &journal, inlay_context_table(held),
                                      &(struct process_pdbs){0}, &annotations};
    samples_explain(&process, &(struct sampled_run){.tree = &tree, .nanoseconds_per_sample = WEIGHT});
    require(tree.all.samples == CODE_SIZE, "the tree does not have every sample once");
    check_counts(&annotations, process.recording);
    time_tree_free(&tree);
    annotations_free(&annotations);
    free(journal.bytes);
    inlay_end(held);
}
