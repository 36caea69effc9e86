/*
 * Awkward shapes, under a 1 GiB cap on memory and on a thread with a 256 KiB stack. Nothing is timed: at
 * these sizes, anything quadratic would pass the cap on CPU time many times over.
 */
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "format/load.h"
#include "support/sanitized.h"

/* AddressSanitizer is slower, and reserves more address space than any cap allows. */
enum { MANY = SANITIZED ? 100000 : 1000000, LONG_LINE = 100 * MANY, CPU_SECONDS = 300 };

static const char *shape;
static inlay_error error;

static void require(bool condition, const char *fault)
{
    if (condition)
        return;
    fprintf(stderr, "%s: %s (%s)\n", shape, fault, error.message);
    abort();
}

static void ignore(void *user, const inlay_error *warning)
{
    (void)user, (void)warning;
}

/* Frees the text. */
static inlay_table *load(struct buffer *text, uint64_t flags)
{
    inlay_table *table = NULL;
    require(!text->failed, "cannot make the script");
    inl_load_memory(&table, (struct span){text->data, text->size},
                    &(inlay_options){.flags = flags, .warn = ignore}, &error);
    inl_buffer_free(text);
    return table;
}

/* Copies in runs that double, so that making a script takes less time than reading it. */
static void repeat(struct buffer *text, const char *piece, size_t count)
{
    size_t size = strlen(piece), total = size * count;
    char *room = inl_buffer_extend(text, total);
    require(room, "cannot make the script");
    memcpy(room, piece, size); /* NOLINT(bugprone-not-null-terminated-result): a buffer has a size */
    for (size_t done = size; done < total; done *= 2)
        memcpy(room + done, room, done < total - done ? done : total - done);
}

/* Loads `head`, then `piece` and `closing` `count` times each, then `tail`. */
struct recipe {
    const char *shape, *head, *piece, *closing, *tail;
    size_t count;
};

static inlay_table *cook(const struct recipe *recipe, uint64_t flags)
{
    struct buffer text = {0};
    shape = recipe->shape;
    inl_buffer_text(&text, recipe->head);
    repeat(&text, recipe->piece, recipe->count);
    repeat(&text, recipe->closing, recipe->count);
    inl_buffer_text(&text, recipe->tail);
    return load(&text, flags);
}

static void limits_are_refused_by_name(void)
{
    static const struct recipe recipes[] = {
        {"deep XML", "<Method token='1'>", "<Inline method='2'>", "</Inline>", "</Method>", MANY},
        {"deep unknown XML", "<Method token='1'>", "<a>", "</a>", "</Method>", MANY},
        {"deep YAML", "methods: [{token: 1, calls: [", "{token: 2, calls: [", "]}", "]}]", MANY},
        {"long XML name", "<Method token='1'><Name>", "a", "", "</Name></Method>", LONG_LINE},
        {"long XML entities", "<Method token='1'><Name>", "&lt;", "", "</Name></Method>", LONG_LINE / 4},
        {"long XML attribute", "<Method token='1' reason='", "a", "", "'/>", LONG_LINE},
        {"long YAML name", "methods:\n- name: ", "a", "", "()\n", LONG_LINE},
        {"long text name", "Inlines into 06000001 A:", "a", "", "()\n", LONG_LINE},
    };
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++)
        require(!cook(&recipes[i], INLAY_LENIENT) && error.status == INLAY_ERROR_LIMIT &&
                    strstr(error.message, "limit"),
                "it was not refused as past a limit");
}

static void repetition_loads(void)
{
    static const struct {
        struct recipe recipe;
        uint32_t nodes;
    } cases[] = {
        {{"one long line of output", "", "output <b ", "", "<Method token='1'/>", LONG_LINE / 10}, 2},
        {{"unclosed tags in output", "<Method token='1'/>", "<int><?", "", "", MANY}, 2},
        {{"damaged records on one line", "", "<Method><Odd></Method>", "", "<Method token='1'/>", MANY}, 2},
        {{"records with no end", "", "<Method><Callers>", "", "", INLAY_MAX_DEPTH / 2}, 1},
        {{"cut runs", "", "<?xml?><Method><Tok", "", "", MANY}, 1},
        {{"equal YAML roots", "methods:\n", "- {token: 1}\n", "", "", MANY}, MANY + 1},
        {{"equal text siblings", "Inlines into A:B():\n", "  [INLINED: x] A:C()\n", "", "", MANY}, MANY + 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        inlay_table *table = cook(&cases[i].recipe, INLAY_LENIENT);
        require(table && inlay_table_sizes(table).nodes == cases[i].nodes, "it did not load whole");
        inlay_table_free(table);
    }
}

/* A step of 0 makes a field the same in every entry. */
struct crowd {
    const char *shape;
    bool of_roots;
    uint32_t token_step, hash_step, id_step, offset_step;
};

static inlay_entry member(const struct crowd *crowd, uint32_t i)
{
    return (inlay_entry){.method = {1 + i * crowd->token_step, 1 + i * crowd->hash_step, i * crowd->id_step},
                         .offset = i * crowd->offset_step};
}

static void find_each_member(const struct crowd *crowd)
{
    shape = crowd->shape;
    struct buffer text = {0};
    inl_buffer_text(&text, crowd->of_roots ? "" : "<Method token='0x1'>");
    for (uint32_t i = 1; i <= MANY; i++) {
        inlay_entry entry = member(crowd, i);
        const char *element = crowd->of_roots ? "Method" : "Inline";
        inl_buffer_printf(&text, "<%s token='0x%x' hash='0x%x'><Id>%x</Id>", element, entry.method.token,
                          entry.method.hash, (uint32_t)entry.method.id);
        if (!crowd->of_roots)
            inl_buffer_printf(&text, "<Offset>%u</Offset>", entry.offset);
        inl_buffer_printf(&text, "</%s>", element);
    }
    inl_buffer_text(&text, crowd->of_roots ? "" : "</Method>");
    inlay_table *table = load(&text, 0);
    inlay_engine *engine = NULL;
    require(table && inlay_open_table(&engine, table, NULL, &error) == INLAY_OK, "it did not load");

    bool all_equal = !(crowd->token_step | crowd->hash_step | crowd->id_step | crowd->offset_step);
    for (uint32_t i = 1; i <= MANY; i++) {
        inlay_entry entry = member(crowd, i);
        inlay_context root =
            inlay_begin(engine, crowd->of_roots ? entry.method : (inlay_method){.token = 1}, 0);
        inlay_context found = crowd->of_roots ? root : inlay_find(root, entry.method, entry.offset);
        require(inlay_context_node(found) == (all_equal ? 1 : i) + !crowd->of_roots, "an answer is wrong");
        inlay_end(root);
    }
    inlay_close(engine);
}

static void crowds_are_searched(void)
{
    static const struct crowd crowds[] = {
        {"siblings at each offset", .offset_step = 1},
        {"siblings at round offsets", .offset_step = 1024},
        {"siblings at one offset", .hash_step = 1},
        {.shape = "equal siblings"},
        {"roots with one key", .of_roots = true},
        {"roots with one token", .of_roots = true, .hash_step = 1},
        {"roots told apart by id", .of_roots = true, .id_step = 1},
    };
    for (size_t i = 0; i < sizeof crowds / sizeof *crowds; i++)
        find_each_member(&crowds[i]);
}

static void find_the_deepest(inlay_table *table)
{
    inlay_engine *engine = NULL;
    require(table && inlay_open_table(&engine, table, NULL, &error) == INLAY_OK, "it did not load");
    inlay_context root = inlay_begin(engine, (inlay_method){.token = 0x06000001}, 0);
    uint32_t depth = 0;
    for (inlay_context at = root; at.verdict == INLAY_INLINE; depth++)
        at = inlay_find(at, (inlay_method){.token = 0x06000002}, 3);
    require(depth == INLAY_MAX_DEPTH + 1, "the deepest call was not found");
    inlay_end(root);
    inlay_close(engine);
}

static void the_depth_limit_fits_the_stack(void)
{
    inlay_table *table = cook(&(struct recipe){"depth at the limit", "<Method token='06000001' hash='1'>",
                                               "<Inline method='06000002' hash='2' offset='3'>", "</Inline>",
                                               "</Method>", INLAY_MAX_DEPTH},
                              0);
    require(table, "it did not load");
    for (inlay_format format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_JIT_DECIMAL; format++) {
        struct buffer text = {0};
        FILE *stream = open_memstream(&text.data, &text.size);
        require(stream && inlay_table_write(table, stream, "memory", format, NULL, &error) == INLAY_OK &&
                    fclose(stream) == 0,
                "it could not be written");
        find_the_deepest(load(&text, 0));
    }
    inlay_table_free(table);

    struct buffer tree = {0};
    inl_buffer_text(&tree, "Inlines into 06000001 A:B()\n");
    for (int depth = 1; depth <= INLAY_MAX_DEPTH; depth++)
        inl_buffer_printf(&tree, "%*s[1 IL=0003 TR=000001 06000002] [small] A:C()\n", 2 * depth, "");
    find_the_deepest(load(&tree, 0));
}

static void *run(void *unused)
{
    limits_are_refused_by_name();
    repetition_loads();
    crowds_are_searched();
    the_depth_limit_fits_the_stack();
    return unused;
}

int main(void)
{
    shape = "start";
    require(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}) == 0, "cannot cap CPU time");
    require(SANITIZED || setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}) == 0, "cannot cap memory");
    pthread_attr_t small_stack;
    pthread_t thread;
    require(pthread_attr_init(&small_stack) == 0 && pthread_attr_setstacksize(&small_stack, 256 << 10) == 0 &&
                pthread_create(&thread, &small_stack, run, NULL) == 0 && pthread_join(thread, NULL) == 0,
            "cannot run a thread");
    pthread_attr_destroy(&small_stack);
    return EXIT_SUCCESS;
}
