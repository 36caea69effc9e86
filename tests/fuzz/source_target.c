/* Taking lines out of a source file for the page of inlay explore. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "report/page/excerpts.h"

void fuzz_source(const uint8_t *bytes, size_t size)
{
    LOCAL_STRINGS(strings);
    static const struct keyed wanted[] = {{.key = 1}, {.key = 1}, {.key = 12}, {.key = UINT32_MAX}};
    struct text_stream text;
    struct json json = {.out = text_stream_open(&text)};
    excerpts_add_lines(&json, (const char *)bytes, size, wanted, COUNT_OF(wanted));
    const char *lines = strings_keep(strings, text_stream_close(&text));
    require(json.depth == 0, "an array is left open");
    require(strcspn(lines, "\t\r\n") + 1 == text.size, "a line holds a tab, a line end or a NUL");
}
