/* LLVM's C++ interface changes with each major version, so there is an advisor for each. This chooses one. */
#ifndef INLAY_LLVM_VERSIONS_H
#define INLAY_LLVM_VERSIONS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* 0 before LLVM 16, which cannot say, and in a program that does not export LLVM's functions. */
unsigned running_llvm_version(void);

/* Whether the running version has an advisor. */
bool advisor_exists(void);

/* The same, and if not, it tells the user that this program runs untouched. */
bool advisor_is_installed(void);

/* A function of that advisor; or NULL, and the user is told why. */
void *advisor_function(const char *name);

#ifdef __cplusplus
}
#endif

#endif
