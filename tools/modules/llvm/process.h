/* What this process is, and how it was started. */
#ifndef INLAY_LLVM_PROCESS_H
#define INLAY_LLVM_PROCESS_H

#ifdef __cplusplus
extern "C" {
#endif

enum tool { TOOL_OTHER, TOOL_CLANG, TOOL_LLD, TOOL_OTHER_LINKER, TOOL_RUSTC };

enum tool process_tool(void);

/* The command line, ending in NULL; or NULL. It is never freed. */
char **process_arguments(void);

#ifdef __cplusplus
}
#endif

#endif
