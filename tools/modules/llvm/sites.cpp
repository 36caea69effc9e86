#include "sites.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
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

void set_number(CallBase &call, uint64_t number)
{
    LLVMContext &context = call.getContext();
    Constant *value = ConstantInt::get(Type::getInt64Ty(context), number);
    call.setMetadata(site_kind, MDNode::get(context, ConstantAsMetadata::get(value)));
}

std::optional<uint64_t> number_of(const CallBase &call)
{
    const MDNode *node = call.getMetadata(site_kind);
    const auto *number = node && node->getNumOperands() == 1
                             ? mdconst::dyn_extract_or_null<ConstantInt>(node->getOperand(0))
                             : nullptr;
    return number ? std::optional(number->getLimitedValue()) : std::nullopt;
}

void carry_number(CallBase &call, uint64_t number)
{
    call.addFnAttr(Attribute::get(call.getContext(), site_attribute, std::to_string(number)));
}

bool may_become_invoke(const CallBase &call)
{
    return isa<CallInst>(call) && !call.doesNotThrow();
}

/* Moves the number of a call from its attribute back to its metadata. */
void recover_number(CallBase &call)
{
    Attribute attribute = call.getAttributes().getFnAttr(site_attribute);
    uint64_t number = 0;
    if (attribute.isValid() && !attribute.getValueAsString().getAsInteger(10, number)) {
        set_number(call, number);
        call.removeFnAttr(site_attribute);
    }
}

/* The site of the copy that an inline makes of a call. `inner` is null if that has lost its own. */
Site site_of_copy(const Site *inner, const Site &inlined, const Root &root, const Decision &decision)
{
    Site copy = inner ? *inner : Site{};
    if (!inner || copy.via)
        copy.offset = offset_from_hash(copy.path);
    copy.path = mix(mix(mix(inlined.path, decision.offset), decision.callee->symbol_id), copy.path);
    copy.root = &root;
    copy.via = &decision;
    copy.lender = nullptr;
    return copy;
}

} // namespace

CallBase *as_call(Instruction &instruction)
{
    auto *call = dyn_cast<CallBase>(&instruction);
    return call && !(call->getCalledFunction() && call->getCalledFunction()->isIntrinsic()) ? call : nullptr;
}

Weight weight_of(Function &function)
{
    Weight weight;
    for (Instruction &instruction : instructions(function)) {
        weight.instructions += !instruction.isDebugOrPseudoInst();
        auto *variable = dyn_cast<AllocaInst>(&instruction);
        if (auto size =
                variable ? variable->getAllocationSize(function.getParent()->getDataLayout()) : std::nullopt)
            weight.stack_bytes += size->getKnownMinValue();
    }
    return weight;
}

/* ThinLTO adds a hash of the module to the symbols that it makes global, and clang may add one of the path.
 */
uint64_t symbol_id(StringRef symbol, bool has_first_scheme)
{
    if (!symbol.contains('.'))
        return mix(xxh3_64bits(symbol), 0);
    auto [start, rest] = symbol.split(".llvm.").first.split(".__uniq.");
    if (has_first_scheme || rest.empty())
        return mix(xxh3_64bits(symbol.split(".llvm.").first), 0);
    return mix(xxh3_64bits(start), xxh3_64bits(rest.ltrim("0123456789")));
}

size_t Sites::stamp(CallBase &call, const Site &site)
{
    sites.push_back(site);
    set_number(call, sites.size() - 1);
    return sites.size() - 1;
}

Site *Sites::find(const CallBase &call)
{
    std::optional<uint64_t> number = number_of(call);
    return number && *number < sites.size() ? &sites[*number] : nullptr;
}

void Sites::number_calls(Function &function, Method &method, bool has_first_scheme)
{
    uint32_t count = 0;
    for (Instruction &instruction : instructions(function)) {
        method.own_instructions += !instruction.isDebugOrPseudoInst();
        if (CallBase *call = as_call(instruction)) {
            count++;
            stamp(*call, {nullptr, nullptr, count, count, Legacy::none, &method, count});
            const Function *callee = call->getCalledFunction();
            method.shape = mix(method.shape, callee ? symbol_id(callee->getName(), has_first_scheme) : 0);
        }
    }
}

Site &Sites::site_of(CallBase &call, const Root &root)
{
    Site *site = find(call);
    if (site && (!site->via || site->root == &root))
        return *site;
    /* Another pass made the call, or copied it here from another function. */
    Site stray = site ? *site : Site{};
    stray.root = nullptr;
    stray.via = nullptr;
    stray.offset = offset_from_hash(stray.path);
    return sites[stamp(call, stray)];
}

void Sites::begin_inline(CallBase &call, const Root &root, Decision &decision)
{
    const Site &inlined = site_of(call, root);
    decision.added = weight_of(*call.getCalledFunction());
    for (Instruction &instruction : instructions(*call.getCalledFunction())) {
        CallBase *inner = as_call(instruction);
        if (!inner)
            continue;
        restamped.emplace_back(inner, inner->getMetadata(site_kind));
        size_t number = stamp(*inner, site_of_copy(find(*inner), inlined, root, decision));
        if (isa<InvokeInst>(call) && may_become_invoke(*inner)) {
            carry_number(*inner, number);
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
    for (Instruction &instruction : instructions(caller))
        if (auto *call = dyn_cast<CallBase>(&instruction))
            recover_number(*call);
}

void Sites::lend(CallBase &call)
{
    Site *site = find(call);
    if (!site)
        site = &sites[stamp(call, {nullptr, nullptr, offset_from_hash(0)})];
    site->lender = call.getCaller();
    if (may_become_invoke(call))
        carry_number(call, *number_of(call));
}

bool Sites::adopt(CallBase &call, const Site &inlined, const Root &root, const Decision &decision)
{
    if (isa<InvokeInst>(call) && !find(call))
        recover_number(call);
    const Site *lent = find(call);
    if (!lent || !lent->lender || lent->lender == call.getCaller())
        return false;
    call.removeFnAttr(site_attribute);
    stamp(call, site_of_copy(lent, inlined, root, decision));
    return true;
}

void Sites::stop_lending(CallBase &call)
{
    recover_number(call);
}

void Sites::clear(Function &function, bool keeps_vetoes)
{
    for (Instruction &instruction : instructions(function)) {
        if (!instruction.hasMetadataOtherThanDebugLoc())
            continue;
        auto *call = dyn_cast<CallBase>(&instruction);
        const Site *site = call && keeps_vetoes ? find(*call) : nullptr;
        if (site && site->legacy == Legacy::vetoed) {
            call->removeFnAttr(Attribute::AlwaysInline);
            call->setIsNoInline();
        }
        instruction.setMetadata(site_kind, nullptr);
    }
}
