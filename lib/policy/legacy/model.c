#include "policy/legacy/model.h"

enum {
    ALWAYS_INLINE_IL_SIZE = 16,
    MAX_IL_SIZE = 100,
    MAX_STACK = 16,
    MAX_BASIC_BLOCKS = 5,
    MAX_INLINE_DEPTH = 20
};

/* Native sizes, in tenths of a byte. */
enum { CALL_SIZE = 55, SCALAR_ARGUMENT_SIZE = 30, STRUCT_ARGUMENT_SIZE = 10, STRUCT_SLOT_SIZE = 20 };

static double call_size(const inlay_facts *facts)
{
    double scalars = (double)facts->scalar_arguments + (facts->flags & INLAY_FACT_HAS_THIS ? 1 : 0);
    return CALL_SIZE + SCALAR_ARGUMENT_SIZE * scalars +
           STRUCT_ARGUMENT_SIZE * (double)facts->struct_arguments +
           STRUCT_SLOT_SIZE * (double)facts->struct_slots;
}

static double callee_multiplier(uint32_t flags)
{
    static const struct {
        uint32_t fact;
        double bonus;
    } bonuses[] = {
        {INLAY_FACT_CONSTRUCTOR, 1.5}, {INLAY_FACT_PROMOTABLE, 3},
        {INLAY_FACT_SIMD, 3},          {INLAY_FACT_WRAPPER, 1},
        {INLAY_FACT_CONSTANT_TEST, 1}, {INLAY_FACT_MOSTLY_LOAD_STORE, 3},
        {INLAY_FACT_RANGE_CHECK, 0.5}, {INLAY_FACT_TESTS_CONSTANT_ARGUMENT, 3},
    };
    /* Some future caller of a prejit root may pass a constant. */
    if ((flags & INLAY_FACT_PREJIT_ROOT) && (flags & (INLAY_FACT_TESTS_ARGUMENT | INLAY_FACT_CONSTANT_TEST)))
        flags |= INLAY_FACT_TESTS_CONSTANT_ARGUMENT;
    double sum = 0;
    for (size_t i = 0; i < sizeof bonuses / sizeof *bonuses; i++)
        if (flags & bonuses[i].fact)
            sum += bonuses[i].bonus;
    return sum;
}

static double multiplier(const inlay_facts *facts)
{
    double callee = callee_multiplier(facts->flags);
    switch (facts->flags & INLAY_FACT_PREJIT_ROOT ? INLAY_FREQUENCY_HOT : facts->frequency) {
    case INLAY_FREQUENCY_RARE:
        return 1.3; /* whatever the callee is like */
    case INLAY_FREQUENCY_BORING:
        return callee + 1.3;
    case INLAY_FREQUENCY_WARM:
        return callee + 2;
    case INLAY_FREQUENCY_LOOP:
    case INLAY_FREQUENCY_HOT:
        return callee + 3;
    default:
        return callee;
    }
}

static double total_multiplier(const inlay_facts *facts)
{
    return multiplier(facts) + facts->extra_multiplier;
}

int32_t inlay_facts_threshold(const inlay_facts *facts)
{
    double threshold = call_size(facts) * total_multiplier(facts);
    if (threshold >= INT32_MAX)
        return INT32_MAX;
    return threshold > INT32_MIN ? (int32_t)threshold : INT32_MIN;
}

static struct legacy_decision judge_profit(const inlay_facts *facts, inlay_decision rejection)
{
    struct estimate estimate = {facts->callee_size, inlay_facts_threshold(facts), call_size(facts),
                                total_multiplier(facts)};
    if (estimate.callee_size > estimate.threshold)
        return (struct legacy_decision){rejection, INLAY_REASON_UNPROFITABLE, true, estimate};
    return (struct legacy_decision){INLAY_CANDIDATE, "profitable inline", true, estimate};
}

static struct legacy_decision without_estimate(inlay_decision decision, const char *reason)
{
    return (struct legacy_decision){.decision = decision, .reason = reason};
}

/* The tests that CoreCLR makes before it splits the callee into basic blocks. */
static struct legacy_decision judge_size_and_depth(const struct attempt *attempt, const inlay_facts *facts,
                                                   bool forced)
{
    uint32_t il_size = attempt->call.il_size;
    if (!forced && il_size > MAX_IL_SIZE)
        return without_estimate(INLAY_NEVER, "too many il bytes");
    if (!forced && facts->max_stack > MAX_STACK)
        return without_estimate(INLAY_NEVER, "maxstack too big");
    if (attempt->depth > MAX_INLINE_DEPTH)
        return without_estimate(INLAY_FAILURE, "too deep");
    if (forced)
        return without_estimate(INLAY_CANDIDATE, INLAY_REASON_FORCED);
    if (il_size && il_size <= ALWAYS_INLINE_IL_SIZE)
        return without_estimate(INLAY_CANDIDATE, "below ALWAYS_INLINE size");
    return judge_profit(facts, INLAY_FAILURE);
}

/* Why the callee's basic blocks rule it out at every site, or NULL. */
static const char *objection_to_blocks(const inlay_facts *facts)
{
    if (facts->flags & INLAY_FACT_NO_RETURN)
        return INLAY_REASON_NO_RETURN;
    return facts->basic_blocks > MAX_BASIC_BLOCKS ? "too many basic blocks" : NULL;
}

/* The order is that of CoreCLR 3.1. It matters: the first objection decides between failure and never. */
struct legacy_decision inl_model_judge(const struct attempt *attempt, const inlay_facts *facts)
{
    if (attempt->state.prejit) {
        inlay_facts alone = *facts;
        alone.flags |= INLAY_FACT_PREJIT_ROOT;
        return judge_profit(&alone, INLAY_NEVER);
    }
    bool forced = attempt->call.flags & INLAY_FORCE_INLINE;
    struct legacy_decision opinion = judge_size_and_depth(attempt, facts, forced);
    const char *objection = forced ? NULL : objection_to_blocks(facts);
    if (opinion.decision == INLAY_CANDIDATE && objection) {
        opinion.decision = INLAY_NEVER;
        opinion.reason = objection;
    }
    return opinion;
}
