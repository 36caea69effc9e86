/* Recognising the files that people take for scripts, so that the error can say what they are. */
#ifndef INLAY_FORMAT_OTHER_TOOLS_H
#define INLAY_FORMAT_OTHER_TOOLS_H

#include "base/buffer.h"

/* What the text is and what to do instead, as the rest of "it is"; or NULL if it is not known. */
const char *inl_describe_other_file(struct span text);

#endif
