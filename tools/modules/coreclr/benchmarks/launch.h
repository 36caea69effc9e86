/* Telling the command how this process was started, so that it can start it again without the harness. */
#ifndef INLAY_CORECLR_LAUNCH_H
#define INLAY_CORECLR_LAUNCH_H

#include "coreclr/session/session.h"

/* Notes the working folder, before the program can change it. */
void launch_note_folder(void);

/*
 * Adds the LAUNCH_DESCRIBED events: the words always, and the rest if the command wants to start the process
 * again. A process that the harness generated also keeps its files, which the harness will delete.
 */
void launch_describe(struct session *session, bool is_generated);

/* The harness sets the cores after it has started the process, so they are described later. */
void launch_describe_cores(struct session *session);

#endif
