/* Hot code that was optimised before a class that it uses was initialised. */
#include <math.h>
#include <string.h>

#include "dialects/dotnet/diagnoses/diagnoses.h"
#include "model/sampled_lists.h"
#include "model/tree.h"

/* The check is cheap. What matters is that read-only fields are not constants, and that varies widely. */
static const double likely_saving = 0.15;

/* In so small an inline, all the code is near the use. */
enum { SMALL_IL_SIZE = 32 };

/*
 * Hot methods name many classes on paths that never run. A class that was used has had its constructor
 * compiled since. One whose constructor came first was being initialised, and that cannot be done any sooner.
 */
static const char *class_initialised_later(struct examination *exam, inlay_node root, inlay_node node)
{
    const char *list = fact_text(exam->table, node, FACT_UNINITIALISED), *class;
    while ((class = names_take(exam->texts, &list))) {
        const char *constructor = strings_format(exam->texts, "%s:.cctor", class);
        if (run_root_named(&exam->run, constructor) > root) {
            const char *brief = brief_name(exam, constructor);
            return strings_format(exam->texts, "%.*s", (int)strcspn(brief, ":"), brief);
        }
    }
    return NULL;
}

static double samples_near_use(struct examination *exam, inlay_node node, uint32_t line)
{
    inlay_entry method = method_entry(exam->script, node);
    double samples = (double)run_number(&exam->run, node, FACT_OWN_SAMPLES) +
                     run_number(&exam->run, node, FACT_SHARED_SAMPLES);
    if (!line || method.il_size <= SMALL_IL_SIZE)
        return samples;
    double on_line = run_samples_on_line(&exam->run, method.name, line);
    /* Time at a return address is the call's, whatever else is on the line. */
    for (inlay_node call = inlay_node_child(exam->table, node); call;
         call = inlay_node_next(exam->table, call))
        if (run_number(&exam->run, call, FACT_CALL_LINE) == line)
            on_line -= run_number(&exam->run, call, FACT_RETURN_SAMPLES);
    return fmax(0, fmin(samples, on_line));
}

static void examine_body(struct examination *exam, inlay_node root, inlay_node node)
{
    const char *class = class_initialised_later(exam, root, node);
    if (!class || !(run_is_users(&exam->run, root) || run_is_users(&exam->run, node)))
        return;
    uint32_t line = run_number(&exam->run, node, FACT_UNINITIALISED_LINE);
    const char *name = brief_method(exam, root);
    bool is_mid_loop = inlay_node_entry(exam->table, root).variant & INLAY_VARIANT_OSR;
    struct finding finding = {
        .node = node,
        .place = source_of_definition(exam->table, node),
        .title =
            strings_format(exam->texts, "%s was optimised before the class %s was initialised", name, class),
        .evidence =
            strings_format(exam->texts,
                           "So its code checks the class when %s uses it, and cannot treat the class's "
                           "static readonly fields as constants.",
                           brief_method(exam, node)),
        .cure = strings_format(exam->texts,
                               "Initialise %s first: use it, or call RuntimeHelpers.RunClassConstructor, "
                               "before %s%s starts.",
                               class, is_mid_loop ? "the loop in " : "", name),
        .share = samples_near_use(exam, node, line),
    };
    finding.gain = finding.share * likely_saving;
    if (line)
        finding.place.line = line;
    examination_report(exam, key_of_bytes(class, strlen(class)), finding);
}

void diagnose_static_init(struct examination *exam)
{
    for (size_t i = 0; i < exam->root_count; i++)
        for (inlay_node node = exam->roots[i]; node;
             node = tree_next(exam->table, exam->roots[i], node, NULL))
            examine_body(exam, exam->roots[i], node);
}
