#include "naming.h"

#include <string.h>

#include "il.h"
#include "types.h"

struct description {
    inlay_method identity;
    const struct type *owner; /* NULL if the runtime threw */
    const char *own_name;
    struct signature signature;
    struct type_use *type_arguments;
    struct type_use *parameters; /* and then the result; NULL until they are needed */
    const char *names[2];        /* without and with the signature */
};

struct request {
    struct methods *methods;
    struct method *method;
};

/* Dynamic methods and stubs all have row 0. */
static bool is_generated(inlay_method identity)
{
    return (identity.token & 0x00ffffff) == 0;
}

static bool prints_class_in_signature(uint32_t code)
{
    return code == TYPE_STRING || code >= TYPE_STRUCT;
}

static struct type_use signature_type(struct methods *methods, uint32_t code, class_handle handle)
{
    const struct type *type = prints_class_in_signature(code) ? types_get(methods, handle) : NULL;
    return (struct type_use){type, code, !type};
}

static void describe_parameters(void *context)
{
    const struct request *request = context;
    const struct ee *ee = request->methods->ee;
    struct signature *signature = &request->method->description->signature;
    uint32_t count = signature->argument_count;
    struct type_use *parameters = arena_zeroed(request->methods->arena, (count + 1) * sizeof *parameters);
    if (!parameters)
        return;

    void *argument = signature->arguments;
    for (uint32_t i = 0; i < count; i++) {
        class_handle handle = NULL;
        uint32_t code =
            TYPE_MASK & EE_CALL(ee, getArgType, uint32_t, (void *, void *, void *, class_handle *), signature,
                                argument, &handle);
        if (prints_class_in_signature(code))
            handle = EE_CALL(ee, getArgClass, class_handle, (void *, void *, void *), signature, argument);
        parameters[i] = signature_type(request->methods, code, handle);
        argument = EE_CALL(ee, getArgNext, void *, (void *, void *), argument);
    }
    parameters[count] = signature_type(request->methods, signature->result_type, signature->result_class);
    request->method->description->parameters = parameters;
}

static uint64_t id_with_token(const struct description *it, uint32_t token)
{
    uint64_t id = id_with_number(id_with_text(it->owner->id, it->own_name), token);
    return id_with_types(id, it->type_arguments, it->signature.type_argument_count);
}

static void describe_method(void *context)
{
    const struct request *request = context;
    struct methods *methods = request->methods;
    const struct ee *ee = methods->ee;
    method_handle handle = request->method->entry.handle;
    struct description *it = request->method->description;

    it->identity.token = EE_CALL(ee, getMethodDefFromMethod, uint32_t, (void *, method_handle), handle);
    EE_CALL(ee, getMethodSig, void, (void *, method_handle, struct signature *, void *), handle,
            &it->signature, NULL);
    uint32_t count = it->signature.type_argument_count;
    it->own_name = printed_name(methods, printMethodName, handle);
    it->type_arguments = arena_zeroed(methods->arena, count * sizeof *it->type_arguments);
    const struct type *owner =
        types_get(methods, EE_CALL(ee, getMethodClass, class_handle, (void *, method_handle), handle));
    if (!it->own_name || !it->type_arguments || !owner)
        return;
    for (uint32_t i = 0; i < count; i++)
        it->type_arguments[i] = types_as_argument(types_get(methods, it->signature.type_arguments[i]));

    it->owner = owner;
    uint64_t id = id_with_token(it, it->identity.token);
    /* With no token only the signature tells overloads apart. It was made from types that are loaded. */
    if (is_generated(it->identity))
        describe_parameters(context);
    if (it->parameters)
        id = id_with_types(id, it->parameters, it->signature.argument_count + 1U);
    it->identity.id = id;
}

/* The runtime throws when it cannot load a type. That must not end the compilation. */
static void ask_runtime(void (*question)(void *), struct methods *methods, struct method *method)
{
    struct request request = {methods, method};
    EE_CALL(methods->ee, runWithErrorTrap, bool, (void *, void (*)(void *), void *), question, &request);
}

static struct description *description_of(struct methods *methods, struct method *method)
{
    if (!method->description) {
        method->description = arena_zeroed(methods->arena, sizeof *method->description);
        if (method->description)
            ask_runtime(describe_method, methods, method);
    }
    return method->description;
}

inlay_method naming_identity(struct methods *methods, struct method *method)
{
    const struct description *description = description_of(methods, method);
    return description ? description->identity : (inlay_method){0};
}

/* A stub's operands hold addresses, which change from run to run. */
inlay_method naming_root_identity(struct methods *methods, struct method *root,
                                  const struct method_body *body)
{
    inlay_method identity = naming_identity(methods, root);
    if (is_generated(identity))
        for (struct il_cursor at = {.il = body->il, .size = body->il_size}; il_next(&at);)
            identity.id = id_with_number(identity.id, at.opcode);
    return identity;
}

static bool prints_exactly(struct type_use use)
{
    while (!use.prints_as_code && use.type->rank && use.type->height)
        use = use.type->arguments[0];
    return !use.prints_as_code && use.type->height == 1;
}

bool naming_is_unique(struct methods *methods, struct method *method)
{
    const struct description *it = description_of(methods, method);
    if (!it || !it->owner || !it->parameters)
        return false;
    bool is_generic = it->owner->argument_count || it->signature.type_argument_count;
    bool is_operator = strncmp(it->own_name, "op_", strlen("op_")) == 0; /* may differ in its result alone */
    for (uint32_t i = 0; i < it->signature.argument_count; i++)
        if (is_generic || is_operator || !prints_exactly(it->parameters[i]))
            return false;
    return true;
}

bool naming_differs_by_token(struct methods *methods, struct method *method, inlay_method namesake)
{
    const struct description *it = description_of(methods, method);
    return it && it->owner && namesake.token && namesake.token != it->identity.token &&
           (!namesake.id || namesake.id == id_with_token(it, namesake.token));
}

/* It goes on counting when `out` is full. */
struct printer {
    const struct runtime *runtime;
    char *out;
    size_t capacity, size;
};

static void put(struct printer *printer, const char *text)
{
    size_t size = strnlen(text, MAX_NAME_SIZE - printer->size);
    if (printer->size + size <= printer->capacity)
        memcpy(printer->out + printer->size, text, size);
    printer->size += size;
}

static void put_type(struct printer *printer, const struct type *type);

static void put_uses(struct printer *printer, const struct type_use *uses, uint32_t count)
{
    for (uint32_t i = 0; i < count && printer->size < MAX_NAME_SIZE; i++) {
        if (i)
            put(printer, ",");
        if (uses[i].prints_as_code)
            put(printer, printer->runtime->type_names[uses[i].code < TYPE_CODES ? uses[i].code : 0]);
        else
            put_type(printer, uses[i].type);
    }
}

static void put_type_arguments(struct printer *printer, const struct type_use *uses, uint32_t count)
{
    if (count == 0)
        return;
    put(printer, "[");
    put_uses(printer, uses, count);
    put(printer, "]");
}

static void put_type(struct printer *printer, const struct type *type)
{
    if (type->name)
        put(printer, type->name);
    if (type->height == 0) {
        put(printer, "[...]");
    } else if (type->rank == 0) {
        put_type_arguments(printer, type->arguments, type->argument_count);
    } else {
        put_uses(printer, type->arguments, 1);
        put(printer, "[");
        for (uint32_t i = 1; i < type->rank; i++)
            put(printer, ",");
        put(printer, "]");
    }
}

static void put_method(struct printer *printer, const struct description *it, bool with_signature)
{
    const struct signature *signature = &it->signature;
    put_type(printer, it->owner);
    put(printer, ":");
    put(printer, it->own_name);
    put_type_arguments(printer, it->type_arguments, signature->type_argument_count);
    if (!with_signature)
        return;
    put(printer, "(");
    put_uses(printer, it->parameters, signature->argument_count);
    put(printer, ")");
    if (signature->result_type != TYPE_VOID) {
        put(printer, ":");
        put_uses(printer, &it->parameters[signature->argument_count], 1);
    }
    if ((signature->convention & (CONVENTION_HAS_THIS | CONVENTION_EXPLICIT_THIS)) == CONVENTION_HAS_THIS)
        put(printer, ":this");
}

static const char *print_method(struct methods *methods, const struct description *it, bool with_signature)
{
    char usual[512];
    struct printer first = {methods->ee->runtime, usual, sizeof usual, 0};
    put_method(&first, it, with_signature);
    if (first.size <= sizeof usual)
        return arena_copy(methods->arena, usual, first.size);

    struct printer second = {first.runtime, arena_zeroed(methods->arena, first.size + 1), first.size, 0};
    if (second.out)
        put_method(&second, it, with_signature);
    return second.out;
}

const char *naming_name(struct methods *methods, struct method *method, bool with_signature)
{
    struct description *it = description_of(methods, method);
    if (!it || !it->owner)
        return NULL;
    if (!it->names[with_signature]) {
        if (with_signature && !it->parameters)
            ask_runtime(describe_parameters, methods, method);
        it->names[with_signature] = print_method(methods, it, with_signature && it->parameters);
    }
    return it->names[with_signature];
}

const char *naming_for_policy(void *methods, void *method, bool with_signature)
{
    return naming_name(methods, method, with_signature);
}
