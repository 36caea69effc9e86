/* The advisor that LLVM's inliner asks about each call. There is one for each run of the inliner on a module.
 */
#undef PIC /* libtool defines it, and LLVM uses the name */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* gcc 12 is wrong about LLVM's SmallDenseMap */
#endif

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/InlineAdvisor.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ProfileSummaryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/PrettyStackTrace.h>

#include <set>

#include "session.h"
#include "sites.h"
#include "terms.h"

static_assert(LLVM_VERSION_MAJOR == SUPPORTED_LLVM, "the module is for one major version of LLVM");

using namespace llvm;

namespace
{

/* ---- What LLVM would do by itself ---- */

class CostModel final : public Opinions
{
  public:
    CostModel(CallBase &call, FunctionAnalysisManager &analyses, const InlineParams &parameters,
              OptimizationRemarkEmitter &remarks)
        : call(call), analyses(analyses), parameters(parameters), remarks(remarks)
    {
    }

    /* This must agree with LLVM's default advisor in every case. */
    Ruling is_profitable() override
    {
        auto measure = [&](CallBase &some_call) {
            InlineCost found = cost_of(some_call);
            if (&some_call == &call)
                cost = found;
            return found;
        };
        bool inlines =
            shouldInline(call, measure, remarks, parameters.EnableDeferral.value_or(false)).has_value();
        if (*cost && !inlines)
            return {false, LLVM_REASON_DEFERRED};
        /* "high cost" is LLVM's word when it stopped counting because the threshold was already passed. */
        if (!cost->isVariable() && StringRef(cost->getReason()) != "high cost")
            return {inlines, cost->getReason()};
        return {inlines, inlines ? LLVM_REASON_CHEAP : LLVM_REASON_COSTLY};
    }

    Ruling is_possible() override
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

    std::optional<InlineCost> cost; /* once is_profitable has been asked */

  private:
    template <class Analysis> struct Getter {
        FunctionAnalysisManager &analyses;

        typename Analysis::Result &operator()(Function &function) const
        {
            return analyses.getResult<Analysis>(function);
        }
    };

    InlineCost cost_of(CallBase &some_call)
    {
        Function &caller = *call.getCaller(), &callee = *some_call.getCalledFunction();
        auto *profile = analyses.getResult<ModuleAnalysisManagerFunctionProxy>(caller)
                            .getCachedResult<ProfileSummaryAnalysis>(*caller.getParent());
        return getInlineCost(some_call, parameters, analyses.getResult<TargetIRAnalysis>(callee),
                             Getter<AssumptionAnalysis>{analyses}, Getter<TargetLibraryAnalysis>{analyses},
                             Getter<BlockFrequencyAnalysis>{analyses}, profile);
    }

    CallBase &call;
    FunctionAnalysisManager &analyses;
    const InlineParams &parameters;
    OptimizationRemarkEmitter &remarks;
};

/* ---- Hearing how an inline went ---- */

class AdviceToInline final : public InlineAdvice
{
  public:
    AdviceToInline(InlineAdvisor *advisor, CallBase &call, OptimizationRemarkEmitter &remarks, Sites &sites,
                   Root &root, Decision &decision, InlineCost cost)
        : InlineAdvice(advisor, call, remarks, true), sites(sites), root(root), decision(decision),
          cost(std::move(cost))
    {
        sites.begin_inline(call, root, decision);
    }

  private:
    void recordInliningImpl() override
    {
        sites.end_inline(*Caller);
        emitInlinedIntoBasedOnCost(ORE, DLoc, Block, *Callee, *Caller, cost, false,
                                   Advisor->getAnnotatedInlinePassName());
    }

    void recordInliningWithCalleeDeletedImpl() override
    {
        recordInliningImpl();
    }

    void recordUnsuccessfulInliningImpl(const InlineResult &result) override
    {
        sites.end_inline(*Caller);
        root.settle(decision, false, result.getFailureReason());
    }

    void recordUnattemptedInliningImpl() override
    {
        recordUnsuccessfulInliningImpl(InlineResult::failure("not attempted"));
    }

    Sites &sites;
    Root &root;
    Decision &decision;
    InlineCost cost;
};

/* ---- One round: the inliner's work on one cycle of the call graph ---- */

/*
 * Roots are recorded after each round, before the passes that the inlines may crash. If the inliner itself
 * crashes, LLVM's tools print their stack of such entries, which needs no signal handler of ours.
 */
class Round final : public PrettyStackTraceEntry
{
  public:
    void include(Root &root)
    {
        if (roots.empty() || roots.back() != &root)
            roots.push_back(&root);
    }

    void record() const
    {
        for (Root *root : roots)
            root->record();
    }

    void print(raw_ostream &out) const override
    {
        record();
        out << "Inlining under inlay, which has recorded the decisions so far\n";
    }

  private:
    SmallVector<Root *> roots;
};

/* ---- The advisor ---- */

const char *lto_stage(ThinOrFullLTOPhase phase)
{
    if (phase == ThinOrFullLTOPhase::None)
        return nullptr;
    bool is_before =
        phase == ThinOrFullLTOPhase::ThinLTOPreLink || phase == ThinOrFullLTOPhase::FullLTOPreLink;
    return is_before ? LTO_BEFORE : LTO_DURING;
}

class Advisor final : public InlineAdvisor
{
  public:
    Advisor(Module &module, FunctionAnalysisManager &analyses, const InlineParams &parameters,
            InlineContext context)
        : InlineAdvisor(module, analyses, context), parameters(parameters)
    {
        unit.replaying = session_policy();
        unit.recording.recorder = std::exchange(unit.replaying.recorder, nullptr);
        unit.replaying.name = unit.recording.name = method_name;
        /* A root passes its source file as the compilation's user data. */
        unit.replaying.assembly = [](void *source, void *) { return static_cast<const char *>(source); };
        unit.source = sys::path::remove_leading_dotslash(module.getSourceFileName()).str();
        unit.lto = lto_stage(context.LTOPhase);

        /* A build may compile one file both as position-independent code and not, as libtool does. */
        bool is_for_library = module.getPICLevel() != PICLevel::NotPIC && !module.getPIELevel();
        unit_id = mix(symbol_id(unit.source), is_for_library);
        unit_id = mix(mix(unit_id, unsigned(context.LTOPhase)), unsigned(context.Pass));
        for (Function &function : module)
            if (uint64_t shape = sites.number_calls(function))
                method_of(function).shape = shape;
    }

    ~Advisor() override
    {
        if (!has_cleared)
            clear_sites();
    }

    void onPassEntry(LazyCallGraph::SCC * /*cycle*/) override
    {
        round.emplace();
        round_number++;
    }

    void onPassExit(LazyCallGraph::SCC *cycle) override
    {
        if (round)
            round->record();
        round.reset();
        /* The inliner that takes a whole module at once keeps its advisor until after the code is written. */
        if (!cycle && IC->Pass == InlinePass::ModuleInliner)
            clear_sites();
    }

  private:
    std::unique_ptr<InlineAdvice> getAdviceImpl(CallBase &call) override
    {
        OptimizationRemarkEmitter &remarks = getCallerORE(call);
        CostModel model(call, FAM, parameters, remarks);
        /* Clang's own noinline helper would be the commonest failure in most C++ programs. */
        if (call.getCalledFunction()->getName() == "__clang_call_terminate")
            return std::make_unique<InlineAdvice>(this, call, remarks, model.is_profitable().inlines);

        Root &root = root_of(*call.getCaller());
        Site &site = sites.site_of(call, root);
        Decision &decision =
            root.visit(site.via, method_of(*call.getCalledFunction()), site.offset, round_number);
        if (const DILocation *location = call.getDebugLoc().get())
            decision.place = place_of(location->getFile(), location->getLine());
        if (round)
            round->include(root);

        Ruling ruling = judge(decision, site.legacy, model);
        root.settle(decision, ruling.inlines, ruling.reason);
        if (!ruling.inlines)
            return std::make_unique<InlineAdvice>(this, call, remarks, false);
        InlineCost cost = model.cost && *model.cost ? *model.cost : InlineCost::getAlways(ruling.reason);
        return std::make_unique<AdviceToInline>(this, call, remarks, sites, root, decision, cost);
    }

    /* The linker's inliner numbers calls afresh, so only an attribute can carry a veto there. */
    void clear_sites()
    {
        bool keeps_vetoes = unit.lto && StringRef(unit.lto) == LTO_BEFORE;
        for (Function &function : M)
            sites.clear(function, keeps_vetoes);
        has_cleared = true;
    }

    /* DWARF 5 has one for each file. LLVM names the kinds CSK_MD5, CSK_SHA1 and CSK_SHA256. */
    static std::string checksum_of(const DIFile &file)
    {
        auto checksum = file.getChecksum();
        if (!checksum)
            return "";
        return checksum->getKindAsString().split('_').second.lower() + ":" + checksum->Value.str();
    }

    Place place_of(const DIFile *file, uint32_t line)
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
    Method &method_of(const Function &function)
    {
        auto [found, is_new] = methods.try_emplace(function.getName());
        Method &method = found->second;
        if (is_new) {
            method.symbol = function.getName().split(".llvm.").first.str();
            method.id = symbol_id(method.symbol);
            if (const DISubprogram *definition = function.getSubprogram())
                method.definition = place_of(definition->getFile(), definition->getLine());
        }
        return method;
    }

    /* With the shape in the id, a function whose calls have changed is unlisted and not steered wrongly. */
    Root &root_of(const Function &function)
    {
        Method &method = method_of(function);
        std::unique_ptr<Root> &root = roots[&method];
        if (!root)
            root = std::make_unique<Root>(unit, method, mix(mix(unit_id, method.id), method.shape));
        return *root;
    }

    InlineParams parameters;
    Unit unit;
    uint64_t unit_id = 0;
    std::set<SourceFile> files;
    DenseMap<const DIFile *, const SourceFile *> known_files;
    StringMap<Method> methods;
    DenseMap<const Method *, std::unique_ptr<Root>> roots;
    Sites sites;
    std::optional<Round> round;
    uint32_t round_number = 0;
    bool has_cleared = false;
};

InlineAdvisor *make_advisor(Module &module, FunctionAnalysisManager &analyses, InlineParams parameters,
                            InlineContext context)
{
    return new Advisor(module, analyses, parameters, context);
}

} // namespace

/* loader.c gives this to LLVM as the plugin's callback. */
extern "C" void inlay_llvm_register(PassBuilder &builder)
{
    if (session_is_wanted())
        builder.registerAnalysisRegistrationCallback([](ModuleAnalysisManager &analyses) {
            analyses.registerPass([] { return PluginInlineAdvisorAnalysis(make_advisor); });
        });
}
