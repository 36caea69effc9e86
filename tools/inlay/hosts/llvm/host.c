/* LLVM's inliner, as a host: in clang, opt, lld or a program that links it. */
#include "base/message.h"
#include "hosts/embedded.h"
#include "hosts/llvm/warnings.h"
#include "hosts/module_file.h"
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
    return embedded_prepare_environment(run, environment, error);
}

static const struct host_help help[] = {
    {"record", "With --host llvm it records every clang 19 that COMMAND runs.",
     "inlay record --host llvm -o app.xml -- make -B CC=clang-19"},
    {"explain", NULL, "inlay explain --host llvm"},
    {0},
};

const struct host llvm_host = {
    .name = "LLVM",
    .word = "llvm",
    .known_as = "clang",
    .dialect = &llvm_dialect,
    .help = help,
    .adjust_script = embedded_adjust_script,
    .prepare_environment = prepare_environment,
    .collect = embedded_collect,
    .explain_run = llvm_explain_run,
};
