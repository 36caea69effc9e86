#include "printing.h"

#include <string.h>

/* It goes on counting when `out` is full. */
struct printer {
    const struct runtime *runtime;
    char *out;
    size_t capacity, size;
    bool omits_type_arguments;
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
    if (printer->omits_type_arguments)
        put(printer, "...");
    else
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

static void put_signature(struct printer *printer, const struct parameters *parameters)
{
    const struct signature *signature = &parameters->signature;
    put(printer, "(");
    put_uses(printer, parameters->types, signature->argument_count);
    put(printer, ")");
    if (signature->result_type != TYPE_VOID) {
        put(printer, ":");
        put_uses(printer, &parameters->types[signature->argument_count], 1);
    }
    if ((signature->convention & (CONVENTION_HAS_THIS | CONVENTION_EXPLICIT_THIS)) == CONVENTION_HAS_THIS)
        put(printer, ":this");
}

/* A name with no `own_name` is only its owner. */
static void put_stem(struct printer *printer, const struct method_name *name)
{
    put_type(printer, name->owner);
    if (!name->own_name)
        return;
    put(printer, ":");
    put(printer, name->own_name);
    put_type_arguments(printer, name->type_arguments, name->type_argument_count);
}

/* No pattern would match a name that is cut before its signature, so its type arguments make room. */
static void put_name(struct printer *printer, const struct method_name *name,
                     const struct parameters *parameters)
{
    put_stem(printer, name);
    if (printer->size == MAX_NAME_SIZE) {
        printer->size = 0;
        printer->omits_type_arguments = true;
        put_stem(printer, name);
    }
    if (name->own_name && parameters)
        put_signature(printer, parameters);
}

const char *print_method(struct methods *methods, const struct method_name *name,
                         const struct parameters *parameters)
{
    char usual[512];
    struct printer first = {methods->ee->runtime, usual, sizeof usual, 0, false};
    put_name(&first, name, parameters);
    if (first.size <= sizeof usual)
        return arena_copy(methods->arena, usual, first.size);

    struct printer second = {first.runtime, arena_zeroed(methods->arena, first.size + 1), first.size, 0,
                             false};
    if (second.out)
        put_name(&second, name, parameters);
    return second.out;
}

const char *print_type(struct methods *methods, const struct type *type)
{
    return print_method(methods, &(struct method_name){.owner = type}, NULL);
}
