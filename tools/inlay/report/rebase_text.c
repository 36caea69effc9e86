#include "report/rebase_text.h"

#include <inttypes.h>

#include "base/message.h"
#include "model/decisions.h"
#include "model/names/names.h"
#include "model/rules/rules.h"
#include "report/call_path.h"

enum { LINES_OF_A_KIND = 10 };

static bool holds_an_edit(const struct alignment *scripts, uint32_t row)
{
    for (uint32_t below = row; below < scripts->rows[row].end; below++) {
        inlay_entry old = alignment_entry(scripts, below, OLD);
        if (decision_is_edited(&old))
            return true;
    }
    return false;
}

static void warn_of_doubt(struct alignment *scripts, uint32_t row)
{
    LOCAL_STRINGS(strings);
    const uint32_t *calls = scripts->rows[row].pair.calls;
    inlay_entry callee = alignment_describe(scripts, row);
    const char *caller = row_path_label(strings, scripts, scripts->rows[row].parent);
    if (scripts->rows[row].pair.is_reordered)
        say("warning: %s: the calls of %s may have changed places; their decisions were not carried", caller,
            method_label(strings, &callee));
    else if (calls[OLD] == calls[NEW])
        say("warning: %s: the calls of %s and its overloads changed; their decisions were not carried",
            caller, method_label(strings, &callee));
    else
        say("warning: %s: the number of calls of %s changed from %" PRIu32 " to %" PRIu32
            "; their decisions were not carried",
            caller, method_label(strings, &callee), calls[OLD], calls[NEW]);
}

static void print_event(FILE *out, struct alignment *scripts, struct rebase_event event)
{
    LOCAL_STRINGS(strings);
    const char *path = row_path_label(strings, scripts, event.row);
    if (event.kind == REBASE_LOST_METHOD)
        say("warning: %s: no method of the new script is clearly this one", path);
    else if (event.kind == REBASE_LOST_CALL)
        say("warning: %s: the new script has no such call", path);
    else
        fprintf(out, "%s %s\n", event.kind == REBASE_FORCED ? "forced" : "vetoed", path);
}

static inlay_rule old_rule(const struct rebase *rebase, const struct carried_rule *carried)
{
    return inlay_table_rule(alignment_table(&rebase->scripts, OLD), carried->source);
}

static void print_rules(FILE *out, const struct rebase *rebase)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < rebase->rules.count; i++) {
        const struct carried_rule *carried = &rebase->rules.items[i];
        inlay_rule old = old_rule(rebase, carried);
        bool is_one_of_several = (i > 0 && carried[-1].source == carried->source) ||
                                 (i + 1 < rebase->rules.count && carried[1].source == carried->source);
        if (is_one_of_several || !rules_are_equal(&old, &carried->rule))
            fprintf(out, "the rule %s became %s\n", rule_label(strings, &old),
                    rule_label(strings, &carried->rule));
        if (carried->fate == RULE_UNUSED)
            say("warning: the rule %s was kept, but names a call that neither script lists",
                rule_label(strings, &old));
    }
}

void rebase_explain_refusal(const struct rebase *rebase)
{
    LOCAL_STRINGS(strings);
    static const char *const causes[] = {
        [RULE_WITHOUT_EVIDENCE] = "the old script does not list the call that it decides",
        [RULE_LOST] = "no call of the new script is clearly the one that it decided",
        [RULE_AMBIGUOUS] = "in the new code it would decide another call too",
    };
    if (!rebase->rules.count) {
        say("the scripts have no method in common, so nothing was written");
        return;
    }
    for (size_t i = 0; i < rebase->rules.count; i++) {
        const struct carried_rule *carried = &rebase->rules.items[i];
        inlay_rule old = old_rule(rebase, carried);
        if (causes[carried->fate])
            say("cannot carry the rule %s: %s", rule_label(strings, &old), causes[carried->fate]);
    }
    say("nothing was written; find the call with 'inlay show NEW --callee PATTERN', take the rule out of the "
        "old "
        "script, and add it to the result as it should be");
}

static void print_totals(FILE *out, const struct rebase *rebase, const uint64_t counts[REBASE_EVENT_KINDS])
{
    LOCAL_STRINGS(strings);
    fprintf(out, "paired %" PRIu64 " of %s and carried %s, which force %s and veto %" PRIu64 "\n",
            rebase->paired_methods, counted(strings, rebase->old_methods, "method"),
            counted(strings, rebase->carried, "decision"), counted(strings, counts[REBASE_FORCED], "call"),
            counts[REBASE_VETOED]);
    if (counts[REBASE_LOST_METHOD] || counts[REBASE_LOST_CALL] || counts[REBASE_DOUBT])
        fprintf(out, "not carried: %s and %s not found, %s whose calls changed\n",
                counted(strings, counts[REBASE_LOST_METHOD], "method"),
                counted(strings, counts[REBASE_LOST_CALL], "call"),
                counted(strings, counts[REBASE_DOUBT], "callee"));
}

/* Doubts, and whatever someone edited, are printed however many there are. */
void rebase_print(FILE *out, struct rebase *rebase, bool verbose)
{
    uint64_t counts[REBASE_EVENT_KINDS] = {0};
    bool left_out = false;
    for (size_t i = 0; i < rebase->event_count; i++) {
        struct rebase_event event = rebase->events[i];
        bool has_room = ++counts[event.kind] <= LINES_OF_A_KIND || verbose;
        if (event.kind == REBASE_DOUBT)
            warn_of_doubt(&rebase->scripts, event.row);
        else if (has_room || holds_an_edit(&rebase->scripts, event.row))
            print_event(out, &rebase->scripts, event);
        else
            left_out = true;
    }
    print_rules(out, rebase);
    print_totals(out, rebase, counts);
    if (left_out)
        fputs("--verbose lists them all\n", out);
}
