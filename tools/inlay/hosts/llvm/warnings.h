#ifndef INLAY_HOSTS_LLVM_WARNINGS_H
#define INLAY_HOSTS_LLVM_WARNINGS_H

#include "run/run.h"

/* Names the module's file, for the tools that take it as an option. */
#define PLUGIN_VARIABLE "INLAY_LLVM_PLUGIN"

void llvm_explain_run(const struct run *run);

#endif
