/*
 * Whole compilations through the policy, as the .NET module drives it: by token and id, with a callback for
 * names, and with a preview before each attempt. The rules name callees of the script, so many calls match
 * one.
 */
#include "base/keyed.h"
#include "forest.h"
#include "model/builder.h"
#include "model/names/names.h"
#include "model/tree.h"
#include "report.h"
#include "sections.h"
#include "support/random.h"
#include "workload.h"

#include <stdlib.h>
#include <string.h>

enum style { RECORDED, NAME_ONLY, OFFSET_LESS, STYLES };
static const char *const style_names[STYLES] = {"recorded", "name-only", "offset-less"};

enum { NO_RULES, FEW_RULES, MANY_RULES, RULE_SETS };
static const uint32_t rule_counts[RULE_SETS] = {0, 10, 10000};

/* A call through the policy with rules takes about as long as this many lookups. */
enum { QUERIES_ONE_IN = 16 };

/* The host's handle. The module too keeps the names that it has printed. */
struct method {
    const char *name;
    char *stem;
    size_t rank; /* in a random order; a set of N rules names the first N methods */
};

struct program {
    inlay_table *script; /* the engine's, which has no rules */
    struct workload workload;
    struct method *methods, **by_rank, **by_node, **by_query;
    size_t method_count;
};

static struct method absent_method = {"Example.Absent:Method(int):int", "Example.Absent:Method", SIZE_MAX};

/* ---- Scripts ---- */

static inlay_table *must_have(inlay_table *table, const inlay_error *error)
{
    if (!table)
        cli_die_of(error);
    return table;
}

/* The trees alone, with a name for every entry. */
static inlay_table *script_in_style(const inlay_table *table, enum style style)
{
    LOCAL_STRINGS(strings);
    inlay_table *recorded = forest_with_ids(table);
    struct builder builder;
    builder_begin(&builder);
    inlay_node copies[INLAY_MAX_DEPTH + 2] = {INLAY_SCRIPT}; /* the latest at each level */
    uint32_t level = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(recorded, INLAY_SCRIPT, node, &level));) {
        inlay_entry entry = inlay_node_entry(recorded, node);
        entry.name = entry.name ? entry.name : method_label(strings, &entry);
        if (style != RECORDED && !(entry.flags & INLAY_UNIDENTIFIED))
            entry.method = (inlay_method){.hash = inlay_name_hash(entry.name)};
        if (style == OFFSET_LESS)
            entry.flags |= INLAY_ANY_OFFSET;
        copies[level] = builder_add(&builder, copies[level - 1], &entry);
    }
    inlay_table_free(recorded);
    inlay_error error;
    return must_have(builder_finish(&builder, &error), &error);
}

static inlay_engine *open_engine(inlay_table *table)
{
    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open_table(&engine, table, NULL, &error), &error);
    return engine;
}

/* If the script has too few methods, the other rules name methods that do not exist. */
static inlay_engine *engine_with_rules(const struct program *program, uint32_t count)
{
    LOCAL_STRINGS(strings);
    struct builder builder;
    builder_begin(&builder);
    for (uint32_t i = 0; i < count; i++) {
        const char *callee = i < program->method_count
                                 ? program->by_rank[i]->stem
                                 : strings_format(strings, "Example.Other%u:Unused%u", i / 8, i);
        builder_add_rule(&builder, &(inlay_rule){.callee = callee, .verdict = INLAY_INLINE});
    }
    builder_copy_methods(&builder, program->script);
    inlay_error error;
    return open_engine(must_have(builder_finish(&builder, &error), &error));
}

/* ---- The program that is compiled ---- */

static void find_methods(struct program *program, uint64_t random)
{
    uint32_t count = inlay_table_sizes(program->script).nodes - 1;
    struct keyed *nodes = memory_zeroed(count, sizeof *nodes);
    for (inlay_node node = 1; node <= count; node++)
        nodes[node - 1] = (struct keyed){(uintptr_t)inlay_node_entry(program->script, node).name, node};
    keyed_sort(nodes, count);

    program->methods = memory_zeroed(count, sizeof(struct method));
    program->by_rank = memory_zeroed(count, sizeof(struct method *));
    program->by_node = memory_zeroed(count + 1, sizeof(struct method *));
    program->by_node[INLAY_NONE] = &absent_method;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || nodes[i].key != nodes[i - 1].key) {
            const char *name = inlay_node_entry(program->script, nodes[i].index).name;
            size_t number = program->method_count++, rank = random_below(&random, (uint32_t)number + 1);
            program->methods[number] =
                (struct method){name, text_format("%.*s", (int)name_stem_size(name), name), 0};
            program->by_rank[number] = program->by_rank[rank];
            program->by_rank[rank] = &program->methods[number];
        }
        program->by_node[nodes[i].index] = &program->methods[program->method_count - 1];
    }
    for (size_t rank = 0; rank < program->method_count; rank++)
        program->by_rank[rank]->rank = rank;
    free(nodes);
}

static void find_callees(struct program *program)
{
    struct queries queries = program->workload.queries;
    program->by_query = memory_zeroed((size_t)(queries.end - queries.begin), sizeof(struct method *));
    inlay_context contexts[WORKLOAD_LEVELS] = {{0}};
    for (const struct query *query = queries.begin; query < queries.end; query++) {
        inlay_context *context = &contexts[query->depth];
        if (query->depth == 0)
            inlay_end(*context);
        *context = query->depth ? inlay_find(context[-1], query->method, query->offset)
                                : inlay_begin(program->workload.engine, query->method, query->offset);
        program->by_query[query - queries.begin] = program->by_node[inlay_context_node(*context)];
    }
    inlay_end(contexts[0]);
}

static struct program program_make(const struct subject *subject, enum style style)
{
    struct program program = {.script = script_in_style(subject->table, style)};
    program.workload = workload_make(open_engine(program.script), style == RECORDED,
                                     subject->queries / QUERIES_ONE_IN + 1, subject->seed);
    find_methods(&program, subject->seed);
    find_callees(&program);
    return program;
}

static void program_free(struct program *program)
{
    for (size_t i = 0; i < program->method_count; i++)
        free(program->methods[i].stem);
    free(program->methods);
    free(program->by_rank);
    free(program->by_node);
    free(program->by_query);
    inlay_close(program->workload.engine);
    workload_free(&program->workload);
}

/* ---- The host ---- */

struct compiler {
    const struct program *program;
    uint32_t rule_count;
    size_t ruled; /* calls of the last sample that a rule decided */
    inlay_policy policy;
    inlay_compilation compilation;
    inlay_attempt attempts[WORKLOAD_LEVELS];
};

static const char *name_of(void *user, void *handle, bool signature)
{
    (void)user;
    const struct method *method = handle;
    return signature ? method->name : method->stem;
}

/* The host never gives a hash. Under a script of names, its token and id match nothing. */
static inline inlay_call call_of(const struct compiler *compiler, const struct query *query)
{
    inlay_method asked = query->method;
    return (inlay_call){
        .method = asked.hash ? (inlay_method){.token = asked.hash, .id = asked.hash} : asked,
        .handle = compiler->program->by_query[query - compiler->program->workload.queries.begin],
        .offset = query->offset,
        .variant = query->offset,
    };
}

static inline uint32_t begin_compilation(void *state, const struct query *query)
{
    struct compiler *compiler = state;
    inlay_call root = call_of(compiler, query);
    return inlay_compilation_begin(&compiler->compilation, &compiler->policy, &root, NULL).verdict;
}

/* Gives the tree's verdict, or a wrong one if a rule that names the callee was missed. */
static inline uint32_t attempt_call(void *state, const struct query *query)
{
    struct compiler *compiler = state;
    inlay_attempt *attempt = &compiler->attempts[query->depth],
                  *parent = query->depth > 1 ? attempt - 1 : NULL;
    inlay_call call = call_of(compiler, query);
    inlay_outcome preview = inlay_attempt_preview(&compiler->compilation, parent, &call);
    inlay_attempt_begin(attempt, &compiler->compilation, parent, &call);
    inlay_outcome outcome = inlay_attempt_outcome(attempt);

    bool is_ruled = outcome.source == INLAY_BY_RULE;
    bool is_named = compiler->rule_count && ((struct method *)call.handle)->rank < compiler->rule_count;
    compiler->ruled += is_ruled;
    return outcome.context.verdict + (preview.verdict != outcome.verdict || (is_named && !is_ruled));
}

static inline void end_compilation(void *state)
{
    inlay_compilation_end(&((struct compiler *)state)->compilation, NULL);
}

static double sample_compiler(void *state)
{
    struct compiler *compiler = state;
    struct queries queries = compiler->program->workload.queries;
    compiler->ruled = 0;
    double start = seconds_now();
    uint64_t digest = drive(compiler, queries, begin_compilation, attempt_call, end_compilation);
    double seconds = seconds_now() - start;
    if (digest != queries_digest(queries))
        cli_die("the policy gave a wrong answer with %u rules", compiler->rule_count);
    return 1e9 * seconds / (double)(queries.end - queries.begin);
}

static void measure_style(const struct subject *subject, enum style style)
{
    struct program program = program_make(subject, style);
    struct compiler *compilers = memory_zeroed(RULE_SETS, sizeof *compilers);
    struct contender contenders[RULE_SETS];
    for (size_t i = 0; i < RULE_SETS; i++) {
        compilers[i].program = &program;
        compilers[i].rule_count = rule_counts[i];
        compilers[i].policy =
            (inlay_policy){.engine = engine_with_rules(&program, rule_counts[i]), .name = name_of};
        contenders[i] = (struct contender){style_names[style], sample_compiler, &compilers[i], {0}};
    }
    measure_in_turn(contenders, RULE_SETS, subject->rounds);

    for (size_t i = 0; i < RULE_SETS; i++) {
        report_row(series_median(contenders[i].costs), "ns", NO_TARGET, "%s, %u rules", style_names[style],
                   rule_counts[i]);
        inlay_close(compilers[i].policy.engine);
    }
    double queries = (double)(program.workload.queries.end - program.workload.queries.begin);
    report_row(100 * (double)compilers[MANY_RULES].ruled / queries, "%", NO_TARGET,
               "%s, calls that %u rules decide", style_names[style], rule_counts[MANY_RULES]);
    report_row(series_ratio(&contenders[MANY_RULES].costs, &contenders[FEW_RULES].costs), "x", AT_MOST(2),
               "%s, cost of %u rules against %u", style_names[style], rule_counts[MANY_RULES],
               rule_counts[FEW_RULES]);
    free(compilers);
    program_free(&program);
}

void section_policy(const struct subject *subject)
{
    if (subject->methods > MAX_METHODS_IN_FILE) {
        report_skip("it", "it holds five copies of the script");
        return;
    }
    for (enum style style = RECORDED; style < STYLES; style++)
        measure_style(subject, style);
}
