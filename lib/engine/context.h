#ifndef INLAY_ENGINE_CONTEXT_H
#define INLAY_ENGINE_CONTEXT_H

#include "inlay.h"

/* The context of one of a parent's calls, even if a search would find another. */
inlay_context inl_call_context(inlay_context parent, inlay_node call);

#endif
