/* What the LLVM module and the command's LLVM host agree on. */
#ifndef INLAY_LLVM_TERMS_H
#define INLAY_LLVM_TERMS_H

/* Add a scheme whenever a function would get another id, or a call another offset. */
#define LLVM_ID_SCHEME "llvm-2"
/* Its ids cover the path that the compiler was given, and it numbers calls after the always_inline ones are
 * gone. */
#define LLVM_FIRST_ID_SCHEME "llvm-1"

#define OLDEST_LLVM 18
#define NEWEST_LLVM 22
#define LOADER_FILE "inlay-llvm.so"
#define PRELOAD_FILE "inlay-llvm-preload.so"
#define ADVISOR_FILE_FORMAT "inlay-llvm-%u.so"

/* Names the loader's file, for the tools that take it as an option. */
#define PLUGIN_VARIABLE "INLAY_LLVM_PLUGIN"
/* The command's working folder. Source files below it are named from there. */
#define TOP_VARIABLE "INLAY_LLVM_TOP"
/* Clang applies these edits to its command line. Ours come first, and end with the one below. */
#define CLANG_EDITS_VARIABLE "CCC_OVERRIDE_OPTIONS"
#define LAST_CLANG_EDIT "^--start-no-unused-arguments "

/* On an inline: how many times LLVM had to look at the call, if more than once. */
#define KEY_VISIT "visit"
/* On a root: "yes" if it was gone once the always_inline calls were inlined, so that it lists no others. */
#define KEY_ONLY_FORCED "only-forced"

/* The callees of calls that have none. */
#define LLVM_NAME_VIRTUAL "<virtual>"
#define LLVM_NAME_INDIRECT "<indirect>"

/* The module's own reasons. LLVM gives the others. */
#define LLVM_REASON_ALWAYS "always inline attribute"
#define LLVM_REASON_CHEAP "cost below threshold"
#define LLVM_REASON_COSTLY "too costly"
#define LLVM_REASON_DEFERRED "deferred for the caller's sake"
#define LLVM_REASON_INHERITED "vetoed where it came from"
#define LLVM_REASON_NO_REVISIT "not visited again"
/* Those of the calls that the inliner never asks about. */
#define LLVM_REASON_ALIAS "called through an alias"
#define LLVM_REASON_CLONES "chosen when the program is loaded"
#define LLVM_REASON_ELSEWHERE "defined in another file"
#define LLVM_REASON_INDIRECT "called through a pointer"
#define LLVM_REASON_LIBRARY "library function"
#define LLVM_REASON_MISMATCH "called with another type"
#define LLVM_REASON_UNASKED "not considered"
#define LLVM_REASON_UNLINKED "no body at the link"
#define LLVM_REASON_VIRTUAL "virtual call"

#endif
