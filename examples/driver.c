/*
 * Compiles the example's program once, and prints its code. It follows the variables that the command sets,
 * so `inlay record --host own`, `inlay replay` and `inlay bisect` work on it.
 */
#include <stdlib.h>

#include "compiler.h"

static inlay_status follow_command(inlay_policy *policy, inlay_error *error)
{
    const char *script = getenv("INLAY_SCRIPT"), *recording = getenv("INLAY_RECORD");
    inlay_status status = script ? inlay_open(&policy->engine, script, NULL, error) : INLAY_OK;
    if (status == INLAY_OK && recording)
        status = inlay_recorder_open(&policy->recorder, recording, NULL, INLAY_APPEND, error);
    if (getenv("INLAY_STRICT"))
        policy->flags |= INLAY_STRICT;
    return status;
}

int main(void)
{
    static struct program program;
    program_generate(&program, SEED);

    inlay_error error;
    inlay_policy policy = {.name = method_name};
    inlay_status status = follow_command(&policy, &error);
    for (int i = 0; status == INLAY_OK && i < METHOD_COUNT; i++) {
        puts(program.methods[i].name);
        status = compile(&policy, &program.methods[i], stdout, &error);
    }
    if (status != INLAY_OK)
        fprintf(stderr, "driver: %s\n", error.message);
    inlay_close(policy.engine);
    inlay_recorder_close(policy.recorder, NULL);
    return status == INLAY_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
