#include "run/environment.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

static void append(struct environment *environment, char *entry)
{
    environment->entries =
        memory_grow(environment->entries, environment->count + 1, &environment->capacity, sizeof entry);
    environment->entries[environment->count] = entry;
    environment->count += entry != NULL;
    environment->entries[environment->count] = NULL;
}

static struct environment copy_of(char *const *entries)
{
    struct environment environment = {0};
    append(&environment, NULL);
    for (char *const *entry = entries; *entry; entry++)
        append(&environment, text_format("%s", *entry));
    return environment;
}

struct environment environment_inherit(void)
{
    return copy_of(environ);
}

struct environment environment_changed(const struct environment *environment, char *const *changes)
{
    LOCAL_STRINGS(strings);
    struct environment copy = copy_of(environment->entries);
    for (; *changes; changes++) {
        environment_unset(&copy, strings_format(strings, "%.*s", (int)strcspn(*changes, "="), *changes));
        if (strchr(*changes, '='))
            append(&copy, text_format("%s", *changes));
    }
    return copy;
}

void environment_free(struct environment *environment)
{
    for (size_t i = 0; i < environment->count; i++)
        free(environment->entries[i]);
    free(environment->entries);
    *environment = (struct environment){0};
}

static const char *value_if_named(const char *entry, const char *name)
{
    size_t length = strlen(name);
    return strncmp(entry, name, length) == 0 && entry[length] == '=' ? entry + length + 1 : NULL;
}

const char *environment_get(const struct environment *environment, const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; i < environment->count && !value; i++)
        value = value_if_named(environment->entries[i], name);
    return value;
}

void environment_unset(struct environment *environment, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < environment->count; i++) {
        if (value_if_named(environment->entries[i], name))
            free(environment->entries[i]);
        else
            environment->entries[kept++] = environment->entries[i];
    }
    environment->count = kept;
    environment->entries[kept] = NULL;
}

void environment_set(struct environment *environment, const char *name, const char *value)
{
    char *entry = text_format("%s=%s", name, value);
    environment_unset(environment, name);
    append(environment, entry);
}

void environment_prepend(struct environment *environment, const char *name, const char *item,
                         const char *separator)
{
    LOCAL_STRINGS(strings);
    const char *old = environment_get(environment, name);
    environment_set(environment, name,
                    old && old[0] ? strings_format(strings, "%s%s%s", item, separator, old) : item);
}
