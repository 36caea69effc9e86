#include "hosts/dotnet/sampling/samples.h"

#include "base/memory.h"
#include "hosts/dotnet/sampling/sampled_calls.h"
#include "hosts/dotnet/sampling/sampled_targets.h"
#include "model/facts.h"

/* Between calls that fit equally well, each loop around one makes it this many times as likely. */
enum { LOOP_WEIGHT = 8 };

/*
 * A call's own cost shows as samples within these many bytes of its return address or its callee's start. A
 * callee is long-running if it has LONG_RUNNING_RATIO times as many samples as that. Few samples prove
 * little, so BENEFIT_OF_DOUBT more are assumed to have been missed.
 */
enum { NEAR_RETURN = 96, NEAR_ENTRY = 2, LONG_RUNNING_RATIO = 8, BENEFIT_OF_DOUBT = 2 };

struct node_samples {
    uint64_t count;
    uint64_t in_loops;       /* of a call: those that may be in loops of its callee */
    uint64_t return_address; /* of a call, if it is known */
};

struct attribution {
    const struct process_samples *samples;
    struct call_finder finder;
    struct node_samples *nodes;
    struct sampled_targets targets;
    uint64_t outside;
};

static double weight_of(const inlay_table *table, inlay_node call)
{
    double weight = 1;
    for (; call != INLAY_SCRIPT; call = inlay_node_parent(table, call))
        weight *= fact_holds(table, call, FACT_IN_LOOP) ? LOOP_WEIGHT : 1;
    return weight;
}

/* The call that is furthest behind its due. It gets what rounding leaves over, so that none gets it all. */
static inlay_node neediest_call(const struct attribution *self)
{
    const struct call_finder *finder = &self->finder;
    inlay_node neediest = INLAY_NONE;
    double greatest_need = -1;
    for (size_t i = 0; i < finder->count; i++) {
        inlay_node call = finder->calls[i];
        double need = weight_of(finder->table, call) / ((double)self->nodes[call].count + 1);
        if (need > greatest_need) {
            greatest_need = need;
            neediest = call;
        }
    }
    return neediest;
}

/* A guarded call keeps the samples of other targets apart, since they say nothing of its own callee. */
static void give(struct attribution *self, inlay_node call, const inlay_entry *sampled, uint32_t count,
                 bool may_be_in_loop)
{
    inlay_entry entry = inlay_node_entry(self->finder.table, call);
    bool is_own_callee = entry.method.id == sampled->method.id && entry.flags & INLAY_FAILED;
    if (count && !is_own_callee)
        sampled_targets_add(&self->targets, call, sampled, count);
    if (!is_own_callee && entry.flags & INLAY_GUARDED)
        return;
    struct node_samples *samples = &self->nodes[call];
    samples->count += count;
    samples->in_loops += may_be_in_loop ? count : 0;
    samples->return_address = self->finder.return_address;
}

static void share_among_calls(struct attribution *self, const inlay_entry *sampled, uint32_t count,
                              bool may_be_in_loop)
{
    const struct call_finder *finder = &self->finder;
    double all_weights = 0;
    for (size_t i = 0; i < finder->count; i++)
        all_weights += weight_of(finder->table, finder->calls[i]);
    uint32_t left = count;
    for (size_t i = 0; i < finder->count; i++) {
        double part = weight_of(finder->table, finder->calls[i]) / all_weights;
        uint32_t due = part <= 1 ? (uint32_t)(count * part) : 0;
        give(self, finder->calls[i], sampled, due, may_be_in_loop);
        left -= due < left ? due : left;
    }
    for (size_t i = 0; i < finder->count && i < left; i++)
        give(self, neediest_call(self), sampled, 1, may_be_in_loop);
}

static void attribute(struct attribution *self, const struct sample_slot *sample)
{
    uint32_t count = sample->count < UINT32_MAX ? (uint32_t)sample->count : UINT32_MAX;
    const struct code *code = code_map_find(self->finder.map, sample->address);
    if (!code) {
        self->outside += count;
    } else if (code->root) {
        self->nodes[code->root].count += count;
        call_finder_find(&self->finder, code, sample);
        inlay_entry sampled = inlay_node_entry(self->finder.table, code->root);
        share_among_calls(self, &sampled, count,
                          code->has_loop && sample->address - code->start >= NEAR_ENTRY);
        if (self->finder.unreported_caller)
            sampled_targets_add(&self->targets, self->finder.unreported_caller, &sampled, count);
    }
}

/* ---- Long-running callees ---- */

/* At most how many samples were spent on making a call. With no return address, any of them may have been. */
static uint64_t cost_of_call(const struct attribution *self, const struct node_samples *call)
{
    if (!call->return_address || !call->in_loops)
        return call->count;
    uint64_t cost = call->count - call->in_loops;
    const struct code *caller = code_map_find(self->finder.map, call->return_address - 1);
    for (size_t i = 0; i < self->samples->count; i++) {
        const struct sample_slot *slot = &self->samples->slots[i];
        if (slot->address + NEAR_RETURN - call->return_address < UINT64_C(2) * NEAR_RETURN &&
            slot->address - caller->start < caller->size)
            cost += slot->count;
    }
    return cost;
}

/* `calls` are those of one callee. They are judged together, because each may have few samples. */
static bool is_long_running(const struct attribution *self, const struct keyed *calls, size_t count)
{
    uint64_t samples = 0, cost = BENEFIT_OF_DOUBT;
    for (size_t i = 0; i < count; i++)
        samples += self->nodes[calls[i].index].count;
    for (size_t i = 0; i < count && cost <= samples / LONG_RUNNING_RATIO; i++)
        cost += cost_of_call(self, &self->nodes[calls[i].index]);
    return cost <= samples / LONG_RUNNING_RATIO;
}

static void mark_long_running(const struct attribution *self, size_t node_count,
                              struct annotations *annotations)
{
    struct keyed *calls = memory_zeroed(node_count, sizeof *calls);
    size_t count = 0;
    for (inlay_node node = 0; node < node_count; node++) {
        inlay_entry call = inlay_node_entry(self->finder.table, node);
        if (self->nodes[node].count && call.flags & INLAY_FAILED)
            calls[count++] = (struct keyed){call.method.id, node};
    }
    keyed_sort(calls, count);
    for (size_t start = 0, run = 0; start < count; start += run) {
        run = keyed_run(calls + start, count - start);
        bool is_long = is_long_running(self, calls + start, run);
        for (size_t i = start; is_long && i < start + run; i++)
            fact_set_flag(annotations, calls[i].index, FACT_LONG_RUNNING);
    }
    free(calls);
}

void samples_annotate(const struct process_samples *samples, const struct journal_file *process,
                      const inlay_table *recording, const struct reason_table *reasons,
                      struct annotations *annotations, struct sample_totals *totals)
{
    struct code_map map = code_map_read(process, recording);
    size_t node_count = inlay_table_sizes(recording).nodes;
    struct attribution self = {
        .samples = samples,
        .finder = {.table = recording, .map = &map, .reasons = reasons},
        .nodes = memory_zeroed(node_count, sizeof *self.nodes),
    };
    for (size_t i = 0; i < samples->count; i++) {
        attribute(&self, &samples->slots[i]);
        totals->all += samples->slots[i].count;
    }
    for (inlay_node node = 0; node < node_count; node++)
        if (self.nodes[node].count)
            fact_set_number(annotations, node, FACT_SAMPLES, self.nodes[node].count);
    mark_long_running(&self, node_count, annotations);
    sampled_targets_annotate(&self.targets, recording, annotations);
    totals->outside += self.outside;
    fact_set_number(annotations, INLAY_SCRIPT, FACT_SAMPLES, totals->all);
    fact_set_number(annotations, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE, totals->outside);
    call_finder_free(&self.finder);
    free(self.nodes);
    code_map_free(&map);
}
