// An ORC JIT that compiles one module many times, on several threads, and prints the calls that each copy
// kept. Given two scripts, it keeps replacing the file that INLAY_SCRIPT names with one and then the other.
//
//     usage: jit PLUGIN [SCRIPT SCRIPT]
#include <llvm/AsmParser/Parser.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include <thread>
#include <unistd.h>

using namespace llvm;

namespace
{

constexpr int thread_count = 4, modules_per_thread = 12;

constexpr char kernel[] = R"(
    source_filename = "kernel"
    define i32 @left(i32 %x) {
        %y = mul i32 %x, 3
        ret i32 %y
    }
    define i32 @right(i32 %x) {
        %y = add i32 %x, 4
        ret i32 %y
    }
    define i32 @both(i32 %x) {
        %y = call i32 @left(i32 %x)
        %z = call i32 @right(i32 %y)
        ret i32 %z
    })";

ExitOnError check("jit: ");

void optimise(Module &module, const PassPlugin &plugin)
{
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager cycles;
    ModuleAnalysisManager modules;
    PassBuilder builder;
    plugin.registerPassBuilderCallbacks(builder);
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(cycles);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, cycles, modules);
    builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(module, modules);

    std::string kept = "kept:";
    for (Instruction &instruction : instructions(module.getFunction("both")))
        if (auto *call = dyn_cast<CallBase>(&instruction))
            kept += " " + call->getCalledFunction()->getName().str();
    puts(kept.c_str());
}

void compile_and_run(orc::LLJIT &jit, const std::string &name)
{
    auto context = std::make_unique<LLVMContext>();
    SMDiagnostic error;
    std::unique_ptr<Module> module = parseAssemblyString(kernel, error, *context);
    orc::JITDylib &library = check(jit.createJITDylib(name));
    check(jit.addIRModule(library, {std::move(module), std::move(context)}));
    if (check(jit.lookup(library, "both")).toPtr<int(int)>()(5) != 19)
        check(createStringError("the code is wrong"));
}

void install(const char *script)
{
    if (link(script, "next") != 0 || rename("next", getenv("INLAY_SCRIPT")) != 0)
        check(createStringError("cannot replace the script"));
}

} // namespace

int main(int argc, char **argv)
{
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    PassPlugin plugin = check(PassPlugin::Load(argv[1]));
    auto jit = check(orc::LLJITBuilder().setNumCompileThreads(thread_count).create());
    jit->getIRTransformLayer().setTransform([&](orc::ThreadSafeModule module, auto &) {
        module.withModuleDo([&](Module &inside) {
            if (inside.getFunction("both"))
                optimise(inside, plugin);
        });
        return module;
    });

    std::vector<std::thread> threads;
    for (int thread = 0; thread < thread_count; thread++) {
        threads.emplace_back([&, thread] {
            for (int i = 0; i < modules_per_thread; i++) {
                if (thread == 0 && argc == 4)
                    install(argv[2 + i % 2]);
                compile_and_run(*jit, std::to_string(thread * modules_per_thread + i));
            }
        });
    }
    for (std::thread &thread : threads)
        thread.join();
}
