/* LLVM's inliner, as a host: in clang, opt, lld or a JIT. */
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "hosts/cxx_name_keys.h"
#include "hosts/hosts.h"
#include "hosts/llvm/reasons.h"
#include "hosts/llvm/warnings.h"
#include "hosts/module_file.h"
#include "model/source.h"
#include "llvm/terms.h"

#define CLANG_EDITS "CCC_OVERRIDE_OPTIONS"

static const struct module_file loader = {
    LOADER_FILE, "if configure finds LLVM 19 (Debian: llvm-19-dev) and a C++ compiler"};

/*
 * Clang applies these edits to its command line. '#' keeps it from listing them, and each '^' puts an option
 * first. The outer two keep a clang that only assembles from warning that the plugin was not used.
 */
static void load_into_clang(struct environment *environment, const char *plugin)
{
    LOCAL_STRINGS(strings);
    const char *others = environment_get(environment, CLANG_EDITS);
    if (!others)
        others = "";
    environment_set(environment, CLANG_EDITS,
                    strings_format(strings,
                                   "#^--end-no-unused-arguments ^-fpass-plugin=%s "
                                   "^--start-no-unused-arguments %s",
                                   plugin, others + (others[0] == '#')));
}

static bool prepare_environment(const struct run *run, struct environment *environment, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *plugin = module_file_listable(strings, &loader, run->folder, error);
    if (!plugin)
        return false;
    environment_set(environment, PLUGIN_VARIABLE, plugin);
    load_into_clang(environment, plugin);
    /* ccache knows nothing of the script. It would give old objects to this run, and keep this run's. */
    environment_set(environment, "CCACHE_DISABLE", "1");
    return true;
}

/* Headers put the functions of libraries into every file. The standard library's have reserved names. */
static enum root_owner root_owner(const inlay_table *table, inlay_node root)
{
    static const char *const reserved[] = {"std::", "__", "operator new", "operator delete"};
    const char *name = inlay_node_entry(table, root).name, *file = source_of_definition(table, root).file;
    if (file && (strstr(file, "/usr/include/") || strstr(file, "/usr/lib/") || strstr(file, "/include/c++/")))
        return ROOT_OF_LIBRARY;
    if (!name)
        return ROOT_OF_PROGRAM;
    name += inlay_name_split(name).class_start;
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (strncmp(name, reserved[i], strlen(reserved[i])) == 0)
            return ROOT_OF_LIBRARY;
    return strcmp(name, "main") == 0 ? ROOT_IS_ENTRY_POINT : ROOT_OF_PROGRAM;
}

const struct host llvm_host = {
    .name = "LLVM",
    .word = "llvm",
    .id_schemes = (const char *const[]){LLVM_ID_SCHEME, NULL},
    .embeds_library = true,
    .prepare_environment = prepare_environment,
    .explain_run = llvm_explain_run,
    .reasons = llvm_reasons,
    .root_owner = root_owner,
    .name_keys = cxx_name_keys,
};
