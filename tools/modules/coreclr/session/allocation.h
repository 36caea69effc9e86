/*
 * Telling the command how many bytes the process allocated on the managed heap. The number is that of
 * GC.GetTotalAllocatedBytes. It is read once, as the process exits, by calling the native function behind
 * that method. So no managed code runs, nothing is compiled or allocated, and no thread is suspended.
 */
#ifndef INLAY_CORECLR_ALLOCATION_H
#define INLAY_CORECLR_ALLOCATION_H

#include "session.h"

/*
 * `in_runtime` is any address in the runtime's library. Call it during a compilation, since by then the
 * runtime has a heap to ask about. Only the first call counts.
 */
void allocation_report_at_exit(struct session *session, const void *in_runtime);

#endif
