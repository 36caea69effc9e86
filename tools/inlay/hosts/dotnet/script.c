#include "hosts/dotnet/script.h"

#include <inttypes.h>
#include <string.h>

#include "base/message.h"
#include "coreclr/profiles/profile.h"
#include "coreclr/terms.h"
#include "model/names.h"

/* ---- Settings: they are all that a script can put into the program's environment ---- */

static bool read_settings(struct runtime_settings *settings, const inlay_table *script, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *mode = inlay_node_value(script, INLAY_SCRIPT, KEY_MODE);
    const char *text = inlay_node_value(script, INLAY_SCRIPT, KEY_SETTINGS);
    const char *bad = text ? settings_parse(settings, text) : NULL;
    if (bad)
        return fail(error,
                    "the script's " KEY_SETTINGS
                    " has '%s', which is not NAME=HEX for one of the settings that a script may set",
                    escaped(strings, strings_format(strings, "%.*s", (int)strcspn(bad, " "), bad)));
    if (mode && !settings_add_mode(settings, mode))
        return fail(error,
                    "the script's " KEY_MODE " is '%s', and must be " MODE_DEFAULT ", " MODE_REPEATABLE
                    ", " MODE_UNTIERED " or " MODE_CUSTOM,
                    escaped(strings, mode));
    return true;
}

struct runtime_settings dotnet_settings_for(const inlay_table *script, const struct run_options *options)
{
    struct runtime_settings settings = {0};
    inlay_error reported_earlier;
    if (script)
        read_settings(&settings, script, &reported_earlier);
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

/* The next root after `root` whose profile is damaged, or INLAY_NONE. Start with INLAY_SCRIPT. */
static inlay_node next_damaged(const inlay_table *script, inlay_node root)
{
    root = root ? inlay_node_next(script, root) : inlay_node_child(script, INLAY_SCRIPT);
    for (; root; root = inlay_node_next(script, root)) {
        struct arena arena = {0};
        enum profile_state state = profile_of_root(&(struct profile){0}, script, root, &arena);
        arena_free(&arena);
        if (state == PROFILE_DAMAGED)
            break;
    }
    return root;
}

static const char *root_label(struct strings *strings, const inlay_table *script, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(script, root);
    return method_label(strings, &entry);
}

static void warn_of_damaged_profiles(const inlay_table *script)
{
    LOCAL_STRINGS(strings);
    inlay_node first = next_damaged(script, INLAY_SCRIPT);
    size_t count = 0;
    for (inlay_node root = first; root; root = next_damaged(script, root))
        count++;
    if (count)
        say("warning: ignoring %s, such as that of %s; the JIT gets this run's own in its place",
            counted(strings, count, "damaged profile"), root_label(strings, script, first));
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

bool dotnet_accept_script(const inlay_table *script, const struct run_options *options, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    struct runtime_settings settings = {0};
    if (!read_settings(&settings, script, error))
        return false;
    if (dotnet_settings_label(strings, &settings)[0] && !options->quiet) {
        settings = dotnet_settings_for(script, options);
        say("running with the script's settings: %s", dotnet_settings_label(strings, &settings));
    }
    warn_of_legacy(script);
    warn_of_bare_names(script);
    if (!options->ignores_profiles)
        warn_of_damaged_profiles(script);
    return true;
}

void dotnet_check_script(const inlay_table *script, void (*report)(void *user, const inlay_error *fault),
                         void *user)
{
    LOCAL_STRINGS(strings);
    inlay_error fault;
    if (!read_settings(&(struct runtime_settings){0}, script, &fault))
        report(user, &fault);
    for (inlay_node root = INLAY_SCRIPT; (root = next_damaged(script, root));) {
        describe_failure(&fault, "the profile of %s is damaged, so a replay will ignore it",
                         root_label(strings, script, root));
        report(user, &fault);
    }
}
