#include "cost_model.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/ProfileSummaryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/InstIterator.h>

#include "terms.h"

using namespace llvm;

namespace
{

template <class Analysis> struct Getter {
    FunctionAnalysisManager &analyses;

    typename Analysis::Result &operator()(Function &function) const
    {
        return analyses.getResult<Analysis>(function);
    }
};

/* Counting a large callee to its end at every site would take longer than all the rest of recording. */
bool may_be_near_miss(Function &callee, int threshold)
{
    enum { LEAST_LIMIT = 100 };
    int left = std::max<int>(threshold / 2, LEAST_LIMIT);
    for (Instruction &instruction : instructions(callee))
        if (!instruction.isDebugOrPseudoInst() && --left < 0)
            return false;
    return true;
}

/* Whether the cost can differ from that at another site. */
bool has_telling_argument(CallBase &call)
{
    return any_of(call.args(), [](Value *argument) {
        return isa<Constant>(argument) || isa<AllocaInst>(argument->stripInBoundsConstantOffsets());
    });
}

} // namespace

InlineCost CostModel::cost_of(CallBase &some_call, const InlineParams &with)
{
    Function &caller = *call.getCaller(), &callee = *some_call.getCalledFunction();
    auto *profile = analyses.getResult<ModuleAnalysisManagerFunctionProxy>(caller)
                        .getCachedResult<ProfileSummaryAnalysis>(*caller.getParent());
    return getInlineCost(some_call, with, analyses.getResult<TargetIRAnalysis>(callee),
                         Getter<AssumptionAnalysis>{analyses}, Getter<TargetLibraryAnalysis>{analyses},
                         Getter<BlockFrequencyAnalysis>{analyses}, profile);
}

/* This must agree with LLVM's default advisor in every case. */
Ruling CostModel::is_profitable()
{
    auto measure = [&](CallBase &some_call) {
        InlineCost found = cost_of(some_call, parameters);
        if (&some_call == &call)
            cost = found;
        return found;
    };
    bool may_defer = parameters.EnableDeferral.value_or(false);
#if LLVM_VERSION_MAJOR >= 20
    TargetTransformInfo &target = analyses.getResult<TargetIRAnalysis>(*call.getCalledFunction());
    bool inlines = shouldInline(call, target, measure, remarks, may_defer).has_value();
#else
    bool inlines = shouldInline(call, measure, remarks, may_defer).has_value();
#endif
    if (*cost && !inlines)
        return {false, LLVM_REASON_DEFERRED};
    /* "high cost" is LLVM's word when it stopped counting because the threshold was already passed. */
    if (!cost->isVariable() && StringRef(cost->getReason()) != "high cost")
        return {inlines, cost->getReason()};
    return {inlines, inlines ? LLVM_REASON_CHEAP : LLVM_REASON_COSTLY};
}

Ruling CostModel::is_possible()
{
    Function &callee = *call.getCalledFunction();
    TargetTransformInfo &target = analyses.getResult<TargetIRAnalysis>(callee);
    std::optional<InlineResult> by_attributes =
        getAttributeBasedInliningDecision(call, &callee, target, Getter<TargetLibraryAnalysis>{analyses});
    InlineResult result = by_attributes ? *by_attributes : isInlineViable(callee);
    /* What makes a callee unfit, such as a call of itself, may be dead code at this site. */
    if (result.isSuccess() ||
        (!by_attributes && getInliningCostEstimate(call, target, Getter<AssumptionAnalysis>{analyses})))
        return {true, nullptr};
    return {false, result.getFailureReason()};
}

/* LLVM stops counting at the threshold. A count that goes on can decide otherwise, so it is a second one. */
Cost CostModel::count_in_full(Cost first)
{
    if (!may_be_near_miss(*call.getCalledFunction(), first.threshold))
        return first;
    InlineParams in_full = parameters;
    in_full.ComputeFullInlineCost = true;
    InlineCost whole = cost_of(call, in_full);
    return whole.isVariable() && !whole ? Cost{whole.getCost(), whole.getThreshold(), true} : first;
}

void CostModel::note_cost(Decision &decision)
{
    if (!cost || *cost || !cost->isVariable()) {
        decision.cost.reset();
        return;
    }
    Cost first{cost->getCost(), cost->getThreshold(), false};
    CountedCost own, &shared = decision.callee->usual_cost;
    std::optional<CountedCost> &known = decision.cost;
    if (known && known->first == first)
        return;
    CountedCost &counted = has_telling_argument(call) ? own : shared;
    if (!(counted.first == first))
        counted = {first, count_in_full(first)};
    known = counted;
}
