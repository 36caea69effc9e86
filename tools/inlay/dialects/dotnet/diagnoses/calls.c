#include "dialects/dotnet/diagnoses/calls.h"

#include <fnmatch.h>
#include <string.h>

#include "coreclr/terms.h"
#include "model/sampled_lists.h"

bool is_open_indirect_call(const struct hot_call *hot)
{
    return !hot->is_explained && hot->cause.kind == REASON_INDIRECT;
}

const char *declared_callee(struct examination *exam, const struct hot_call *hot)
{
    const char *declared = fact_text(exam->table, hot->call, FACT_DECLARED);
    return declared ? brief_name(exam, declared) : brief_method(exam, hot->call);
}

/* Without metadata, the name must do. Any other virtual Invoke reaches a method of the same name. */
bool calls_delegate(struct examination *exam, const struct hot_call *hot)
{
    uint32_t modifiers = hot->is_missed_guess ? 0 : fact_modifiers(exam->table, hot->call);
    if (modifiers)
        return modifiers & MODIFIER_IN_DELEGATE;
    return fnmatch("*:Invoke", declared_callee(exam, hot), 0) == 0 &&
           !(hot->target && fnmatch("*[:.]Invoke", brief_method(exam, hot->target), 0) == 0);
}

bool is_users_site(struct examination *exam, inlay_node call)
{
    return run_is_users(&exam->run, inlay_node_parent(exam->table, call));
}

double samples_in_helpers(struct examination *exam, inlay_node holder, const char *pattern)
{
    LOCAL_STRINGS(strings);
    const char *list = fact_text(exam->table, holder, FACT_UNLISTED_CALLS);
    double samples = 0;
    for (struct unlisted_target target; unlisted_targets_take(strings, &list, &target);)
        samples += fnmatch(pattern, target.name, 0) == 0 ? target.samples : 0;
    return samples;
}

bool run_has_setting(const struct examination *exam, const char *setting)
{
    const char *all = inlay_node_value(exam->table, INLAY_SCRIPT, KEY_SETTINGS);
    size_t size = strlen(setting);
    for (const char *at = all; at && (at = strstr(at, setting)); at += size)
        if ((at == all || at[-1] == ' ') && strchr(" =", at[size]))
            return true;
    return false;
}
