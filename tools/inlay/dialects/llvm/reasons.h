#ifndef INLAY_DIALECTS_LLVM_REASONS_H
#define INLAY_DIALECTS_LLVM_REASONS_H

#include "dialects/reason.h"

const struct reason_table *llvm_reasons(void);

#endif
