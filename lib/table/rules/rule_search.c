#include "table/rules/rule_search.h"

#include "table/rules/rule_index.h"

/* Room for the terms of a call. If those of some kind do not fit, that kind rules nothing out. */
enum { POOL_SIZE = 1024 };

struct search {
    const inlay_table *table;
    struct subject *root, *callee; /* `root` is NULL for any root */
    const uint32_t *offset;        /* NULL for any offset */
    const struct path *path;       /* NULL for any path */
    void (*visit)(void *user, uint32_t rule);
    void *user;
    uint32_t floor; /* earlier rules are of no interest */

    /* The call's terms of each kind are computed when first needed. */
    unsigned computed, unknown; /* a bit for each kind */
    struct terms terms[TERM_KINDS];
    size_t pool_used;
    uint32_t pool[POOL_SIZE];
};

/* ---- The terms of the call ---- */

static struct span stem_of(struct subject *method)
{
    return inl_span(inl_subject_fact(method, FACT_STEM));
}

static void add_ancestor_terms(struct terms *terms, struct ancestors ancestors)
{
    for (struct ancestor_call call; inl_take_ancestor(&ancestors, &call);) {
        add_term(terms, make_term(TERM_VIA, call.offset));
        inl_add_words(terms, TERM_VIA, stem_of(&call.callee));
    }
}

/* Returns false if the call leaves this kind open. */
static bool add_terms(const struct search *search, struct terms *terms, enum term_kind kind)
{
    struct subject *method = kind == TERM_ROOT || kind == TERM_ROOT_FRAGMENT ? search->root : search->callee;
    if (!method || (kind == TERM_OFFSET && !search->offset))
        return false;
    if (kind == TERM_VIA) {
        if (search->path)
            add_ancestor_terms(terms, search->path->ancestors);
        return search->path != NULL;
    }
    if (kind == TERM_SIGNATURE) {
        const char *name = inl_subject_fact(method, FACT_FULL_NAME);
        inl_add_words(terms, kind, inl_span(name));
        return !name || inl_name_has_signature(name);
    }
    if (kind == TERM_OFFSET)
        add_term(terms, make_term(kind, *search->offset));
    if (kind == TERM_TOKEN || kind == TERM_ROOT)
        add_term(terms, make_term(kind, method->method.token));
    if (kind == TERM_CALLEE || kind == TERM_ROOT)
        inl_add_words(terms, kind, stem_of(method));
    if (kind == TERM_CALLEE_FRAGMENT || kind == TERM_ROOT_FRAGMENT)
        inl_add_fragments(terms, kind, stem_of(method));
    return true;
}

/* NULL if the call may have any term of this kind. */
static const struct terms *terms_of(struct search *search, enum term_kind kind)
{
    struct terms *terms = &search->terms[kind];
    if (!(search->computed & 1U << kind)) {
        search->computed |= 1U << kind;
        *terms = (struct terms){search->pool + search->pool_used, 0, POOL_SIZE - search->pool_used};
        if (add_terms(search, terms, kind) && terms->count <= terms->capacity)
            search->pool_used += terms->count;
        else
            search->unknown |= 1U << kind;
    }
    return search->unknown & 1U << kind ? NULL : terms;
}

static size_t position_of(const struct terms *terms, uint32_t term)
{
    size_t at = 0;
    while (at < terms->count && terms->items[at] != term)
        at++;
    return at;
}

/* ---- Searching ---- */

/* The signature and the path are left to the full match, which asks for them only if the rest fits. */
static bool has_terms(struct search *search, const uint32_t *term)
{
    for (; *term && kind_of_term(*term) < TERM_SIGNATURE; term++) {
        const struct terms *terms = terms_of(search, kind_of_term(*term));
        if (terms && position_of(terms, *term) == terms->count)
            return false;
    }
    return true;
}

static void search_postings(struct search *search, uint32_t first, uint32_t end, size_t depth)
{
    const struct posting *postings = BUFFER_ITEMS(search->table->rule_index->postings, struct posting);
    for (uint32_t at = first; at < end; at++)
        if (postings[at].rule >= search->floor && has_terms(search, postings[at].terms + depth))
            search->visit(search->user, postings[at].rule);
}

static void search_branch(struct search *search, uint32_t number, size_t depth);

static void follow_terms(struct search *search, const struct terms *terms, uint32_t branch, size_t depth)
{
    const struct map *steps = &search->table->rule_index->steps;
    for (size_t i = 0; i < terms->count; i++) {
        uint32_t step = inl_map_get(steps, step_key(branch, terms->items[i]));
        if (!step || position_of(terms, terms->items[i]) < i)
            continue;
        uint32_t target = step >> STEP_TARGET_SHIFT, count = step & STEP_COUNT_MASK;
        if (count)
            search_postings(search, target, target + count, depth + 1);
        else
            search_branch(search, target, depth + 1);
    }
}

static void search_branch(struct search *search, uint32_t number, size_t depth)
{
    const struct rule_index *index = search->table->rule_index;
    const struct posting *postings = BUFFER_ITEMS(index->postings, struct posting);
    const uint32_t *starts = BUFFER_ITEMS(index->branches, struct branch)[number].starts;
    for (uint32_t at = starts[TERM_NONE]; at < starts[TERM_NONE + 1] && postings[at].rule >= search->floor;
         at++)
        search->visit(search->user, postings[at].rule);
    for (enum term_kind kind = TERM_NONE + 1; starts[kind] < starts[TERM_KINDS]; kind++) {
        uint32_t count = starts[kind + 1] - starts[kind];
        const struct terms *terms = count > MAX_UNDIVIDED ? terms_of(search, kind) : NULL;
        if (terms)
            follow_terms(search, terms, number, depth);
        else if (count)
            search_postings(search, starts[kind], starts[kind + 1], depth);
    }
}

/* The caller has set the members up to `user`. The pool is too large to clear for each call. */
static void run_search(struct search *search)
{
    search->floor = search->computed = search->unknown = 0;
    search->pool_used = 0;
    if (search->table->rule_index)
        search_branch(search, 0, 0);
}

INL_OUT_OF_LINE bool is_on_path(const struct search *search, uint32_t number)
{
    inlay_rule rule = inlay_table_rule(search->table, number);
    return inl_path_matches(&rule, search->path);
}

static void raise_floor_if_matched(void *state, uint32_t number)
{
    struct search *search = state;
    const inlay_table *table = search->table;
    const struct rule *rule = &SECTION_ITEMS(table, SECTION_RULES, struct rule)[number];
    if ((!rule->has_offset || rule->offset == *search->offset) &&
        inl_subject_matches(search->callee, inl_span(table_string(table, rule->callee))) &&
        (!rule->root || inl_subject_matches(search->root, inl_span(table_string(table, rule->root)))) &&
        (!search->path || is_on_path(search, number)))
        search->floor = number + 1;
}

uint32_t inl_last_matching_rule(const inlay_table *table, struct subject *root, struct subject *callee,
                                uint32_t offset, const struct path *path)
{
    struct search search;
    search.table = table;
    search.root = root;
    search.callee = callee;
    search.offset = &offset;
    search.path = path;
    search.visit = raise_floor_if_matched;
    search.user = &search;
    run_search(&search);
    return search.floor;
}

void inlay_table_visit_rules(const inlay_table *table, const inlay_subject *root, const inlay_subject *callee,
                             const uint32_t *offset, void (*visit)(void *user, uint32_t rule), void *user)
{
    struct subject known_root = inl_known_subject(root ? root : callee),
                   known_callee = inl_known_subject(callee);
    struct search search;
    search.table = table;
    search.root = root ? &known_root : NULL;
    search.callee = &known_callee;
    search.offset = offset;
    search.path = NULL;
    search.visit = visit;
    search.user = user;
    run_search(&search);
}
