/* Where the module joins LLVM's pipeline. */
#include <llvm/LTO/Config.h>
#include <llvm/Passes/PassBuilder.h>

#include "advisor.h"
#include "attributes.h"
#include "forced_inlines.h"
#include "session.h"
#include "sizes.h"
#include "terms.h"

static_assert(LLVM_VERSION_MAJOR == ADVISOR_LLVM, "these are the headers of another version of LLVM");

using namespace llvm;

namespace
{

/* The module that this thread is optimising. LLVM gives an advisor's factory no other way to find it. */
class Pipeline
{
  public:
    /* Listening to every pass is costly, so it is done only for the few before the main inliner. */
    void await_forced_inlines(Module &module, ModuleAnalysisManager &analyses, bool is_linking)
    {
        if (instrumentation && awaited == &module)
            return; /* the plugin was loaded twice */
        inlining.reset();
        awaited = &module;
        instrumentation = analyses.getResult<PassInstrumentationAnalysis>(module);
        instrumentation->pushBeforeNonSkippedPassCallback([this, &module, is_linking](StringRef pass, Any) {
            forced.reset();
            if (pass == "AlwaysInlinerPass" && !join(module, is_linking).unit.has_first_scheme)
                forced.emplace(*inlining);
        });
    }

    InlineAdvisor *make_advisor(Module &module, FunctionAnalysisManager &analyses,
                                const InlineParams &parameters, InlineContext context)
    {
        ThinOrFullLTOPhase phase = context.LTOPhase;
        bool is_linking =
            phase == ThinOrFullLTOPhase::ThinLTOPostLink || phase == ThinOrFullLTOPhase::FullLTOPostLink;
        /* A build that makes or uses a profile inlines a little before that. */
        bool is_main = context.Pass != InlinePass::EarlyInliner;
        if (is_main)
            stop_listening(module);
        /* The first scheme numbers the calls afresh for each inliner. */
        if (inlining && inlining->unit.has_first_scheme)
            inlining.reset();
        const char *lto = phase == ThinOrFullLTOPhase::None ? nullptr : is_linking ? LTO_DURING : LTO_BEFORE;
        join(module, is_linking).begin_inliner(lto, unsigned(phase), unsigned(context.Pass), is_main);
        return new_advisor(inlining, analyses, parameters, context,
                           is_main || inlining->unit.has_first_scheme);
    }

    void end(Module &module)
    {
        stop_listening(module);
        if (inlining && &inlining->module == &module) {
            inlining->finish();
            await_sizes(*inlining);
        }
        inlining.reset();
    }

  private:
    Inlining &join(Module &module, bool is_linking)
    {
        if (!inlining || inlining->is_finished || &inlining->module != &module)
            inlining = std::make_shared<Inlining>(module, is_linking);
        return *inlining;
    }

    void stop_listening(const Module &module)
    {
        forced.reset();
        if (instrumentation && awaited == &module)
            instrumentation->popBeforeNonSkippedPassCallback();
        instrumentation.reset();
    }

    std::shared_ptr<Inlining> inlining;
    std::optional<ForcedInlines> forced;
    std::optional<PassInstrumentation> instrumentation;
    const Module *awaited = nullptr;
};

thread_local Pipeline pipeline;

/* With -frecord-command-line or -grecord-command-line, the options that load the plugin would be in the
 * object. */
void unrecord_own_options(Module &module)
{
    constexpr StringRef first = " -Xclang -fpass-plugin=", last = LOADER_FILE;
    for (const char *name : {"llvm.commandline", "llvm.dbg.cu"}) {
        NamedMDNode *list = module.getNamedMetadata(name);
        for (unsigned i = 0; list && i < list->getNumOperands(); i++) {
            for (unsigned at = 0; at < list->getOperand(i)->getNumOperands(); at++) {
                auto *text = dyn_cast_or_null<MDString>(list->getOperand(i)->getOperand(at));
                auto [before, rest] = (text ? text->getString() : "").split(first);
                if (rest.split(' ').first.ends_with(last))
                    list->getOperand(i)->replaceOperandWith(
                        at, MDString::get(module.getContext(), (before + rest.split(last).second).str()));
            }
        }
    }
}

struct BeginPass : PassInfoMixin<BeginPass> {
    PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses)
    {
        unrecord_own_options(module);
        pipeline.await_forced_inlines(module, analyses, is_linking);
        return PreservedAnalyses::all();
    }

    static bool isRequired()
    {
        return true;
    }

    bool is_linking;
};

struct EndPass : PassInfoMixin<EndPass> {
    PreservedAnalyses run(Module &module, ModuleAnalysisManager &)
    {
        pipeline.end(module);
        return PreservedAnalyses::all();
    }

    static bool isRequired()
    {
        return true;
    }
};

InlineAdvisor *make_advisor(Module &module, FunctionAnalysisManager &analyses, InlineParams parameters,
                            InlineContext context)
{
    return pipeline.make_advisor(module, analyses, parameters, context);
}

} // namespace

/* plugin_info.cpp gives this to LLVM as the plugin's callback. Later versions pass more to the extension
 * points.
 */
extern "C" void inlay_llvm_register(PassBuilder &builder)
{
    if (!session_is_wanted())
        return;
    builder.registerAnalysisRegistrationCallback([](ModuleAnalysisManager &analyses) {
        analyses.registerPass([] { return PluginInlineAdvisorAnalysis(make_advisor); });
    });
    /* Only the pipeline of a link lacks the first point. */
    auto has_start = std::make_shared<bool>(false);
    builder.registerPipelineStartEPCallback([has_start](ModulePassManager &, auto...) { *has_start = true; });
    builder.registerPipelineEarlySimplificationEPCallback([has_start](ModulePassManager &passes, auto...) {
        passes.addPass(BeginPass{{}, !std::exchange(*has_start, false)});
    });
    auto add_end = [](ModulePassManager &passes, auto...) { passes.addPass(EndPass()); };
    builder.registerOptimizerLastEPCallback(add_end);
    builder.registerFullLinkTimeOptimizationLastEPCallback(add_end);
}

/* stand_ins.c calls this for a linker that has no option for it. */
extern "C" void inlay_llvm_add_plugin(lto::Config &configuration, const char *path)
{
    configuration.PassPlugins.emplace_back(path);
}
