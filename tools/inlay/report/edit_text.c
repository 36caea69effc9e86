#include "report/edit_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "dialects/dialect.h"
#include "model/names/suggestions.h"
#include "model/rules/rules.h"
#include "report/call_path.h"

static void print_call(FILE *out, const struct edited_call *call, struct method_index *script)
{
    LOCAL_STRINGS(strings);
    struct call_path path = path_to_node(script, call->node);
    inlay_entry *last = &path.steps[path.count - 1];
    if (call->is_exception) {
        last->flags &= ~(uint32_t)INLAY_ANY_OFFSET;
        last->offset = call->offset;
    }
    fprintf(out, "%s %s", call->forced ? "forced" : "vetoed", path_label(strings, &path));
    if (last->reason)
        fprintf(out, " (was: %s)", escaped(strings, last->reason));
    fputc('\n', out);
    path_free(&path);
}

static bool forces_past_budget(const struct edit *edit, const inlay_table *script)
{
    for (size_t i = 0; i < edit->count; i++) {
        const char *reason = inlay_node_entry(script, edit->calls[i].node).reason;
        if (edit->calls[i].forced && reason && strstr(reason, "budget"))
            return true;
    }
    return false;
}

void edit_print(FILE *out, const struct edit *edit, struct method_index *script)
{
    LOCAL_STRINGS(strings);
    const char *compiler = dialect_of(script->table)->nouns.compiler;
    for (size_t i = 0; i < edit->count; i++)
        print_call(out, &edit->calls[i], script);
    fprintf(out, "%s forced, %" PRIu64 " vetoed", counted(strings, edit->forced, "call"), edit->vetoed);
    if (edit->dropped)
        fprintf(out, " (with %s inside)", counted(strings, edit->dropped, "inline"));
    if (edit->unchanged)
        fprintf(out, ", %" PRIu64 " already as asked", edit->unchanged);
    if (edit->forced)
        fprintf(out, "; the calls inside a forced one are left to the %s", compiler);
    fputc('\n', out);
    if (forces_past_budget(edit, script->table))
        fprintf(out,
                "a replay also forces the listed parents of these calls, and that is what lifts the %s's "
                "budget; to get the same from attributes or rules, force the parents too\n",
                compiler);
    if (edit->added_rules)
        fputs("the script's rules would have overruled this, so the options were added as later rules\n",
              out);
}

static const char *question_about(struct strings *strings, const inlay_rule *rule,
                                  const struct known_names *names, struct method_index *script)
{
    const char *question = rule_did_you_mean(strings, names, rule);
    return question[0] ? question : rule_did_you_mean_root(strings, script, rule);
}

void edit_explain_misses(const struct edit *edit, struct method_index *script)
{
    LOCAL_STRINGS(strings);
    /* Each suggestion reads every name. */
    enum { RULES_WITH_SUGGESTIONS = 10 };
    struct known_names names = {0};
    known_names_add_nodes(&names, script->table, NULL);
    bool has_whole_matched = false;
    for (size_t i = 0, missed = 0; i < edit->parts.count; i++) {
        const struct rule_part *part = &edit->parts.items[i];
        if (!part->item)
            has_whole_matched = edit->matched[i];
        if (!edit->matched[i] && (!part->item || has_whole_matched))
            say("%s matches no call that the script lists%s", rule_label(strings, &part->rule),
                missed++ < RULES_WITH_SUGGESTIONS ? question_about(strings, &part->rule, &names, script)
                                                  : "");
    }
    free(names.items);
    if (edit->nameless)
        say("%" PRIu64 " of the script's calls have no name; choose them by the tokens that 'inlay show' "
            "prints, or name them with 'inlay rebase' onto a recording",
            edit->nameless);
    else
        say("nothing was written; 'inlay replay' takes the same options and also reaches unlisted calls");
}
