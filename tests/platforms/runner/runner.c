/* Runs each test in a process of its own, and exits with 1 if any fails. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "criterion/criterion.h"

static struct test *tests;
static bool has_failed;

void runner_add(struct test *test)
{
    test->next = tests;
    tests = test;
}

void runner_check(bool holds, bool is_fatal, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: an assertion failed\n", file, line);
    has_failed = true;
    if (is_fatal)
        exit(1);
}

static bool passes(const struct test *test)
{
    const struct test *options = test;
    for (const struct test *it = tests; it; it = it->next)
        if (!it->name && strcmp(it->suite, test->suite) == 0 && !test->init)
            options = it;
    pid_t child = fork();
    if (child == 0) {
        if (options->init)
            options->init();
        test->body();
        if (options->fini)
            options->fini();
        exit(has_failed);
    }
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

int main(void)
{
    unsigned count = 0, failures = 0;
    for (const struct test *test = tests; test; test = test->next) {
        if (!test->name || test->disabled)
            continue;
        count++;
        if (!passes(test)) {
            fprintf(stderr, "%s/%s failed\n", test->suite, test->name);
            failures++;
        }
    }
    printf("%u of %u tests of the library pass\n", count - failures, count);
    return count == 0 || failures > 0;
}
