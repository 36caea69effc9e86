#include "report/audit_text.h"

#include <stdlib.h>

#include "cli/rule_options.h"
#include "hosts/dotnet/warnings.h"

static void print_refusals(const struct audit *audit)
{
    if (audit->refused)
        cli_say("%zu inline%s refused by the JIT", COUNTED(audit->refused));
    for (size_t i = 0; i < audit->reason_count; i++) {
        const struct refusals *same = &audit->refusals[i];
        char *label = audit_call_label(&same->first);
        cli_say("  %zu for \"%s\"%s %s", same->count, same->first.texts[2],
                same->count > 1 ? ", such as" : ":", label);
        free(label);
    }
}

static void print_rules(const struct audit *audit, const inlay_table *script)
{
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++) {
        const struct rule_use *use = &audit->rules[i];
        char *label = selection_label(&rule);
        if (use->refused)
            cli_say("%s forced %zu of %zu call%s", label, use->honoured,
                    COUNTED(use->honoured + use->refused));
        else if (use->honoured)
            cli_say("%s %s %zu call%s", label, rule.verdict == INLAY_INLINE ? "forced" : "vetoed",
                    COUNTED(use->honoured));
        free(label);
    }
}

/* They may be overloads. Where one cannot be, there is a warning instead. */
static void print_namesakes(const struct audit *audit)
{
    if (!audit->namesakes || audit->first_renumbered)
        return;
    char *name = cli_escaped(audit->first_namesake);
    cli_say("  %zu named like a listed method, such as %s; if the program was rebuilt, use 'inlay rebase'",
            audit->namesakes, name);
    free(name);
}

/* Gives the count. */
static size_t print_count(size_t count, const char *noun, const char *rest)
{
    if (count)
        cli_say("%zu %s%s %s", count, noun, count == 1 ? "" : "s", rest);
    return count;
}

void summary_print(const struct audit *audit, const inlay_table *script, bool verbose)
{
    if (audit->listed_methods)
        cli_say("%zu inline%s honoured in %zu listed method%s", COUNTED(audit->honoured),
                COUNTED(audit->matched_methods));
    print_rules(audit, script);
    print_refusals(audit);
    size_t others = audit->refused;
    others += print_count(audit->unreached, "inline", "never reached");
    others += print_count(audit->added, "inline", "added by --unlisted-calls");
    others += print_count(audit->uncompiled_methods, "listed method", "never compiled");
    others += print_count(audit->unoptimised_methods, "listed method", "never optimised");
    others += print_count(audit->unlisted_methods, "unlisted method", "optimised");
    print_namesakes(audit);
    others += print_count(audit->vetoed_unlisted, "call",
                          audit->vetoed_unlisted == 1 ? "vetoed only because nobody listed it"
                                                      : "vetoed only because nobody listed them");
    if (others && !verbose)
        cli_say("--verbose lists them");
}

void summary_warn_of_misses(const struct audit *audit, const inlay_table *script)
{
    if (audit->listed_methods && !audit->matched_methods)
        cli_say(
            "warning: the script matches no method that was compiled; after a rebuild use 'inlay rebase', "
            "spell names as 'inlay record' does, and add --repeatable to compile precompiled code too");
    if (audit->first_renumbered) {
        char *name = cli_escaped(audit->first_renumbered);
        cli_say("warning: the script is of another build, and misses %zu renumbered method%s, such as %s; "
                "record again and use 'inlay rebase'",
                COUNTED(audit->namesakes), name);
        free(name);
    }

    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(script, i)).callee; i++) {
        if (audit->rules[i].honoured || audit->rules[i].refused)
            continue;
        char *label = selection_label(&rule);
        cli_say(
            "warning: %s decided no call; check the name in a recording, and add --repeatable if its callers "
            "were not optimised",
            label);
        free(label);
    }
}
