#include "run/benchmark.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/message.h"
#include "base/text.h"
#include "link_tree.h"
#include "run/scratch.h"

const struct case_result *benchmark_case(const struct benchmark *benchmark, const char *name)
{
    for (size_t i = 0; i < benchmark->case_count; i++)
        if (strcmp(benchmark->cases[i].name, name) == 0)
            return &benchmark->cases[i];
    return NULL;
}

/* Before the first launch, the build is set aside. */
static bool renew_build(const char *build, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *unused = strings_format(strings, "%s-unused", build);
    if (access(unused, F_OK) == 0)
        scratch_remove(text_format("%s", build));
    else if (rename(build, unused) == 0)
        scratch_adopt(text_format("%s", unused));
    return link_tree(AT_FDCWD, unused, AT_FDCWD, build) ||
           fail(error, "cannot restore the benchmark's build in %s: %s", escaped(strings, build),
                strerror(errno));
}

bool launches_renew_builds(const struct launch *launches, size_t count, inlay_error *error)
{
    const char *renewed = "";
    for (size_t i = 0; i < count; i++) {
        if (!launches[i].build || strcmp(launches[i].build, renewed) == 0)
            continue;
        renewed = launches[i].build;
        if (!renew_build(renewed, error))
            return false;
    }
    return true;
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
