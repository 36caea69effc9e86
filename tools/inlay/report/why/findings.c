#include "report/why/findings.h"

#include "base/text.h"
#include "hosts/hosts.h"
#include "model/names/names.h"
#include "model/names/short_names.h"
#include "model/rules/rules.h"
#include "report/call_path.h"
#include "report/json_members.h"

enum { INDENT = 3, MARGIN = 12, PERCENT = 100 };

void print_labelled_line(const char *label, const char *text)
{
    printf("%*s%-*s%s\n", INDENT, "", MARGIN - INDENT, label, text);
}

void print_labelled_sentences(const char *label, const char *text)
{
    print_wrapped(stdout, printf("%*s%s", INDENT, "", label), MARGIN, text);
}

const char *finding_command(struct strings *strings, const struct findings_report *report,
                            const struct finding *finding)
{
    if (!finding->rule_count || !host_of_script(report->script->table)->can_be_timed)
        return NULL;
    return strings_format(strings, "inlay try %s %s%s",
                          rules_label(strings, finding->rules, finding->rule_count),
                          report->timing_options ? report->timing_options : "", report->program);
}

const char *finding_where(struct strings *strings, const struct findings_report *report,
                          const struct finding *finding)
{
    inlay_entry root = method_entry(report->script, finding->root);
    if (root.name) {
        root.name = strings_keep(strings, name_plain(root.name));
        root.name += name_namespace_size(root.name);
    }
    const char *line = source_short(strings, finding->place), *compilation = step_label(strings, &root, true);
    if (line)
        return strings_format(strings, "%s, as compiled in %s", line, compilation);
    inlay_entry call = inlay_node_entry(report->script->table, finding->node);
    if (inlay_node_parent(report->script->table, finding->node) != finding->root ||
        call.flags & INLAY_ANY_OFFSET || call.offset == INLAY_UNKNOWN_OFFSET)
        return compilation;
    return strings_format(strings, "offset %u in %s", call.offset, compilation);
}

const char *finding_time(struct strings *strings, const struct finding *finding)
{
    const char *gain =
        finding->is_gain_known ? strings_format(strings, "about %.0f%%", PERCENT * finding->gain) : "unknown";
    return strings_format(strings, "%.1f%% of the run; the likely gain is %s", PERCENT * finding->share,
                          gain);
}

void finding_print(const struct findings_report *report, size_t index)
{
    LOCAL_STRINGS(strings);
    const struct finding *finding = &report->findings->items[index];
    putchar('\n');
    printf("%zu. %s\n", index + 1, escaped(strings, finding->title));
    print_labelled_line("where", finding_where(strings, report, finding));
    print_labelled_line("time", finding_time(strings, finding));
    print_labelled_sentences("seen", escaped(strings, finding->evidence));
    print_labelled_sentences("cure", escaped(strings, finding->cure));
    const char *command = finding_command(strings, report, finding);
    print_labelled_line("measure", command ? command : "No rule can test this; it needs that change.");
}

void finding_add_members(struct json *json, const struct findings_report *report,
                         const struct finding *finding)
{
    LOCAL_STRINGS(strings);
    json_text(json, "kind", finding->kind);
    json_text(json, "title", finding->title);
    json_text(json, "method", method_entry(report->script, finding->node).name);
    json_text(json, "root", method_entry(report->script, finding->root).name);
    json_add_source(json, finding->place);
    json_real(json, "share", finding->share);
    if (finding->is_gain_known)
        json_real(json, "gain", finding->gain);
    else
        json_null(json, "gain");
    json_text(json, "evidence", finding->evidence);
    json_text(json, "cure", finding->cure);
    json_begin_array(json, "rules");
    for (size_t i = 0; i < finding->rule_count; i++)
        json_text(json, NULL, rule_label_among(strings, finding->rules, finding->rule_count, i));
    json_end_array(json);
    json_text(json, "command", finding_command(strings, report, finding));
}
