#include "table/rules/token.h"

#include <ctype.h>

#include "base/number.h"
#include "table/name.h"

enum { HEX_DIGITS = 8 };

/* Scripts print eight hex digits, and JITs up to .NET Core 3.1 print decimal, which takes more for a method.
 */
static bool parse_token(struct span text, uint32_t *token, unsigned *radix)
{
    *radix = text.size == HEX_DIGITS || inl_has_hex_prefix(text) ? 16 : 10;
    return (*radix == 16 || text.size > HEX_DIGITS) && inl_parse_u32(text, *radix, token);
}

inlay_method inl_token_pattern(struct span pattern)
{
    inlay_method wanted = {0};
    if (!pattern.size || !isxdigit((unsigned char)pattern.data[0]))
        return wanted;
    size_t colon = index_from(pattern, 0, ':');
    unsigned radix = 0;
    bool valid = parse_token(span_before(pattern, colon), &wanted.token, &radix) &&
                 (colon == pattern.size || inl_parse_u32(span_from(pattern, colon + 1), radix, &wanted.hash));
    return valid ? wanted : (inlay_method){0};
}

bool inlay_token_matches(inlay_method method, const char *pattern)
{
    return inl_token_fits(method, inl_token_pattern(inl_span(pattern)));
}
