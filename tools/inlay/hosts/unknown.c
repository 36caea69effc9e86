/* The host of a hand-written script, of a Checked JIT's dump, and of a compiler that embeds the library. */
#include "base/message.h"
#include "hosts/dotnet/environment.h"
#include "hosts/dotnet/name_keys.h"
#include "hosts/dotnet/owners.h"
#include "hosts/dotnet/reasons.h"
#include "hosts/dotnet/script.h"
#include "hosts/hosts.h"
#include "run/recording.h"

/* A compiler that reads INLAY_SCRIPT needs no module. */
static bool prepare_environment(const struct run *run, struct environment *environment, inlay_error *error)
{
    if (run->request.exported_name && !dotnet_module_exists())
        return true;
    return dotnet_host.prepare_environment(run, environment, error);
}

static void explain_run(const struct run *run)
{
    LOCAL_STRINGS(strings);
    const char *scheme = inlay_node_value(run->request.script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    if (scheme)
        say("warning: the script's id scheme is '%s', and that of .NET is '%s', so its ids are ignored and "
            "its methods are matched by token and name; for a compiler of your own, add --host own",
            escaped(strings, scheme), dotnet_host.id_schemes[0]);
    dotnet_host.explain_run(run);
}

static void annotate(struct recording *recording)
{
    if (dotnet_host.annotate)
        dotnet_host.annotate(recording);
}

static void clean_up(const struct run *run)
{
    dotnet_host.clean_up(run);
}

static char *listing(const struct run *run, const inlay_entry *root)
{
    return dotnet_host.listing(run, root);
}

static const char *source_attribute(const char *assembly, uint32_t verdict)
{
    return dotnet_host.source_attribute(assembly, verdict);
}

const struct host unknown_host = {
    .name = ".NET",
    .accept_script = dotnet_accept_script,
    .check_script = dotnet_check_script,
    .prepare_environment = prepare_environment,
    .explain_run = explain_run,
    .annotate = annotate,
    .clean_up = clean_up,
    .listing = listing,
    .reasons = dotnet_reasons,
    .source_attribute = source_attribute,
    .root_owner = dotnet_root_owner,
    .name_keys = dotnet_name_keys,
};
