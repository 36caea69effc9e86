#include "remaining_calls.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "attributes.h"
#include "terms.h"

using namespace llvm;

namespace
{

/* The pass manager's own analyses cannot be asked for while it discards the advisor. */
struct Heat {
    explicit Heat(Function &function) : dominators(function), loops(dominators)
    {
        if (!function.getEntryCount())
            return;
        branches.emplace(function, loops);
        frequencies.emplace(function, *branches, loops);
    }

    DominatorTree dominators;
    LoopInfo loops;
    std::optional<BranchProbabilityInfo> branches;
    std::optional<BlockFrequencyInfo> frequencies;
};

bool is_kept(Function &function)
{
    return !function.isDeclarationForLinker() &&
           !(function.isDiscardableIfUnused() && function.use_empty()) &&
           function.getName() != terminate_helper;
}

/* Clang marks the load of an object's table, and rustc the load from it. */
bool is_virtual(CallBase &call)
{
    auto *slot = dyn_cast<LoadInst>(call.getCalledOperand());
    if (!slot || slot->hasMetadata(LLVMContext::MD_invariant_load))
        return slot;
    auto *table = dyn_cast<LoadInst>(slot->getPointerOperand()->stripInBoundsConstantOffsets());
    const MDNode *type = table ? table->getMetadata(LLVMContext::MD_tbaa) : nullptr;
    return type && type->isTBAAVtableAccess();
}

class RemainingCalls
{
  public:
    explicit RemainingCalls(Inlining &inlining)
        : inlining(inlining), library(Triple(inlining.module.getTargetTriple()))
    {
    }

    void note(Function &function)
    {
        Root &root = inlining.root_of(function);
        root.keep();
        std::optional<Heat> heat;
        for (Instruction &instruction : instructions(function)) {
            CallBase *call = as_call(instruction);
            Decision *decision = call && !call->isInlineAsm() ? decision_for(*call, root) : nullptr;
            if (!decision || (function.size() == 1 && !function.getEntryCount()))
                continue;
            if (!heat)
                heat.emplace(function);
            decision->loop_depth = heat->loops.getLoopDepth(call->getParent());
            if (heat->frequencies)
                decision->runs = heat->frequencies->getBlockProfileCount(call->getParent());
        }
        root.note_removed_calls();
    }

  private:
    bool belongs_to_system(const Function &declared)
    {
        static constexpr StringRef reserved[] = {"__",     "_Unwind_", "_ZSt", "_ZNSt",
                                                 "_ZNKSt", "_ZNSo",    "_ZNSi"};
        const DISubprogram *declaration = declared.getSubprogram();
        LibFunc known;
        return library.getLibFunc(declared.getName(), known) ||
               (declaration && declaration->getFilename().starts_with("/usr/include/")) ||
               any_of(reserved, [&](StringRef start) { return declared.getName().starts_with(start); });
    }

    const char *why_unasked(CallBase &call, const GlobalValue *callee)
    {
        if (!callee)
            return is_virtual(call) ? LLVM_REASON_VIRTUAL : LLVM_REASON_INDIRECT;
        const auto *function = dyn_cast<Function>(callee);
        if (!function)
            return isa<GlobalIFunc>(callee) ? LLVM_REASON_CLONES : LLVM_REASON_ALIAS;
        if (!function->isDeclaration())
            return call.getCalledFunction() ? LLVM_REASON_UNASKED : LLVM_REASON_MISMATCH;
        auto [found, is_new] = is_of_library.try_emplace(function);
        if (is_new)
            found->second = belongs_to_system(*function);
        if (found->second)
            return LLVM_REASON_LIBRARY;
        return StringRef(inlining.unit.lto) == LTO_DURING ? LLVM_REASON_UNLINKED : LLVM_REASON_ELSEWHERE;
    }

    Decision *decision_for(CallBase &call, Root &root)
    {
        const auto *named = dyn_cast<GlobalValue>(call.getCalledOperand());
        if (named && named->getName() == terminate_helper)
            return nullptr;
        const Site &site = inlining.sites.site_of(call, root);
        StringRef reason = why_unasked(call, named);
        Method &callee =
            named ? inlining.method_of(*named)
                  : inlining.unknown_method(
                        reason == LLVM_REASON_VIRTUAL ? LLVM_NAME_VIRTUAL : LLVM_NAME_INDIRECT, site);
        callee.last_caller = &root;
        Decision &decision = inlining.visit(call, root, site, callee);
        decision.only_throws = call.doesNotReturn();
        if (decision.reason)
            return &decision;
        /* A later pass copied a call that is listed, or merged some so that their site was lost. */
        if ((decision.offset != site.offset || reason == LLVM_REASON_UNASKED) && root.has_refused(callee))
            return nullptr;
        root.settle(decision, false, reason.data());
        return &decision;
    }

    Inlining &inlining;
    TargetLibraryInfoImpl library;
    DenseMap<const Function *, bool> is_of_library;
};

} // namespace

void note_remaining_calls(Inlining &inlining)
{
    RemainingCalls calls(inlining);
    for (Function &function : inlining.module)
        if (is_kept(function))
            calls.note(function);
}
