#include "dialects/dotnet/attributes.h"

#include <string.h>

#include "base/message.h"
#include "coreclr/profiles/profile.h"
#include "coreclr/terms.h"

bool dotnet_read_settings(struct runtime_settings *settings, const inlay_table *script, inlay_error *error)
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

inlay_node dotnet_next_damaged_profile(const inlay_table *script, inlay_node root)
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

void dotnet_check_script(const inlay_table *script, const struct script_faults *faults)
{
    LOCAL_STRINGS(strings);
    inlay_error fault;
    if (!dotnet_read_settings(&(struct runtime_settings){0}, script, &fault))
        faults->report(faults->user, &fault);
    for (inlay_node root = INLAY_SCRIPT; (root = dotnet_next_damaged_profile(script, root));) {
        inlay_entry entry = inlay_node_entry(script, root);
        describe_failure(&fault, "the profile of %s is damaged, so a replay will ignore it",
                         faults->method_label(strings, &entry));
        faults->report(faults->user, &fault);
    }
}
