#include "run/benchmark.h"

#include <stdlib.h>
#include <string.h>

const struct case_result *benchmark_case(const struct benchmark *benchmark, const char *name)
{
    for (size_t i = 0; i < benchmark->case_count; i++)
        if (strcmp(benchmark->cases[i].name, name) == 0)
            return &benchmark->cases[i];
    return NULL;
}

void benchmark_drop_launches(struct benchmark *benchmark)
{
    for (size_t i = 0; i < benchmark->launch_count; i++) {
        free(benchmark->launches[i].words);
        free(benchmark->launches[i].variables);
    }
    free(benchmark->launches);
    benchmark->launches = NULL;
    benchmark->launch_count = 0;
}

void benchmark_free(struct benchmark *benchmark)
{
    benchmark_drop_launches(benchmark);
    free(benchmark->cases);
    strings_free(&benchmark->texts);
    *benchmark = (struct benchmark){0};
}
