#include "types.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "permanent_cache.h"

/* A handle with this bit is no MethodTable, but a pointer type or a type variable. */
enum { TYPE_DESC_TAG = 2 };

static struct permanent permanent_types;

uint64_t id_with_number(uint64_t id, uint64_t number)
{
    return XXH64(&number, sizeof number, id);
}

uint64_t id_with_text(uint64_t id, const char *text)
{
    return text ? XXH64(text, strlen(text), id) : id;
}

uint64_t id_with_types(uint64_t id, const struct type_use *uses, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        id = id_with_number(id, uses[i].type ? uses[i].type->id : uses[i].code);
    return id;
}

static size_t print(const struct ee *ee, enum slot printer, void *handle, char *out, size_t size)
{
    size_t needed = 0;
    EE_CALL(ee, printer, size_t, (void *, void *, char *, size_t, size_t *), handle, out, size, &needed);
    return needed;
}

const char *printed_name(struct methods *methods, enum slot printer, void *handle)
{
    char usual[256] = "";
    size_t size = print(methods->ee, printer, handle, usual, sizeof usual);
    if (size <= sizeof usual)
        return arena_copy(methods->arena, usual, strlen(usual));

    size = size < MAX_NAME_SIZE ? size : MAX_NAME_SIZE;
    char *name = arena_zeroed(methods->arena, size);
    if (name)
        print(methods->ee, printer, handle, name, size);
    return name;
}

static const char *assembly_name(const struct ee *ee, class_handle handle)
{
    if (runtime_has_function(ee->runtime, getClassAssemblyName))
        return EE_CALL(ee, getClassAssemblyName, const char *, (void *, class_handle), handle);
    void *module = EE_CALL(ee, getClassModule, void *, (void *, class_handle), handle);
    void *assembly = EE_CALL(ee, getModuleAssembly, void *, (void *, void *), module);
    return EE_CALL(ee, getAssemblyName, const char *, (void *, void *), assembly);
}

static class_handle type_argument(const struct ee *ee, class_handle handle, uint32_t index)
{
    return EE_CALL(ee, getTypeInstantiationArgument, class_handle, (void *, class_handle, uint32_t), handle,
                   index);
}

struct type_use types_as_argument(const struct type *type)
{
    uint32_t code = type ? type->code : 0;
    return (struct type_use){type, code, code != TYPE_STRUCT && code != TYPE_CLASS};
}

/* Everything but its arguments. */
static bool describe_outside(struct methods *methods, struct type *type)
{
    const struct ee *ee = methods->ee;
    class_handle handle = type->entry.handle;
    type->code = ee_type_code(ee, EE_CALL(ee, asCorInfoType, uint32_t, (void *, class_handle), handle));
    type->rank = EE_CALL(ee, getArrayRank, uint32_t, (void *, class_handle), handle);
    uint32_t count = 0;
    if (type->rank) {
        count = 1;
        type->id = type->rank;
    } else {
        while (type_argument(ee, handle, count))
            count++;
        type->name = printed_name(methods, printClassName, handle);
        type->assembly = assembly_name(ee, handle);
        type->id = id_with_text(id_with_text(0, type->assembly), type->name);
    }
    type->argument_count = count;
    type->arguments = arena_zeroed(methods->arena, count * sizeof *type->arguments);
    return type->arguments != NULL;
}

/* The handle of an argument, or NULL for an array's primitive element, whose code goes into `use`. */
static class_handle argument_handle(const struct ee *ee, const struct type *type, uint32_t index,
                                    struct type_use *use)
{
    if (!type->rank)
        return type_argument(ee, type->entry.handle, index);
    class_handle element = NULL;
    uint32_t code =
        ee_type_code(ee, EE_CALL(ee, getChildType, uint32_t, (void *, class_handle, class_handle *),
                                 type->entry.handle, &element));
    *use = (struct type_use){NULL, code, true};
    return code == TYPE_STRUCT || code == TYPE_CLASS ? element : NULL;
}

bool types_are_permanent(const struct type_use *uses, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (uses[i].type && !uses[i].type->is_permanent)
            return false;
    return true;
}

/* The runtime offers the JIT no question for this, so it reads the flag that the garbage collector reads. */
bool types_may_be_unloaded(class_handle handle, uint32_t collectible_flag)
{
    return (uintptr_t)handle & TYPE_DESC_TAG || *(const uint32_t *)handle & collectible_flag;
}

static bool lasts_for_good(const struct runtime *runtime, const struct type *type)
{
    if (types_may_be_unloaded(type->entry.handle, runtime->collectible_flag))
        return false;
    /* The classes that hold generated methods are not loaded in the usual way, so their flags are not
     * trusted. */
    if (!type->rank &&
        (!type->name || strcmp(type->name, "(dynamicClass)") == 0 || strcmp(type->name, "ILStubClass") == 0))
        return false;
    return types_are_permanent(type->arguments, type->argument_count);
}

/* Returns the permanent copy, or the type itself if memory ran out. */
static const struct type *keep(const struct type *type)
{
    size_t arguments_size = type->argument_count * sizeof *type->arguments;
    struct type *kept = permanent_allocate(&permanent_types, sizeof *kept + arguments_size +
                                                                 (type->name ? strlen(type->name) + 1 : 0));
    if (!kept)
        return type;
    *kept = *type;
    kept->is_permanent = true;
    kept->arguments = memcpy(kept + 1, type->arguments, arguments_size);
    if (type->name)
        kept->name = memcpy(kept->arguments + type->argument_count, type->name, strlen(type->name) + 1);
    permanent_publish(&permanent_types, kept->entry.handle, kept->id, kept);
    return kept;
}

/* Whether the arguments are given up depends on the type alone, not on what was met before, so ids repeat. */
static const struct type *describe(struct methods *methods, class_handle handle, uint32_t levels_left)
{
    const struct type *kept = permanent_value(&permanent_types, handle);
    if (kept)
        return kept;
    struct type *type = known_get(&methods->types, methods->arena, handle, sizeof *type);
    if (!type || (!type->arguments && !describe_outside(methods, type)))
        return NULL;
    if (type->height || levels_left == 0)
        return type;

    uint32_t below = 0;
    for (uint32_t i = 0; i < type->argument_count; i++) {
        class_handle inner_handle = argument_handle(methods->ee, type, i, &type->arguments[i]);
        if (!inner_handle)
            continue;
        const struct type *inner = describe(methods, inner_handle, levels_left - 1);
        if (!inner || inner->height == 0 || inner->height >= levels_left)
            return type;
        type->arguments[i] = types_as_argument(inner);
        below = inner->height > below ? inner->height : below;
    }
    type->height = below + 1;
    type->id = id_with_types(type->id, type->arguments, type->argument_count);
    return lasts_for_good(methods->ee->runtime, type) ? keep(type) : type;
}

const struct type *types_get(struct methods *methods, class_handle handle)
{
    return handle ? describe(methods, handle, MAX_TYPE_DEPTH) : NULL;
}

struct request {
    struct methods *methods;
    class_handle handle;
    const struct type *type;
};

static void answer(void *context)
{
    struct request *request = context;
    request->type = types_get(request->methods, request->handle);
}

const struct type *types_try_get(struct methods *methods, class_handle handle)
{
    struct request request = {methods, handle, permanent_value(&permanent_types, handle)};
    if (handle && !request.type)
        ee_try(methods->ee, answer, &request);
    return request.type;
}

class_handle types_find(uint64_t id)
{
    return permanent_handle(&permanent_types, id);
}
