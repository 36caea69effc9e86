#include "sites.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace
{

/*
 * LLVM gives this kind only to globals, so on a call it is free. A kind of our own would be listed in every
 * bitcode file, which would then differ from that of a plain build.
 */
constexpr unsigned site_kind = LLVMContext::MD_associated;

/* Inlining an invoke turns the callee's calls into invokes, which keep attributes but not metadata. */
constexpr char site_attribute[] = "inlay-site";

/* Intrinsics are left out, so that debug information changes no number. */
CallBase *as_call(Instruction &instruction)
{
    auto *call = dyn_cast<CallBase>(&instruction);
    return call && !(call->getCalledFunction() && call->getCalledFunction()->isIntrinsic()) ? call : nullptr;
}

void set_number(CallBase &call, uint64_t number)
{
    LLVMContext &context = call.getContext();
    Constant *value = ConstantInt::get(Type::getInt64Ty(context), number);
    call.setMetadata(site_kind, MDNode::get(context, ConstantAsMetadata::get(value)));
}

} // namespace

/* ThinLTO adds a hash of the whole module to the symbols that it makes global. */
uint64_t symbol_id(StringRef symbol)
{
    return mix(xxh3_64bits(symbol.contains('.') ? symbol.split(".llvm.").first : symbol), 0);
}

size_t Sites::stamp(CallBase &call, const Site &site)
{
    sites.push_back(site);
    set_number(call, sites.size() - 1);
    return sites.size() - 1;
}

Site *Sites::find(const CallBase &call)
{
    const MDNode *node = call.getMetadata(site_kind);
    const auto *number = node && node->getNumOperands() == 1
                             ? mdconst::dyn_extract_or_null<ConstantInt>(node->getOperand(0))
                             : nullptr;
    return number && number->getValue().ult(sites.size()) ? &sites[number->getZExtValue()] : nullptr;
}

uint64_t Sites::number_calls(Function &function)
{
    uint64_t shape = 0;
    uint32_t count = 0;
    for (Instruction &instruction : instructions(function)) {
        if (CallBase *call = as_call(instruction)) {
            count++;
            stamp(*call, {nullptr, nullptr, count, count});
            const Function *callee = call->getCalledFunction();
            shape = mix(shape, callee ? symbol_id(callee->getName()) : 0);
        }
    }
    return shape;
}

Site &Sites::site_of(CallBase &call, const Root &root)
{
    Site *site = find(call);
    if (site && (!site->via || site->root == &root))
        return *site;
    /* Another pass made the call, or copied it here from another function. */
    Site stray = site ? Site{nullptr, nullptr, 0, site->path, site->legacy} : Site{};
    stray.offset = offset_from_hash(stray.path);
    return sites[stamp(call, stray)];
}

void Sites::begin_inline(CallBase &call, const Root &root, const Decision &decision)
{
    uint64_t path = mix(mix(site_of(call, root).path, decision.offset), decision.callee->id);
    for (Instruction &instruction : instructions(*call.getCalledFunction())) {
        CallBase *inner_call = as_call(instruction);
        if (!inner_call)
            continue;
        const Site *found = find(*inner_call);
        Site inner = found ? *found : Site{};
        uint32_t offset = found && !inner.via ? inner.offset : offset_from_hash(inner.path);
        restamped.emplace_back(inner_call, inner_call->getMetadata(site_kind));
        size_t number = stamp(*inner_call, {&root, &decision, offset, mix(path, inner.path), inner.legacy});
        if (isa<InvokeInst>(call) && isa<CallInst>(inner_call) && !inner_call->doesNotThrow()) {
            inner_call->addFnAttr(Attribute::get(call.getContext(), site_attribute, std::to_string(number)));
            has_attributes = true;
        }
    }
}

void Sites::end_inline(Function &caller)
{
    for (auto &[handle, metadata] : restamped) {
        auto *call = cast_or_null<CallBase>(static_cast<Value *>(handle));
        if (call)
            call->setMetadata(site_kind, metadata);
        if (call && has_attributes)
            call->removeFnAttr(site_attribute);
    }
    restamped.clear();
    if (!std::exchange(has_attributes, false))
        return;
    /* Cloning can turn an indirect call into that of an intrinsic, so every call is looked at. */
    for (Instruction &instruction : instructions(caller)) {
        auto *call = dyn_cast<CallBase>(&instruction);
        Attribute attribute = call ? call->getAttributes().getFnAttr(site_attribute) : Attribute();
        uint64_t number = 0;
        if (attribute.isValid() && !attribute.getValueAsString().getAsInteger(10, number)) {
            set_number(*call, number);
            call->removeFnAttr(site_attribute);
        }
    }
}

void Sites::clear(Function &function, bool keeps_vetoes)
{
    for (Instruction &instruction : instructions(function)) {
        if (!instruction.hasMetadataOtherThanDebugLoc())
            continue;
        auto *call = dyn_cast<CallBase>(&instruction);
        const Site *site = call && keeps_vetoes ? find(*call) : nullptr;
        if (site && site->legacy == Legacy::vetoed && !call->hasFnAttr(Attribute::AlwaysInline))
            call->setIsNoInline();
        instruction.setMetadata(site_kind, nullptr);
    }
}
