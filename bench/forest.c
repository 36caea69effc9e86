/*
 * The proportions are those of .NET 10 running the C# compiler: for each root, 18.6 calls and 2.7 distinct
 * names of about 130 bytes; a few very wide roots; and a few callees that are everywhere.
 */
#include "forest.h"

#include "cli/exit.h"
#include "model/builder.h"
#include "model/tree.h"
#include "support/random.h"

enum { DEPTH = 13, FAILURE_PERCENT = 36, ROOTS_PER_DUPLICATE = 250, NAMES_PER_ROOT = 3, TOKENS = 60000 };

/* Of 10,000 parents, how many have 0 children, 1, 2 to 3, 4 to 7, 8 to 15 and so on. */
static const uint32_t root_widths[] = {1414, 1841, 2183, 2077, 1403, 709, 284, 70, 17, 1, 1};
static const uint32_t inline_widths[] = {4025, 3555, 2035, 370, 14, 1};

static const char *const inline_reasons[] = {"below ALWAYS_INLINE size", "below ALWAYS_INLINE size",
                                             "profitable inline", "aggressive inline attribute"};
static const char *const failure_reasons[] = {"unprofitable inline", "target not direct",
                                              "noinline per IL/cached result", "too many il bytes"};

struct generator {
    struct builder builder;
    uint64_t random;
    uint32_t names;
};

static uint32_t draw_width(uint64_t *random, const uint32_t *widths)
{
    uint32_t bits = 0;
    for (uint32_t draw = random_below(random, 10000); draw >= widths[bits]; bits++)
        draw -= widths[bits];
    if (bits == 0)
        return 0;
    uint32_t least = UINT32_C(1) << (bits - 1);
    uint32_t one = random_below(random, least), other = random_below(random, least);
    return least + (one < other ? one : other);
}

/* The cube makes the commonest callee a few percent of all calls. */
static uint32_t draw_callee(struct generator *generator)
{
    double even = random_below(&generator->random, UINT32_MAX) / (double)UINT32_MAX;
    return (uint32_t)(even * even * even * generator->names);
}

/* Adds an entry for the method with this number, which alone decides its name and identity. */
static inlay_node add_method(struct generator *generator, inlay_node parent, uint32_t number,
                             inlay_entry entry)
{
    static const char *const signatures[] = {
        "():this",
        "(int,int):bool:this",
        "(System.ReadOnlySpan`1[ushort],System.Text.StringBuilder,int):System.String",
        ("(Example.Analysis.Syntax.SyntaxNode,System.Collections.Immutable.ImmutableArray`1[System.__Canon],"
         "System.Threading.CancellationToken):Example.Analysis.Symbols.TypeSymbol:this"),
    };
    uint64_t random = number;
    char name[256];
    snprintf(name, sizeof name, "Example.Analysis.Binding.Type%u`1[System.__Canon]:Method%u%s", number / 8,
             number, signatures[random_below(&random, COUNT_OF(signatures))]);
    entry.name = name;
    entry.method = (inlay_method){0x06000001 + random_below(&random, TOKENS), inlay_name_hash(name), 0};

    return builder_add(&generator->builder, parent, &entry);
}

static void add_calls(struct generator *generator, inlay_node parent, uint32_t depth)
{
    uint64_t *random = &generator->random;
    uint32_t offset = 0;
    for (uint32_t left = draw_width(random, depth == 1 ? root_widths : inline_widths); left > 0; left--) {
        bool failed = depth > DEPTH || random_below(random, 100) < FAILURE_PERCENT;
        inlay_entry entry = {.flags = failed ? INLAY_FAILED : 0};
        entry.reason = (failed ? failure_reasons : inline_reasons)[random_below(random, 4)];
        entry.offset = offset + random_below(random, 20);
        offset = entry.offset + 5; /* the size of a call instruction */
        inlay_node call = add_method(generator, parent, draw_callee(generator), entry);
        if (!failed)
            add_calls(generator, call, depth + 1);
    }
}

static inlay_table *finish(struct builder *builder)
{
    inlay_error error;
    inlay_table *table = builder_finish(builder, &error);
    if (!table)
        cli_die_of(&error);
    return table;
}

inlay_table *forest_generate(uint32_t methods, uint64_t seed)
{
    struct generator generator = {.random = seed, .names = NAMES_PER_ROOT * methods};
    builder_begin(&generator.builder);
    for (uint32_t i = 0; i < methods; i++) {
        bool duplicate = random_below(&generator.random, ROOTS_PER_DUPLICATE) == 0;
        uint32_t number = NAMES_PER_ROOT * (duplicate ? random_below(&generator.random, i) : i);
        add_calls(&generator, add_method(&generator, INLAY_SCRIPT, number, (inlay_entry){0}), 1);
    }
    return finish(&generator.builder);
}

static void copy_as_other_method(struct builder *builder, const inlay_table *table, inlay_node root,
                                 uint32_t copy)
{
    inlay_entry entry = inlay_node_entry(table, root);
    entry.method.hash ^= entry.method.hash ? copy : 0;
    entry.method.id ^= entry.method.id ? copy : 0;
    inlay_node added = builder_copy_node(builder, INLAY_SCRIPT, table, root, &entry);
    for (inlay_node call = inlay_node_child(table, root); call; call = inlay_node_next(table, call))
        builder_copy_tree(builder, added, table, call);
}

inlay_table *forest_resized(const inlay_table *table, uint32_t methods)
{
    inlay_node *roots = memory_zeroed(inlay_table_sizes(table).nodes, sizeof *roots);
    uint64_t count = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        roots[count++] = root;
    if (!count)
        cli_die("the script has no method");
    struct builder builder;
    builder_begin_like(&builder, table);
    for (uint64_t i = 0; i < methods; i++)
        copy_as_other_method(&builder, table, roots[methods < count ? i * count / methods : i % count],
                             (uint32_t)(i / count));
    free(roots);
    return finish(&builder);
}

inlay_table *forest_with_ids(const inlay_table *table)
{
    struct builder builder;
    builder_begin_like(&builder, table);
    inlay_node copies[INLAY_MAX_DEPTH + 2] = {INLAY_SCRIPT}; /* the latest at each level */
    uint32_t level = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, &level));) {
        inlay_entry entry = inlay_node_entry(table, node);
        uint64_t identity = (uint64_t)entry.method.token << 32 | entry.method.hash;
        if (identity && !entry.method.id)
            entry.method.id = random_next(&identity);
        copies[level] = builder_copy_node(&builder, copies[level - 1], table, node, &entry);
    }
    return finish(&builder);
}
