#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "hosts/hosts.h"
#include "model/bottom_up_facts.h"
#include "model/names/names.h"
#include "model/origins.h"
#include "model/rules/rules.h"
#include "model/source.h"
#include "model/tree.h"
#include "report/call_path.h"
#include "report/reason_text.h"
#include "report/why/why.h"

enum { PERCENT = 100, LONG_NAME = 64 };

const char *why_measuring_command(struct strings *strings, const struct why_report *report,
                                  const struct advice *advice)
{
    if (!advice->rule_count)
        return NULL;
    return strings_format(strings, "inlay try %s %s", rules_label(strings, advice->rules, advice->rule_count),
                          report->program);
}

static void print_paragraph(char *text)
{
    LOCAL_STRINGS(strings);
    print_wrapped(stdout, 0, 0, strings_keep(strings, text));
}

/* A signature of several lines would push the answer off the screen. */
static inlay_entry briefly(struct strings *strings, inlay_entry entry)
{
    if (name_has_signature(entry.name) && strlen(entry.name) > LONG_NAME)
        entry.name = strings_format(strings, "%.*s", (int)name_stem_size(entry.name), entry.name);
    return entry;
}

static inlay_entry brief_entry(struct strings *strings, const struct why_report *report, inlay_node node)
{
    return briefly(strings, method_entry_apart(strings, report->script, node));
}

/* Without a source line, the site is an offset in its parent. */
static void print_site(const struct why_report *report, const struct refusal *refusal)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = report->script->table;
    const struct refused_site *site = refusal->sites;
    inlay_node parent = inlay_node_parent(table, site->call);
    inlay_entry root = brief_entry(strings, report, site->root),
                inlinee = brief_entry(strings, report, parent);
    inlay_entry call = inlay_node_entry(table, site->call);
    const char *written_in = fact_text(table, site->call, FACT_WRITTEN_IN);
    if (written_in)
        inlinee = briefly(strings, (inlay_entry){.name = written_in});
    const char *place = source_short(strings, source_of_call(table, site->call));
    if (!place)
        place = (call.flags & INLAY_ANY_OFFSET) || call.offset == INLAY_UNKNOWN_OFFSET || written_in
                    ? "somewhere"
                    : strings_format(strings, "offset %" PRIu32, call.offset);
    uint64_t loops = (uint64_t)site->rank.loop_depth + site->rank.outer_loops;
    bool is_ranked = refusal->samples || site->rank.runs || loops;
    const char *label = refusal->site_count == 1 ? "site" : is_ranked ? "hottest" : "first";
    print_labelled_line(label, strings_format(strings, "%s in %s", place,
                                              parent == site->root ? step_label(strings, &root, true)
                                                                   : method_label(strings, &inlinee)));
    if (parent != site->root)
        print_labelled_line("", strings_format(strings, "inlined into %s", step_label(strings, &root, true)));
    if (refusal->rank.has_runs)
        print_labelled_line(
            "profile", strings_format(strings, "%s in all", counted(strings, refusal->rank.runs, "call")));
    else if (loops)
        print_labelled_line("", strings_format(strings, "inside %s%s", counted(strings, loops, "loop"),
                                               site->rank.outer_loops ? ", with those of its callers" : ""));
}

static void print_consumers(const struct why_report *report, const struct cause *cause)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < cause->consumer_count; i++) {
        const struct budget_consumer *consumer = &cause->consumers[i];
        inlay_entry callee = brief_entry(strings, report, consumer->example);
        print_labelled_line(i ? "" : "used by",
                            strings_format(strings, "%s, inlined at %s: %s with what it inlines",
                                           method_label(strings, &callee),
                                           counted(strings, consumer->sites, "site"),
                                           dialect_size_label(strings, dialect_of(report->script->table),
                                                              consumer->il_size)));
    }
}

static void print_cached(const struct why_report *report, const struct refusal *refusal)
{
    LOCAL_STRINGS(strings);
    const struct cause *cause = &refusal->cause;
    const char *root = method_entry(report->script, refusal->sites->root).name, *where = "another method";
    if (cause->first_root && root && cause->is_cached && strcmp(cause->first_root, root) == 0)
        where = "that same method, or an earlier compilation of it";
    else if (cause->first_root)
        where = escaped(strings, briefly(strings, (inlay_entry){.name = cause->first_root}).name);
    const char *first = method_traits(report->script, refusal->sites->call).cached_reason;
    bool is_other = first && cause->reason && strcmp(first, cause->reason) != 0;
    print_labelled_line("cached",
                        strings_format(strings, "at %s, from a refusal in %s%s%s",
                                       counted(strings, refusal->cached_sites, "site"), where,
                                       is_other ? ": " : "", is_other ? escaped(strings, first) : ""));
}

static void print_cause(const struct why_report *report, const struct refusal *refusal)
{
    LOCAL_STRINGS(strings);
    const struct cause *cause = &refusal->cause;
    const char *size =
        cause->il_size && cause->kind != REASON_INDIRECT
            ? strings_format(strings, ", with %s",
                             dialect_size_label(strings, dialect_of(report->script->table), cause->il_size))
            : "";
    const char *cost = cost_label(strings, report->script->table, refusal->sites->call);
    if (cost)
        size = strings_format(strings, ": %s", cost);
    const char *force = reason_force_sentence(cause->force);
    const char *reason = cause->reason ? escaped(strings, cause->reason) : "not recorded";
    int length = (int)strlen(reason);
    length -= length && reason[length - 1] == '.'; /* an older compiler's reasons are sentences */
    print_labelled_sentences("reason", strings_format(strings, "%.*s%s. %s", length, reason, size,
                                                      cause->known && force ? force : ""));
    if (refusal->cached_sites)
        print_cached(report, refusal);
    print_consumers(report, cause);
    if (refusal->sites->missed_target) {
        inlay_entry guess = brief_entry(strings, report, refusal->sites->call);
        print_labelled_line("guessed", method_label(strings, &guess));
    }
    if (cause->targets)
        print_labelled_line("targets", escaped(strings, cause->targets));
    if (refusal->tail_calls)
        print_labelled_line("frames",
                            strings_format(strings, "It is a tail call at %s, so the caller loses its frame.",
                                           counted(strings, refusal->tail_calls, "site")));
}

/* Advice that an earlier callee has had is not repeated. */
static size_t first_with_change(const struct why_report *report, const char *change)
{
    size_t first = 0;
    while (advice_change(report->script->table, &report->refusals->items[first]) != change)
        first++;
    return first;
}

static void print_advice(const struct why_report *report, size_t index)
{
    LOCAL_STRINGS(strings);
    const struct refusal *refusal = &report->refusals->items[index];
    struct advice advice = advice_for(report->patterns, refusal, report->is_filtered);
    size_t first = first_with_change(report, advice.change);
    if (advice.change)
        print_labelled_sentences("cure", first == index
                                             ? advice.change
                                             : strings_format(strings, "The same as for %zu.", first + 1));
    const char *command = why_measuring_command(strings, report, &advice);
    if (command)
        print_labelled_line("measure", command);
}

static void print_refusal(const struct why_report *report, size_t index)
{
    LOCAL_STRINGS(strings);
    const struct refusal *refusal = &report->refusals->items[index];
    const struct heat *heat = &report->refusals->heat;
    const char *definition = source_short(strings, refusal->definition);
    printf("\n%zu. ", index + 1);
    if (refusal->samples)
        printf("%.1f%%  ", PERCENT * heat_share(heat, refusal->samples));
    inlay_entry callee = refusal->sites->missed_target ? briefly(strings, refusal->callee)
                                                       : brief_entry(strings, report, refusal->sites->call);
    method_print(stdout, &callee);
    printf(", at %s%s%s\n", counted(strings, refusal->site_count, "site"), definition ? "; defined at " : "",
           definition ? definition : "");
    print_site(report, refusal);
    print_cause(report, refusal);
    print_advice(report, index);
}

const char *why_unreported(struct strings *strings, const struct why_report *report)
{
    return strings_format(strings,
                          "%.1f%% of the time is in calls that the %s does not report and cannot inline, "
                          "such as those of a function pointer, a generic virtual method or a helper.",
                          PERCENT * heat_share(&report->refusals->heat, report->refusals->unreported.samples),
                          dialect_of(report->script->table)->nouns.compiler);
}

static void print_unreported(const struct why_report *report)
{
    LOCAL_STRINGS(strings);
    const struct unreported_calls *calls = &report->refusals->unreported;
    if (!calls->root)
        return;
    putchar('\n');
    print_wrapped(stdout, 0, 0, why_unreported(strings, report));
    inlay_entry root = brief_entry(strings, report, calls->root);
    const char *definition = source_short(strings, source_of_definition(report->script->table, calls->root));
    print_labelled_line("made in",
                        strings_format(strings, "%s%s%s", step_label(strings, &root, true),
                                       definition ? "; defined at " : "", definition ? definition : ""));
    print_labelled_line("targets", escaped(strings, calls->targets));
}

static void print_rest(const struct why_report *report, size_t listed)
{
    LOCAL_STRINGS(strings);
    const struct refusal_list *refusals = report->refusals;
    uint64_t samples = 0;
    for (size_t i = listed; i < refusals->count; i++)
        samples += refusals->items[i].samples;
    if (listed == refusals->count)
        return;
    printf("\nNot shown: %s", counted(strings, refusals->count - listed, "other callee"));
    if (refusals->items->samples)
        printf(", with %.1f%% of the time", PERCENT * heat_share(&refusals->heat, samples));
    puts("; --top N lists more.");
}

const char *why_ranking(const struct refusal_list *refusals)
{
    if (refusals->ranking == RANKED_BY_PROFILE)
        return "Callees are ranked by how often the profile says that they were called.";
    if (refusals->ranking == RANKED_BY_LOOPS)
        return "The build used no profile, so your own code comes first, then the calls in the deepest "
               "loops, and then the nearest misses.";
    return NULL;
}

static void print_heading(const struct why_report *report)
{
    const struct refusal_list *refusals = report->refusals;
    if (refusals->heat.all)
        putchar('\n');
    else if (why_ranking(refusals))
        print_wrapped(stdout, 0, 0, why_ranking(refusals));
    else
        print_paragraph(
            text_format("The script has no CPU samples, so callees are ranked by their number of sites.%s",
                        host_of_script(report->script->table)->can_be_sampled
                            ? " To learn what is worth changing, run 'inlay why -- COMMAND'."
                            : ""));
    if (refusals->count == 0)
        puts("No optimised method has a call that was not inlined, other than to throw.");
    else if (refusals->heat.all)
        print_paragraph(
            text_format("These calls were not inlined. A share is the time in a callee's own code "
                        "when called from these sites, and is not a gain."));
}

void why_print_refusals(const struct why_report *report)
{
    size_t listed = report->top < report->refusals->count ? report->top : report->refusals->count;
    print_heading(report);
    print_unreported(report);
    for (size_t i = 0; i < listed; i++)
        print_refusal(report, i);
    print_rest(report, listed);
}
