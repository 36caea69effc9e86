#ifndef INLAY_ENGINE_CONTEXT_H
#define INLAY_ENGINE_CONTEXT_H

#include "inlay.h"

/* The context of another call below the same parent. */
inlay_context inl_sibling_context(inlay_context call, inlay_node sibling);

#endif
