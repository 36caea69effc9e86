#include "model/compilations.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/facts.h"
#include "model/method_index.h"

/* A method's code of a later stage replaces that of an earlier one. */
enum stage { STAGE_PRECOMPILED, STAGE_INSTRUMENTED, STAGE_OSR, STAGE_ORDINARY };

static enum stage stage_of(uint32_t variant)
{
    if (variant & INLAY_VARIANT_PREJIT)
        return STAGE_PRECOMPILED;
    if (variant & INLAY_VARIANT_OSR)
        return STAGE_OSR;
    return variant & INLAY_VARIANT_INSTRUMENTED ? STAGE_INSTRUMENTED : STAGE_ORDINARY;
}

bool compilation_is_optimised(const inlay_table *table, inlay_node root)
{
    if (fact_holds(table, root, FACT_NOT_OPTIMISED))
        return false;
    uint32_t variant = inlay_node_entry(table, root).variant;
    /* Release 1.0.0 recorded an optimised tier 0 as plain tier 0, and only its calls give it away. */
    return !(variant & INLAY_VARIANT_TIER0) || variant & INLAY_VARIANT_OPTIMISED ||
           inlay_node_child(table, root);
}

/* Release 1.1.0 did not state the cause, but nothing else leaves tier 1 unoptimised. */
bool compilation_is_too_large(const inlay_table *table, inlay_node root)
{
    return fact_text(table, root, FACT_TOO_LARGE) ||
           (fact_holds(table, root, FACT_NOT_OPTIMISED) &&
            inlay_node_entry(table, root).variant & INLAY_VARIANT_TIER1);
}

bool compilation_is_stuck(const inlay_table *table, inlay_node root)
{
    return fact_text(table, root, FACT_TOO_LARGE) || fact_modifiers(table, root) & MODIFIER_NO_OPTIMIZATION;
}

static uint64_t key_with_text(uint64_t key, const char *text)
{
    return text ? key_with(key, key_of_bytes(text, strlen(text))) : key;
}

/* What the compilations of one method in one process share. */
static uint64_t key_of_method(const inlay_table *table, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(table, root);
    uint64_t key = method_key(entry.method);
    if (!key && !entry.name)
        return key_with(0, root);
    /* The methods of several modules share a token, and dynamic methods may share everything but their body.
     */
    if (!entry.method.id && !entry.method.hash)
        key = key_with_text(key, entry.name);
    return key_with_text(key_with(key, entry.il_size), fact_text(table, root, FACT_PROCESS));
}

/* `roots` are one method's optimised compilations, in the script's order. Their keys are overwritten. */
static void mark_final(const inlay_table *table, struct keyed *roots, size_t count, bool *is_final)
{
    enum stage last_stage = STAGE_PRECOMPILED;
    for (size_t i = 0; i < count; i++) {
        uint32_t variant = inlay_node_entry(table, roots[i].index).variant;
        enum stage stage = stage_of(variant);
        uint32_t entry_point = stage == STAGE_OSR ? variant >> INLAY_VARIANT_OSR_SHIFT : 0;
        roots[i].key = (uint64_t)stage << 32 | entry_point;
        if (stage > last_stage)
            last_stage = stage;
    }
    keyed_sort(roots, count);
    for (size_t at = 0; at < count;) {
        at += keyed_run(roots + at, count - at);
        is_final[roots[at - 1].index] = roots[at - 1].key >> 32 == last_stage;
    }
}

bool *compilations_final(const inlay_table *table)
{
    struct keyed *roots = NULL;
    size_t count = 0, capacity = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        if (!compilation_is_optimised(table, root))
            continue;
        roots = memory_grow(roots, count, &capacity, sizeof *roots);
        roots[count++] = (struct keyed){key_of_method(table, root), root};
    }
    keyed_sort(roots, count);

    bool *is_final = memory_zeroed(inlay_table_sizes(table).nodes, sizeof *is_final);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(roots + at, count - at);
        mark_final(table, roots + at, length, is_final);
    }
    free(roots);
    return is_final;
}

bool compilation_size(const inlay_table *table, inlay_node root, uint64_t *size)
{
    uint32_t hot = 0, cold = 0;
    if (!fact_number(table, root, FACT_HOT_SIZE, &hot))
        return false;
    fact_number(table, root, FACT_COLD_SIZE, &cold);
    *size = (uint64_t)hot + cold;
    return true;
}

uint64_t compilation_samples(const inlay_table *table, inlay_node root)
{
    uint32_t samples = 0;
    fact_number(table, root, FACT_SAMPLES, &samples);
    return samples;
}

double compilation_share(const inlay_table *table, inlay_node root)
{
    uint64_t samples = compilation_samples(table, root), total = compilation_samples(table, INLAY_SCRIPT);
    return total ? (double)(samples < total ? samples : total) / (double)total : 0;
}
