/* Making one script of what the processes of a run recorded. */
#ifndef INLAY_DOTNET_RECORDING_H
#define INLAY_DOTNET_RECORDING_H

#include "run/run.h"

/* With nothing recorded, it leaves the file alone. A failure is reported, and sets `lost_records`. */
void recording_save(struct run *run, const char *path);

/* Copies a table's methods into a builder, and frees the table. */
void recording_move_methods(inlay_builder *builder, inlay_table *part);

#endif
