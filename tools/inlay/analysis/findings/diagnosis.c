#include "analysis/findings/diagnosis.h"

#include <string.h>

#include "analysis/advice.h"
#include "base/memory.h"
#include "model/names/names.h"
#include "model/names/short_names.h"
#include "model/tree.h"

enum { PERCENT = 100 };

void examination_report(struct examination *exam, uint64_t subject, struct finding finding)
{
    finding.kind = exam->kind;
    finding.root = tree_root(exam->table, finding.node);
    if (!finding.place.file)
        finding.place = finding.node == finding.root ? source_of_definition(exam->table, finding.node)
                                                     : source_of_call(exam->table, finding.node);
    exam->found = memory_grow(exam->found, exam->count, &exam->capacity, sizeof finding);
    exam->subjects = memory_grow(exam->subjects, exam->count, &exam->subject_capacity, sizeof(struct keyed));
    subject = key_with(subject, key_of_bytes(exam->kind, strlen(exam->kind)));
    exam->subjects[exam->count] = (struct keyed){subject, (uint32_t)exam->count};
    exam->found[exam->count++] = finding;
}

bool examination_has_chosen(const struct examination *exam, inlay_node node)
{
    return !exam->chosen || exam->chosen[node];
}

uint64_t subject_method(struct examination *exam, inlay_node node)
{
    return exact_pattern_key(&exam->rules.patterns, node, SCOPE_SOURCE);
}

uint64_t subject_site(struct examination *exam, inlay_node call)
{
    return key_with(subject_method(exam, inlay_node_parent(exam->table, call)),
                    inlay_node_entry(exam->table, call).offset);
}

/* ---- Words ---- */

const char *brief_name(struct examination *exam, const char *name)
{
    const char *plain = strings_keep(exam->texts, name_plain(name));
    return plain + name_namespace_size(plain);
}

const char *brief_method(struct examination *exam, inlay_node node)
{
    inlay_entry method = method_entry(exam->script, node);
    const char *name = fact_text(exam->table, node, FACT_STANDS_FOR);
    name = name ? name : method.name;
    return name ? brief_name(exam, name) : method_label(exam->texts, &method);
}

const char *brief_share(struct examination *exam, double samples)
{
    double share = samples < exam->run.samples ? samples / exam->run.samples : 1;
    return strings_format(exam->texts, "%.0f%%", PERCENT * share);
}

/* ---- Rules ---- */

static const char *kept(struct examination *exam, const char *text)
{
    return text ? strings_format(exam->texts, "%s", text) : NULL;
}

static void add_rule(struct examination *exam, struct finding *finding, inlay_rule rule)
{
    if (!rule.callee || finding->rule_count == MOST_RULES_OF_A_FINDING)
        return;
    rule.callee = kept(exam, rule.callee);
    rule.root = kept(exam, rule.root);
    finding->rules[finding->rule_count++] = rule;
}

void finding_force_callee(struct examination *exam, struct finding *finding, inlay_node call)
{
    add_rule(exam, finding, force_of_callee(&exam->rules.patterns, call));
}

void finding_force_call(struct examination *exam, struct finding *finding, inlay_node call)
{
    inlay_rule rule = call_rule(exam->texts, &exam->rules, call).rule;
    rule.verdict = INLAY_INLINE;
    add_rule(exam, finding, rule);
}

void finding_veto(struct examination *exam, struct finding *finding, inlay_node inlined)
{
    add_rule(exam, finding, veto_in_root(&exam->rules.patterns, inlined));
}

/* ---- Cures ---- */

static const char *cure_by_rule(struct examination *exam, inlay_node node)
{
    return strings_format(exam->texts,
                          "%s is not your code, so keep the rule below, and run the program under 'inlay "
                          "replay'.",
                          brief_method(exam, node));
}

const char *cure_by_force(struct examination *exam, inlay_node call)
{
    if (!run_is_users(&exam->run, call) || !exam->dialect->force_attribute)
        return cure_by_rule(exam, call);
    return strings_format(exam->texts, "Mark %s with %s.", brief_method(exam, call),
                          exam->dialect->force_attribute);
}

const char *cure_by_veto(struct examination *exam, inlay_node inlined)
{
    const char *name = brief_method(exam, inlined), *veto = exam->dialect->veto_attribute;
    bool is_forced = method_traits(exam->script, inlined).has_force_attribute;
    if (veto && run_is_users(&exam->run, inlined))
        return strings_format(exam->texts, "Mark %s with %s%s.", name, veto,
                              is_forced ? ", in place of the attribute that forces it" : "");
    if (veto && run_is_users(&exam->run, inlay_node_parent(exam->table, inlined)))
        return strings_format(exam->texts,
                              "%s is not your code, so call it through a method of your own that is marked "
                              "with %s.",
                              name, veto);
    return cure_by_rule(exam, inlined);
}

bool force_would_work(const struct cause *cause)
{
    return cause->known && (cause->force == FORCE_HELPS || cause->force == FORCE_MAY_HELP) &&
           cause->kind != REASON_BUDGET && cause->kind != REASON_VETOED;
}

bool target_would_be_inlined(struct examination *exam, inlay_node target)
{
    if (!target)
        return false;
    struct method_traits traits = method_traits(exam->script, target);
    uint32_t barring =
        MODIFIER_NO_INLINING | MODIFIER_NO_OPTIMIZATION | MODIFIER_SYNCHRONIZED | MODIFIER_ASYNC;
    return !(fact_modifiers(exam->table, target) & barring) &&
           (traits.has_force_attribute || traits.il_size <= exam->dialect->reasons()->usual_size_limit);
}
