/* What the scripts of .NET mean: our recordings, a Checked JIT's dumps, and scripts that name no compiler. */
#include "coreclr/terms.h"
#include "dialects/dotnet/attributes.h"
#include "dialects/dotnet/diagnoses/table.h"
#include "dialects/dotnet/helpers.h"
#include "dialects/dotnet/name_keys.h"
#include "dialects/dotnet/owners.h"
#include "dialects/dotnet/reasons.h"

static const char *release_of(struct strings *strings, const inlay_table *script)
{
    const char *version = inlay_node_value(script, INLAY_SCRIPT, KEY_VERSION);
    return version && version[0] ? strings_format(strings, ".NET %s", version) : NULL;
}

const struct dialect dotnet_dialect = {
    /* A later release may number its ids in another way, but its names and reasons are still these. */
    .id_schemes = "dotnet*",
    .nouns =
        {
            .compiler = "JIT",
            .code = "IL",
            .unit = "assembly",
            .units = "assemblies",
            .offset_label = "IL",
            .offset_digits = 4,
        },
    .advice =
        {
            .to_optimise_more = "let the program run for longer, or record it with --repeatable",
            .for_unoptimised_root = "run a release build for longer",
            .for_too_large_root = "it is too large for the JIT ever to optimise, so split it",
            .for_missing_root =
                "the root was never compiled; it may be misspelt, never called, or precompiled",
            .for_missing_callee = "or run for longer",
            .for_failing_baseline = "if it misses a stack frame, note that a tail call also loses one, and "
                                    "bisect again with DOTNET_TailCallOpt=0",
            .for_async_body = "The C# compiler adds a try to every async method. Answer the common case in a "
                              "method that is not async.",
            .for_iterator_body =
                "This is an iterator, to which the C# compiler adds a try if it has a using or a "
                "foreach. Write the loop in the caller, or use a struct enumerator.",
            .for_library_callee = "The callee is in .NET's own libraries, so you cannot edit it. Call it "
                                  "less often, or write a small method of your own for the common case.",
        },
    .has_tokens = true,
    .has_tiers = true,
    .unit_ending = ".dll",
    .repeatable = {KEY_MODE, MODE_REPEATABLE},
    .reasons = dotnet_reasons,
    .name_keys = dotnet_name_keys,
    .root_owner = dotnet_root_owner,
    .is_library = assembly_is_of_framework,
    .force_attribute = "[MethodImpl(MethodImplOptions.AggressiveInlining)]",
    .veto_attribute = "[MethodImpl(MethodImplOptions.NoInlining)]",
    .error_code = "INLAY001",
    .helper_purpose = dotnet_helper_purpose,
    .release = release_of,
    .diagnoses = dotnet_diagnoses,
    .check_script = dotnet_check_script,
};
