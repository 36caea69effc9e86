#include "hosts/dotnet/sampling/recorded_samples.h"

#include <stdlib.h>

#include "base/message.h"
#include "dialects/dotnet/reasons.h"
#include "hosts/dotnet/sampling/samples.h"

static void add_samples(struct recording *recording, struct recording_part *part,
                        struct sample_totals *totals)
{
    LOCAL_STRINGS(strings);
    FILE *file = fopen(strings_format(strings, "%s" SAMPLES_ENDING, part->process->stem), "re");
    if (!file)
        return;
    struct process_samples samples = samples_read(file);
    fclose(file);
    if (samples.lost)
        say("warning: %s of %s found no room, and count for no method",
            counted(strings, samples.lost, "sample"), escaped(strings, part->process->program));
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
