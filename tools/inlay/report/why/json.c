#include "model/names/names.h"
#include "model/origins.h"
#include "report/json_members.h"
#include "report/reason_text.h"
#include "report/why/why.h"

static const char *const ranking_names[] = {[RANKED_BY_SITES] = "sites",
                                            [RANKED_BY_SAMPLES] = "samples",
                                            [RANKED_BY_PROFILE] = "profile",
                                            [RANKED_BY_LOOPS] = "loops"};

static void add_name(struct json *json, const char *key, const struct why_report *report, inlay_node node)
{
    LOCAL_STRINGS(strings);
    inlay_entry method = method_entry_apart(strings, report->script, node);
    json_text(json, key, method.name ? method.name : method_label(strings, &method));
}

static void add_cause(struct json *json, const struct why_report *report, const struct cause *cause)
{
    json_text(json, "reason", cause->reason);
    json_text(json, "kind", reason_kind_name(cause->kind));
    json_integer_or_null(json, "il_size", cause->il_size, cause->il_size);
    json_text(json, "force_helps", cause->known ? reason_force_name(cause->force) : NULL);
    json_text(json, "targets", cause->targets);
    json_begin_array(json, "used_by");
    for (size_t i = 0; i < cause->consumer_count; i++) {
        json_begin_object(json, NULL);
        add_name(json, "callee", report, cause->consumers[i].example);
        json_integer(json, "sites", cause->consumers[i].sites);
        json_integer(json, "il_size", (int64_t)cause->consumers[i].il_size);
        json_end_object(json);
    }
    json_end_array(json);
}

void why_add_refusal(struct json *json, const struct why_report *report, const struct refusal *refusal)
{
    LOCAL_STRINGS(strings);
    if (refusal->sites->missed_target)
        json_text(json, "callee", refusal->sites->missed_target);
    else
        add_name(json, "callee", report, refusal->sites->call);
    json_real(json, "share", heat_share(&report->refusals->heat, refusal->samples));
    json_add_source(json, refusal->definition);
    add_cause(json, report, &refusal->cause);
    json_integer(json, "cached_sites", (int64_t)refusal->cached_sites);
    json_text(json, "first_root", refusal->cached_sites ? refusal->cause.first_root : NULL);
    json_integer(json, "tail_calls", (int64_t)refusal->tail_calls);
    json_bool(json, "long_running", refusal->is_long_running);
    struct advice advice = advice_for(report->patterns, refusal, report->is_filtered);
    json_text(json, "cure", advice.change);
    json_text(json, "command", why_measuring_command(strings, report, &advice));
}

static void add_site(struct json *json, const struct why_report *report, const struct refused_site *site)
{
    const inlay_table *table = report->script->table;
    inlay_entry call = inlay_node_entry(table, site->call);
    char variant[INLAY_VARIANT_TEXT_SIZE];
    json_begin_object(json, NULL);
    add_name(json, "root", report, site->root);
    json_text(json, "variant", inlay_variant_text(inlay_node_entry(table, site->root).variant, variant));
    add_name(json, "parent", report, inlay_node_parent(table, site->call));
    json_integer_or_null(
        json, "offset", !(call.flags & INLAY_ANY_OFFSET) && call.offset != INLAY_UNKNOWN_OFFSET, call.offset);
    json_add_source(json, source_of_call(table, site->call));
    if (dialect_of(table)->works_bottom_up)
        json_add_figures(json, table, site->call);
    json_real(json, "share", heat_share(&report->refusals->heat, site->samples));
    json_end_object(json);
}

static void add_unreported(struct json *json, const struct why_report *report)
{
    const struct unreported_calls *calls = &report->refusals->unreported;
    if (!calls->root) {
        json_text(json, "unreported", NULL);
        return;
    }
    json_begin_object(json, "unreported");
    add_name(json, "root", report, calls->root);
    json_real(json, "share", heat_share(&report->refusals->heat, calls->samples));
    json_text(json, "targets", calls->targets);
    json_end_object(json);
}

static void add_findings(struct json *json, const struct why_summary *summary)
{
    const struct findings *findings = summary->report.findings;
    json_begin_array(json, "findings");
    for (size_t i = 0; i < findings->worthwhile && i < summary->top; i++) {
        json_begin_object(json, NULL);
        finding_add_members(json, &summary->report, &findings->items[i]);
        if (summary->checks)
            checks_add_member(json, summary->checks, &findings->items[i]);
        json_end_object(json);
    }
    json_end_array(json);
}

void why_add_members(struct json *json, const struct why_summary *summary, const struct why_report *report)
{
    const struct refusal_list *refusals = report->refusals;
    json_text(json, "ranked_by", ranking_names[refusals->ranking]);
    json_integer(json, "samples", (int64_t)refusals->heat.all);
    json_real(json, "optimised", heat_share(&refusals->heat, refusals->heat.optimised));
    json_real(json, "unoptimised", heat_share(&refusals->heat, refusals->heat.unoptimised));
    json_real(json, "precompiled_or_native", heat_share(&refusals->heat, refusals->heat.outside));
    add_findings(json, summary);
    add_unreported(json, report);
    json_begin_array(json, "calls");
    for (size_t i = 0; i < refusals->count && i < report->top; i++) {
        const struct refusal *refusal = &refusals->items[i];
        json_begin_object(json, NULL);
        why_add_refusal(json, report, refusal);
        json_begin_array(json, "sites");
        for (size_t site = 0; site < refusal->site_count; site++)
            add_site(json, report, &refusal->sites[site]);
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
}
