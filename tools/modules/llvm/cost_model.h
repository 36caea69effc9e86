/* What LLVM would do with a call by itself. */
#ifndef INLAY_LLVM_COST_MODEL_H
#define INLAY_LLVM_COST_MODEL_H

#include <llvm/Analysis/InlineAdvisor.h>

#include "judge.h"

class CostModel final : public Opinions
{
  public:
    CostModel(llvm::CallBase &call, llvm::FunctionAnalysisManager &analyses,
              const llvm::InlineParams &parameters, llvm::OptimizationRemarkEmitter &remarks)
        : call(call), analyses(analyses), parameters(parameters), remarks(remarks)
    {
    }

    Ruling is_profitable() override;
    Ruling is_possible() override;

    /* Gives a decision the cost and the threshold, if LLVM found the call too costly. */
    void note_cost(Decision &decision);

    std::optional<llvm::InlineCost> cost; /* once is_profitable has been asked */

  private:
    llvm::InlineCost cost_of(llvm::CallBase &some_call, const llvm::InlineParams &with);
    Cost count_in_full(Cost first);

    llvm::CallBase &call;
    llvm::FunctionAnalysisManager &analyses;
    const llvm::InlineParams &parameters;
    llvm::OptimizationRemarkEmitter &remarks;
};

#endif
