#include "link_output.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>

#include <cstring>

#include "process.h"

namespace
{

/* Clang gives a long command line to the linker in a response file. */
const char *find_link_output()
{
    enum tool tool = process_tool();
    llvm::SmallVector<const char *, 0> arguments;
    for (char **it = tool == TOOL_LLD || tool == TOOL_OTHER_LINKER ? process_arguments() : nullptr; it && *it;
         it++)
        arguments.push_back(*it);
    if (arguments.empty())
        return nullptr;
    llvm::BumpPtrAllocator texts;
    llvm::consumeError(
        llvm::cl::ExpansionContext(texts, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(arguments));
    const char *output = nullptr;
    for (size_t i = 1; i < arguments.size(); i++)
        if (strcmp(arguments[i - 1], "-o") == 0)
            output = arguments[i];
    return output ? strdup(output) : nullptr;
}

} // namespace

const char *link_output()
{
    static const char *const output = find_link_output();
    return output;
}
