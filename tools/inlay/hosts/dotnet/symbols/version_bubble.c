#include "hosts/dotnet/symbols/version_bubble.h"

#include <string.h>

#include "base/memory.h"
#include "hosts/dotnet/symbols/definitions.h"

enum { VERSION_ID_SIZE = 16 };

static const char core_library[] = "System.Private.CoreLib";

struct bubble_member {
    uint32_t module;
    struct assembly *assembly; /* NULL if its file was not found */
};

/* The image's list of modules has itself, its IL's references, the manifest, and the manifest's references.
 */
static uint32_t manifest_module(const struct version_bubble *bubble)
{
    return bubble->image->metadata.tables[TABLE_ASSEMBLY_REFS].count + 1;
}

static const char *module_name(const struct version_bubble *bubble, uint32_t module)
{
    uint32_t manifest = manifest_module(bubble);
    if (module == OWN_MODULE)
        return definitions_assembly_name(&bubble->image->metadata);
    if (module == CORE_LIBRARY_MODULE)
        return core_library;
    if (module < manifest)
        return metadata_text(&bubble->image->metadata, TABLE_ASSEMBLY_REFS, module, ASSEMBLY_REF_NAME);
    return metadata_text(&bubble->manifest, TABLE_ASSEMBLY_REFS, module - manifest, ASSEMBLY_REF_NAME);
}

static bool is_same_name(const char *first, const char *second)
{
    return first && second && strcmp(first, second) == 0;
}

/* Another build has other tokens. The image gives zeros, or nothing, for an assembly that may be any build.
 */
static bool is_expected_build(const struct version_bubble *bubble, const struct metadata *other,
                              const char *name)
{
    static const uint8_t any_build[VERSION_ID_SIZE];
    struct cursor ids = bubble->version_ids, id;
    for (uint32_t row = 1; (id = cursor_take(&ids, VERSION_ID_SIZE)).at; row++) {
        const char *listed = metadata_text(&bubble->manifest, TABLE_ASSEMBLY_REFS, row, ASSEMBLY_REF_NAME);
        if (is_same_name(listed, name) && memcmp(id.at, any_build, sizeof any_build) != 0)
            return definitions_have_version_id(other, id);
    }
    return is_same_name(definitions_assembly_name(other), name);
}

/* The assemblies of a version bubble are built and shipped together. */
static struct assembly *open_beside(const struct version_bubble *bubble, const char *name)
{
    LOCAL_STRINGS(strings);
    if (!bubble->folder || !name || strchr(name, '/'))
        return NULL;
    struct assembly *other = assembly_open(strings_format(strings, "%s/%s.dll", bubble->folder, name));
    if (!other || is_expected_build(bubble, &other->metadata, name))
        return other;
    assembly_free(other);
    return NULL;
}

static const struct assembly *other_assembly(struct version_bubble *bubble, uint32_t module)
{
    for (size_t i = 0; i < bubble->count; i++)
        if (bubble->members[i].module == module)
            return bubble->members[i].assembly;
    struct assembly *other = open_beside(bubble, module_name(bubble, module));
    bubble->members = memory_grow(bubble->members, bubble->count, &bubble->capacity, sizeof *bubble->members);
    bubble->members[bubble->count++] = (struct bubble_member){module, other};
    return other;
}

/* A module that is not found has empty tables, so nothing in it has a name. */
static const struct metadata *module_metadata(struct version_bubble *bubble, uint32_t module)
{
    static const struct metadata empty;
    if (module == OWN_MODULE || is_same_name(module_name(bubble, module), module_name(bubble, OWN_MODULE)))
        return &bubble->image->metadata;
    const struct assembly *other = other_assembly(bubble, module);
    return other ? &other->metadata : &empty;
}

static const char *join_names(struct strings *strings, const char *type, const char *method)
{
    if (!type || !method || strlen(type) + 1 + strlen(method) > INLAY_MAX_TEXT)
        return NULL;
    return strings_format(strings, "%s:%s", type, method);
}

static struct method_identity identify_definition(struct strings *strings, struct version_bubble *bubble,
                                                  const struct entry_point *entry)
{
    /* A reference to the type would not say which module defines it, and so which one the token is of. */
    if (entry->owner.token && !token_is_in(entry->owner.token, TABLE_TYPE_DEFS))
        return (struct method_identity){0};
    struct module_token method = entry->method;
    struct method_identity identity = {.assembly = module_name(bubble, method.module), .token = method.token};
    const struct metadata *metadata = module_metadata(bubble, method.module);
    uint32_t owner = definitions_owner(metadata, method.token);
    if (!entry->owner.token || entry->owner.token == owner)
        identity.name = join_names(strings, definitions_type_name(strings, metadata, owner),
                                   definitions_method_name(metadata, method.token));
    return identity;
}

/*
 * The manifest gives a type's assembly as the name of a module. That is the core library's name, or "#:INDEX"
 * for a module in the image's list, or "#NAME:INDEX" for an assembly that such a module refers to.
 */
static const char *assembly_of_type(struct strings *strings, const struct version_bubble *bubble,
                                    uint32_t type)
{
    const struct metadata *manifest = &bubble->manifest;
    type = definitions_outermost_type(manifest, type);
    uint32_t scope = metadata_token(manifest, TABLE_TYPE_REFS, token_row(type), TYPE_REF_SCOPE);
    if (!token_is_in(type, TABLE_TYPE_REFS) || !token_is_in(scope, TABLE_MODULE_REFS))
        return NULL;
    const char *name = metadata_text(manifest, TABLE_MODULE_REFS, token_row(scope), MODULE_REF_NAME);
    if (is_same_name(name, core_library))
        return core_library;
    const char *colon = name && name[0] == '#' ? strrchr(name, ':') : NULL;
    if (!colon)
        return NULL;
    if (colon > name + 1)
        return strings_format(strings, "%.*s", (int)(colon - name - 1), name + 1);
    return module_name(bubble, (uint32_t)strtoul(colon + 1, NULL, 10));
}

/* The manifest refers to a method from outside the bubble by its name, since its token may change. */
static struct method_identity identify_reference(struct strings *strings, const struct version_bubble *bubble,
                                                 const struct entry_point *entry)
{
    const struct metadata *manifest = &bubble->manifest;
    uint32_t method = entry->method.token;
    /* The signature gives a type such as String by a code, so only the reference has a token for it. */
    struct module_token owner = entry->owner;
    if (!owner.token)
        owner =
            (struct module_token){entry->method.module, metadata_token(manifest, TABLE_MEMBER_REFS,
                                                                       token_row(method), MEMBER_REF_OWNER)};
    if (entry->method.module != manifest_module(bubble) || owner.module != manifest_module(bubble))
        return (struct method_identity){0};
    return (struct method_identity){
        .name = join_names(strings, definitions_type_name(strings, manifest, owner.token),
                           definitions_method_name(manifest, method)),
        .assembly = assembly_of_type(strings, bubble, owner.token),
    };
}

struct method_identity version_bubble_identify(struct strings *strings, struct version_bubble *bubble,
                                               const struct entry_point *entry)
{
    if (token_is_in(entry->method.token, TABLE_MEMBER_REFS))
        return identify_reference(strings, bubble, entry);
    return identify_definition(strings, bubble, entry);
}

void version_bubble_close(struct version_bubble *bubble)
{
    for (size_t i = 0; i < bubble->count; i++)
        assembly_free(bubble->members[i].assembly);
    free(bubble->members);
}
