#include "hosts/dotnet/sampling/recorded_samples.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/message.h"
#include "dialects/dotnet/reasons.h"
#include "hosts/dotnet/sampling/samples.h"
#include "run/sampling/raw_samples.h"

static struct process_samples slots_of(const struct raw_samples *raw)
{
    struct process_samples samples = {memory_zeroed(raw->stack_count, sizeof *samples.slots),
                                      raw->stack_count};
    for (size_t i = 0; i < raw->stack_count; i++) {
        const struct raw_stack *stack = &raw->stacks[i];
        samples.slots[i] = (struct sample_slot){
            stack->instruction.value,
            {stack->words[0].address.value, stack->caller ? stack->caller->address.value : 0},
            stack->count};
    }
    return samples;
}

static void add_samples(struct recording *recording, struct recording_part *part,
                        struct sample_totals *totals)
{
    LOCAL_STRINGS(strings);
    FILE *file = fopen(strings_format(strings, "%s" SAMPLES_ENDING, part->process->stem), "re");
    if (!file)
        return;
    struct raw_samples raw = raw_samples_read(file);
    fclose(file);
    if (raw.trouble)
        say("warning: the CPU time of %s was %s: %s", escaped(strings, part->process->program),
            raw.stack_count ? "sampled only in part" : "not sampled", escaped(strings, raw.trouble));
    struct process_samples samples = slots_of(&raw);
    raw_samples_free(&raw);
    const inlay_table *table = recording_table(recording, part);
    if (table)
        samples_annotate(&samples, part->process, table, dotnet_reasons(), &part->annotations, totals);
    free(samples.slots);
}

void dotnet_add_samples(struct recording *recording)
{
    struct sample_totals totals = {0};
    for (size_t i = 0; i < recording->count; i++)
        add_samples(recording, &recording->parts[i], &totals);
}
