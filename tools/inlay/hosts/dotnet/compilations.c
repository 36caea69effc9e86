#include "hosts/dotnet/compilations.h"

#include "base/message.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/conditions.h"

/* A run that brings fewer methods to tier 1 has hardly begun to tier up. */
enum { FEW_AT_TIER1 = 10 };

struct census {
    size_t optimised, tier1, not_yet, unoptimised, debug;
    size_t own_optimised, own_not_yet;
    bool generated_code_inlines_own;
    const char *first_debug;
    size_t missing_targets;
    struct journal_entry likeliest_missing;
    const char *alternative_jit;
};

static void count_method(struct census *census, const struct journal_entry *method)
{
    const struct event *event = &method->event;
    bool optimised = event->kind == METHOD_OPTIMISED, not_yet = event->kind == METHOD_NOT_YET_OPTIMISED;
    census->optimised += optimised;
    census->tier1 += optimised && event->variant & INLAY_VARIANT_TIER1;
    census->not_yet += not_yet;
    census->unoptimised += event->kind == METHOD_UNOPTIMISED;
    census->own_optimised += optimised && event->flags & METHOD_IS_OWN;
    census->own_not_yet += not_yet && event->flags & METHOD_IS_OWN;
    census->generated_code_inlines_own |= (event->flags & METHOD_INLINES_OWN) != 0;
    if (event->kind == METHOD_DEBUG && census->debug++ == 0)
        census->first_debug = method->texts[0];
}

static struct census take_census(const struct journals *journals)
{
    struct census census = {0};
    for (size_t i = 0; i < journals->count; i++) {
        struct journal_entry it;
        for (size_t position = 0; journal_next(&journals->processes[i], &position, &it);) {
            if (it.event.kind >= METHOD_OPTIMISED)
                count_method(&census, &it);
            else if (it.event.kind == PROCESS_SETTINGS && it.event.flags == SETTINGS_OF_ENVIRONMENT &&
                     it.texts[1][0])
                census.alternative_jit = it.texts[1];
            else if (it.event.kind == PROFILE_TARGET_MISSING &&
                     (census.missing_targets++ == 0 || it.event.flags > census.likeliest_missing.event.flags))
                census.likeliest_missing = it;
        }
    }
    return census;
}

/* In a short run, generated code such as a compiled expression may be all that the user is after. */
static bool own_code_stayed_at_tier0(const struct census *census)
{
    bool is_about_generated_code = census->generated_code_inlines_own && census->tier1 < FEW_AT_TIER1;
    return census->own_not_yet && !census->own_optimised && !is_about_generated_code;
}

static void warn_of_unoptimised(const struct census *census)
{
    LOCAL_STRINGS(strings);
    if (census->alternative_jit)
        say("warning: the methods that DOTNET_AltJit names go to %s first, and inlay cannot see any that it "
            "accepts; unset that, or "
            "choose that JIT for all methods with DOTNET_JitName",
            escaped(strings, census->alternative_jit));
    else if (census->debug)
        say("warning: nothing was optimised or inlined in %s of a Debug build, such as %s; build with -c "
            "Release",
            counted(strings, census->debug, "method"), escaped(strings, census->first_debug));
    else if (census->unoptimised && !census->optimised && !census->not_yet)
        say("warning: nothing was optimised: the JIT's optimisations are off; unset DOTNET_JITMinOpts");
    else if (census->optimised == 0)
        say("warning: nothing was optimised: the run was too short for a method to tier up; run it for "
            "longer");
    else if (own_code_stayed_at_tier0(census))
        say("warning: none of the program's own methods reached tier 1, so nothing was inlined into them; "
            "run it for longer, or under more load");
}

void dotnet_explain_compilations(const struct run *run)
{
    LOCAL_STRINGS(strings);
    struct census census = take_census(&run->journals);
    warn_of_unoptimised(&census);
    dotnet_explain_conditions(run);
    if (census.missing_targets)
        say("warning: %s of the script's profiles could not be found, such as the class or method %s; the "
            "program had not used it yet when it was needed, so the JIT could not guess it",
            counted(strings, census.missing_targets, "likely target"),
            escaped(strings, census.likeliest_missing.texts[0]));
}
