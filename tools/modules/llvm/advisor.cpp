#include "advisor.h"

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Support/PrettyStackTrace.h>

#include "cost_model.h"

using namespace llvm;

namespace
{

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

class Advisor final : public InlineAdvisor
{
  public:
    Advisor(std::shared_ptr<Inlining> inlining, FunctionAnalysisManager &analyses,
            const InlineParams &parameters, InlineContext context, bool is_last)
        : InlineAdvisor(inlining->module, analyses, context), inlining(std::move(inlining)),
          parameters(parameters), is_last(is_last)
    {
    }

    ~Advisor() override
    {
        if (is_last)
            inlining->finish();
    }

    void onPassEntry(LazyCallGraph::SCC * /*cycle*/) override
    {
        round.emplace();
        inlining->round++;
    }

    void onPassExit(LazyCallGraph::SCC *cycle) override
    {
        if (round)
            round->record();
        round.reset();
        /* The inliner that takes a whole module at once keeps its advisor until after the code is written. */
        if (!cycle && IC->Pass == InlinePass::ModuleInliner)
            inlining->finish();
    }

  private:
    std::unique_ptr<InlineAdvice> getAdviceImpl(CallBase &call) override
    {
        OptimizationRemarkEmitter &remarks = getCallerORE(call);
        CostModel model(call, FAM, parameters, remarks);
        if (call.getCalledFunction()->getName() == terminate_helper)
            return std::make_unique<InlineAdvice>(this, call, remarks, model.is_profitable().inlines);

        Root &root = inlining->root_of(*call.getCaller());
        Site &site = inlining->sites.site_of(call, root);
        Decision &decision = inlining->visit_candidate(call, root, site);
        if (round)
            round->include(root);

        Ruling ruling = judge(decision, site.legacy, model);
        root.settle(decision, ruling.inlines, ruling.reason);
        if (!ruling.inlines && inlining->unit.recording.recorder)
            model.note_cost(decision);
        if (!ruling.inlines)
            return std::make_unique<InlineAdvice>(this, call, remarks, false);
        InlineCost cost = model.cost && *model.cost ? *model.cost : InlineCost::getAlways(ruling.reason);
        return std::make_unique<AdviceToInline>(this, call, remarks, inlining->sites, root, decision, cost);
    }

    /* Some pipelines first go over each function for its always_inline calls alone. */
    std::unique_ptr<InlineAdvice> getMandatoryAdvice(CallBase &call, bool is_mandatory) override
    {
        return is_mandatory && !inlining->unit.has_first_scheme
                   ? getAdviceImpl(call)
                   : InlineAdvisor::getMandatoryAdvice(call, is_mandatory);
    }

    std::shared_ptr<Inlining> inlining;
    InlineParams parameters;
    bool is_last;
    std::optional<Round> round;
};

} // namespace

InlineAdvisor *new_advisor(std::shared_ptr<Inlining> inlining, FunctionAnalysisManager &analyses,
                           const InlineParams &parameters, InlineContext context, bool is_last)
{
    return new Advisor(std::move(inlining), analyses, parameters, context, is_last);
}
