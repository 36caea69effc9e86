/* inlay check: lists what is wrong with a script, and the duplicates that disagree. */
#include "cli.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BRIEF_NOTES = 10 };

/* No real call is here, so asking for it finds the entries that stand for any offset. */
#define UNUSED_OFFSET (INLAY_UNKNOWN_OFFSET - 1)

/* The search for entries that have no identity, or lose to a duplicate which says something else. */
struct search {
    const char *script; /* for messages */
    const inlay_table *table;
    uint64_t *digests; /* for each node, of all that is inlined below it */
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

/* `found` is what the engine answers when asked for `node`, so the matching is the one that replay uses. */
static void search_below(struct search *search, inlay_node node, inlay_context found)
{
    if (inlay_context_node(found) != node) {
        const char *cause = loss(search, node, found);
        if (cause && search->notes++ < search->max_notes) {
            fprintf(stderr, "%s: note: ", search->script);
            print_path(search->table, node);
            fprintf(stderr, " %s\n", cause);
        }
        return;
    }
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

    struct search search = {script, table, digests_of(table), 0, max_notes};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        inlay_context found = inlay_begin(engine, entry.method, entry.variant);
        search_below(&search, root, found);
        inlay_end(found);
    }
    if (search.notes > max_notes)
        fprintf(stderr, "%s: note: and %zu more; --verbose lists them\n", script, search.notes - max_notes);

    free(search.digests);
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
                   "Notes mention what replay will not follow: an inline with no identity, and a\n"
                   "duplicate that disagrees with the one that wins. An untouched recording can have\n"
                   "such duplicates, so notes leave the exit status alone.",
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
