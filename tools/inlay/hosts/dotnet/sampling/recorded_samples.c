#include "hosts/dotnet/sampling/recorded_samples.h"

#include <inttypes.h>
#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "hosts/dotnet/sampling/samples.h"
#include "model/facts.h"

/* The samples of a process that has compiled nothing have no recording to be kept in. */
static bool read_samples(struct raw_samples *samples, struct recording *recording,
                         struct recording_part *part)
{
    LOCAL_STRINGS(strings);
    FILE *file = fopen(strings_format(strings, "%s" SAMPLES_ENDING, part->process->stem), "re");
    if (!file)
        return false;
    *samples = raw_samples_read(file);
    fclose(file);
    if (samples->trouble)
        say("warning: the CPU time of %s was %s: %s", escaped(strings, part->process->program),
            samples->stack_count ? "sampled only in part" : "not sampled",
            escaped(strings, samples->trouble));
    return recording_table(recording, part) != NULL;
}

/* The run's folder has a name of its own. */
static void name_run(struct time_tree *tree, const char *stem)
{
    LOCAL_STRINGS(strings);
    uint64_t key = key_of_bytes(stem, (size_t)(basename(stem) - stem));
    time_tree_set_run(tree, strings_format(strings, "%016" PRIx64, key));
}

static void state_totals(struct recording_part *part, const struct sampled_run *run)
{
    double all = (double)run->nanoseconds, outside = all - (double)run->compiled_nanoseconds;
    fact_set_number(&part->annotations, INLAY_SCRIPT, FACT_SAMPLES, 0);
    fact_set_number(&part->annotations, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE, 0);
    fact_set_samples(&part->annotations, INLAY_SCRIPT, FACT_SAMPLES, all / run->nanoseconds_per_sample);
    fact_set_samples(&part->annotations, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE,
                     outside / run->nanoseconds_per_sample);
}

void dotnet_add_samples(struct recording *recording, const struct recording_pdbs *pdbs)
{
    struct raw_samples *samples = memory_zeroed(recording->count, sizeof *samples);
    bool *is_sampled = memory_zeroed(recording->count, sizeof *is_sampled);
    struct sampled_run run = {.tree = &recording->time};
    double count = 0, seen = 0;
    for (size_t i = 0; i < recording->count; i++) {
        is_sampled[i] = read_samples(&samples[i], recording, &recording->parts[i]);
        for (size_t at = 0; is_sampled[i] && at < samples[i].stack_count; at++) {
            count += (double)samples[i].stacks[at].count;
            seen += (double)samples[i].stacks[at].nanoseconds;
        }
        run.nanoseconds += is_sampled[i] ? samples[i].nanoseconds : 0;
    }
    /* With no sample, any time comes to none. */
    run.nanoseconds_per_sample = seen > 0 ? seen / count : (double)UINT64_MAX;

    for (size_t i = 0; i < recording->count; i++) {
        struct recording_part *part = &recording->parts[i];
        if (is_sampled[i]) {
            struct sampled_process process = {&samples[i], part->process, part->table, &pdbs->processes[i],
                                              &part->annotations};
            samples_explain(&process, &run);
            state_totals(part, &run);
            name_run(run.tree, part->process->stem);
        }
        raw_samples_free(&samples[i]);
    }
    free(is_sampled);
    free(samples);
}
