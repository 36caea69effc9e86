/* Deciding one call, from the script's verdict, the call's legacy and LLVM's own opinion. */
#ifndef INLAY_LLVM_JUDGE_H
#define INLAY_LLVM_JUDGE_H

#include "root.h"

/* What a call passes on to the copies that inlining its function makes, for when the script lacks those. */
enum class Legacy : uint8_t { none, vetoed, left_to_llvm };

struct Ruling {
    bool inlines;
    const char *reason; /* it outlives the root */
};

/* What LLVM thinks of the call. Both questions take time, so they are asked only if the answer matters. */
class Opinions
{
  public:
    virtual Ruling is_profitable() = 0;
    virtual Ruling is_possible() = 0;

  protected:
    ~Opinions() = default;
};

/* Also updates the legacy. */
Ruling judge(const Decision &decision, Legacy &legacy, Opinions &llvm);

#endif
