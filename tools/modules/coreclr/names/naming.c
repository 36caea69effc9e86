#include "naming.h"

#include <stdlib.h>
#include <string.h>

#include "permanent_cache.h"
#include "printing.h"

/* A permanent one is shared by all threads, which may fill in its names. */
struct description {
    inlay_method identity; /* these three are read for every call, so they share a cache line or two */
    const char *assembly;
    struct method_notes notes;
    struct method_name name; /* its owner is NULL if the runtime threw */
    bool is_permanent;
    _Atomic(const char *) names[2]; /* without and with the signature */
    atomic_bool is_unique;          /* known once the signature has been printed */
};

static struct permanent permanent_methods;
static struct permanent plain_ids; /* of methods that are not described, as if they had no type arguments */

struct request {
    struct methods *methods;
    method_handle handle;
    struct description *description;
    struct parameters parameters;
};

/* ---- Asking the runtime; each of these may throw ---- */

static bool prints_class_in_signature(uint32_t code)
{
    return code == TYPE_STRING || code >= TYPE_STRUCT;
}

static struct type_use signature_type(struct methods *methods, uint32_t code, class_handle handle)
{
    const struct type *type = prints_class_in_signature(code) ? types_get(methods, handle) : NULL;
    return (struct type_use){type, code, !type};
}

static void ask_signature(struct request *request)
{
    EE_CALL(request->methods->ee, getMethodSig, void, (void *, method_handle, struct signature *, void *),
            request->handle, &request->parameters.signature, NULL);
}

static void describe_parameters(void *context)
{
    struct request *request = context;
    ask_signature(request);
    const struct ee *ee = request->methods->ee;
    struct signature *signature = &request->parameters.signature;
    uint32_t count = signature->argument_count;
    struct type_use *parameters = arena_zeroed(request->methods->arena, (count + 1) * sizeof *parameters);
    if (!parameters)
        return;

    void *argument = signature->arguments;
    for (uint32_t i = 0; i < count; i++) {
        class_handle handle = NULL;
        uint32_t code = ee_argument_type(ee, signature, argument, &handle);
        if (prints_class_in_signature(code))
            handle = EE_CALL(ee, getArgClass, class_handle, (void *, void *, void *), signature, argument);
        parameters[i] = signature_type(request->methods, code, handle);
        argument = EE_CALL(ee, getArgNext, void *, (void *, void *), argument);
    }
    parameters[count] =
        signature_type(request->methods, ee_type_code(ee, signature->result_type), signature->result_class);
    request->parameters.types = parameters;
}

static uint64_t id_with_token(const struct method_name *name, uint32_t token)
{
    uint64_t id = id_with_number(id_with_text(name->owner->id, name->own_name), token);
    if (name->is_async)
        id = id_with_text(id, "async");
    return id_with_types(id, name->type_arguments, name->type_argument_count);
}

static void describe_method(void *context)
{
    struct request *request = context;
    struct methods *methods = request->methods;
    const struct ee *ee = methods->ee;
    struct description *it = request->description;
    const struct signature *signature = &request->parameters.signature;

    it->identity.token =
        EE_CALL(ee, getMethodDefFromMethod, uint32_t, (void *, method_handle), request->handle);
    ask_signature(request);
    struct method_name name = {
        .owner = types_get(
            methods, EE_CALL(ee, getMethodClass, class_handle, (void *, method_handle), request->handle)),
        .own_name = printed_name(methods, printMethodName, request->handle),
        .type_arguments =
            arena_zeroed(methods->arena, signature->type_argument_count * sizeof(struct type_use)),
        .type_argument_count = signature->type_argument_count,
        .is_async = methods->marks_async && signature->convention & methods->ee->runtime->async_convention,
    };
    if (!name.own_name || !name.type_arguments || !name.owner)
        return;
    for (uint32_t i = 0; i < name.type_argument_count; i++)
        name.type_arguments[i] = types_as_argument(types_get(methods, signature->type_arguments[i]));

    it->name = name;
    it->assembly = name.owner->assembly;
    uint64_t id = id_with_token(&name, it->identity.token);
    /* With no token only the signature tells overloads apart. It was made from types that are loaded. */
    if (naming_is_generated(it->identity))
        describe_parameters(request);
    if (request->parameters.types)
        id = id_with_types(id, request->parameters.types, signature->argument_count + 1U);
    it->identity.id = id;
}

/* ---- Descriptions ---- */

static bool lasts_for_good(const struct methods *methods, const struct description *it)
{
    return it->identity.id && !methods->arena->failed && !naming_is_generated(it->identity) &&
           it->name.owner->is_permanent &&
           types_are_permanent(it->name.type_arguments, it->name.type_argument_count);
}

/* Returns the permanent copy, or the description itself if memory ran out. */
static struct description *keep(method_handle handle, struct description *it)
{
    const struct method_name *name = &it->name;
    size_t arguments_size = name->type_argument_count * sizeof *name->type_arguments;
    struct description *kept =
        permanent_allocate(&permanent_methods, sizeof *kept + arguments_size + strlen(name->own_name) + 1);
    if (!kept)
        return it;
    *kept = (struct description){
        .identity = it->identity, .assembly = it->assembly, .name = *name, .is_permanent = true};
    kept->name.type_arguments = memcpy(kept + 1, name->type_arguments, arguments_size);
    kept->name.own_name = memcpy(kept->name.type_arguments + name->type_argument_count, name->own_name,
                                 strlen(name->own_name) + 1);
    permanent_publish(&permanent_methods, handle, kept->identity.id, kept);
    return kept;
}

/* NULL if memory ran out. */
static struct description *description_of(struct methods *methods, struct method *method)
{
    if (!method->description)
        method->description = permanent_value(&permanent_methods, method->entry.handle);
    if (method->description)
        return method->description;

    struct description *it = arena_zeroed(methods->arena, sizeof *it);
    if (!it)
        return NULL;
    ee_try(methods->ee, describe_method, &(struct request){methods, method->entry.handle, .description = it});
    return method->description = lasts_for_good(methods, it) ? keep(method->entry.handle, it) : it;
}

/* NULL if the runtime could not describe the method. */
static const struct method_name *name_of(struct methods *methods, struct method *method)
{
    const struct description *it = description_of(methods, method);
    return it && it->name.owner ? &it->name : NULL;
}

inlay_method naming_identity(struct methods *methods, struct method *method)
{
    const struct description *description = description_of(methods, method);
    return description ? description->identity : (inlay_method){0};
}

void naming_expect(method_handle handle)
{
    permanent_prefetch_bucket(&permanent_methods, handle);
}

void naming_expect_soon(method_handle handle)
{
    permanent_prefetch_entry(&permanent_methods, handle);
}

uint64_t naming_lasting_id(struct methods *methods, struct method *method)
{
    const struct method_name *name = name_of(methods, method);
    return name ? id_with_token(name, 0) : 0;
}

static void publish_plain_id(void *context)
{
    struct request *request = context;
    struct methods *methods = request->methods;
    method_handle handle = request->handle;
    const struct method_name name = {
        .owner = types_get(
            methods, EE_CALL(methods->ee, getMethodClass, class_handle, (void *, method_handle), handle)),
        .own_name = printed_name(methods, printMethodName, handle),
    };
    uint32_t token = EE_CALL(methods->ee, getMethodDefFromMethod, uint32_t, (void *, method_handle), handle);
    if (name.own_name && name.owner && name.owner->is_permanent)
        permanent_add(&plain_ids, handle, id_with_token(&name, token), handle);
}

void naming_make_findable(struct methods *methods, method_handle handle)
{
    if (!permanent_value(&plain_ids, handle))
        ee_try(methods->ee, publish_plain_id, &(struct request){.methods = methods, .handle = handle});
}

method_handle naming_find(uint64_t id)
{
    method_handle described = permanent_handle(&permanent_methods, id);
    return described ? described : permanent_handle(&plain_ids, id);
}

bool naming_differs_by_token(struct methods *methods, struct method *method, inlay_method namesake)
{
    const struct method_name *name = name_of(methods, method);
    return name && namesake.token && namesake.token != method->description->identity.token &&
           (!namesake.id || namesake.id == id_with_token(name, namesake.token));
}

bool naming_is_permanent(struct methods *methods, struct method *method)
{
    return name_of(methods, method) && method->description->is_permanent;
}

const char *naming_assembly(struct methods *methods, struct method *method)
{
    const struct description *it = description_of(methods, method);
    return it ? it->assembly : NULL;
}

struct method_notes *naming_notes(struct methods *methods, struct method *method)
{
    struct description *it = description_of(methods, method);
    return it ? &it->notes : NULL;
}

/* ---- Names ---- */

static bool prints_exactly(struct type_use use)
{
    while (!use.prints_as_code && use.type->rank && use.type->height)
        use = use.type->arguments[0];
    return !use.prints_as_code && use.type->height == 1;
}

static bool has_unique_name(const struct method_name *name, const struct parameters *parameters)
{
    bool is_generic = name->owner->argument_count || name->type_argument_count;
    bool is_operator =
        strncmp(name->own_name, "op_", strlen("op_")) == 0; /* may differ in its result alone */
    for (uint32_t i = 0; i < parameters->signature.argument_count; i++)
        if (is_generic || is_operator || !prints_exactly(parameters->types[i]))
            return false;
    return true;
}

bool naming_is_unique(struct methods *methods, struct method *method)
{
    return name_of(methods, method) && method->description->is_unique;
}

static const char *remember_name(struct description *it, bool with_signature, const char *printed)
{
    if (!it->is_permanent) {
        it->names[with_signature] = printed;
        return printed;
    }
    const char *none = NULL;
    char *copy = printed ? strdup(printed) : NULL;
    if (copy && !atomic_compare_exchange_strong(&it->names[with_signature], &none, copy))
        free(copy);
    return printed;
}

const char *naming_name(struct methods *methods, struct method *method, bool with_signature)
{
    const struct method_name *name = name_of(methods, method);
    if (!name)
        return NULL;
    struct description *it = method->description;
    const char *known = it->names[with_signature];
    if (known)
        return known;
    if (!with_signature)
        return remember_name(it, false, print_method(methods, name, NULL));

    struct request request = {.methods = methods, .handle = method->entry.handle};
    if (method->lacks_signature || !ee_try(methods->ee, describe_parameters, &request) ||
        !request.parameters.types) {
        method->lacks_signature = true;
        return naming_name(methods, method, false);
    }
    it->is_unique = has_unique_name(name, &request.parameters);
    return remember_name(it, true, print_method(methods, name, &request.parameters));
}

const char *naming_for_policy(void *methods, void *method, bool with_signature)
{
    return naming_name(methods, method, with_signature);
}

const char *naming_assembly_for_policy(void *methods, void *method)
{
    return naming_assembly(methods, method);
}
