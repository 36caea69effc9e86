/* Spelling types and methods as DOTNET_JitDisasm does. The results are in the arena, or NULL if memory ran
 * out. */
#ifndef INLAY_CORECLR_PRINTING_H
#define INLAY_CORECLR_PRINTING_H

#include "types.h"

/* The parts of a method's name. */
struct method_name {
    const struct type *owner;
    const char *own_name;
    struct type_use *type_arguments;
    uint32_t type_argument_count;
    bool is_async; /* it shares all else with a method that returns a task; this is not printed */
};

/* What follows them in a full name. */
struct parameters {
    struct signature signature;
    struct type_use *types; /* and then the result */
};

/* With NULL for `parameters`, the name stops before its "(". */
const char *print_method(struct methods *methods, const struct method_name *name,
                         const struct parameters *parameters);
const char *print_type(struct methods *methods, const struct type *type);

#endif
