#ifndef INLAY_HOSTS_LLVM_REASONS_H
#define INLAY_HOSTS_LLVM_REASONS_H

#include "run/reason.h"

const struct reason_table *llvm_reasons(void);

#endif
