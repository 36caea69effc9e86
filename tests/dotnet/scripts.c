/*
 * A helper for the tests and the benchmark.
 *
 *     scripts random SEED IN OUT   forces and vetoes a recording's calls at random
 *     scripts trees IN             a line for each optimised method: key, tab, code size, tab, inlines by id
 *     scripts tokens IN            a line for each method: its inlines by token, as witness.c prints them
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "coreclr/terms.h"
#include "inlay.h"

static inlay_error error;

static void must(inlay_status status)
{
    if (status == INLAY_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(2);
}

static bool chance(unsigned percent)
{
    return random() % 100 < percent;
}

/* The settings, the id scheme and the profiles. */
static void copy_attributes(inlay_builder *builder, inlay_node into, const inlay_table *table,
                            inlay_node from)
{
    inlay_attribute it;
    for (uint32_t i = 0; (it = inlay_node_attribute(table, from, i)).key; i++)
        must(inlay_builder_attribute(builder, into, it.key, it.value, &error));
}

static void copy_at_random(inlay_builder *builder, inlay_node into, const inlay_table *table, inlay_node from)
{
    for (inlay_node node = inlay_node_child(table, from); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        if (from != INLAY_SCRIPT && chance(entry.flags & INLAY_FAILED ? 50 : 25))
            entry.flags ^= INLAY_FAILED;
        entry.unlisted_calls = chance(3) ? INLAY_FALLBACK_INLINE : chance(50) ? INLAY_FALLBACK_HOST : 0;
        inlay_node copy;
        must(inlay_builder_add(builder, into, &entry, &copy, &error));
        if (from == INLAY_SCRIPT)
            copy_attributes(builder, copy, table, node);
        if (!(entry.flags & INLAY_FAILED))
            copy_at_random(builder, copy, table, node);
        else if (chance(50))
            must(inlay_builder_attribute(builder, copy, KEY_FAILED, FAILED_LATE, &error));
    }
}

static void save_random(const inlay_table *table, const char *seed, const char *path)
{
    srandom((unsigned)strtoul(seed, NULL, 10));
    inlay_builder *builder;
    must(inlay_builder_new(&builder, &error));
    const inlay_entry script = {.unlisted_methods = INLAY_FALLBACK_HOST};
    must(inlay_builder_set(builder, INLAY_SCRIPT, &script, &error));
    copy_attributes(builder, INLAY_SCRIPT, table, INLAY_SCRIPT);
    copy_at_random(builder, INLAY_SCRIPT, table, INLAY_SCRIPT);

    inlay_table *changed;
    must(inlay_builder_finish(builder, &changed, &error));
    must(inlay_table_save(changed, path, INLAY_FORMAT_IMAGE, NULL, &error));
    inlay_table_free(changed);
}

static void print_inlines(const inlay_table *table, inlay_node parent, bool by_id)
{
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry call = inlay_node_entry(table, node);
        if (call.flags & INLAY_FAILED)
            continue;
        printf("(%" PRIx64 "@%" PRIu32, by_id ? call.method.id : call.method.token, call.offset);
        print_inlines(table, node, by_id);
        putchar(')');
    }
}

static void print_methods(const inlay_table *table, bool by_id)
{
    for (inlay_node node = inlay_node_child(table, INLAY_SCRIPT); node; node = inlay_node_next(table, node)) {
        inlay_entry root = inlay_node_entry(table, node);
        const char *size = inlay_node_value(table, node, INLAY_KEY_HOT_SIZE);
        if (by_id && root.variant & INLAY_VARIANT_TIER0 && !(root.variant & INLAY_VARIANT_OPTIMISED))
            continue;
        if (by_id)
            printf("%" PRIx64 "/%" PRIx32 "\t%s\t", root.method.id, root.variant, size ? size : "");
        else
            printf("%" PRIx32, root.method.token);
        print_inlines(table, node, by_id);
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    bool makes_random = argc == 5 && strcmp(argv[1], "random") == 0;
    if (!makes_random && argc != 3) {
        fputs("usage: scripts random SEED IN OUT | trees IN | tokens IN\n", stderr);
        return 2;
    }
    inlay_table *table;
    must(inlay_table_load(&table, argv[makes_random ? 3 : 2], NULL, &error));
    if (makes_random)
        save_random(table, argv[2], argv[4]);
    else
        print_methods(table, strcmp(argv[1], "trees") == 0);
    inlay_table_free(table);
    return fflush(stdout) == 0 ? 0 : 2;
}
