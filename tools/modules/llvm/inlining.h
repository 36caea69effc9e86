/* All that is known of the inlining in one module, from its first inliner to the end of its last. */
#ifndef INLAY_LLVM_INLINING_H
#define INLAY_LLVM_INLINING_H

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <set>

#include "sites.h"

class Inlining
{
  public:
    /* Numbers the module's calls. `is_linking` says that this is the optimisation at link time. */
    Inlining(llvm::Module &module, bool is_linking);

    /* Tells it of an inliner that starts. The numbers are those of LLVM's InlineContext. */
    void begin_inliner(const char *lto, unsigned phase, unsigned pass, bool is_main);

    Method &method_of(const llvm::GlobalValue &callee);
    Method &unknown_method(const char *name, const Site &site);
    Root &root_of(const llvm::Function &function);

    /* The decision for a call in this round. */
    Decision &visit(llvm::CallBase &call, Root &root, const Site &site, Method &callee);

    /* The same for a call of a function that has a body, with what its attributes demand. */
    Decision &visit_candidate(llvm::CallBase &call, Root &root, const Site &site);

    /* Records what is left of the module, and takes our marks off it. Only the first call does anything. */
    void finish();

    llvm::Module &module;
    Unit unit;
    Sites sites;
    uint32_t round = 0;
    bool is_finished = false;
    std::vector<KeptFunction> kept; /* once it is finished */

  private:
    void identify_unit(bool is_linking);
    void leave_to_llvm(llvm::Function &function);
    Insistence insistence_of(llvm::CallBase &call);
    Place place_of(const llvm::DIFile *file, uint32_t line);

    uint64_t unit_id = 0, tag = 0;
    bool lists_forced_inlines = false, leaves_methods_to_llvm = true, is_optimised = false;
    std::set<SourceFile> files;
    llvm::DenseMap<const llvm::DIFile *, const SourceFile *> known_files;
    llvm::StringMap<Method> methods;
    std::deque<Root> roots;
};

#endif
