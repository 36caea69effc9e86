#include "hosts/dotnet/symbols/definitions.h"

#include <string.h>

/* A damaged file may nest a type in itself. */
enum { MAX_NESTING = 64 };

const char *definitions_assembly_name(const struct metadata *metadata)
{
    return metadata_text(metadata, TABLE_ASSEMBLY, 1, ASSEMBLY_NAME);
}

bool definitions_have_version_id(const struct metadata *metadata, struct cursor id)
{
    struct cursor own = metadata_guid(metadata, metadata_cell(metadata, TABLE_MODULE, 1, MODULE_VERSION_ID));
    return own.left && own.left == id.left && memcmp(own.at, id.at, id.left) == 0;
}

/* A type has the methods from its first up to the first of the next type. */
uint32_t definitions_owner(const struct metadata *metadata, uint32_t method)
{
    uint32_t row = token_row(method);
    if (!token_is_in(method, TABLE_METHOD_DEFS) || row > metadata->tables[TABLE_METHOD_DEFS].count)
        return 0;
    return token_of(TABLE_TYPE_DEFS, metadata_search(metadata, TABLE_TYPE_DEFS, TYPE_DEF_METHODS, row));
}

const char *definitions_method_name(const struct metadata *metadata, uint32_t method)
{
    if (token_is_in(method, TABLE_METHOD_DEFS))
        return metadata_text(metadata, TABLE_METHOD_DEFS, token_row(method), METHOD_DEF_NAME);
    if (token_is_in(method, TABLE_MEMBER_REFS))
        return metadata_text(metadata, TABLE_MEMBER_REFS, token_row(method), MEMBER_REF_NAME);
    return NULL;
}

uint32_t definitions_enclosing_type(const struct metadata *metadata, uint32_t type)
{
    if (token_is_in(type, TABLE_TYPE_REFS)) {
        uint32_t scope = metadata_token(metadata, TABLE_TYPE_REFS, token_row(type), TYPE_REF_SCOPE);
        return token_is_in(scope, TABLE_TYPE_REFS) ? scope : 0;
    }
    uint32_t row = metadata_search(metadata, TABLE_NESTED_CLASSES, NESTED_CLASS, token_row(type));
    if (metadata_token(metadata, TABLE_NESTED_CLASSES, row, NESTED_CLASS) != type)
        return 0;
    return metadata_token(metadata, TABLE_NESTED_CLASSES, row, NESTED_ENCLOSING_CLASS);
}

/* Its namespace and its name, without the types around it. */
static const char *own_name(struct strings *strings, const struct metadata *metadata, uint32_t type)
{
    enum metadata_table table = token_is_in(type, TABLE_TYPE_REFS) ? TABLE_TYPE_REFS : TABLE_TYPE_DEFS;
    const char *name = metadata_text(metadata, table, token_row(type), TYPE_NAME);
    const char *space = metadata_text(metadata, table, token_row(type), TYPE_NAMESPACE);
    if (!token_is_in(type, table) || !name || !space)
        return NULL;
    return space[0] ? strings_format(strings, "%s.%s", space, name) : name;
}

const char *definitions_type_name(struct strings *strings, const struct metadata *metadata, uint32_t type)
{
    const char *name = own_name(strings, metadata, type);
    for (unsigned depth = 0; name && depth < MAX_NESTING && strlen(name) <= INLAY_MAX_TEXT; depth++) {
        type = definitions_enclosing_type(metadata, type);
        if (!type)
            return name;
        const char *outer = own_name(strings, metadata, type);
        name = outer ? strings_format(strings, "%s+%s", outer, name) : NULL;
    }
    return NULL;
}

uint32_t definitions_outermost_type(const struct metadata *metadata, uint32_t type)
{
    for (unsigned depth = 0; depth < MAX_NESTING; depth++) {
        uint32_t outer = definitions_enclosing_type(metadata, type);
        if (!outer)
            return type;
        type = outer;
    }
    return 0;
}
