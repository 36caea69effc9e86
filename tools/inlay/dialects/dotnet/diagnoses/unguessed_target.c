/* A virtual call or a delegate whose time is mostly in one small target, which the JIT did not guess. */
#include "dialects/dotnet/diagnoses/calls.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"

/* A test for one class slows the calls that have another. */
static const double least_part_of_target = 0.7;

enum { PERCENT = 100 };

static const char *evidence_of(struct examination *exam, const struct hot_call *hot)
{
    const char *target = brief_method(exam, hot->target);
    if (!hot->is_missed_guess)
        return strings_format(exam->texts,
                              "The JIT made no guess. Of the time in its targets, %.0f%% is in %s.",
                              PERCENT * hot->target_part, target);
    uint32_t likelihood = run_number(&exam->run, hot->call, FACT_LIKELIHOOD);
    return strings_format(
        exam->texts, "The JIT guessed %s%s. That takes %s of the time from here, and %s takes %s.",
        brief_method(exam, hot->call),
        likelihood ? strings_format(exam->texts, ", which had %u%% of the calls in its profile", likelihood)
                   : "",
        brief_share(exam, run_number(&exam->run, hot->call, FACT_TOTAL_SAMPLES)), target,
        brief_share(exam, hot->samples * hot->target_part));
}

static const char *cure_of(struct examination *exam, const struct hot_call *hot)
{
    const char *target = brief_method(exam, hot->target);
    if (calls_delegate(exam, hot))
        return strings_format(
            exam->texts,
            "Give %s a call site of its own, or pass the operation as a generic struct that "
            "implements an interface.",
            target);
    uint32_t modifiers = fact_modifiers(exam->table, hot->target);
    bool is_open =
        modifiers && !(modifiers & (MODIFIER_IN_SEALED_CLASS | MODIFIER_IN_STRUCT | MODIFIER_FINAL));
    return strings_format(exam->texts, "Test for the class of %s with 'is', and call it on that class.%s",
                          target,
                          is_open ? " Seal the class or the method, so that this call is direct." : "");
}

void diagnose_unguessed_target(struct examination *exam)
{
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        if (!is_open_indirect_call(hot) || hot->target == hot->call ||
            hot->target_part < least_part_of_target || !target_would_be_inlined(exam, hot->target) ||
            !is_users_site(exam, hot->call) || !run_is_users(&exam->run, hot->target))
            continue;
        hot->is_explained = true;
        struct finding finding = {
            .node = hot->call,
            .title = strings_format(exam->texts, "A call of %s reaches %s, which was not guessed",
                                    declared_callee(exam, hot), brief_method(exam, hot->target)),
            .evidence = evidence_of(exam, hot),
            .cure = cure_of(exam, hot),
            .share = hot->samples,
            .gain = hot->saving,
        };
        examination_report(exam, subject_site(exam, hot->call), finding);
    }
}
