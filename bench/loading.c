#include "loading.h"

#include "measure.h"
#include "report.h"
#include "scratch.h"

#include <string.h>

bool is_node_element(const char *name)
{
    return strcmp(name, "Inline") == 0 || strcmp(name, "FailedInline") == 0 || strcmp(name, "Method") == 0;
}

static size_t nodes_of(const inlay_table *table)
{
    return inlay_table_sizes(table).nodes - 1;
}

static void *load_with(const char *path, uint64_t flags)
{
    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open(&engine, path, &(inlay_options){.flags = flags}, &error), &error);
    return engine;
}

static void *load_engine(const char *path)
{
    return load_with(path, 0);
}

static void *load_on_one_thread(const char *path)
{
    return load_with(path, INLAY_ONE_THREAD);
}

static size_t release_engine(void *engine)
{
    inlay_context pin = inlay_begin(engine, (inlay_method){0}, 0);
    size_t nodes = nodes_of(inlay_context_table(pin));
    inlay_end(pin);
    inlay_close(engine);
    return nodes;
}

const struct loader loader_inlay = {"inlay", load_engine, release_engine};
const struct loader loader_one_thread = {"inlay on one thread", load_on_one_thread, release_engine};

struct trial {
    const struct loading *loading;
    void *loaded;
};

static void load(void *state)
{
    struct trial *trial = state;
    trial->loaded = trial->loading->loader->load(trial->loading->path);
}

static bool release_whole(const struct trial *trial)
{
    return trial->loaded && trial->loading->loader->release(trial->loaded) == nodes_of(trial->loading->table);
}

static void release(const struct trial *trial)
{
    if (!release_whole(trial))
        cli_die("%s did not see the script's methods and calls", trial->loading->loader->name);
}

double loading_milliseconds(void *loading)
{
    struct trial trial = {loading, NULL};
    memory_forget();
    double start = seconds_now();
    load(&trial);
    double seconds = seconds_now() - start;
    release(&trial);
    return 1e3 * seconds;
}

double loading_mebibytes(void *loading)
{
    struct trial trial = {loading, NULL};
    double bytes = memory_peak(load, &trial);
    release(&trial);
    return bytes / (1 << 20);
}

static bool suits(const struct loader *loader, const struct subject *subject)
{
    if (!loader)
        return true;
    struct trial trial = {&(struct loading){loader, subject->path, subject->table}, NULL};
    load(&trial);
    return release_whole(&trial);
}

static struct {
    const char *path;
    char *scratch;
} shared_xml;

const char *xml_of(const struct subject *subject)
{
    if (shared_xml.path)
        return shared_xml.path;
    if (subject->path && suits(&loader_pugixml, subject) && suits(&loader_expat, subject))
        return shared_xml.path = subject->path;
    if (subject->path)
        report_skip("the file itself", "it is not well-formed XML, so a converted copy is measured");
    return shared_xml.path = shared_xml.scratch = scratch_save(subject->table, INLAY_FORMAT_XML);
}

void xml_forget(void)
{
    scratch_delete(shared_xml.scratch);
    shared_xml.path = shared_xml.scratch = NULL;
}
