/* The advisor that LLVM's inliner asks about each call. There is one for each run of the inliner on a module.
 */
#ifndef INLAY_LLVM_ADVISOR_H
#define INLAY_LLVM_ADVISOR_H

#include <llvm/Analysis/InlineAdvisor.h>

#include "inlining.h"

/* With `is_last`, no other inliner follows, and the advisor finishes the module's inlining. */
llvm::InlineAdvisor *new_advisor(std::shared_ptr<Inlining> inlining, llvm::FunctionAnalysisManager &analyses,
                                 const llvm::InlineParams &parameters, llvm::InlineContext context,
                                 bool is_last);

#endif
