#include "hosts/dotnet/environment.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/listings.h"
#include "hosts/dotnet/script.h"
#include "hosts/module_file.h"

#define MODULE_FILE "inlay-coreclr.so"
#define PROFILER_CLASS "{6f0c1f0e-52d1-4c7b-9b55-1a7e4d3c8a21}"
#define PROFILER_LIST "NOTIFICATION_PROFILERS"

static const struct module_file module_file = {MODULE_FILE,
                                               "on Linux, for x64 and arm64, with shared libraries"};

/* An outer inlay may be another installation, and two modules in one process would both steer it. */
static void drop_outer_module(struct environment *environment, const char *name, const char *separators)
{
    LOCAL_STRINGS(strings);
    const char *list = environment_get(environment, name);
    const char *file = list ? strstr(list, "/" MODULE_FILE) : NULL;
    if (!file)
        return;
    const char *start = file, *end = file + strcspn(file, separators);
    while (start > list && !strchr(separators, start[-1]))
        start--;
    environment_set(environment, name,
                    strings_format(strings, "%.*s%s", (int)(start - list), list, end + (*end != '\0')));
}

static bool profilers_are_off(const struct environment *environment)
{
    static const char *const switches[] = {"DOTNET_EnableDiagnostics", "DOTNET_EnableDiagnostics_Profiler",
                                           "COMPlus_EnableDiagnostics", "COMPlus_EnableDiagnostics_Profiler"};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        const char *value = environment_get(environment, switches[i]);
        if (value && value[0] && strtoul(value, NULL, 16) == 0)
            return true;
    }
    return false;
}

static void load_by_preloading(struct environment *environment, const char *module)
{
    environment_prepend(environment, "LD_PRELOAD", module, ":");
    /* Otherwise a child built with AddressSanitizer refuses to start. */
    environment_prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0", ":");
}

/*
 * .NET 11 reads the profilers' variables with either prefix, and prefers DOTNET_. Of the lists, a runtime
 * reads only the most specific one that is set.
 */
static const char *const profiler_prefixes[] = {"CORECLR_", "DOTNET_"};
static const char *const profiler_list_endings[] = {"", "_64", "_ARM64"};

static const char *profiler_list(struct strings *strings, size_t prefix, size_t ending)
{
    return strings_format(strings, "%s" PROFILER_LIST "%s", profiler_prefixes[prefix],
                          profiler_list_endings[ending]);
}

static void drop_outer_modules(struct environment *environment)
{
    LOCAL_STRINGS(strings);
    drop_outer_module(environment, "LD_PRELOAD", ": ");
    for (size_t prefix = 0; prefix < COUNT_OF(profiler_prefixes); prefix++)
        for (size_t ending = 0; ending < COUNT_OF(profiler_list_endings); ending++)
            drop_outer_module(environment, profiler_list(strings, prefix, ending), ";");
}

/*
 * A notification profiler leaves the ordinary place to any other. .NET 9 and 10 need the last ';'. A list
 * that the user had not enabled is dropped, so that enabling ours does not load it.
 */
static void load_as_profiler(struct environment *environment, const char *module)
{
    LOCAL_STRINGS(strings);
    const char *item = strings_format(strings, "%s=" PROFILER_CLASS ";", module);
    bool was_enabled = false;
    for (size_t prefix = 0; prefix < COUNT_OF(profiler_prefixes); prefix++) {
        const char *enabling = strings_format(strings, "%sENABLE_" PROFILER_LIST, profiler_prefixes[prefix]);
        const char *value = environment_get(environment, enabling);
        if (value)
            was_enabled = strtoul(value, NULL, 16) != 0;
        if (value || prefix == 0)
            environment_set(environment, enabling, "1");
        for (size_t ending = 0; ending < COUNT_OF(profiler_list_endings); ending++) {
            const char *name = profiler_list(strings, prefix, ending);
            const char *list = environment_get(environment, name);
            if (!was_enabled || !list || !list[0])
                environment_unset(environment, name);
            if (environment_get(environment, name) || (prefix == 0 && ending == 0))
                environment_prepend(environment, name, item, "");
        }
    }
}

/* A build server would keep these variables, and hand them to later builds. */
static void forbid_build_servers(struct environment *environment)
{
    environment_set(environment, "MSBUILDDISABLENODEREUSE", "1");
    environment_set(environment, "DOTNET_CLI_USE_MSBUILD_SERVER", "0");
    environment_set(environment, "UseSharedCompilation", "false");
    environment_set(environment, "UseRazorBuildServer", "false");
}

/* Whatever an outer inlay has put in force counts as the user's own. */
static void drop_outer_values(struct environment *environment)
{
    LOCAL_STRINGS(strings);
    environment_unset(environment, SWAPPED_VARIABLE);
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, OTHER_VALUE_PREFIX, strlen(OTHER_VALUE_PREFIX)) == 0)
            environment_unset(environment,
                              strings_format(strings, "%.*s", (int)strcspn(*entry, "="), *entry));
}

/* The SDK's tools get the value that the variable had before. */
static void set_for_program(struct environment *environment, const char *name, const char *value)
{
    LOCAL_STRINGS(strings);
    const char *usual = environment_get(environment, name);
    const char *other_name = strings_format(strings, OTHER_VALUE_PREFIX "%s", name);
    if (usual && strcmp(usual, value) == 0)
        return;
    environment_set(environment, other_name, usual ? usual : "");
    environment_set(environment, name, value);
}

static void ask_for_listings(const struct run *run, struct environment *environment)
{
    LOCAL_STRINGS(strings);
    set_for_program(environment, "DOTNET_JitDisasm", dotnet_listing_patterns(strings, &run->request));
    set_for_program(environment, "DOTNET_JitDisasmDiffable", "1");
    set_for_program(environment, "DOTNET_JitStdOutFile", dotnet_listings_path(strings, run));
}

static void apply_settings(struct environment *environment, struct runtime_settings settings)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (settings.is_set[i])
            set_for_program(environment, strings_format(strings, "DOTNET_%s", setting_name(i)),
                            strings_format(strings, "%" PRIx32, settings.values[i]));
}

bool dotnet_prepare_environment(const struct run *run, struct environment *environment, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const struct run_options *options = &run->request.options;
    const char *module = module_file_listable(strings, &module_file, run->folder, error);
    if (!module)
        return false;
    drop_outer_modules(environment);
    if (run_host_option(run, "preload") || profilers_are_off(environment))
        load_by_preloading(environment, module);
    else
        load_as_profiler(environment, module);

    drop_outer_values(environment);
    forbid_build_servers(environment);
    /* The test runner kills its host after 100 ms, and the host gives its counts only as it exits. */
    if (options->counts_allocation && !environment_get(environment, "VSTEST_TESTHOST_SHUTDOWN_TIMEOUT"))
        environment_set(environment, "VSTEST_TESTHOST_SHUTDOWN_TIMEOUT", "30000");
    /* On one core, the runtime would wait ten times as long before it optimises a method. */
    if (options->shares_core && !environment_get(environment, "DOTNET_PROCESSOR_COUNT"))
        environment_set(environment, "DOTNET_PROCESSOR_COUNT", "2");
    /* The JIT then reports which inline each statement is from. That changes none of its code. */
    if (options->samples)
        environment_set(environment, "DOTNET_RichDebugInfo", "1");
    if (run->request.disassembled_count)
        ask_for_listings(run, environment);
    apply_settings(environment, dotnet_settings_for(run->request.script, options));
    return true;
}
