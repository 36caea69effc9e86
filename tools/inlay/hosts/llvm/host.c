/* LLVM's inliner, as a host: in clang, opt, lld or a program that links it. */
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "hosts/llvm/namesakes.h"
#include "hosts/llvm/warnings.h"
#include "hosts/module_file.h"
#include "llvm/terms.h"

#define WHEN_BUILT "if configure finds LLVM 18 to 22 (Debian: llvm-19-dev) and a C++ compiler"

static const struct module_file loader = {LOADER_FILE, WHEN_BUILT}, preload = {PRELOAD_FILE, WHEN_BUILT};

/*
 * Clang applies these edits to its command line. '#' keeps it from listing them, and each '^' puts an option
 * first. The outer two keep a clang that only assembles from warning that the plugin was not used, and
 * clang-cl knows the plugin's option only after -Xclang.
 */
static void load_into_clang(struct environment *environment, const char *plugin)
{
    LOCAL_STRINGS(strings);
    const char *others = environment_get(environment, CLANG_EDITS_VARIABLE);
    const char *of_outer_run = others ? strstr(others, LAST_CLANG_EDIT) : NULL;
    others = of_outer_run ? of_outer_run + strlen(LAST_CLANG_EDIT)
             : others     ? others + (others[0] == '#')
                          : "";
    environment_set(environment, CLANG_EDITS_VARIABLE,
                    strings_format(strings,
                                   "#^--end-no-unused-arguments ^-fpass-plugin=%s ^-Xclang " LAST_CLANG_EDIT
                                   "%s",
                                   plugin, others));
}

static void load_into_other_tools(struct environment *environment, const char *library)
{
    environment_prepend(environment, "LD_PRELOAD", library, ":");
    /* Otherwise a program that is built with AddressSanitizer refuses to start. */
    environment_prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0", ":");
}

/* A cache knows nothing of the script. It would give old objects to this run, and keep this run's for later.
 */
static void defeat_caches(struct environment *environment, const char *run)
{
    environment_set(environment, "CCACHE_DISABLE", "1");
    /* sccache cannot be turned off, but its keys cover this for C and C++, and Cargo's variables for Rust. */
    environment_set(environment, "SCCACHE_C_CUSTOM_CACHE_BUSTER", run);
    environment_set(environment, "CARGO_" RUN_VARIABLE, run);
}

static bool prepare_environment(const struct run *run, struct environment *environment, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *plugin = module_file_listable(strings, &loader, run->folder, error);
    const char *library = plugin ? module_file_listable(strings, &preload, run->folder, error) : NULL;
    if (!library)
        return false;
    environment_set(environment, PLUGIN_VARIABLE, plugin);
    const char *top = strings_keep(strings, realpath(".", NULL));
    environment_set(environment, TOP_VARIABLE, top && strcmp(top, "/") != 0 ? top : "");
    load_into_clang(environment, plugin);
    load_into_other_tools(environment, library);
    defeat_caches(environment, run->folder);
    return embedded_prepare_environment(run, environment, error);
}

static bool collect(struct run *run, inlay_error *error)
{
    return embedded_collect_and_complete(run, llvm_tell_namesakes_apart, error);
}

static const struct host_help help[] = {
    {"record",
     "With --host llvm it records every clang, linker and rustc of LLVM 18 to 22 that\nCOMMAND runs.",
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
    .collect = collect,
    .explain_run = llvm_explain_run,
};
