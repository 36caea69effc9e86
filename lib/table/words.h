/* Reading back the words that inlay_variant_text and inlay_fallback_text write. */
#ifndef INLAY_TABLE_WORDS_H
#define INLAY_TABLE_WORDS_H

#include "base/buffer.h"

/* For messages. */
#define VARIANT_WORDS "tier0, tier1, untiered, prejit, instrumented, optimised or osr@OFFSET, joined by +"
#define FALLBACK_WORDS "noinline, jit, inline or legacy"

bool inl_parse_variant(struct span text, uint32_t *variant);
bool inl_parse_fallback(struct span text, inlay_fallback *fallback);

#endif
