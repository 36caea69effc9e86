/* The index against a naive reading of the rules of matching. */
#include "scripts.h"
#include "support/random.h"

TestSuite(lookup, .timeout = 120);

/* 0 if the two do not match; else 1 on token, 2 on hash, 3 on id. */
static int closeness(inlay_method a, inlay_method b)
{
    if ((a.token && b.token && a.token != b.token) || (a.hash && b.hash && a.hash != b.hash) ||
        (a.id && b.id && a.id != b.id))
        return 0;
    return a.id && b.id ? 3 : a.hash && b.hash ? 2 : a.token && b.token;
}

/* 0 if the entry is not for this place, 2 if it is for this very one, else 1. */
static int place_fit(const inlay_entry *entry, bool is_root, uint32_t place)
{
    if (is_root)
        return entry->variant == place ? 2 : !entry->variant || !place;
    return entry->flags & INLAY_ANY_OFFSET ? 1 : 2 * (entry->offset == place);
}

struct naive {
    inlay_node node;
    bool needs_hash;
};

static struct naive naive_find(const inlay_table *table, inlay_node parent, inlay_method method,
                               uint32_t place)
{
    struct naive found = {0};
    int best = 0;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        int fit = place_fit(&entry, parent == INLAY_SCRIPT, place);
        found.needs_hash |= fit && !method.hash && entry.method.hash && !entry.method.id &&
                            (!entry.method.token || !method.token || entry.method.token == method.token);
        bool preferred = parent ? !(entry.flags & INLAY_FAILED) : inlay_node_child(table, node) != INLAY_NONE;
        int score = fit * 100 + closeness(entry.method, method) * 10 + preferred;
        if (fit && closeness(entry.method, method) && score > best) {
            best = score;
            found.node = node;
        }
    }
    return found;
}

/* Each forest has its own habits, so that every kind of group comes up. */
struct habits {
    uint64_t random;
    uint32_t values, offsets; /* how many different ones */
    uint32_t shape;           /* the fields that entries have, or 0 for a mix */
    uint32_t spacing;         /* of the offsets */
    bool any_offsets;
};

static inlay_method random_method(struct habits *habits, uint32_t shape)
{
    uint64_t *random = &habits->random;
    return (inlay_method){shape & 1 ? 1 + random_below(random, habits->values) : 0,
                          shape & 2 ? 1 + random_below(random, habits->values) : 0,
                          shape & 4 ? (uint64_t)(1 + random_below(random, habits->values)) << 31 : 0};
}

static uint32_t random_offset(struct habits *habits)
{
    return random_one_in(&habits->random, 40)
               ? INLAY_UNKNOWN_OFFSET
               : random_below(&habits->random, habits->offsets) * habits->spacing;
}

static void add_children(inlay_builder *builder, inlay_node parent, struct habits *habits, int depth)
{
    uint64_t *random = &habits->random;
    uint32_t count = depth == 0 ? 12 : random_below(random, depth == 1 && random_one_in(random, 2) ? 130 : 4);
    for (uint32_t i = 0; i < count && depth < 4; i++) {
        uint32_t shape = habits->shape ? habits->shape : random_below(random, 8);
        inlay_entry entry = {.method = random_method(habits, shape),
                             .offset = random_offset(habits),
                             .variant = random_below(random, 3)};
        entry.flags = (shape ? 0U : INLAY_UNIDENTIFIED) | (random_one_in(random, 3) ? INLAY_FAILED : 0U) |
                      (habits->any_offsets && random_one_in(random, 8) ? INLAY_ANY_OFFSET : 0U);
        add_children(builder, add_entry(builder, parent, entry), habits, depth + 1);
    }
}

/* Mostly a listed entry's own identity with fields added or taken away, else anything. */
static inlay_method random_query(struct habits *habits, inlay_method listed)
{
    uint32_t shape = random_below(&habits->random, 8);
    inlay_method query = random_method(habits, shape);
    if (random_one_in(&habits->random, 4))
        return query;
    return (inlay_method){query.token && listed.token ? listed.token : query.token,
                          query.hash && listed.hash ? listed.hash : query.hash,
                          query.id && listed.id ? listed.id : query.id};
}

struct tally {
    unsigned verdicts[3], wrong;
};

static void ask_below(inlay_context parent, struct habits *habits, struct tally *tally)
{
    const inlay_table *table = inlay_context_table(parent);
    inlay_node first = inlay_node_child(table, inlay_context_node(parent));
    for (inlay_node node = first; node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        inlay_method callee = random_query(habits, entry.method);
        uint32_t offset = random_one_in(&habits->random, 5) ? random_offset(habits) : entry.offset;

        struct naive naive = {0};
        if (parent.verdict == INLAY_INLINE)
            naive = naive_find(table, inlay_context_node(parent), callee, offset);
        uint32_t verdict =
            inlay_node_entry(table, naive.node).flags & INLAY_FAILED ? INLAY_NOINLINE : INLAY_INLINE;
        inlay_context site = inlay_find(parent, callee, offset);
        tally->wrong += inlay_context_node(site) != naive.node ||
                        site.verdict != (naive.node ? verdict : INLAY_UNLISTED) ||
                        inlay_call_needs_hash(parent, callee, offset) != naive.needs_hash;
        tally->verdicts[site.verdict]++;
        if (naive.node)
            ask_below(site, habits, tally);
    }
}

static void ask_roots(inlay_engine *engine, const inlay_table *table, struct habits *habits,
                      struct tally *tally)
{
    for (inlay_node node = inlay_node_child(table, INLAY_SCRIPT); node; node = inlay_node_next(table, node)) {
        inlay_method method = random_query(habits, inlay_node_entry(table, node).method);
        uint32_t variant = random_below(&habits->random, 4);
        struct naive naive = naive_find(table, INLAY_SCRIPT, method, variant);
        inlay_prefetch(engine, &method, 1, variant);
        inlay_context root = inlay_begin(engine, method, variant);
        tally->wrong += inlay_context_node(root) != naive.node ||
                        root.verdict != (naive.node ? INLAY_INLINE : INLAY_UNLISTED) ||
                        inlay_root_needs_hash(root, method, variant) != naive.needs_hash;
        if (naive.node)
            ask_below(root, habits, tally);
        inlay_end(root);
    }
}

Test(lookup, agrees_with_a_naive_model)
{
    struct tally tally = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct habits habits = {.random = seed,
                                .values = seed % 3 ? 3 : 1000,
                                .offsets = seed % 5 < 2 ? 6 : 3000,
                                .shape = seed % 2 ? (uint32_t)(seed / 2 % 8) : 0,
                                .spacing = (const uint32_t[]){64, 1, 5, 1400000}[seed / 16 % 4],
                                .any_offsets = seed % 7 == 0};
        inlay_builder *builder = new_builder();
        add_children(builder, INLAY_SCRIPT, &habits, 0);
        inlay_table *built = finish_table(builder);

        /* Through an image, so that the validator must accept every index too. */
        struct buffer image = image_of(built);
        inlay_engine *engine = NULL;
        cr_assert_eq(inlay_open_memory(&engine, image.data, image.size, NULL, NULL), INLAY_OK);
        for (int round = 0; round < 3; round++)
            ask_roots(engine, built, &habits, &tally);
        cr_assert_eq(tally.wrong, 0, "seed %d", (int)seed);
        inlay_close(engine);
        inlay_table_free(built);
        inl_buffer_free(&image);
    }
    for (int verdict = 0; verdict < 3; verdict++)
        cr_expect_gt(tally.verdicts[verdict], 10000);
}

/* A call at every offset is how LLVM numbers them, and the far one leaves no room for pages that small. */
Test(lookup, finds_every_call_of_a_crowded_group)
{
    enum { CALLS = 300, FAR = 1 << 30 };
    for (uint32_t at_one_offset = 1; at_one_offset <= 100; at_one_offset += 33) {
        inlay_builder *builder = new_builder();
        inlay_node main = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
        for (uint32_t i = CALLS; i > 0; i--)
            add_entry(builder, main, (inlay_entry){.method.token = i, .offset = i / at_one_offset});
        add_entry(builder, main, (inlay_entry){.method.token = 1, .offset = FAR});
        inlay_engine *engine = finish_engine(builder);
        inlay_context root = inlay_begin(engine, (inlay_method){.token = 1}, 0);
        uint32_t wrong = 0;
        for (uint32_t i = 1; i <= CALLS; i++) {
            inlay_context found = inlay_find(root, (inlay_method){.token = i}, i / at_one_offset);
            wrong += inlay_node_entry(inlay_context_table(root), inlay_context_node(found)).method.token != i;
            wrong +=
                inlay_find(root, (inlay_method){.token = i}, i / at_one_offset + 1).verdict != INLAY_UNLISTED;
        }
        cr_expect_eq(wrong, 0);
        cr_expect_eq(inlay_find(root, (inlay_method){.token = 1}, FAR).verdict, INLAY_INLINE);
        inlay_end(root);
        inlay_close(engine);
    }
}

Test(lookup, tells_a_guard_from_its_fallback_among_calls_out_of_order)
{
    inlay_builder *builder = new_builder();
    inlay_node main = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
    for (uint32_t offset = 40; offset > 0; offset--) {
        add_entry(builder, main, (inlay_entry){.method.token = 2, .offset = offset, .flags = INLAY_GUARDED});
        add_entry(builder, main, (inlay_entry){.method.token = 2, .offset = offset, .flags = INLAY_FAILED});
    }
    inlay_policy policy = {.engine = finish_engine(builder)};
    inlay_compilation compilation;
    inlay_context root =
        inlay_compilation_begin(&compilation, &policy, &(inlay_call){.method.token = 1}, NULL);
    for (uint32_t offset = 40; offset > 0; offset--) {
        inlay_call call = {.method.token = 2, .offset = offset, .flags = INLAY_DEVIRTUALIZED};
        inlay_context found = inlay_attempt_preview(&compilation, NULL, &call).context;
        cr_expect_eq(found.verdict, INLAY_NOINLINE);
        cr_expect_eq(inlay_node_entry(inlay_context_table(root), inlay_context_node(found)).offset, offset);
    }
    inlay_compilation_abandon(&compilation);
    inlay_close(policy.engine);
}

static const char *reason_of(inlay_context context)
{
    const char *reason = inlay_node_entry(inlay_context_table(context), inlay_context_node(context)).reason;
    return reason ? reason : "none";
}

Test(lookup, the_more_exact_call_wins)
{
    inlay_builder *builder = new_builder();
    inlay_node main = add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method.token = 1});
    add_entry(builder, main,
              (inlay_entry){.method = {2, 3, 4}, .reason = "anywhere", .flags = INLAY_ANY_OFFSET});
    add_entry(builder, main,
              (inlay_entry){.method.token = 2, .offset = 5, .reason = "token failed", .flags = INLAY_FAILED});
    add_entry(builder, main, (inlay_entry){.method.token = 2, .offset = 5, .reason = "token"});
    add_entry(builder, main,
              (inlay_entry){.method = {0, 3, 0}, .offset = 5, .reason = "hash", .flags = INLAY_FAILED});
    add_entry(builder, main,
              (inlay_entry){.method = {0, 0, 4}, .offset = 5, .reason = "id", .flags = INLAY_FAILED});
    inlay_engine *engine = finish_engine(builder);
    inlay_context root = inlay_begin(engine, (inlay_method){1, 77, 88}, INLAY_VARIANT_TIER1);

    cr_expect_str_eq(reason_of(inlay_find(root, (inlay_method){2, 3, 4}, 5)), "id");
    cr_expect_str_eq(reason_of(inlay_find(root, (inlay_method){2, 3, 0}, 5)), "hash");
    cr_expect_str_eq(reason_of(inlay_find(root, (inlay_method){2, 0, 0}, 5)), "token");
    cr_expect_str_eq(reason_of(inlay_find(root, (inlay_method){2, 3, 4}, 6)), "anywhere");
    cr_expect_str_eq(reason_of(inlay_find(root, (inlay_method){2, 9, 4}, 6)), "none");
    cr_expect_str_eq(reason_of(inlay_find(root, (inlay_method){0, 0, 0}, 5)), "none");
    inlay_end(root);
    inlay_close(engine);
}

Test(lookup, an_empty_record_does_not_hide_a_later_one)
{
    inlay_builder *builder = new_builder();
    add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method = {1, 1, 0}, .reason = "tier 0"});
    inlay_node later =
        add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method = {1, 1, 0}, .reason = "tier 1"});
    add_entry(builder, later, (inlay_entry){.method = {2, 2, 0}, .flags = INLAY_FAILED});
    inlay_engine *engine = finish_engine(builder);
    inlay_context root = inlay_begin(engine, (inlay_method){1, 1, 0}, 0);
    cr_expect_str_eq(reason_of(root), "tier 1");
    inlay_end(root);
    inlay_close(engine);
}

Test(lookup, a_batch_of_any_size_can_be_prefetched)
{
    inlay_method roots[40];
    inlay_builder *builder = new_builder();
    for (uint32_t i = 0; i < 40; i++) {
        roots[i] = (inlay_method){i, i % 3, i % 5};
        if (i % 2)
            add_entry(builder, INLAY_SCRIPT, (inlay_entry){.method = roots[i]});
    }
    inlay_engine *engine = finish_engine(builder);
    for (uint32_t count = 0; count < 40; count++) {
        inlay_prefetch(engine, roots, count, 0);
        inlay_context root = inlay_begin(engine, roots[count], 0);
        cr_expect_eq(root.verdict, count % 2 ? INLAY_INLINE : INLAY_UNLISTED);
        inlay_end(root);
    }
    inlay_close(engine);
}
