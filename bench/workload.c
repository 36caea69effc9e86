#include "workload.h"

#include "cli/exit.h"
#include "support/random.h"

#include <stdlib.h>

struct list {
    struct query *items;
    size_t count, capacity;
};

static void append(struct list *list, struct query query)
{
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof query);
    list->items[list->count++] = query;
}

static struct queries finish(struct list *list)
{
    append(list, (struct query){0});
    return (struct queries){list->items, list->items + list->count - 1};
}

struct survey {
    const inlay_table *table;
    bool by_id;
    struct list sites;
};

static struct query query_of(const struct survey *survey, inlay_node node, uint16_t depth)
{
    inlay_entry entry = inlay_node_entry(survey->table, node);
    if (survey->by_id)
        entry.method.hash = 0;
    else
        entry.method.id = 0;
    return (struct query){entry.method, depth ? entry.offset : entry.variant, depth,
                          entry.flags & INLAY_FAILED ? INLAY_NOINLINE : INLAY_INLINE};
}

/*
 * Peers know nothing of duplicates, so an entry that loses to another is neither given to them nor asked for.
 * The engine says only which entries those are: the right answers come from the walk.
 */
static void add_sites(struct survey *survey, inlay_node node, struct query query, inlay_context found)
{
    const inlay_table *table = survey->table;
    if (found.verdict == INLAY_UNLISTED && (query.method.token || query.method.hash || query.method.id))
        cli_die("the engine cannot find node %u of its own table", node);
    if (inlay_context_node(found) != node)
        return;
    append(&survey->sites, query);
    if (query.verdict != INLAY_INLINE)
        return;
    for (inlay_node call = inlay_node_child(table, node); call; call = inlay_node_next(table, call)) {
        struct query inner = query_of(survey, call, (uint16_t)(query.depth + 1));
        add_sites(survey, call, inner, inlay_find(found, inner.method, inner.offset));
    }
}

static struct queries sites_of(inlay_engine *engine, bool by_id)
{
    inlay_context pin = inlay_begin(engine, (inlay_method){0}, 0);
    struct survey survey = {.table = inlay_context_table(pin), .by_id = by_id};
    for (inlay_node root = inlay_node_child(survey.table, INLAY_SCRIPT); root;
         root = inlay_node_next(survey.table, root)) {
        struct query query = query_of(&survey, root, 0);
        inlay_context found = inlay_begin(engine, query.method, query.offset);
        add_sites(&survey, root, query, found);
        inlay_end(found);
    }
    inlay_end(pin);
    return finish(&survey.sites);
}

/* A call of another method, a few bytes after a listed call of the same parent. */
static struct query absent_beside(struct query site, uint64_t *random)
{
    site.method.token ^= 0x00800000;
    if (site.method.hash)
        site.method.hash = (uint32_t)random_next(random);
    if (site.method.id)
        site.method.id = random_next(random);
    site.offset += 5 + random_below(random, 5);
    site.verdict = INLAY_UNLISTED;
    return site;
}

static void append_compilation(struct list *queries, const struct query *site, uint64_t *random)
{
    append(queries, *site);
    while ((++site)->depth) {
        if (random_below(random, 10) == 0)
            append(queries, absent_beside(*site, random));
        append(queries, *site);
    }
}

static struct queries draw_queries(struct queries sites, size_t count, uint64_t random)
{
    const struct query **roots = NULL;
    size_t root_count = 0, capacity = 0;
    for (const struct query *site = sites.begin; site < sites.end; site++) {
        if (site->depth)
            continue;
        roots = memory_grow(roots, root_count, &capacity, sizeof *roots);
        roots[root_count++] = site;
    }
    if (!roots)
        cli_die("the script has no method to look up");

    struct list queries = {0};
    while (queries.count < count)
        append_compilation(&queries, roots[random_below(&random, (uint32_t)root_count)], &random);
    free(roots);
    return finish(&queries);
}

struct workload workload_make(inlay_engine *engine, bool by_id, size_t queries, uint64_t seed)
{
    struct workload workload = {.engine = engine, .sites = sites_of(engine, by_id)};
    workload.queries = draw_queries(workload.sites, queries, seed);

    size_t room = (size_t)(workload.queries.end - workload.queries.begin) + PREFETCH_ROOTS;
    inlay_method *root = workload.roots = memory_zeroed(room, sizeof *root);
    for (const struct query *query = workload.queries.begin; query < workload.queries.end; query++)
        if (query->depth == 0)
            *root++ = query->method;
    return workload;
}

void workload_free(struct workload *workload)
{
    free((void *)workload->sites.begin);
    free((void *)workload->queries.begin);
    free(workload->roots);
}

static const struct query *boundary(struct queries queries, size_t index, size_t parts)
{
    const struct query *query =
        queries.begin + ((size_t)(queries.end - queries.begin) * index + parts - 1) / parts;
    while (query->depth)
        query++;
    return query;
}

struct queries queries_part(struct queries queries, size_t index, size_t parts)
{
    return (struct queries){boundary(queries, index, parts), boundary(queries, index + 1, parts)};
}

uint64_t queries_digest(struct queries queries)
{
    uint64_t digest = 0;
    for (const struct query *query = queries.begin; query < queries.end; query++)
        digest = 3 * digest + query->verdict;
    return digest;
}

void workload_each_site(const struct workload *workload,
                        void (*add)(void *peer, struct site_key key, uint32_t value), void *peer)
{
    uint32_t parents[WORKLOAD_LEVELS + 1] = {0};
    uint32_t number = 0;
    for (const struct query *site = workload->sites.begin; site < workload->sites.end; site++) {
        uint32_t value = ++number << SITE_VERDICT_BITS | site->verdict;
        add(peer, site_key_of(site, parents[site->depth]), value);
        parents[site->depth + 1] = value;
    }
}
