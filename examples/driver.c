/*
 * Compiles the example's program once, and prints its code. It follows the variables that the command sets,
 * so `inlay record --host own`, `inlay replay` and `inlay bisect` work on it.
 */
#include <stdlib.h>

#include "compiler.h"

int main(void)
{
    static struct program program;
    program_generate(&program, SEED);

    inlay_error error;
    inlay_policy policy = {.name = method_name};
    inlay_status status = inlay_start(&policy, NULL, &error);
    for (int i = 0; status == INLAY_OK && i < METHOD_COUNT; i++) {
        puts(program.methods[i].name);
        status = compile(&policy, &program.methods[i], stdout, &error);
    }
    if (inlay_finish(&policy, status == INLAY_OK ? &error : NULL) != INLAY_OK)
        status = INLAY_ERROR_IO;
    if (status != INLAY_OK)
        fprintf(stderr, "driver: %s\n", error.message);
    return status == INLAY_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
