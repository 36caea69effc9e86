/* A virtual method with type parameters of its own, whose target the runtime looks up at every call. */
#include "dialects/dotnet/diagnoses/calls.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"

void diagnose_generic_virtual(struct examination *exam)
{
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        uint32_t modifiers = fact_modifiers(exam->table, hot->call);
        if (!is_open_indirect_call(hot) || !(modifiers & MODIFIER_GENERIC) || modifiers & MODIFIER_STATIC)
            continue;
        hot->is_explained = true;
        if (!run_is_users(&exam->run, hot->call))
            continue;
        double looking_up =
            samples_in_helpers(exam, inlay_node_parent(exam->table, hot->call), "*_VIRTUAL_FUNC_PTR");
        struct finding finding = {
            .node = hot->call,
            .title = strings_format(exam->texts, "%s is a generic virtual method, so its target is looked up",
                                    brief_method(exam, hot->call)),
            .evidence =
                strings_format(exam->texts,
                               "The lookup takes %s of the time. The JIT does not guess the target of "
                               "such a call.",
                               brief_share(exam, looking_up)),
            .cure = "Move the type parameter from the method to its class or interface, or call a method "
                    "that is not virtual.",
            .share = hot->samples + looking_up,
            .gain = hot->saving + looking_up,
            .is_gain_known = looking_up > hot->saving,
        };
        examination_report(exam, subject_method(exam, hot->call), finding);
    }
}
