#include "inlining.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "attributes.h"
#include "file_tags.h"
#include "link_output.h"
#include "process.h"
#include "remaining_calls.h"
#include "session.h"
#include "terms.h"

using namespace llvm;

namespace
{

/* A source file's path from the command's folder, or its whole path if it is elsewhere. */
std::string path_from_top(StringRef given)
{
    SmallString<256> path;
    StringRef folder = sys::path::parent_path(given);
    const char *top = getenv(TOP_VARIABLE);
    /* What rustc and a JIT name their modules is no file. */
    if (!top || !sys::fs::exists(given) || sys::fs::real_path(folder.empty() ? "." : folder, path))
        return given.str();
    sys::path::append(path, sys::path::filename(given));
    StringRef below = path;
    return (below.consume_front(top) && below.consume_front("/") ? below : StringRef(path)).str();
}

/* DWARF 5 has one for each file. LLVM names the kinds CSK_MD5, CSK_SHA1 and CSK_SHA256. */
std::string checksum_of(const DIFile &file)
{
    auto checksum = file.getChecksum();
    if (!checksum)
        return "";
    return checksum->getKindAsString().split('_').second.lower() + ":" + checksum->Value.str();
}

/* Whether a function may not compile, or may mean something else, unless it is inlined. */
bool depends_on_its_caller(Function &function)
{
    return any_of(instructions(function), [](Instruction &instruction) {
        auto *call = dyn_cast<CallBase>(&instruction);
        Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::ID(Intrinsic::not_intrinsic);
        return (call && call->isInlineAsm()) || id == Intrinsic::is_constant || id == Intrinsic::objectsize ||
               id == Intrinsic::returnaddress || id == Intrinsic::frameaddress;
    });
}

} // namespace

Inlining::Inlining(Module &module, bool is_linking) : module(module)
{
    unit.replaying = session_policy();
    unit.recording.recorder = std::exchange(unit.replaying.recorder, nullptr);
    unit.replaying.name = unit.recording.name = method_name;
    /* A root passes its source file as the compilation's user data. */
    unit.replaying.assembly = [](void *source, void *) { return static_cast<const char *>(source); };
    identify_unit(is_linking);
    for (Function &function : module)
        if (!function.isDeclaration())
            sites.number_calls(function, method_of(function), unit.has_first_scheme);
}

void Inlining::identify_unit(bool is_linking)
{
    inlay_engine *engine = unit.replaying.engine;
    inlay_context hold = engine ? inlay_begin(engine, {}, 0) : inlay_context{};
    const inlay_table *script = engine ? inlay_context_table(hold) : nullptr;
    StringRef scheme = script ? inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME) : nullptr;
    unit.has_first_scheme = scheme == LLVM_FIRST_ID_SCHEME;
    lists_forced_inlines = scheme == LLVM_ID_SCHEME;
    leaves_methods_to_llvm =
        !script || inlay_node_entry(script, INLAY_SCRIPT).unlisted_methods == INLAY_FALLBACK_HOST;

    unit.source = sys::path::remove_leading_dotslash(module.getSourceFileName()).str();
    /* A build may compile one file both as position-independent code and not, as libtool does. */
    bool is_for_library = module.getPICLevel() != PICLevel::NotPIC && !module.getPIELevel();
    if (unit.has_first_scheme) {
        unit_id = mix(symbol_id(unit.source, true), is_for_library);
    } else {
        /* It may also link one object into several programs, and LLVM then inlines differently in each. */
        const char *output = is_linking ? link_output() : nullptr;
        unit.source = output && unit.source == "ld-temp.o" ? file_name(output) : path_from_top(unit.source);
        unit_id = mix(mix(output ? file_tag(file_name(output)) : 0, is_linking), is_for_library);
        tag = file_tag(file_label(unit.source.c_str(), file_namesakes(script, unit.source.c_str())));
    }
    if (engine)
        inlay_end(hold);
}

/* The calls of a function that the recorded build did not keep are as unknown as those of an unlisted one. */
void Inlining::leave_to_llvm(Function &function)
{
    for (Instruction &instruction : instructions(function)) {
        CallBase *call = as_call(instruction);
        Site *site = call ? &sites.site_of(*call, root_of(function)) : nullptr;
        if (site && site->legacy == Legacy::none)
            site->legacy = Legacy::left_to_llvm;
    }
}

void Inlining::begin_inliner(const char *lto, unsigned phase, unsigned pass, bool is_main)
{
    is_optimised = true;
    if (unit.has_first_scheme)
        unit_id = mix(mix(unit_id, phase), pass);
    if (is_main || unit.has_first_scheme)
        unit.lto = lto;
    for (Root &root : roots) {
        Function *function = module.getFunction(root.method.key);
        root.has_only_forced_inlines = !function && round == 1;
        if (function && leaves_methods_to_llvm && root.is_listed_with(KEY_ONLY_FORCED))
            leave_to_llvm(*function);
        root.record();
    }
}

Place Inlining::place_of(const DIFile *file, uint32_t line)
{
    if (!file || !line)
        return {};
    const SourceFile *&known = known_files[file];
    if (!known) {
        SmallString<256> path(sys::path::is_absolute(file->getFilename()) ? "" : file->getDirectory());
        sys::path::append(path, sys::path::remove_leading_dotslash(file->getFilename()));
        known = &*files.insert({path.str().str(), checksum_of(*file)}).first;
    }
    return {known, line};
}

/* By symbol, because a pass that changes a function's parameters replaces the function. */
Method &Inlining::method_of(const GlobalValue &callee)
{
    auto [found, is_new] = methods.try_emplace(callee.getName());
    Method &method = found->second;
    if (is_new) {
        method.key = found->getKey();
        method.symbol_id = symbol_id(callee.getName(), unit.has_first_scheme);
        method.id = method.symbol_id ^ (callee.hasLocalLinkage() ? tag : 0);
        const auto *function = dyn_cast<Function>(&callee);
        const DISubprogram *definition = function ? function->getSubprogram() : nullptr;
        if (definition && definition->isDefinition())
            method.definition = place_of(definition->getFile(), definition->getLine());
    }
    return method;
}

/* Each such call in the source has a callee of its own, so that reports do not count them as one. */
Method &Inlining::unknown_method(const char *name, const Site &site)
{
    uint64_t id = mix(mix(symbol_id(name, false), site.origin ? site.origin->symbol_id : 0), site.number);
    Method &method = methods[name + std::to_string(id)];
    method.name = name;
    method.id = method.symbol_id = id;
    return method;
}

/* With the shape in the id, a function whose calls have changed is unlisted and not steered wrongly. */
Root &Inlining::root_of(const Function &function)
{
    Method &method = method_of(function);
    if (!method.root)
        method.root =
            &roots.emplace_back(unit, method, mix(mix(unit_id, method.symbol_id), method.shape) ^ tag);
    return *method.root;
}

Decision &Inlining::visit(CallBase &call, Root &root, const Site &site, Method &callee)
{
    Decision &decision = root.visit(site.via, callee, site.offset, round);
    decision.origin = site.origin;
    if (const DILocation *location = call.getDebugLoc().get())
        decision.place = place_of(location->getFile(), location->getLine());
    return decision;
}

Insistence Inlining::insistence_of(CallBase &call)
{
    Function &callee = *call.getCalledFunction();
    if (!call.hasFnAttr(Attribute::AlwaysInline))
        return Insistence::none;
    if (callee.hasAvailableExternallyLinkage() && callee.hasFnAttribute(Attribute::AlwaysInline))
        return Insistence::beats_script;
    bool may_be_refused = lists_forced_inlines && !depends_on_its_caller(callee);
    return may_be_refused ? Insistence::yields_to_fallback : Insistence::beats_fallback;
}

Decision &Inlining::visit_candidate(CallBase &call, Root &root, const Site &site)
{
    Decision &decision = visit(call, root, site, method_of(*call.getCalledFunction()));
    decision.insistence = insistence_of(call);
    return decision;
}

void Inlining::finish()
{
    if (std::exchange(is_finished, true))
        return;
    round++;
    if (unit.recording.recorder && is_optimised && !unit.has_first_scheme)
        note_remaining_calls(*this);
    for (Root &root : roots) {
        root.is_unoptimised = !is_optimised;
        root.record();
        if (root.is_kept)
            kept.push_back({std::string(root.method.key), root.id});
    }
    /* The linker's inliner numbers calls afresh, so only an attribute can carry a veto there. */
    bool keeps_vetoes = unit.lto && StringRef(unit.lto) == LTO_BEFORE;
    for (Function &function : module)
        sites.clear(function, keeps_vetoes);
}
