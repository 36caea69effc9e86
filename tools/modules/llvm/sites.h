/*
 * Knowing which call is which while LLVM moves, clones and replaces instructions. Each call carries the
 * number of its Site as metadata, from before the first inline until the inliner is done with the module.
 */
#ifndef INLAY_LLVM_SITES_H
#define INLAY_LLVM_SITES_H

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/ValueHandle.h>

#include "judge.h"

struct Site {
    const Root *root = nullptr;    /* the function that `via` was decided in */
    const Decision *via = nullptr; /* the inline that brought the call there, if any */
    uint32_t offset = 0;           /* below `via`, or else below the root */
    uint64_t path = 0;             /* a hash of every step from the function down to the call */
    Legacy legacy = Legacy::none;
};

/* The id of the function that has this symbol. */
uint64_t symbol_id(llvm::StringRef symbol);

class Sites
{
  public:
    /* Numbers a function's calls from 1, and returns a hash of what they call. */
    uint64_t number_calls(llvm::Function &function);

    /* The site of a call in this root. A call that has lost its own gets a new one. */
    Site &site_of(llvm::CallBase &call, const Root &root);

    /*
     * These two enclose an attempt to inline `call`. In between, the callee's calls carry the sites that
     * their copies are to have.
     */
    void begin_inline(llvm::CallBase &call, const Root &root, const Decision &decision);
    void end_inline(llvm::Function &caller);

    /* Removes the metadata. With `keeps_vetoes`, a vetoed call gets LLVM's attribute `noinline` instead. */
    void clear(llvm::Function &function, bool keeps_vetoes);

  private:
    Site *find(const llvm::CallBase &call);
    size_t stamp(llvm::CallBase &call, const Site &site);

    std::deque<Site> sites;
    std::vector<std::pair<llvm::WeakVH, llvm::MDNode *>> restamped; /* the callee's calls, as they were */
    bool has_attributes = false;
};

#endif
