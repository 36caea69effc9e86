#ifndef INLAY_LLVM_LINK_OUTPUT_H
#define INLAY_LLVM_LINK_OUTPUT_H

/* The file that this process links, or null if it is no linker. It is never freed. */
const char *link_output();

#endif
