/*
 * As much of Criterion as the library's tests use. Criterion starts each test by executing itself again,
 * which qemu-user cannot follow, so runner.c only forks.
 */
#ifndef INLAY_TESTS_CRITERION_H
#define INLAY_TESTS_CRITERION_H

#include <stdbool.h>
#include <string.h>

/* A test, or with no name the options of a suite. */
struct test {
    const char *suite, *name;
    void (*body)(void);
    struct test *next;
    void (*init)(void), (*fini)(void);
    double timeout;
    bool disabled;
};

void runner_add(struct test *test);
void runner_check(bool holds, bool is_fatal, const char *file, int line);

#define RUNNER_ADD(symbol, ...)                                                                              \
    __attribute__((constructor)) static void add_##symbol(void)                                              \
    {                                                                                                        \
        static struct test test = {__VA_ARGS__};                                                             \
        runner_add(&test);                                                                                   \
    }

#define TestSuite(name, ...) RUNNER_ADD(suite_##name, .suite = #name, __VA_ARGS__) struct test
#define Test(suite, name, ...)                                                                               \
    static void suite##_##name##_body(void);                                                                 \
    RUNNER_ADD(suite##_##name, #suite, #name, suite##_##name##_body, __VA_ARGS__)                            \
    static void suite##_##name##_body(void)

/* The messages are left out. The same test prints them on x64. */
#define cr_assert(condition, ...) runner_check(condition, true, __FILE__, __LINE__)
#define cr_expect(condition, ...) runner_check(condition, false, __FILE__, __LINE__)

#define cr_assert_fail(...) cr_assert(false)
#define cr_assert_not(condition, ...) cr_assert(!(condition))
#define cr_assert_null(pointer, ...) cr_assert((pointer) == NULL)
#define cr_assert_not_null(pointer, ...) cr_assert((pointer) != NULL)
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b))
#define cr_assert_neq(a, b, ...) cr_assert((a) != (b))
#define cr_assert_lt(a, b, ...) cr_assert((a) < (b))
#define cr_assert_leq(a, b, ...) cr_assert((a) <= (b))
#define cr_assert_gt(a, b, ...) cr_assert((a) > (b))
#define cr_assert_geq(a, b, ...) cr_assert((a) >= (b))
#define cr_assert_str_eq(a, b, ...) cr_assert(strcmp(a, b) == 0)
#define cr_assert_arr_eq(a, b, size, ...) cr_assert(memcmp(a, b, size) == 0)

#define cr_expect_fail(...) cr_expect(false)
#define cr_expect_not(condition, ...) cr_expect(!(condition))
#define cr_expect_null(pointer, ...) cr_expect((pointer) == NULL)
#define cr_expect_not_null(pointer, ...) cr_expect((pointer) != NULL)
#define cr_expect_eq(a, b, ...) cr_expect((a) == (b))
#define cr_expect_neq(a, b, ...) cr_expect((a) != (b))
#define cr_expect_lt(a, b, ...) cr_expect((a) < (b))
#define cr_expect_leq(a, b, ...) cr_expect((a) <= (b))
#define cr_expect_gt(a, b, ...) cr_expect((a) > (b))
#define cr_expect_geq(a, b, ...) cr_expect((a) >= (b))
#define cr_expect_str_eq(a, b, ...) cr_expect(strcmp(a, b) == 0)
#define cr_expect_arr_eq(a, b, size, ...) cr_expect(memcmp(a, b, size) == 0)

#endif
