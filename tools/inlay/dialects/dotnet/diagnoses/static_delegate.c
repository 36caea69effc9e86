/* A delegate to a static method. It goes through a stub that moves the arguments, and is never guessed. */
#include "dialects/dotnet/diagnoses/calls.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"

void diagnose_static_delegate(struct examination *exam)
{
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        if (!is_open_indirect_call(hot) || !hot->target ||
            !(fact_modifiers(exam->table, hot->target) & MODIFIER_STATIC) || !calls_delegate(exam, hot))
            continue;
        hot->is_explained = true;
        /* The delegate is made where its target is named, which need not be where it is called. */
        bool is_own_site = is_users_site(exam, hot->call);
        if (!is_own_site && !run_is_users(&exam->run, hot->target))
            continue;
        const char *target = brief_method(exam, hot->target);
        struct finding finding = {
            .node = hot->call,
            .title =
                strings_format(exam->texts, "A delegate to the static method %s is never inlined", target),
            .evidence = strings_format(
                exam->texts,
                "The JIT never guesses a delegate to a static method, and each call goes through a stub, "
                "which takes %s of the time.",
                brief_share(exam, hot->in_stubs)),
            .cure = strings_format(exam->texts,
                                   "Where the delegate is made, pass a lambda that calls %s, in place of the "
                                   "method's name.",
                                   target),
            .share = hot->samples,
            .gain = hot->saving,
            .is_gain_known = hot->in_stubs * 2 > hot->saving,
        };
        if (!is_own_site)
            finding.place = source_of_definition(exam->table, hot->target);
        examination_report(exam, subject_method(exam, hot->target), finding);
    }
}
