/* A rebase reads a large callee once, however many callers borrow its body. */
#include <criterion/criterion.h>

#include "base/text.h"
#include "compare/rebase.h"
#include "dialects/dotnet/name_keys.h"
#include "model/builder.h"

enum { CALLERS = 300, CALLS = 300, INLINED_CALL = 7 };

static size_t names_read;

static struct name_keys counting_name_keys(const char *name)
{
    names_read++;
    return dotnet_name_keys(name);
}

static inlay_node add_call(struct builder *builder, inlay_node parent, uint32_t number, uint32_t offset,
                           uint32_t flags)
{
    LOCAL_STRINGS(strings);
    const char *name = strings_format(strings, "A:G%u()", number);
    return builder_add(builder, parent, &(inlay_entry){.name = name, .offset = offset, .flags = flags});
}

/* The old build inlines Large everywhere. The new one nowhere, and its offsets have moved. */
static inlay_table *build_of(enum side side)
{
    LOCAL_STRINGS(strings);
    struct builder builder;
    builder_begin(&builder);
    for (uint32_t i = 0; i < CALLERS; i++) {
        inlay_node root = builder_add(&builder, INLAY_SCRIPT,
                                      &(inlay_entry){.name = strings_format(strings, "A:M%u()", i)});
        inlay_node large = builder_add(
            &builder, root, &(inlay_entry){.name = "A:Large()", .flags = side == NEW ? INLAY_FAILED : 0});
        if (side == OLD)
            add_call(&builder, large, INLINED_CALL, 5 * INLINED_CALL, 0);
    }
    inlay_node body = builder_add(&builder, INLAY_SCRIPT, &(inlay_entry){.name = "A:Large()"});
    for (uint32_t i = 0; i < CALLS; i++)
        add_call(&builder, body, i, (side == OLD ? 5 : 6) * i, INLAY_FAILED);
    inlay_error error;
    return builder_finish(&builder, &error);
}

Test(borrowing, takes_linear_work_and_finds_the_moved_call)
{
    inlay_table *old = build_of(OLD), *new = build_of(NEW);
    struct rebase rebase;
    inlay_error error;
    cr_assert(rebase_script(&rebase, old, new, counting_name_keys, &error));
    cr_expect_leq(rebase.scripts.count, 4 * (CALLERS + CALLS));
    cr_expect_leq(names_read, 10 * (CALLERS + CALLS));

    const inlay_table *result = rebase.result;
    inlay_node inner =
        inlay_node_child(result, inlay_node_child(result, inlay_node_child(result, INLAY_SCRIPT)));
    cr_expect_eq(inlay_node_entry(result, inner).offset, 6 * INLINED_CALL);
    cr_expect_eq(inlay_node_entry(result, inner).flags, 0);
    cr_expect_eq(inlay_node_next(result, inner), INLAY_NONE);
    rebase_free(&rebase);
    inlay_table_free(old);
    inlay_table_free(new);
}
