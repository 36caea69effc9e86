/*
 * Recording and vetoing the inlines of LLVM's pass for always_inline, which asks no advisor. An object lives
 * from just before that pass until just after it.
 *
 * The pass skips a call that is marked noinline, and erases each one that it has inlined. So a veto is that
 * mark, and a handle on a call reports its inline. The pass does all the work itself, in its own order.
 */
#ifndef INLAY_LLVM_FORCED_INLINES_H
#define INLAY_LLVM_FORCED_INLINES_H

#include "inlining.h"

class ForcedInlines
{
  public:
    explicit ForcedInlines(Inlining &inlining);
    ForcedInlines(const ForcedInlines &) = delete;
    ~ForcedInlines();

  private:
    /* A call that the pass is free to inline. */
    struct Watched final : llvm::CallbackVH {
        Watched(ForcedInlines &owner, llvm::CallBase &call, const Site &site, Decision &decision,
                const char *reason);
        void deleted() override;

        ForcedInlines &owner;
        llvm::Function &caller, &callee;
        const Site &site;
        Decision &decision;
        const char *reason;
    };

    struct Callee {
        bool is_viable, has_calls;
    };

    Callee prepare(llvm::Function &callee);
    void consider(llvm::CallBase &call);
    void adopt_copies(const Watched &inlined);

    Inlining &inlining;
    llvm::DenseMap<const llvm::Function *, Callee> callees;
    std::deque<Watched> watched;
    bool has_vetoes = false;
};

#endif
