/* A direct call that was not inlined, of a callee that does so little that the call itself matters. */
#include <string.h>

#include "analysis/findings/general.h"

static const char *evidence_of(struct examination *exam, const struct hot_call *hot)
{
    const struct cause *cause = &hot->cause;
    const char *size = dialect_size_label(exam->texts, exam->dialect, cause->il_size);
    int length = (int)strlen(cause->reason);
    length -= length && cause->reason[length - 1] == '.';
    return strings_format(
        exam->texts, "The %s's reason is \"%.*s\"%s%s.%s%s%s The callee's time is not in long loops.",
        exam->dialect->nouns.compiler, length, cause->reason, cause->il_size ? ", and the callee has " : "",
        cause->il_size ? size : "", cause->is_cached && cause->first_root ? " It was first refused in " : "",
        cause->is_cached && cause->first_root ? brief_name(exam, cause->first_root) : "",
        cause->is_cached && cause->first_root ? ", and that was remembered." : "");
}

/* Whether an edit of the callee removes this reason. The others are in the caller, a setting or the runtime.
 */
static bool is_cured_in_callee(struct examination *exam, const struct hot_call *hot)
{
    uint32_t modifiers = fact_modifiers(exam->table, hot->call);
    if (modifiers & (MODIFIER_ASYNC | MODIFIER_ITERATOR))
        return false;
    switch (hot->cause.kind) {
    case REASON_NOINLINE:
        return hot->cause.known == exam->dialect->reasons()->attribute;
    case REASON_EXCEPTION_HANDLING:
    case REASON_OTHER:
        return true;
    default:
        return false;
    }
}

void diagnose_refused_call(struct examination *exam)
{
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        if (hot->is_explained || !hot->cause.known || hot->saving <= 0)
            continue;
        struct finding finding = {.node = hot->call, .share = hot->samples, .gain = hot->saving};
        if (force_would_work(&hot->cause) && !method_traits(exam->script, hot->call).has_force_attribute) {
            finding.cure = cure_by_force(exam, hot->call);
            finding_force_callee(exam, &finding, hot->call);
        } else if (is_cured_in_callee(exam, hot) && run_is_users(&exam->run, hot->call)) {
            finding.cure = hot->cause.known->cure;
        }
        if (!finding.cure)
            continue;
        finding.title = strings_format(exam->texts, "%s does little in each call, and is not inlined",
                                       brief_method(exam, hot->call));
        finding.evidence = evidence_of(exam, hot);
        examination_report(exam, subject_method(exam, hot->call), finding);
    }
}
