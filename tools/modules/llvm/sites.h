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
    Method *origin = nullptr; /* the function whose source has the call, and its number there */
    uint32_t number = 0;
    const llvm::Function *lender = nullptr; /* see Sites::lend */
};

/* Clang's own noinline helper, which would be the commonest failure in most C++ programs. */
constexpr char terminate_helper[] = "__clang_call_terminate";

/* Null for any other instruction. Intrinsics are left out, so that debug information changes no number. */
llvm::CallBase *as_call(llvm::Instruction &instruction);

Weight weight_of(llvm::Function &function);

/* The id of the function that has this symbol. */
uint64_t symbol_id(llvm::StringRef symbol, bool has_first_scheme);

class Sites
{
  public:
    /* Numbers a function's calls from 1, and sets its method's shape. */
    void number_calls(llvm::Function &function, Method &method, bool has_first_scheme);

    /* The site of a call in this root. A call that has lost its own gets a new one. */
    Site &site_of(llvm::CallBase &call, const Root &root);

    /*
     * These two enclose an attempt to inline `call`. In between, the callee's calls carry the sites that
     * their copies are to have.
     */
    void begin_inline(llvm::CallBase &call, const Root &root, Decision &decision);
    void end_inline(llvm::Function &caller);

    /*
     * These serve an inliner that tells of an inline only afterwards. A call that is lent can be recognised
     * in another function. `adopt` gives such a copy its site inside the inline, and is false for any other
     * call.
     */
    void lend(llvm::CallBase &call);
    bool adopt(llvm::CallBase &call, const Site &inlined, const Root &root, const Decision &decision);
    void stop_lending(llvm::CallBase &call);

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
