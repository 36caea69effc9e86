/* Patterns that choose a method by its token, for scripts whose calls have no names. */
#include "base/number.h"

enum { HEX_DIGITS = 8 };

/* Scripts print eight hex digits, and JITs up to .NET Core 3.1 print decimal, which takes more for a method.
 */
static bool parse_token(struct span text, uint32_t *token, unsigned *radix)
{
    *radix = text.size == HEX_DIGITS || inl_has_hex_prefix(text) ? 16 : 10;
    return (*radix == 16 || text.size > HEX_DIGITS) && inl_parse_u32(text, *radix, token);
}

bool inlay_token_matches(inlay_method method, const char *pattern)
{
    struct span token_text = {pattern, strcspn(pattern, ":")};
    uint32_t token = 0, hash = 0;
    unsigned radix = 0;
    if (!parse_token(token_text, &token, &radix) || !token || token != method.token)
        return false;
    if (!pattern[token_text.size])
        return true;
    return inl_parse_u32(inl_span(pattern + token_text.size + 1), radix, &hash) &&
           (!hash || !method.hash || hash == method.hash);
}
