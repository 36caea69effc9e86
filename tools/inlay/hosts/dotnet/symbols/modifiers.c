#include "hosts/dotnet/symbols/modifiers.h"

#include <string.h>

#include "base/memory.h"
#include "hosts/dotnet/symbols/definitions.h"
#include "model/facts.h"

/* A bit of the metadata, and what it means. */
struct meaning {
    uint32_t flag, modifier;
};

static const struct meaning method_flags[] = {
    {0x10, MODIFIER_STATIC}, {0x20, MODIFIER_FINAL}, {0x40, MODIFIER_VIRTUAL}, {0x400, MODIFIER_ABSTRACT}};

static const struct meaning implementation_flags[] = {{0x8, MODIFIER_NO_INLINING},
                                                      {0x20, MODIFIER_SYNCHRONIZED},
                                                      {0x40, MODIFIER_NO_OPTIMIZATION},
                                                      {0x100, MODIFIER_AGGRESSIVE_INLINING},
                                                      {0x200, MODIFIER_AGGRESSIVE_OPTIMIZATION}};

static uint32_t translate(uint32_t flags, const struct meaning *meanings, size_t count)
{
    uint32_t modifiers = 0;
    for (size_t i = 0; i < count; i++)
        modifiers |= flags & meanings[i].flag ? meanings[i].modifier : 0;
    return modifiers;
}

static bool is_named(const struct metadata *metadata, uint32_t type, const char *name)
{
    LOCAL_STRINGS(strings);
    const char *own = definitions_type_name(strings, metadata, type);
    return own && strcmp(own, name) == 0;
}

static uint32_t modifiers_of_type(const struct metadata *metadata, uint32_t type)
{
    enum { IS_INTERFACE = 0x20, IS_SEALED = 0x100 };
    uint32_t flags = metadata_cell(metadata, TABLE_TYPE_DEFS, token_row(type), TYPE_DEF_FLAGS);
    if (!(flags & IS_SEALED))
        return flags & IS_INTERFACE ? MODIFIER_IN_INTERFACE : 0;
    uint32_t base = metadata_token(metadata, TABLE_TYPE_DEFS, token_row(type), TYPE_DEF_BASE);
    if (is_named(metadata, base, "System.ValueType"))
        return MODIFIER_IN_STRUCT;
    return is_named(metadata, base, "System.MulticastDelegate") ? MODIFIER_IN_DELEGATE
                                                                : MODIFIER_IN_SEALED_CLASS;
}

static bool is_generic(const struct metadata *metadata, uint32_t row)
{
    enum { CONVENTION_GENERIC = 0x10 };
    uint32_t signature = metadata_cell(metadata, TABLE_METHOD_DEFS, row, METHOD_DEF_SIGNATURE);
    return cursor_number_at(metadata_blob(metadata, signature), 0, 1) & CONVENTION_GENERIC;
}

/* ---- State machines ---- */

/* What the attribute of an async method or an iterator says. */
struct state_machine {
    uint32_t modifiers;
    struct cursor type_name;
};

static uint32_t kind_of_machine(const struct metadata *metadata, uint32_t attribute)
{
    uint32_t constructor = metadata_token(metadata, TABLE_CUSTOM_ATTRIBUTES, attribute, ATTRIBUTE_MAKER);
    uint32_t type =
        token_is_in(constructor, TABLE_MEMBER_REFS)
            ? metadata_token(metadata, TABLE_MEMBER_REFS, token_row(constructor), MEMBER_REF_OWNER)
            : definitions_owner(metadata, constructor);
    if (is_named(metadata, type, "System.Runtime.CompilerServices.AsyncStateMachineAttribute"))
        return MODIFIER_ASYNC;
    if (is_named(metadata, type, "System.Runtime.CompilerServices.IteratorStateMachineAttribute"))
        return MODIFIER_ITERATOR;
    return is_named(metadata, type, "System.Runtime.CompilerServices.AsyncIteratorStateMachineAttribute")
               ? MODIFIER_ASYNC | MODIFIER_ITERATOR
               : 0;
}

/* The attributes are sorted by a number for their owner, in which the low bits are 0 for a method. */
static struct state_machine machine_of(const struct metadata *metadata, uint32_t method)
{
    enum { OWNER_KIND_BITS = 5, PROLOG_SIZE = 2 };
    uint32_t row = metadata_search(metadata, TABLE_CUSTOM_ATTRIBUTES, ATTRIBUTE_OWNER,
                                   token_row(method) << OWNER_KIND_BITS);
    for (; row && metadata_token(metadata, TABLE_CUSTOM_ATTRIBUTES, row, ATTRIBUTE_OWNER) == method; row--) {
        uint32_t kind = kind_of_machine(metadata, row);
        if (!kind)
            continue;
        uint32_t blob = metadata_cell(metadata, TABLE_CUSTOM_ATTRIBUTES, row, ATTRIBUTE_VALUE);
        struct cursor value = cursor_from(metadata_blob(metadata, blob), PROLOG_SIZE);
        return (struct state_machine){kind, cursor_take(&value, metadata_unsigned(&value))};
    }
    return (struct state_machine){0};
}

/* In an attribute, a backslash comes before each character that has a meaning in the name of a type. */
static bool ends_in_nested_type(struct cursor full_name, const char *name)
{
    size_t left = full_name.left;
    for (size_t size = strlen(name); size > 0; size--) {
        if (left == 0 || full_name.at[--left] != (uint8_t)name[size - 1])
            return false;
        left -= left && full_name.at[left - 1] == '\\';
    }
    return left && full_name.at[left - 1] == '+';
}

/* A state machine is nested in the type of the method that it stands for. */
static struct declaration find_user_method(const struct metadata *metadata, uint32_t machine_type)
{
    const char *name = metadata_text(metadata, TABLE_TYPE_DEFS, token_row(machine_type), TYPE_NAME);
    uint32_t outer = definitions_enclosing_type(metadata, machine_type);
    if (!name || !outer)
        return (struct declaration){0};
    uint32_t method = metadata_token(metadata, TABLE_TYPE_DEFS, token_row(outer), TYPE_DEF_METHODS);
    for (; definitions_owner(metadata, method) == outer; method++) {
        struct state_machine machine = machine_of(metadata, method);
        if (ends_in_nested_type(machine.type_name, name))
            return (struct declaration){machine.modifiers, method};
    }
    return (struct declaration){0};
}

struct declaration modifiers_read(const struct metadata *metadata, uint32_t method)
{
    uint32_t type = definitions_owner(metadata, method), row = token_row(method);
    const char *name = definitions_method_name(metadata, method);
    if (!type || !name)
        return (struct declaration){0};
    struct declaration it =
        strcmp(name, "MoveNext") == 0 ? find_user_method(metadata, type) : (struct declaration){0};
    it.modifiers |= translate(metadata_cell(metadata, TABLE_METHOD_DEFS, row, METHOD_DEF_FLAGS), method_flags,
                              COUNT_OF(method_flags));
    it.modifiers |= translate(metadata_cell(metadata, TABLE_METHOD_DEFS, row, METHOD_DEF_IMPLEMENTATION),
                              implementation_flags, COUNT_OF(implementation_flags));
    it.modifiers |= it.modifiers & MODIFIER_STATIC ? 0 : MODIFIER_INSTANCE;
    it.modifiers |= is_generic(metadata, row) ? MODIFIER_GENERIC : 0;
    it.modifiers |= modifiers_of_type(metadata, type) | machine_of(metadata, method).modifiers;
    return it;
}
