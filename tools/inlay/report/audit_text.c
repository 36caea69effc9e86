#include "report/audit_text.h"

#include "base/message.h"
#include "model/names.h"
#include "report/call_path.h"

void audit_print_findings(const struct audit *audit)
{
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
        const struct finding *finding = &audit->findings[i];
        if (finding->kind == FOUND_REFUSED)
            say("refused (%s): %s", escaped(finding->reason), path_label(&finding->path));
        else
            say("%s: %s", words[finding->kind], path_label(&finding->path));
    }
}

static void print_refusals(const struct audit *audit)
{
    if (audit->counts[FOUND_REFUSED])
        say("%s refused by the JIT", counted(audit->counts[FOUND_REFUSED], "inline"));
    for (size_t i = 0; i < audit->reason_count; i++) {
        const struct refusals *same = &audit->refusals[i];
        say("  %zu for \"%s\"%s %s", same->count, escaped(same->first.reason),
            same->count > 1 ? ", such as" : ":", path_label(&same->first.path));
    }
}

static void print_rules(const struct audit *audit, const inlay_table *script)
{
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++) {
        const struct rule_use *use = &audit->rules[i];
        if (use->refused)
            say("%s forced %zu of %s", rule_label(&rule), use->honoured,
                counted(use->honoured + use->refused, "call"));
        else if (use->honoured)
            say("%s %s %s", rule_label(&rule), rule.verdict == INLAY_INLINE ? "forced" : "vetoed",
                counted(use->honoured, "call"));
    }
}

/* They may be overloads. Where one cannot be, there is a warning instead. */
static void print_namesakes(const struct audit *audit)
{
    if (audit->namesakes && !audit->first_renumbered)
        say("  %zu named like a listed method, such as %s; if the program was rebuilt, use 'inlay rebase'",
            audit->namesakes, escaped(audit->first_namesake));
}

/* Returns the count. */
static size_t print_count(size_t count, const char *noun, const char *rest)
{
    if (count)
        say("%s %s", counted(count, noun), rest);
    return count;
}

void audit_print_counts(const struct audit *audit, const inlay_table *script, bool verbose)
{
    const size_t *counts = audit->counts;
    if (audit->listed_methods)
        say("%s honoured in %s", counted(counts[FOUND_HONOURED], "inline"),
            counted(audit->matched_methods, "listed method"));
    print_rules(audit, script);
    print_refusals(audit);
    size_t others = counts[FOUND_REFUSED];
    others += print_count(counts[FOUND_UNREACHED], "inline", "never reached");
    others += print_count(counts[FOUND_ADDED], "inline", "added by --unlisted-calls");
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

void audit_warn_of_misses(const struct audit *audit, const inlay_table *script)
{
    if (audit->listed_methods && !audit->matched_methods)
        say("warning: the script matches no method that was compiled; after a rebuild use 'inlay rebase', "
            "spell names as 'inlay record' does, and add --repeatable to compile precompiled code too");
    if (audit->first_renumbered)
        say("warning: the script is of another build, and misses %s, such as %s; record again and use 'inlay "
            "rebase'",
            counted(audit->namesakes, "renumbered method"), escaped(audit->first_renumbered));

    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++)
        if (!audit->rules[i].honoured && !audit->rules[i].refused)
            say("warning: %s decided no call; check the name in a recording, and add --repeatable if its "
                "callers were not optimised",
                rule_label(&rule));
}
