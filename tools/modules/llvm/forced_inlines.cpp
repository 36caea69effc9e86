#include "forced_inlines.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>

#include "terms.h"

using namespace llvm;

namespace
{

/* Tells our noinline from the user's, on the call and on its copies. */
constexpr char veto_attribute[] = "inlay-veto";

struct AlwaysInline final : Opinions {
    Ruling is_profitable() override
    {
        return {true, LLVM_REASON_ALWAYS};
    }

    Ruling is_possible() override
    {
        return {true, nullptr};
    }
};

void lift_veto(CallBase &call)
{
    if (call.getAttributes().hasFnAttr(veto_attribute)) {
        call.removeFnAttr(veto_attribute);
        call.removeFnAttr(Attribute::NoInline);
    }
}

} // namespace

ForcedInlines::Watched::Watched(ForcedInlines &owner, CallBase &call, const Site &site, Decision &decision,
                                const char *reason)
    : CallbackVH(&call), owner(owner), caller(*call.getCaller()), callee(*call.getCalledFunction()),
      site(site), decision(decision), reason(reason)
{
}

void ForcedInlines::Watched::deleted()
{
    setValPtr(nullptr);
    /* The pass also erases whole functions, which it first takes out of the module. */
    if (!caller.getParent())
        return;
    owner.inlining.root_of(caller).settle(decision, true, reason);
    decision.added = weight_of(callee);
    if (owner.callees.lookup(&callee).has_calls)
        owner.adopt_copies(*this);
}

ForcedInlines::ForcedInlines(Inlining &inlining) : inlining(inlining)
{
    inlining.round++;
    for (Function &function : inlining.module)
        for (Instruction &instruction : instructions(function))
            if (CallBase *call = as_call(instruction))
                consider(*call);
}

ForcedInlines::~ForcedInlines()
{
    if (callees.empty())
        return;
    for (Function &function : inlining.module) {
        for (Instruction &instruction : instructions(function)) {
            if (auto *call = dyn_cast<CallBase>(&instruction)) {
                inlining.sites.stop_lending(*call);
                if (has_vetoes)
                    lift_veto(*call);
            }
        }
    }
}

ForcedInlines::Callee ForcedInlines::prepare(Function &function)
{
    auto [found, is_new] = callees.try_emplace(&function);
    Callee &callee = found->second;
    if (!is_new)
        return callee;
    callee = {!function.isPresplitCoroutine() && isInlineViable(function).isSuccess(), false};
    for (Instruction &instruction : instructions(function)) {
        CallBase *call = callee.is_viable ? as_call(instruction) : nullptr;
        if (call)
            inlining.sites.lend(*call);
        callee.has_calls |= call != nullptr;
    }
    return callee;
}

void ForcedInlines::consider(CallBase &call)
{
    Function *callee = call.getCalledFunction();
    if (!callee || callee->isDeclaration() || !call.hasFnAttr(Attribute::AlwaysInline) ||
        call.getAttributes().hasFnAttr(Attribute::NoInline) || !prepare(*callee).is_viable)
        return;
    Root &root = inlining.root_of(*call.getCaller());
    Site &site = inlining.sites.site_of(call, root);
    Decision &decision = inlining.visit_candidate(call, root, site);
    AlwaysInline opinions;
    Ruling ruling = judge(decision, site.legacy, opinions);
    /* The pass may never get to the call, so this does not count as one of the inliner's visits. */
    decision.visits--;
    if (ruling.inlines) {
        watched.emplace_back(*this, call, site, decision, ruling.reason);
        return;
    }
    root.settle(decision, false, ruling.reason);
    call.addFnAttr(Attribute::NoInline);
    call.addFnAttr(Attribute::get(call.getContext(), veto_attribute));
    has_vetoes = true;
}

void ForcedInlines::adopt_copies(const Watched &inlined)
{
    Root &root = inlining.root_of(inlined.caller);
    bool lends_copies = callees.count(&inlined.caller);
    for (Instruction &instruction : instructions(inlined.caller)) {
        CallBase *call = as_call(instruction);
        if (!call || !inlining.sites.adopt(*call, inlined.site, root, inlined.decision))
            continue;
        if (lends_copies)
            inlining.sites.lend(*call);
        lift_veto(*call);
        consider(*call);
    }
}
