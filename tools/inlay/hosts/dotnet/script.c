#include "hosts/dotnet/script.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/terms.h"
#include "dialects/dotnet/attributes.h"
#include "model/names/names.h"

/* ---- Settings ---- */

struct runtime_settings dotnet_settings_for(const inlay_table *script, const struct run_options *options)
{
    struct runtime_settings settings = {0};
    inlay_error reported_earlier;
    if (script)
        dotnet_read_settings(&settings, script, &reported_earlier);
    if (options->repeatable)
        settings_add_mode(&settings, MODE_REPEATABLE);
    return settings;
}

const char *dotnet_settings_label(struct strings *strings, const struct runtime_settings *settings)
{
    struct text_stream label;
    FILE *out = text_stream_open(&label);
    for (size_t i = 0, printed = 0; i < SETTING_COUNT; i++)
        if (settings->is_set[i])
            fprintf(out, "%sDOTNET_%s=%" PRIx32, printed++ ? " " : "", setting_name(i), settings->values[i]);
    return strings_keep(strings, text_stream_close(&label));
}

/* ---- Profiles ---- */

static void warn_of_damaged_profiles(const inlay_table *script)
{
    LOCAL_STRINGS(strings);
    inlay_node first = dotnet_next_damaged_profile(script, INLAY_SCRIPT);
    size_t count = 0;
    for (inlay_node root = first; root; root = dotnet_next_damaged_profile(script, root))
        count++;
    inlay_entry example = inlay_node_entry(script, first);
    if (count)
        say("warning: ignoring %s, such as that of %s; the JIT gets this run's own in its place",
            counted(strings, count, "damaged profile"), method_label(strings, &example));
}

/* ---- The whole script ---- */

/* That model needs facts that the JIT keeps to itself. */
static void warn_of_legacy(const inlay_table *script)
{
    uint32_t nodes = inlay_table_sizes(script).nodes;
    for (inlay_node node = INLAY_SCRIPT; node < nodes; node++) {
        inlay_entry entry = inlay_node_entry(script, node);
        if (entry.unlisted_calls == INLAY_FALLBACK_LEGACY ||
            entry.unlisted_methods == INLAY_FALLBACK_LEGACY) {
            say("warning: on .NET the fallback 'legacy' leaves the choice to the JIT, as 'jit' does");
            return;
        }
    }
}

/* A name alone identifies a C function, so the script loads, but no method of .NET has its hash. */
static void warn_of_bare_names(const inlay_table *script)
{
    LOCAL_STRINGS(strings);
    uint32_t nodes = inlay_table_sizes(script).nodes;
    for (inlay_node node = 1; node < nodes; node++) {
        inlay_entry entry = inlay_node_entry(script, node);
        if (!entry.method.token && !entry.method.id && entry.name && !name_has_signature(entry.name) &&
            entry.method.hash == inlay_name_hash(entry.name)) {
            say("warning: the entry '%s' matches nothing on .NET; give the full name, such as "
                "'Demo.App:Add(int,int):int', or match it by pattern under rules",
                escaped(strings, entry.name));
            return;
        }
    }
}

static void warn_of_other_ids(const inlay_table *script)
{
    LOCAL_STRINGS(strings);
    static const char *const known[] = {DOTNET_ID_SCHEME, DOTNET_ASYNC_ID_SCHEME, DOTNET_FIRST_ID_SCHEME};
    const char *scheme = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (!scheme || strcmp(scheme, known[i]) == 0)
            return;
    say("warning: the script's id scheme is '%s', and that of .NET is '" DOTNET_ID_SCHEME "', so its ids are "
        "ignored and its methods are matched by token and name",
        escaped(strings, scheme));
}

bool dotnet_accept_script(const inlay_table *script, const struct run_options *options, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    struct runtime_settings settings = {0};
    if (!dotnet_read_settings(&settings, script, error))
        return false;
    if (dotnet_settings_label(strings, &settings)[0] && !options->quiet) {
        settings = dotnet_settings_for(script, options);
        say("running with the script's settings: %s", dotnet_settings_label(strings, &settings));
    }
    warn_of_other_ids(script);
    warn_of_legacy(script);
    warn_of_bare_names(script);
    if (!options->ignores_profiles)
        warn_of_damaged_profiles(script);
    return true;
}
