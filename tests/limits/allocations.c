/*
 * Fails each allocation in turn while opening, reloading, converting and recording. A job must then either
 * succeed with the right result, or give an error and leave the old table and the old file as they were. It
 * must not leak either way.
 */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "failing_malloc.h"
#include "format/xml/read.h"
#include "support/sanitized.h"

static const inlay_method main_method = {0x06000001, 0xf793b2d0, 0};
static const inlay_method add_method = {0x06000002, 0x98e01476, 0};

static const char *job_name, *script;
static long failing;
static inlay_error error;

static void require(bool condition, const char *fault)
{
    if (condition)
        return;
    fprintf(stderr, "%s %s, failing allocation %ld: %s (%s)\n", job_name, script, failing, fault,
            error.message);
    abort();
}

/* Ends the part of a job in which an allocation may fail. */
static bool succeeded(inlay_status status)
{
    fail_allocation(0);
    require(status == INLAY_OK || allocation_failed(), "it failed with memory to spare");
    /* glibc's iconv_open calls an encoding unknown when it has no memory to load its converter. */
    bool names_cause = strstr(error.message, "memory") || strstr(error.message, "cannot convert from");
    require(status == INLAY_OK || (error.status == status && names_cause),
            "the error does not name the cause");
    return status == INLAY_OK;
}

static void put_file(const char *path, const char *text)
{
    unlink(path);
    FILE *file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write a file");
}

static uint32_t count_nodes(const char *path)
{
    inlay_table *table = NULL;
    require(inlay_table_load(&table, path, NULL, &error) == INLAY_OK, "a file no longer loads");
    uint32_t nodes = inlay_table_sizes(table).nodes;
    inlay_table_free(table);
    return nodes;
}

static uint32_t ask(inlay_engine *engine)
{
    inlay_context root = inlay_begin(engine, main_method, 0);
    uint32_t verdict = inlay_find(root, add_method, 5).verdict;
    inlay_end(root);
    return verdict;
}

static void open_script(void)
{
    inlay_engine *engine = NULL;
    fail_allocation(failing);
    if (succeeded(inlay_open(&engine, script, &(inlay_options){.id_scheme = "another"}, &error)))
        require(ask(engine) == INLAY_INLINE, "the answer is wrong");
    else
        require(!engine, "a failed open gave an engine");
    inlay_close(engine);
}

static void reload_script(void)
{
    inlay_engine *engine = NULL;
    put_file("current", "<InlineForest/>");
    require(inlay_open(&engine, "current", NULL, &error) == INLAY_OK, "cannot open");
    require(unlink("current") == 0 && symlink(script, "current") == 0, "cannot link");
    fail_allocation(failing);
    bool swapped = succeeded(inlay_reload(engine, &error));
    require(ask(engine) == (swapped ? INLAY_INLINE : INLAY_UNLISTED), "the wrong table is in use");
    inlay_close(engine);
}

static void read_event_log(void)
{
    inlay_table *table = NULL;
    put_file(script, "MethodBeginCompiled,Inliner,Inlinee,FailureReason\n"
                     "A.Root,A.Root,A.Small,<success>\nA.Root,A.Small,A.Large,too\u00a0deep\n");
    fail_allocation(failing);
    if (succeeded(inlay_table_load(&table, script, NULL, &error)))
        require(inlay_table_sizes(table).nodes == 4 && inlay_node_parent(table, 3) == 2,
                "the table is not whole");
    inlay_table_free(table);
}

static void read_on_two_threads(void)
{
    static const char text[] =
        "<Method token='1'><!-- this pushes the next method into the second half of the text --></Method>"
        "<Method token='2'><Name>B()</Name><HotSize>3</HotSize><Inline method='4'/></Method>";
    struct source source = {.text = inl_span(text), .options = &(inlay_options){0}};
    inlay_builder *builder = NULL;
    inlay_table *table = NULL;
    require(inlay_builder_new(&builder, &error) == INLAY_OK, "cannot make a builder");
    fail_allocation(failing);
    if (succeeded(inl_xml_read_in_parts(&source, 2, best_vectors(), builder, &error)))
        require(inlay_builder_finish(builder, &table, &error) == INLAY_OK &&
                    inlay_table_sizes(table).nodes == 4 && inlay_node_value(table, 2, INLAY_KEY_HOT_SIZE),
                "the table is not whole");
    else
        inlay_builder_free(builder);
    inlay_table_free(table);
}

static inlay_format format;

static bool has_temporary_file(void)
{
    bool found = false;
    DIR *folder = opendir(".");
    require(folder, "cannot list the folder");
    for (const struct dirent *entry; (entry = readdir(folder));)
        found |= strstr(entry->d_name, ".tmp") != NULL;
    closedir(folder);
    return found;
}

static void convert_script(void)
{
    inlay_table *table = NULL;
    require(inlay_table_load(&table, script, NULL, &error) == INLAY_OK &&
                inlay_table_save(table, "expected", format, NULL, &error) == INLAY_OK,
            "cannot convert");
    put_file("out", "<InlineForest/>");
    fail_allocation(failing);
    bool saved = succeeded(inlay_table_save(table, "out", format, NULL, &error));
    require(count_nodes("out") == (saved ? count_nodes("expected") : 1), "the file is neither old nor new");
    require(!has_temporary_file(), "a temporary file is left");
    inlay_table_free(table);
}

static const char *name_of(void *user, void *method, bool signature)
{
    (void)user, (void)signature;
    return method;
}

static void ignore_line(void *user, const char *line)
{
    (void)user, (void)line;
}

static inlay_status compile(inlay_recorder *recorder)
{
    inlay_policy policy = {.recorder = recorder, .name = name_of, .log = ignore_line};
    inlay_compilation compilation;
    inlay_compilation_begin(&compilation, &policy,
                            &(inlay_call){main_method, .handle = "Demo.App:Main():int"}, NULL);
    for (uint32_t offset = 0; offset < 40; offset++) {
        inlay_attempt attempt;
        inlay_attempt_begin(&attempt, &compilation, NULL,
                            &(inlay_call){add_method, .handle = "Demo.App:Add()", .offset = offset});
        inlay_attempt_note(&attempt, INLAY_SUCCESS, "profitable inline", NULL);
        inlay_attempt_report(&attempt, "import");
        inlay_record_attribute(&compilation, &attempt, "key", "value");
    }
    return inlay_compilation_end(&compilation, &error);
}

static void record_script(void)
{
    inlay_recorder *recorder = NULL;
    put_file("out", "<Method token='7'/>");
    fail_allocation(failing);
    inlay_status opened = inlay_recorder_open(&recorder, "out", NULL, 0, &error);
    bool recorded = succeeded(opened == INLAY_OK ? compile(recorder) : opened);
    require(inlay_recorder_close(recorder, &error) == INLAY_OK, "cannot close");
    uint32_t without_record = opened == INLAY_OK ? 1 : 2;
    require(count_nodes("out") == (recorded ? 42 : without_record), "the recording is not whole");
}

static void sweep(const char *name, void (*job)(void))
{
    job_name = name;
    /* libc keeps what it allocates on first use. */
    failing = 0;
    job();
    do {
        failing++;
        long live = live_blocks();
        job();
        require(live_blocks() == live, "memory leaked");
    } while (allocation_failed());
    require(failing > 1, "nothing was allocated");
    printf("%s %s: %ld allocations\n", name, script, failing - 1);
}

/* A script with every part that a table can have, in each form. */
static void write_scripts(void)
{
    FILE *file = fopen("full.xml", "w");
    require(file, "cannot write a file");
    fputs(
        "<?xml version='1.0' encoding='ISO-8859-1'?><InlineForest><Attribute Name='id-scheme'>one</Attribute>"
        "<Rule><Callee>A&amp;B</Callee><Verdict>inline</Verdict></Rule><Odd><a/></Odd>"
        "<Method token='06000001' hash='f793b2d0'><Id>1</Id><Name>Demo.App:Main():int</Name><Even/>"
        "<Attribute Name='profile'>one</Attribute><Attribute Name='profile-2'>two</Attribute>",
        file);
    for (int offset = 0; offset < 20; offset++)
        fprintf(file,
                "<Inline method='06000002' hash='98e01476' offset='%d'><Inline method='06000003'/></Inline>",
                offset);
    require(fputs("</Method>", file) >= 0 && fclose(file) == 0, "cannot write a file");
    put_file("tree.txt", "Inlines into 06000001 [via DefaultPolicy] Demo.App:Main():int:\n"
                         "  [INL01 IL=0005 TR=000003 06000002] [INLINED: small] Demo.App:Add(int,int):int\n");

    inlay_table *table = NULL;
    require(inlay_table_load(&table, "full.xml", NULL, &error) == INLAY_OK &&
                inlay_table_save(table, "full.yaml", INLAY_FORMAT_YAML, NULL, &error) == INLAY_OK &&
                inlay_table_save(table, "full.inlay", INLAY_FORMAT_IMAGE, NULL, &error) == INLAY_OK,
            "cannot write the scripts");
    inlay_table_free(table);
}

int main(void)
{
    static const char *const files[] = {"full.xml", "full.yaml", "full.inlay", "tree.txt",
                                        "current",  "expected",  "out"};
    enum { SCRIPT_COUNT = 4 };
    char scratch[] = "/tmp/inlay-allocations-XXXXXX";
    job_name = "prepare";
    script = files[0];
    require(mkdtemp(scratch) && chdir(scratch) == 0, "cannot make a folder");
    write_scripts();

    for (format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_JIT_DECIMAL; format++)
        sweep("convert", convert_script);
    for (size_t i = 0; i < SCRIPT_COUNT; i++) {
        script = files[i];
        sweep("open", open_script);
        sweep("reload", reload_script);
    }
    script = "(memory)";
    if (!SANITIZED) /* AddressSanitizer dies if it cannot allocate for a new thread */
        sweep("read on two threads", read_on_two_threads);
    script = "out";
    sweep("read an event log", read_event_log);
    sweep("record", record_script);

    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        unlink(files[i]);
    return rmdir(scratch) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
