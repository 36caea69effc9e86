/* The code generator tells a frame's size in a remark. The size of the code is only in the output's symbols.
 */
#include "sizes.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/ManagedStatic.h>

#include <dirent.h>
#include <fcntl.h>
#include <mutex>
#include <sys/stat.h>
#include <unistd.h>

#include "link_output.h"
#include "process.h"

using namespace llvm;

namespace
{

struct Measurements {
    Unit unit;
    StringMap<KeptFunction> functions; /* by symbol */
};

/* By symbol. A name that several static functions have gets 0. */
using CodeSizes = StringMap<uint64_t>;

void read_code_sizes(const Twine &path, CodeSizes &sizes)
{
    auto file = expectedToOptional(object::ObjectFile::createObjectFile(path.str()));
    if (!file || !file->getBinary()->isELF())
        return;
    for (const object::SymbolRef &symbol : file->getBinary()->symbols()) {
        /* For ELF this is the size of any symbol. */
        uint64_t size = symbol.getCommonSize();
        std::optional<StringRef> name = size ? expectedToOptional(symbol.getName()) : std::nullopt;
        if (name && sizes.try_emplace(*name, size).first->second != size)
            sizes[*name] = 0;
    }
}

void record_measurements(Measurements &measurements, const CodeSizes &sizes)
{
    for (auto &entry : measurements.functions) {
        uint64_t code_size = sizes.lookup(entry.second.symbol);
        if (code_size || entry.second.frame_size)
            record_sizes(measurements.unit, entry.second, code_size);
    }
}

/* ---- In clang ---- */

/* Clang has created its output by now, under a temporary name. It is among the empty files that are open. */
std::vector<int> open_possible_outputs()
{
    std::vector<int> candidates, outputs;
    DIR *folder = opendir("/proc/self/fd");
    while (const dirent *entry = folder ? readdir(folder) : nullptr) {
        int descriptor = 0;
        struct stat file;
        if (!StringRef(entry->d_name).getAsInteger(10, descriptor) && fstat(descriptor, &file) == 0 &&
            S_ISREG(file.st_mode) && file.st_size == 0)
            candidates.push_back(descriptor);
    }
    if (folder)
        closedir(folder);
    for (int candidate : candidates)
        if (int copy = fcntl(candidate, F_DUPFD_CLOEXEC, 0); copy >= 0)
            outputs.push_back(copy);
    return outputs;
}

/* ---- In a linker ---- */

/* Its output is written long after the last module is gone. */
struct Link {
    std::mutex mutex;
    std::vector<std::shared_ptr<Measurements>> modules;
};

Link &current_link()
{
    static Link &link = *new Link; /* it must outlive every handler that runs at exit */
    return link;
}

void record_link()
{
    Link &link = current_link();
    std::lock_guard<std::mutex> lock(link.mutex);
    CodeSizes sizes;
    const char *output = link.modules.empty() ? nullptr : link_output();
    if (output)
        read_code_sizes(output, sizes);
    for (auto &module : link.modules)
        record_measurements(*module, sizes);
    link.modules.clear();
}

/* lld shuts LLVM down and then skips the handlers of exit. Other linkers write their output in between. */
struct LinkEnd {
    LinkEnd()
    {
        atexit(record_link);
    }

    ~LinkEnd()
    {
        if (process_tool() == TOOL_LLD)
            record_link();
    }
};

ManagedStatic<LinkEnd> link_end;

/* ---- In both ---- */

/* Stands in front of the tool's own handler. Clang discards it once the module's code is written. */
class SizeListener final : public DiagnosticHandler
{
  public:
    SizeListener(std::unique_ptr<DiagnosticHandler> original, std::shared_ptr<Measurements> measurements,
                 bool is_linking)
        : original(std::move(original)), measurements(std::move(measurements)), is_linking(is_linking)
    {
        if (!is_linking)
            outputs = open_possible_outputs();
    }

    ~SizeListener() override
    {
        if (is_linking)
            return;
        CodeSizes sizes;
        for (int output : outputs) {
            read_code_sizes("/proc/self/fd/" + Twine(output), sizes);
            close(output);
        }
        record_measurements(*measurements, sizes);
    }

    bool handleDiagnostics(const DiagnosticInfo &diagnostic) override
    {
        int kind = diagnostic.getKind();
        if (kind < DK_FirstRemark || kind > DK_LastMachineRemark)
            return original->handleDiagnostics(diagnostic);
        const auto &remark = static_cast<const DiagnosticInfoOptimizationBase &>(diagnostic);
        if (remark.getRemarkName() == "StackSize")
            note_frame(remark);
        return !remark.isEnabled() || original->handleDiagnostics(diagnostic);
    }

    bool isAnyRemarkEnabled() const override
    {
        return true;
    }

    bool isAnalysisRemarkEnabled(StringRef pass) const override
    {
        return original->isAnalysisRemarkEnabled(pass);
    }

    bool isMissedOptRemarkEnabled(StringRef pass) const override
    {
        return original->isMissedOptRemarkEnabled(pass);
    }

    bool isPassedOptRemarkEnabled(StringRef pass) const override
    {
        return original->isPassedOptRemarkEnabled(pass);
    }

  private:
    void note_frame(const DiagnosticInfoOptimizationBase &remark)
    {
        auto found = measurements->functions.find(remark.getFunction().getName());
        uint64_t size = 0;
        for (const auto &argument : remark.getArgs())
            if (argument.Key == "NumStackBytes" && found != measurements->functions.end() &&
                !StringRef(argument.Val).getAsInteger(10, size))
                found->second.frame_size = size;
    }

    std::unique_ptr<DiagnosticHandler> original;
    std::shared_ptr<Measurements> measurements;
    bool is_linking;
    std::vector<int> outputs;
};

} // namespace

void await_sizes(Inlining &inlining)
{
    bool is_linking = link_output();
    if (inlining.kept.empty() || (!is_linking && process_tool() != TOOL_CLANG))
        return;
    auto measurements = std::make_shared<Measurements>(Measurements{inlining.unit, {}});
    for (KeptFunction &function : inlining.kept)
        measurements->functions.try_emplace(function.symbol, function);
    if (is_linking) {
        (void)*link_end;
        std::lock_guard<std::mutex> lock(current_link().mutex);
        current_link().modules.push_back(measurements);
    }
    LLVMContext &context = inlining.module.getContext();
    context.setDiagnosticHandler(
        std::make_unique<SizeListener>(context.getDiagnosticHandler(), std::move(measurements), is_linking));
}
