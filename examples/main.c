/*
 * Compiles a program on 8 threads three times: recording under the legacy model, replaying the recording, and
 * replaying an edited copy. It exits with 1 if any method's code is not what its script says, and with 2 on
 * an error. The scripts are kept in DIRECTORY if one is given.
 *
 *     usage: compiler [DIRECTORY]
 */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compiler.h"

enum { THREAD_COUNT = 8, EXIT_TROUBLE = 2 };

#define RECORDED "recorded.xml"
#define EDITED "edited.xml"

/* The code of every method. */
struct build {
    char *code[METHOD_COUNT];
};

struct work {
    const inlay_policy *policy;
    struct build *build;
    atomic_uint next_method;
};

static struct program program;

static void require(bool done, const char *failure)
{
    if (done)
        return;
    fprintf(stderr, "compiler: %s\n", failure);
    _Exit(EXIT_TROUBLE);
}

static void check(inlay_status status, const inlay_error *error)
{
    require(status == INLAY_OK, error->message);
}

static FILE *open_code(char **code, size_t *size)
{
    FILE *stream = open_memstream(code, size);
    require(stream != NULL, "out of memory");
    return stream;
}

static void *compile_some(void *argument)
{
    struct work *work = argument;
    for (unsigned i = work->next_method++; i < METHOD_COUNT; i = work->next_method++) {
        inlay_error error;
        size_t size;
        FILE *code = open_code(&work->build->code[i], &size);
        check(compile(work->policy, &program.methods[i], code, &error), &error);
        require(fclose(code) == 0, "out of memory");
    }
    return NULL;
}

static void compile_all(const inlay_policy *policy, struct build *build)
{
    struct work work = {policy, build, 0};
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++)
        require(pthread_create(&threads[i], NULL, compile_some, &work) == 0, "cannot start a thread");
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);
}

static void record(const char *path, struct build *build)
{
    inlay_error error;
    inlay_policy policy = {.unlisted_methods = INLAY_FALLBACK_LEGACY, .name = method_name};
    check(inlay_recorder_open(&policy.recorder, path, NULL, 0, &error), &error);
    compile_all(&policy, build);
    check(inlay_recorder_close(policy.recorder, &error), &error);
}

static void replay(const char *path, struct build *build)
{
    inlay_error error;
    inlay_policy policy = {.name = method_name};
    check(inlay_open(&policy.engine, path, NULL, &error), &error);
    compile_all(&policy, build);
    inlay_close(policy.engine);
}

/* The first call of the first method that is an inline or, if `failed`, was found unprofitable. */
static inlay_node pick_call(const inlay_table *table, bool failed)
{
    inlay_node picked = INLAY_NONE;
    uint32_t lowest_token = UINT32_MAX; /* threads record methods in any order */
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        uint32_t token = inlay_node_entry(table, root).method.token;
        inlay_node call = inlay_node_child(table, root);
        if (!call || token > lowest_token)
            continue;
        inlay_entry entry = inlay_node_entry(table, call);
        if (failed ? strcmp(entry.reason, INLAY_REASON_UNPROFITABLE) == 0 : !(entry.flags & INLAY_FAILED)) {
            picked = call;
            lowest_token = token;
        }
    }
    require(picked != INLAY_NONE, "the recording has no call to edit");
    return picked;
}

static void copy_children(const inlay_table *table, inlay_node from, inlay_builder *builder, inlay_node to,
                          const inlay_node flipped[2])
{
    for (inlay_node node = inlay_node_child(table, from); node; node = inlay_node_next(table, node)) {
        inlay_error error;
        inlay_node copy;
        inlay_entry entry = inlay_node_entry(table, node);
        if (node == flipped[0] || node == flipped[1]) {
            entry.flags ^= INLAY_FAILED;
            entry.reason = "edited";
        }
        check(inlay_builder_add(builder, to, &entry, &copy, &error), &error);
        if (!(entry.flags & INLAY_FAILED))
            copy_children(table, node, builder, copy, flipped);
    }
}

/* Vetoes one call and forces another. */
static void edit(const char *from, const char *to)
{
    inlay_error error;
    inlay_table *table;
    inlay_builder *builder;
    check(inlay_table_load(&table, from, NULL, &error), &error);
    check(inlay_builder_new(&builder, &error), &error);
    inlay_node flipped[2] = {pick_call(table, false), pick_call(table, true)};
    copy_children(table, INLAY_SCRIPT, builder, INLAY_SCRIPT, flipped);
    inlay_table_free(table);
    check(inlay_builder_finish(builder, &table, &error), &error);
    check(inlay_table_save(table, to, INLAY_FORMAT_XML, NULL, &error), &error);
    inlay_table_free(table);
}

static void emit_listed(const inlay_table *table, inlay_node parent, int depth, FILE *code)
{
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = inlay_node_entry(table, node);
        if (entry.flags & INLAY_FAILED)
            continue;
        emit_inline(code, depth, entry.offset, entry.name);
        emit_listed(table, node, depth + 1, code);
    }
}

/* The code that a script describes, computed without the policy. */
static void predict(const char *path, struct build *build)
{
    inlay_error error;
    inlay_table *table;
    check(inlay_table_load(&table, path, NULL, &error), &error);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        uint32_t index = inlay_node_entry(table, root).method.token - FIRST_TOKEN;
        require(index < METHOD_COUNT && !build->code[index], "the script has a stray method");
        size_t size;
        FILE *code = open_code(&build->code[index], &size);
        emit_listed(table, root, 1, code);
        require(fclose(code) == 0, "out of memory");
    }
    inlay_table_free(table);
}

static void free_build(struct build *build)
{
    for (int i = 0; i < METHOD_COUNT; i++)
        free(build->code[i]);
}

/* Prints and counts the methods whose code differs. */
static int show_differences(const struct build *before, const struct build *after)
{
    int count = 0;
    for (int i = 0; i < METHOD_COUNT; i++) {
        require(before->code[i] && after->code[i], "a method is missing");
        if (strcmp(before->code[i], after->code[i]) == 0)
            continue;
        printf("\n%s inlined\n%s  and now inlines\n%s", program.methods[i].name,
               *before->code[i] ? before->code[i] : "    nothing\n",
               *after->code[i] ? after->code[i] : "    nothing\n");
        count++;
    }
    return count;
}

static bool follows_script(const struct build *build, const char *path)
{
    struct build predicted = {0};
    predict(path, &predicted);
    int differences = show_differences(&predicted, build);
    free_build(&predicted);
    return differences == 0;
}

static bool demonstrate(void)
{
    struct build first = {0};
    record(RECORDED, &first);
    bool recorded = follows_script(&first, RECORDED);
    printf("Recorded %d methods on %d threads under the legacy model: %s.\n", METHOD_COUNT, THREAD_COUNT,
           recorded ? "the script holds every tree" : "THE SCRIPT IS WRONG");

    struct build second = {0};
    replay(RECORDED, &second);
    bool replayed = show_differences(&first, &second) == 0;
    printf("Replayed the script: %s.\n", replayed ? "every tree is the same" : "SOME TREES DIFFER");

    struct build third = {0};
    edit(RECORDED, EDITED);
    replay(EDITED, &third);
    printf("Vetoed one call, forced another, and replayed again.\n");
    bool edited = show_differences(&first, &third) == 2 && follows_script(&third, EDITED);
    printf("\n%s\n", edited ? "Exactly the edit changed." : "THAT IS NOT THE EDIT.");

    free_build(&first);
    free_build(&second);
    free_build(&third);
    return recorded && replayed && edited;
}

int main(int argc, char **argv)
{
    require(argc == 1 || (argc == 2 && argv[1][0] != '-'), "usage: compiler [DIRECTORY]");
    char scratch[] = P_tmpdir "/inlay-example-XXXXXX";
    const char *directory = argc == 2 ? argv[1] : mkdtemp(scratch);
    require(directory && chdir(directory) == 0, "cannot enter the directory for the scripts");

    program_generate(&program, SEED);
    bool passed = demonstrate();

    if (directory == scratch)
        require(remove(RECORDED) == 0 && remove(EDITED) == 0 && remove(scratch) == 0,
                "cannot remove the scripts");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
