/* The reasons that inlay's own commands give to the decisions that they change, in any compiler's script. */
#ifndef INLAY_DIALECTS_EDIT_REASONS_H
#define INLAY_DIALECTS_EDIT_REASONS_H

#include "dialects/reason.h"

#define REASON_EDIT_FORCED "forced by inlay edit"
#define REASON_EDIT_VETOED "vetoed by inlay edit"
#define REASON_BISECT_VETOED "vetoed by inlay bisect"

/* Entries for a dialect's table. */
/* clang-format off */
#define EDIT_REASONS \
    {REASON_EDIT_FORCED, REASON_INLINED, FORCE_NOT_NEEDED, \
     "The script was changed with 'inlay edit --inline'. Only a replay shows whether the compiler obeys.", \
     NULL}, \
    {REASON_EDIT_VETOED, REASON_VETOED, FORCE_HELPS, \
     "The script was changed with 'inlay edit --noinline'. The veto is not the compiler's.", \
     "Use the original recording, or undo the veto with 'inlay edit --inline'."}, \
    {REASON_BISECT_VETOED, REASON_VETOED, FORCE_HELPS, \
     "The script is from 'inlay bisect', which took this inline out in its search for a culprit.", \
     "Use the original recording."}
/* clang-format on */

#endif
