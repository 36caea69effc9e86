/* The script and the recording of this process, which all its modules and threads share. */
#ifndef INLAY_LLVM_SESSION_H
#define INLAY_LLVM_SESSION_H

#include "inlay.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the environment asks for a recording or a replay. */
bool session_is_wanted(void);

/*
 * The policy that the environment asks for, without its callbacks. The first call opens the files, and ends
 * the process if it cannot. A later one reloads the script if its file has changed.
 */
inlay_policy session_policy(void);

/* Reports that a function was not recorded. Only the first such loss is reported. */
void session_report_loss(const inlay_error *error);

#ifdef __cplusplus
}
#endif

#endif
