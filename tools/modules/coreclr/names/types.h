/* The runtime's description of a type, fetched once for both ids and names. These calls may throw. */
#ifndef INLAY_CORECLR_TYPES_H
#define INLAY_CORECLR_TYPES_H

#include "coreclr/methods.h"

/* A generic type can nest deeply enough to overflow the stack, and its name can be exponentially long. */
enum { MAX_TYPE_DEPTH = 32, MAX_NAME_SIZE = 16 * 1024 };

/* A type where it is used: as a type argument, an array's element or in a signature. */
struct type_use {
    const struct type *type; /* NULL where only the code is known */
    uint32_t code;
    bool prints_as_code; /* an enum prints as its underlying type */
};

struct type {
    struct known_entry entry;
    const char *name;     /* without its arguments; NULL for an array */
    const char *assembly; /* NULL for an array */
    bool is_permanent;    /* it outlasts the compilation */
    uint32_t code, rank;
    uint32_t height; /* levels of nesting, from 1; 0 until all its arguments are known */
    uint32_t argument_count;
    struct type_use *arguments; /* for an array, its element */
    uint64_t id;
};

/* A type that nests too deeply comes without its arguments and with a height of 0. NULL if memory ran out. */
const struct type *types_get(struct methods *methods, class_handle handle);

/* Like types_get, but catches the runtime's exceptions and then returns NULL. */
const struct type *types_try_get(struct methods *methods, class_handle handle);

/* The type with this id, if some compilation has described it and it is permanent; else NULL. */
class_handle types_find(uint64_t id);

struct type_use types_as_argument(const struct type *type);

/* These hash a value into an id. */
uint64_t id_with_number(uint64_t id, uint64_t number);
uint64_t id_with_text(uint64_t id, const char *text);
uint64_t id_with_types(uint64_t id, const struct type_use *uses, uint32_t count);

/* Whether each of these types is permanent. */
bool types_are_permanent(const struct type_use *uses, uint32_t count);

/* What printClassName or printMethodName prints, cut at MAX_NAME_SIZE, or NULL if memory ran out. */
const char *printed_name(struct methods *methods, enum slot printer, void *handle);

/* It asks the runtime nothing, so it needs no compilation. The flag is that of `struct runtime`. */
bool types_may_be_unloaded(class_handle handle, uint32_t collectible_flag);

#endif
