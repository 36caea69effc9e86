/* Writing XML that the line scanner of a Checked JIT accepts. docs/reference/formats/checked-jit.md says what
 * that takes. */
#ifndef INLAY_FORMAT_JIT_WRITE_H
#define INLAY_FORMAT_JIT_WRITE_H

#include "format/output.h"

/* `hex` is for .NET 5 and later. Warns of what the form cannot hold. */
inlay_status inl_jit_write(struct output *output, bool hex);

#endif
