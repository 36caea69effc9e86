#include "report/json_members.h"

#include <string.h>

#include "analysis/site_ranks.h"
#include "model/compilations.h"
#include "model/rules/rules.h"

void json_add_identity(struct json *json, const inlay_entry *entry)
{
    json_hex(json, "token", entry->method.token, 8);
    json_hex(json, "hash", entry->method.hash, 8);
    if (entry->method.id)
        json_hex(json, "id", entry->method.id, 16);
    else
        json_null(json, "id");
    json_text(json, "unlisted_calls", inlay_fallback_text(entry->unlisted_calls));
}

void json_add_outcome(struct json *json, const inlay_entry *call)
{
    json_integer_or_null(json, "offset", !(call->flags & INLAY_ANY_OFFSET), call->offset);
    json_bool(json, "inline", !(call->flags & INLAY_FAILED));
    json_text(json, "reason", call->reason);
}

void json_add_compilation(struct json *json, const inlay_table *table, inlay_node root)
{
    char variant[INLAY_VARIANT_TEXT_SIZE];
    json_text(json, "variant", inlay_variant_text(inlay_node_entry(table, root).variant, variant));
    uint64_t size = 0;
    bool has_size = compilation_size(table, root, &size);
    json_integer_or_null(json, "size", has_size, (int64_t)size);
    json_integer_or_null(json, "samples", compilation_samples(table, INLAY_SCRIPT),
                         (int64_t)compilation_samples(table, root));
    json_add_source(json, source_of_definition(table, root));
}

void json_add_conditions(struct json *json, const inlay_rule *rule)
{
    LOCAL_STRINGS(strings);
    json_text(json, "root", rule->root);
    if (rule->via) {
        json_begin_array(json, "via");
        for (const char *via = rule->via; via;)
            json_text(json, NULL, via_take(strings, &via));
        json_end_array(json);
    }
    if (rule->depth)
        json_integer(json, "depth", rule->depth);
    if (rule->guard)
        json_bool(json, "guarded", rule->guard == INLAY_ONLY_GUARDED);
    json_integer_or_null(json, "offset", rule->has_offset, rule->offset);
}

void json_add_source(struct json *json, struct source_place place)
{
    json_path(json, "file", place.file);
    json_integer_or_null(json, "line", place.file, place.line);
}

void json_add_lines(struct json *json, const char *key, const char *text)
{
    LOCAL_STRINGS(strings);
    json_begin_array(json, key);
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        json_text(json, NULL, strings_format(strings, "%.*s", (int)length, text));
    }
    json_end_array(json);
}

void json_add_figures(struct json *json, const inlay_table *table, inlay_node call)
{
    struct site_rank rank = site_rank_of(table, dialect_of(table), call);
    json_integer_or_null(json, "cost", rank.has_cost, rank.cost);
    json_integer_or_null(json, "threshold", rank.has_cost, rank.threshold);
    json_bool(json, "cost_is_partial", rank.is_cost_partial);
    json_integer(json, "loop_depth", rank.loop_depth);
    json_integer_or_null(json, "runs", rank.has_runs, (int64_t)rank.runs);
}
