/* What the LLVM module and the command's LLVM host agree on. */
#ifndef INLAY_LLVM_TERMS_H
#define INLAY_LLVM_TERMS_H

/* Add a scheme whenever a function would get another id, or a call another offset. */
#define LLVM_ID_SCHEME "llvm-1"

#define SUPPORTED_LLVM 19
#define LOADER_FILE "inlay-llvm.so"
#define ADVISOR_FILE "inlay-llvm-19.so"

/* On an inline: how many times LLVM had to look at the call, if more than once. */
#define KEY_VISIT "visit"
/* On a root: "before" or "during" link-time optimisation, if the build uses it. */
#define KEY_LTO "lto"
#define LTO_BEFORE "before"
#define LTO_DURING "during"

/* The module's own reasons. LLVM gives the others. */
#define LLVM_REASON_CHEAP "cost below threshold"
#define LLVM_REASON_COSTLY "too costly"
#define LLVM_REASON_DEFERRED "deferred for the caller's sake"
#define LLVM_REASON_INHERITED "vetoed where it came from"
#define LLVM_REASON_NO_REVISIT "not visited again"

#endif
