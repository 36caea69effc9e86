/* The paths that `inlay query` reads, against a regular expression for their grammar. */
#include <regex.h>
#include <string.h>

#include "base/memory.h"
#include "cli/query_path.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "inlay.h"

#define HEX "(0[xX])?0*[0-9a-fA-F]{1,8}"
#define ID "#(0[xX])?0*[0-9a-fA-F]{1,16}"
#define METHOD "(" HEX ":" HEX "(" ID ")?|" ID ")"
#define WORD "(tier0|tier1|untiered|prejit|instrumented|optimised|osr@[0-9]+)"
#define VARIANT "(/(any|0x0*[0-9a-fA-F]{1,8}|" WORD "([+]" WORD ")*))?"
#define PATH "^[ \t]*(" METHOD VARIANT "([ \t]+" METHOD "@([?]|[0-9]+))*[ \t]*)?$"

static const char script_text[] = "methods:\n"
                                  "- token: 1\n"
                                  "  calls:\n"
                                  "  - {token: 2, offset: 3, calls: [{token: 4, offset: unknown}]}\n"
                                  "  - {token: 5, hash: 6, inline: false}\n";

static inlay_engine *script;
static regex_t grammar;

static bool is_path(const char *text, size_t size)
{
    if (strlen(text) != size || regexec(&grammar, text, 0, NULL, 0) != 0)
        return false;
    for (const char *at = strchr(text, '@'); at; at = strchr(at + 1, '@'))
        if (strtoull(at + 1, NULL, 10) > (at[-1] == 'r' ? UINT32_MAX >> INLAY_VARIANT_OSR_SHIFT : UINT32_MAX))
            return false;
    return true;
}

static void check_line(const uint8_t *bytes, size_t size)
{
    /* The parser may read the line end, and AddressSanitizer sees if it reads more. */
    char *text = memcpy(memory_zeroed(size + 1, 1), bytes, size);
    bool valid = is_path(text, size), blank = strspn(text, " \t") == size;
    text[size] = '\n';
    struct line line = {text, text + size, NULL};
    const char *answer = query_answer_path(script, &line);
    require(valid == !line.fault, "the parser and the grammar disagree");
    require(line.at >= text && line.at <= line.end, "the place of a fault is outside its line");
    require(line.fault || (line.at == line.end && blank == !answer[0]), "a path was not answered");
    free(text);
}

void fuzz_query(const uint8_t *bytes, size_t size)
{
    if (!script)
        require(inlay_open_memory(&script, script_text, strlen(script_text), NULL, NULL) == INLAY_OK &&
                    regcomp(&grammar, PATH, REG_EXTENDED | REG_NOSUB) == 0,
                "the target cannot start");
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && bytes[end] != '\n')
            end++;
        check_line(bytes + start, end - start);
    }
}
