/* The ways to ask inlay. All go through the shared library, and take the reader lock. */
#include "lookups.h"

#include "cli/exit.h"

static void *open_engine(const struct workload *workload)
{
    return (void *)workload;
}

static void close_engine(void *workload)
{
    (void)workload;
}

static void reload_engine(void *workload)
{
    inlay_error error;
    cli_must(inlay_reload(((struct workload *)workload)->engine, &error), &error);
}

struct host {
    inlay_engine *engine;
    const inlay_method *roots;
    size_t begun;
    inlay_context contexts[WORKLOAD_LEVELS];
};

static inline uint32_t begin(void *state, const struct query *query)
{
    struct host *host = state;
    return (host->contexts[0] = inlay_begin(host->engine, query->method, query->offset)).verdict;
}

static inline uint32_t find(void *state, const struct query *query)
{
    inlay_context *context = &((struct host *)state)->contexts[query->depth];
    return (*context = inlay_find(context[-1], query->method, query->offset)).verdict;
}

static inline void end(void *state)
{
    inlay_end(((struct host *)state)->contexts[0]);
}

static uint64_t ask(void *workload, struct queries queries)
{
    struct host host = {.engine = ((struct workload *)workload)->engine};
    return drive(&host, queries, begin, find, end);
}

const struct lookup lookup_inlay = {"inlay", open_engine, ask, close_engine, reload_engine};

static inline uint32_t begin_batched(void *state, const struct query *query)
{
    struct host *host = state;
    if (host->begun % PREFETCH_ROOTS == 0)
        inlay_prefetch(host->engine, host->roots + host->begun, PREFETCH_ROOTS, query->offset);
    host->begun++;
    return begin(host, query);
}

/* The queries must be the workload's first, since its list of roots starts there. */
static uint64_t ask_batched(void *engine, struct queries queries)
{
    const struct workload *workload = engine;
    struct host host = {.engine = workload->engine, .roots = workload->roots};
    return drive(&host, queries, begin_batched, find, end);
}

const struct lookup lookup_batched = {"inlay, batched", open_engine, ask_batched, close_engine, NULL};

struct forgetful_host {
    inlay_engine *engine;
    const struct query *path[WORKLOAD_LEVELS];
};

static inline uint32_t find_from_root(void *state, const struct query *query)
{
    struct forgetful_host *host = state;
    host->path[query->depth] = query;
    inlay_context root = inlay_begin(host->engine, host->path[0]->method, host->path[0]->offset), site = root;
    for (size_t depth = 1; depth <= query->depth; depth++)
        site = inlay_find(site, host->path[depth]->method, host->path[depth]->offset);
    inlay_end(root);
    return site.verdict;
}

static uint64_t ask_uncached(void *workload, struct queries queries)
{
    struct forgetful_host host = {.engine = ((struct workload *)workload)->engine};
    return drive(&host, queries, find_from_root, find_from_root, end_nothing);
}

const struct lookup lookup_uncached = {"inlay, uncached", open_engine, ask_uncached, close_engine, NULL};

struct compiler {
    inlay_policy policy;
    inlay_compilation compilation;
    inlay_attempt attempts[WORKLOAD_LEVELS];
};

static inline uint32_t begin_compilation(void *state, const struct query *query)
{
    struct compiler *compiler = state;
    inlay_call root = {.method = query->method, .variant = query->offset};
    return inlay_compilation_begin(&compiler->compilation, &compiler->policy, &root, NULL).verdict;
}

static inline uint32_t attempt_call(void *state, const struct query *query)
{
    struct compiler *compiler = state;
    inlay_attempt *attempt = &compiler->attempts[query->depth];
    inlay_call call = {.method = query->method, .offset = query->offset};
    inlay_attempt_begin(attempt, &compiler->compilation, query->depth > 1 ? attempt - 1 : NULL, &call);
    bool inlined = inlay_attempt_decide(attempt, NULL) == INLAY_CANDIDATE;
    if (inlined)
        inlay_attempt_note(attempt, INLAY_SUCCESS, NULL, NULL);
    inlay_attempt_report(attempt, "import");
    return verdict_if_agreed(query, inlined);
}

static inline void end_compilation(void *state)
{
    inlay_compilation_end(&((struct compiler *)state)->compilation, NULL);
}

static uint64_t ask_attempts(void *workload, struct queries queries)
{
    struct compiler compiler = {
        .policy = {.engine = ((struct workload *)workload)->engine, .flags = INLAY_STRICT}};
    return drive(&compiler, queries, begin_compilation, attempt_call, end_compilation);
}

const struct lookup lookup_attempt = {"inlay, whole attempt", open_engine, ask_attempts, close_engine, NULL};
