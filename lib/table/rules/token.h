/* Patterns that choose a method by its token, for scripts whose calls have no names. */
#ifndef INLAY_TABLE_RULES_TOKEN_H
#define INLAY_TABLE_RULES_TOKEN_H

#include "base/buffer.h"

/* The token of "TOKEN" or "TOKEN:HASH", and the hash if there is one. For any other text the token is 0. */
inlay_method inl_token_pattern(struct span pattern);

/* Whether a method is the one that such a pattern gives. */
static inline bool inl_token_fits(inlay_method method, inlay_method wanted)
{
    return wanted.token && wanted.token == method.token &&
           (!wanted.hash || !method.hash || wanted.hash == method.hash);
}

#endif
