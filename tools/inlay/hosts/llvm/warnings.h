#ifndef INLAY_HOSTS_LLVM_WARNINGS_H
#define INLAY_HOSTS_LLVM_WARNINGS_H

#include "run/run.h"

void llvm_explain_run(const struct run *run);

#endif
