#include "dialects/dialect.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

#define ADDRESS(word, name) &name##_dialect,
#define WORD(word, name) #word,

const struct dialect *const dialects[] = {FOR_EACH_HOST(ADDRESS) NULL};
static const char *const host_words[] = {FOR_EACH_HOST(WORD)};

static const struct dialect *stated_dialect(const inlay_table *script)
{
    const char *scheme = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    for (size_t i = 0; scheme && dialects[i]; i++)
        if (dialects[i]->id_schemes && fnmatch(dialects[i]->id_schemes, scheme, 0) == 0)
            return dialects[i];
    const char *host = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_HOST);
    for (size_t i = 0; host && i < COUNT_OF(host_words); i++)
        if (strcasecmp(host, host_words[i]) == 0)
            return dialects[i];
    return NULL;
}

const struct dialect *dialect_of(const inlay_table *script)
{
    const struct dialect *stated = stated_dialect(script);
    if (stated)
        return stated;
    bool is_of_another = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME) ||
                         inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_HOST);
    return dialects[is_of_another ? COUNT_OF(host_words) - 1 : 0];
}

bool dialect_is_stated(const inlay_table *script)
{
    return stated_dialect(script) != NULL;
}

bool script_is_repeatable(const inlay_table *script)
{
    const struct dialect *dialect = dialect_of(script);
    const char *key = dialect->repeatable.key,
               *mode = key ? inlay_node_value(script, INLAY_SCRIPT, key) : NULL;
    return mode && strcmp(mode, dialect->repeatable.value) == 0;
}

const struct dialect *dialect_of_pair(const inlay_table *old, const inlay_table *new)
{
    bool old_says_more =
        old && !dialect_is_stated(new) && (dialect_is_stated(old) || dialect_of(new) == dialects[0]);
    return dialect_of(old_says_more ? old : new);
}

bool dialect_is_library(const struct dialect *dialect, const char *assembly)
{
    return assembly && dialect->is_library && dialect->is_library(assembly);
}

const char *dialect_size_label(struct strings *strings, const struct dialect *dialect, uint64_t size)
{
    const char *bytes = counted(strings, size, "byte");
    return dialect->nouns.code ? strings_format(strings, "%s of %s", bytes, dialect->nouns.code) : bytes;
}

const char *advice_suffix(struct strings *strings, const char *advice)
{
    return advice ? strings_format(strings, "; %s", advice) : "";
}
