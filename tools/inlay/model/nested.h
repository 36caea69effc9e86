/*
 * A compiler that works from the bottom up finishes a callee, and then inlines the result. Its recording
 * lists each decision once, in the method where it was made. This is what the methods hold in the end.
 */
#ifndef INLAY_MODEL_NESTED_H
#define INLAY_MODEL_NESTED_H

#include "inlay.h"

/*
 * Sets `*view` to a copy of a recording in which each inline also has the inlines that its callee already
 * held. method_original leads from those to their decisions. The refusals that the linker decided again, or
 * whose calls were removed, are left out. The view is for reading, and is no script to replay. It is NULL for
 * any other compiler. If it would exceed a limit, this fails and names the limit.
 */
bool nested_view(inlay_table **view, const inlay_table *recording, inlay_error *error);

/* Whether the calls that a root did not inline are in the program. */
enum root_fate {
    ROOT_HAS_CODE,
    ROOT_IS_DISSOLVED, /* it was inlined everywhere, and its callers decided those calls again */
    ROOT_IS_RELINKED   /* the linker decided them again */
};

/* An enum root_fate for each node that is a root. The caller frees the array. */
uint8_t *nested_root_fates(const inlay_table *table);

#endif
