#include "report/audit_text.h"

#include <string.h>

#include "base/message.h"
#include "model/names/names.h"
#include "model/rules/rules.h"
#include "report/call_path.h"

void audit_print_findings(const struct audit *audit)
{
    LOCAL_STRINGS(strings);
    static const char *const words[FINDING_KINDS] = {
        [FOUND_HONOURED] = "honoured",
        [FOUND_ADDED] = "added as unlisted",
        [FOUND_VETOED_BY_RULE] = "vetoed by a rule",
        [FOUND_VETOED_AS_UNLISTED] = "vetoed as unlisted",
        [FOUND_UNREACHED] = "never reached",
        [FOUND_UNLISTED_METHOD] = "unlisted method",
        [FOUND_UNCOMPILED_METHOD] = "never compiled",
        [FOUND_UNOPTIMISED_METHOD] = "never optimised",
    };
    for (size_t i = 0; i < audit->finding_count; i++) {
        const struct audited *finding = &audit->findings[i];
        if (finding->kind == FOUND_REFUSED)
            say("refused (%s): %s", escaped(strings, finding->reason), path_label(strings, &finding->path));
        else
            say("%s: %s", words[finding->kind], path_label(strings, &finding->path));
    }
}

static void print_refusals(const struct audit *audit, const struct dialect *dialect)
{
    LOCAL_STRINGS(strings);
    if (audit->counts[FOUND_REFUSED])
        say("%s refused by the %s", counted(strings, audit->counts[FOUND_REFUSED], "inline"),
            dialect->nouns.compiler);
    for (size_t i = 0; i < audit->reason_count; i++) {
        const struct refusals *same = &audit->refusals[i];
        say("  %zu for \"%s\"%s %s", same->count, escaped(strings, same->first.reason),
            same->count > 1 ? ", such as" : ":", path_label(strings, &same->first.path));
    }
}

/* Whether the compiler would have chosen a forced call by itself is mostly unknown, so a match is not called
 * a change. */
static void print_rule(const inlay_rule *rule, const struct rule_use *use)
{
    LOCAL_STRINGS(strings);
    bool forces = rule->verdict == INLAY_INLINE;
    const char *label = rule_label(strings, rule);
    if (use->unchanged == use->honoured && !use->refused) {
        say("%s changed nothing: it matched %s %s anyway", label, counted(strings, use->honoured, "call"),
            forces               ? use->honoured == 1 ? "that is inlined" : "that are inlined"
            : use->honoured == 1 ? "that is refused"
                                 : "that are refused");
        return;
    }
    if (!forces) {
        say("%s vetoed %s%s", label, counted(strings, use->honoured - use->unchanged, "call"),
            use->unchanged
                ? strings_format(strings, ", and matched %zu more that fail anyway", use->unchanged)
                : "");
        return;
    }
    say("%s matched %s: %zu inlined%s%s", label, counted(strings, use->honoured + use->refused, "call"),
        use->honoured, use->unchanged ? strings_format(strings, " (%zu of them anyway)", use->unchanged) : "",
        use->refused ? strings_format(strings, ", %zu refused", use->refused) : "");
}

static void print_rules(const struct audit *audit, const inlay_table *script)
{
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++)
        if (rule_is_used(&audit->rules[i]))
            print_rule(&rule, &audit->rules[i]);
}

/* They may be overloads. Where one cannot be, there is a warning instead. */
static void print_namesakes(const struct audit *audit)
{
    LOCAL_STRINGS(strings);
    if (audit->namesakes && !audit->first_renumbered)
        say("  %zu named like a listed method, such as %s; if the program was rebuilt, use 'inlay rebase'",
            audit->namesakes, escaped(strings, audit->first_namesake));
}

/* Returns the count. */
static size_t print_count(size_t count, const char *noun, const char *rest)
{
    LOCAL_STRINGS(strings);
    if (count)
        say("%s %s", counted(strings, count, noun), rest);
    return count;
}

void audit_print_counts(const struct run *run, const inlay_table *script, bool verbose)
{
    LOCAL_STRINGS(strings);
    const struct audit *audit = &run->audit;
    const size_t *counts = audit->counts;
    if (audit->listed_methods)
        say("%s honoured in %s", counted(strings, counts[FOUND_HONOURED], "inline"),
            counted(strings, audit->matched_methods, "listed method"));
    print_rules(audit, script);
    print_refusals(audit, run->request.host->dialect);
    size_t others = counts[FOUND_REFUSED];
    others += print_count(counts[FOUND_UNREACHED], "inline", "never reached");
    others += print_count(counts[FOUND_ADDED], "inline", "added to listed trees");
    others += print_count(counts[FOUND_UNCOMPILED_METHOD], "listed method", "never compiled");
    others += print_count(counts[FOUND_UNOPTIMISED_METHOD], "listed method", "never optimised");
    others += print_count(counts[FOUND_UNLISTED_METHOD], "unlisted method", "optimised");
    print_namesakes(audit);
    others += print_count(counts[FOUND_VETOED_AS_UNLISTED], "call",
                          counts[FOUND_VETOED_AS_UNLISTED] == 1 ? "vetoed only because nobody listed it"
                                                                : "vetoed only because nobody listed them");
    if (others && !verbose)
        say("--verbose lists them");
}

/* A pattern for the method's own name in any class. */
static const char *without_class(struct strings *strings, const char *pattern)
{
    const char *end = pattern + name_stem_size(pattern), *start = end;
    while (start > pattern && start[-1] != ':' && start[-1] != '.')
        start--;
    return strings_format(strings, "%.*s", (int)(end - start), start);
}

/* A virtual call that the rule's callee could be a target of, if possible one where something else was
 * guessed. */
static const struct virtual_call *virtual_call_for(const struct audit *audit, const inlay_rule *rule)
{
    LOCAL_STRINGS(strings);
    const char *own_name = without_class(strings, rule->callee);
    const struct virtual_call *found = NULL;
    if (!strchr(rule->callee, ':') || !own_name[strspn(own_name, "*?")])
        return NULL;
    for (size_t i = 0; i < audit->virtual_call_count && !(found && found->guess[0]); i++) {
        const struct virtual_call *call = &audit->virtual_calls[i];
        if (method_matches(&call->path.steps[call->path.count - 1], own_name) &&
            (!rule->root || method_matches(&call->path.steps[0], rule->root)))
            found = call;
    }
    return found;
}

static void warn_of_unguessed(const inlay_rule *rule, const struct virtual_call *call)
{
    LOCAL_STRINGS(strings);
    say("warning: %s decided no call: at the virtual call %s the compiler guessed %s%s, and a rule cannot "
        "add a "
        "guess; replay a recording of a run that guessed this target",
        rule_label(strings, rule), path_label(strings, &call->path),
        call->guess[0] ? "another target, " : "no target", escaped(strings, call->guess));
}

/* Returns whether there was a likely cause to give. */
static bool explain_unused_rule(const struct audit *audit, const inlay_rule *rule)
{
    LOCAL_STRINGS(strings);
    const char *question = rule_did_you_mean(strings, &audit->names, rule);
    const char *step = rule_outermost_step(strings, rule);
    const struct virtual_call *call = rule->verdict == INLAY_INLINE ? virtual_call_for(audit, rule) : NULL;
    if (call)
        warn_of_unguessed(rule, call);
    else if (question[0])
        say("warning: %s decided no call%s", rule_label(strings, rule), question);
    else if (step && !rule->root)
        say("note: --via does not match the root; if '%s' is one, use --in", escaped(strings, step));
    return call || question[0];
}

/* Explaining a rule reads every name and virtual call, so only the first few are explained. */
static void warn_of_unused_rules(const struct audit *audit, const inlay_table *script, bool verbose)
{
    LOCAL_STRINGS(strings);
    enum { NAMED_RULES = 3, EXPLAINED_IF_VERBOSE = 30 };
    struct text_stream names;
    FILE *out = text_stream_open(&names);
    size_t unused = 0, explained = 0;
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++) {
        if (rule_is_used(&audit->rules[i]))
            continue;
        bool may_explain = explained + unused < (verbose ? EXPLAINED_IF_VERBOSE : NAMED_RULES);
        if (may_explain && explain_unused_rule(audit, &rule)) {
            explained++;
        } else if (unused++ < NAMED_RULES || verbose) {
            fprintf(out, "%s%s", unused > 1 ? ", " : "", rule_label(strings, &rule));
        }
    }
    if (unused > NAMED_RULES && !verbose)
        fprintf(out, " and %s", counted(strings, unused - NAMED_RULES, "other rule"));
    const char *list = strings_keep(strings, text_stream_close(&names));
    if (unused)
        say("warning: %s decided no call; check the name%s in a recording, and that the callers are "
            "optimised in this run%s",
            list, unused == 1 ? "" : "s",
            dialect_of(script)->works_bottom_up ? ". For a call inside an inline, --in must name the "
                                                  "function in which 'inlay show --detailed' lists it"
                                                : "");
}

static void warn_of_unused_items(const struct audit *audit, const inlay_table *script, bool verbose)
{
    LOCAL_STRINGS(strings);
    enum { NAMED_ITEMS = 3 };
    size_t count = audit->unused_item_count;
    for (size_t i = 0; i < count && (i < NAMED_ITEMS || verbose); i++) {
        const struct unused_item *item = &audit->unused_items[i];
        inlay_rule rule = inlay_table_rule(script, item->rule);
        const char *question = i < NAMED_ITEMS ? did_you_mean(strings, &audit->names, item->pattern) : "";
        say("warning: in %s, '%s' matched no call%s", rule_label(strings, &rule),
            escaped(strings, item->pattern), question);
    }
    if (count > NAMED_ITEMS && !verbose)
        say("warning: nor did %s; --verbose lists them", counted(strings, count - NAMED_ITEMS, "other item"));
}

static void explain_gap(const struct replay_verdict *verdict, const struct dialect *dialect)
{
    LOCAL_STRINGS(strings);
    const char *example = step_label(strings, &verdict->missed_root, true);
    if (verdict->gap == GAP_ENTRY_POINT)
        say("--verify: the script is of another program or build, since its %s was not compiled; after a "
            "rebuild "
            "use 'inlay rebase', or choose the shared methods with 'inlay convert --assembly'",
            example);
    else if (verdict->gap == GAP_OWN_UNCOMPILED)
        say("--verify: none of the program's own methods in the script, such as %s, was compiled as listed; "
            "it "
            "is of another program or build, or this run was too short",
            example);
    else
        say("--verify: none of the %smethods that list calls, such as %s, was optimised, so they were not "
            "tested%s",
            verdict->gap == GAP_OWN_UNOPTIMISED ? "program's own " : "", example,
            advice_suffix(strings, dialect->advice.to_optimise_more));
}

void audit_explain_verdict(const struct replay_verdict *verdict, const struct dialect *dialect)
{
    LOCAL_STRINGS(strings);
    if (verdict->faults & REPLAY_TREES_DIFFER)
        say("--verify: the tree of %s differs from the script's",
            counted(strings, verdict->differing_methods, "method"));
    if (verdict->faults & REPLAY_UNUSED_PATTERNS)
        say("--verify: %s of the rules decided no call",
            counted(strings, verdict->unused_patterns, "pattern"));
    if (verdict->faults & REPLAY_NOT_COVERED)
        explain_gap(verdict, dialect);
}

void audit_warn_of_misses(const struct replay_verdict *verdict, const struct audit *audit,
                          const inlay_table *script, bool verbose)
{
    LOCAL_STRINGS(strings);
    if (verdict->faults & REPLAY_NO_METHOD_MATCHED)
        say("warning: the script matches no method that was compiled; after a rebuild use 'inlay rebase', "
            "and spell names as 'inlay record' does");
    if (verdict->faults & REPLAY_OTHER_BUILD)
        say("warning: the script is of another build, and misses %s, such as %s; record again and use 'inlay "
            "rebase'",
            counted(strings, audit->namesakes, "renumbered method"),
            escaped(strings, audit->first_renumbered));
    if (verdict->faults & REPLAY_UNUSED_PATTERNS) {
        warn_of_unused_rules(audit, script, verbose);
        warn_of_unused_items(audit, script, verbose);
    }
}

void audit_warn_of_missed_processes(const struct missed_processes *missed)
{
    for (size_t i = 0; i < missed->count; i++)
        say("warning: %s", missed->warnings[i]);
}
