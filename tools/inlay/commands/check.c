/* inlay check: lists what is wrong with a script, and the duplicates that disagree. */
#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BRIEF_NOTES = 10 };

/* No real call is here, so asking for it finds the entries that stand for any offset. */
#define UNUSED_OFFSET (INLAY_UNKNOWN_OFFSET - 1)

/* A call as a person tells it. A recorded failure has no hash, and its name no signature. */
struct named_site {
    inlay_node parent;
    uint32_t offset;
    const char *name;
};

/* The search for entries that have no identity, or lose to a duplicate which says something else. */
struct search {
    const char *script; /* for messages */
    const inlay_table *table;
    uint64_t *digests;           /* for each node, of all that is inlined below it */
    struct named_site *failures; /* those with an id, sorted */
    size_t failure_count;
    size_t notes, max_notes;
};

static uint64_t mix(uint64_t digest, uint64_t value)
{
    digest = (digest ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return digest ^ digest >> 29;
}

/* Children follow their parents, so one backward pass does it. The sum ignores the order of siblings. */
static uint64_t *digests_of(const inlay_table *table)
{
    uint32_t nodes = inlay_table_sizes(table).nodes;
    uint64_t *digests = cli_calloc(nodes, sizeof *digests);
    for (inlay_node node = nodes - 1; node != INLAY_SCRIPT; node--) {
        inlay_entry entry = inlay_node_entry(table, node);
        uint64_t digest = mix(digests[node], (uint64_t)entry.method.token << 32 | entry.method.hash);
        if (!(entry.flags & INLAY_FAILED))
            digests[inlay_node_parent(table, node)] += mix(mix(digest, entry.method.id), entry.offset);
    }
    return digests;
}

static int compare_sites(const void *left, const void *right)
{
    const struct named_site *a = left, *b = right;
    if (a->parent != b->parent)
        return a->parent < b->parent ? -1 : 1;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    size_t a_size = strcspn(a->name, "("), b_size = strcspn(b->name, "(");
    if (a_size != b_size)
        return a_size < b_size ? -1 : 1;
    return memcmp(a->name, b->name, a_size);
}

static void list_failures(struct search *search)
{
    uint32_t nodes = inlay_table_sizes(search->table).nodes;
    search->failures = cli_calloc(nodes, sizeof *search->failures);
    for (inlay_node node = 1; node < nodes; node++) {
        inlay_entry entry = inlay_node_entry(search->table, node);
        if ((entry.flags & (INLAY_FAILED | INLAY_ANY_OFFSET)) == INLAY_FAILED && entry.method.id &&
            entry.name)
            search->failures[search->failure_count++] =
                (struct named_site){inlay_node_parent(search->table, node), entry.offset, entry.name};
    }
    qsort(search->failures, search->failure_count, sizeof *search->failures, compare_sites);
}

/* An inline typed in beside its recorded failure is found when asked for by name, but a host knows the id. */
static bool yields_to_failure(const struct search *search, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(search->table, node);
    struct named_site site = {inlay_node_parent(search->table, node), entry.offset, entry.name};
    return !(entry.flags & (INLAY_FAILED | INLAY_ANY_OFFSET)) && !entry.method.id && entry.name &&
           bsearch(&site, search->failures, search->failure_count, sizeof site, compare_sites);
}

/* The path from the root: "Root > Callee@24 > Inner@1". */
static void print_path(const inlay_table *table, inlay_node node)
{
    inlay_node parent = inlay_node_parent(table, node);
    if (parent != INLAY_SCRIPT) {
        print_path(table, parent);
        fputs(" > ", stderr);
    }
    inlay_entry entry = inlay_node_entry(table, node);
    char *label = cli_method_label(&entry);
    fputs(label, stderr);
    free(label);

    char variant[INLAY_VARIANT_TEXT_SIZE];
    if (parent == INLAY_SCRIPT && entry.variant)
        fprintf(stderr, " [%s]", inlay_variant_text(entry.variant, variant));
    if (parent == INLAY_SCRIPT || (entry.flags & INLAY_ANY_OFFSET))
        return;
    if (entry.offset == INLAY_UNKNOWN_OFFSET)
        fputs("@?", stderr);
    else
        fprintf(stderr, "@%" PRIu32, entry.offset);
}

/* What is lost because the engine never finds this entry, or NULL if nothing is. */
static const char *loss(const struct search *search, inlay_node loser, inlay_context winner)
{
    bool failed = inlay_node_entry(search->table, loser).flags & INLAY_FAILED;
    if (inlay_node_entry(search->table, inlay_node_parent(search->table, loser)).flags & INLAY_FAILED)
        return failed ? NULL : "is inside a call that is not inlined, so it is never replayed";
    if (winner.verdict == INLAY_UNLISTED)
        return failed ? NULL : "has no token, hash or id, so it is never replayed";
    if (failed && winner.verdict == INLAY_INLINE)
        return "is listed as both inlined and not; the inline wins";
    if (!failed && winner.verdict == INLAY_NOINLINE)
        return "is listed as both inlined and not; the failure wins";
    if (!failed && search->digests[loser] != search->digests[inlay_context_node(winner)])
        return "is listed again with other inlines, which are never replayed";
    return NULL;
}

static void note(struct search *search, inlay_node node, const char *cause)
{
    if (cause && search->notes++ < search->max_notes) {
        fprintf(stderr, "%s: note: ", search->script);
        print_path(search->table, node);
        fprintf(stderr, " %s\n", cause);
    }
}

/* `found` is what the engine answers when asked for `node`, so the matching is the one that replay uses. */
static void search_below(struct search *search, inlay_node node, inlay_context found)
{
    if (inlay_context_node(found) != node) {
        note(search, node, loss(search, node, found));
        return;
    }
    if (yields_to_failure(search, node))
        note(search, node, "is also listed as a failure with an id, which wins; edit that entry instead");
    const inlay_table *table = search->table;
    for (inlay_node call = inlay_node_child(table, node); call; call = inlay_node_next(table, call)) {
        inlay_entry entry = inlay_node_entry(table, call);
        uint32_t offset = entry.flags & INLAY_ANY_OFFSET ? UNUSED_OFFSET : entry.offset;
        search_below(search, call, inlay_find(found, entry.method, offset));
    }
}

/* Takes the table over. Returns the number of notes, printed or not. */
static size_t note_losses(const char *script, inlay_table *owned, size_t max_notes)
{
    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open_table(&engine, owned, NULL, &error), &error);
    inlay_context pin = inlay_begin(engine, (inlay_method){0}, 0);
    const inlay_table *table = inlay_context_table(pin);

    struct search search = {
        .script = script, .table = table, .digests = digests_of(table), .max_notes = max_notes};
    list_failures(&search);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        inlay_context found = inlay_begin(engine, entry.method, entry.variant);
        search_below(&search, root, found);
        inlay_end(found);
    }
    if (search.notes > max_notes)
        fprintf(stderr, "%s: note: and %zu more; --verbose lists them\n", script, search.notes - max_notes);

    free(search.digests);
    free(search.failures);
    inlay_end(pin);
    inlay_close(engine);
    return search.notes;
}

static void report_problem(void *problems, const inlay_error *problem)
{
    cli_report("", problem);
    ++*(size_t *)problems;
}

static int run_check(const struct arguments *arguments)
{
    const char *path = arguments->operands[0];
    size_t problems = 0, notes = 0;
    inlay_options options = cli_options(arguments);
    options.flags |= INLAY_LENIENT; /* to go on past the first error */
    options.warn = report_problem;
    options.user = &problems;

    inlay_table *table = NULL;
    inlay_error error;
    inlay_status status = cli_try_load(&table, path, &options, &error);
    if (status == INLAY_ERROR_FORMAT || status == INLAY_ERROR_LIMIT)
        report_problem(&problems, &error);
    else
        cli_must(status, &error);

    char *script = cli_escaped(cli_input_name(path));
    if (table)
        notes = note_losses(script, table, cli_has(arguments, "verbose") ? SIZE_MAX : BRIEF_NOTES);
    printf("%s: %zu problem%s, %zu note%s\n", script, problems, problems == 1 ? "" : "s", notes,
           notes == 1 ? "" : "s");
    free(script);
    return problems ? EXIT_NO : EXIT_YES;
}

const struct command check_command = {
    .name = "check",
    .synopsis = "SCRIPT [--verbose]",
    .summary = "list a script's errors and warnings",
    .description = "List a script's errors and warnings on standard error, each with its place, and\n"
                   "print their number. It goes on past a damaged record. The exit status is 1 if\n"
                   "there are any, and 2 if the file cannot be read.\n"
                   "\n"
                   "Notes mention what replay will not follow: an inline with no identity or inside\n"
                   "a failure, and a duplicate that disagrees with the one that wins. An untouched\n"
                   "recording can have such duplicates, so notes leave the exit status alone.",
    .examples = "inlay check app.yaml",
    .options =
        (const struct option_spec[]){
            {"verbose", 'v', NULL, "list every note, not only the first 10"},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_check,
};
