#include "model/filter.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/builder.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/names/name_index.h"
#include "model/names/pattern_items.h"
#include "model/names/suggestions.h"
#include "model/true_reasons.h"

/* The nodes of one script that an option's patterns are tried on. */
struct candidates {
    struct method_index *script;
    uint32_t node_count;
    bool *eligible, *matched; /* by node */
    bool has_text;            /* some eligible node has what the patterns are matched against */
    struct name_index names;
    struct notes *notes; /* shared by all the scripts */
};

/* One of the options that take patterns. */
struct criterion {
    bool (*mark_matches)(struct candidates *all, const char *pattern); /* gives whether there were any */
    const char *noun;                                                  /* for messages */
    const char *hint;                                                  /* for a script with no such text */
};

/* ---- Names ---- */

static bool mark_names(struct candidates *all, const char *pattern)
{
    LOCAL_STRINGS(strings);
    bool found = false;
    size_t guessed = 0;
    for (inlay_node node = 1; node < all->node_count; node++) {
        if (!all->eligible[node])
            continue;
        inlay_entry entry = method_entry(all->script, node);
        all->has_text |= entry.name != NULL;
        bool matches = node_matches(all->script, node, pattern);
        bool may_match = !matches && name_may_be_overload(&all->names, entry.name, pattern);
        guessed += may_match;
        if (matches || may_match)
            found = all->matched[node] = true;
    }
    if (guessed)
        notes_add(all->notes, "note: '%s' also chose %s whose signature the script does not give",
                  escaped(strings, pattern), counted(strings, guessed, "name"));
    return found;
}

/* ---- Assemblies and reasons ---- */

/* The pattern for fnmatch, with only * and ? as wildcards, between two `margin`s. The caller frees it. */
static char *glob_of(const char *pattern, const char *margin)
{
    struct text_stream glob;
    FILE *out = text_stream_open(&glob);
    fputs(margin, out);
    for (; *pattern; pattern++)
        fprintf(out, "%s%c", strchr("[\\", *pattern) ? "\\" : "", *pattern);
    fputs(margin, out);
    return text_stream_close(&glob);
}

/* Marks a node if a text of it, which may be NULL, matches. */
static bool mark_by_text(struct candidates *all, inlay_node node, const char *text, const char *glob)
{
    bool matches = text && fnmatch(glob, text, FNM_CASEFOLD) == 0;
    all->has_text |= text != NULL;
    all->matched[node] |= matches;
    return matches;
}

static bool mark_assemblies_named(struct candidates *all, const char *pattern)
{
    LOCAL_STRINGS(strings);
    const char *glob = strings_keep(strings, glob_of(pattern, ""));
    bool found = false;
    for (inlay_node node = 1; node < all->node_count; node++)
        if (all->eligible[node])
            found |= mark_by_text(all, node, node_assembly(all->script->table, node), glob);
    return found;
}

/* People also give an assembly as its file. */
static bool mark_assemblies(struct candidates *all, const char *pattern)
{
    LOCAL_STRINGS(strings);
    const char *ending = strrchr(pattern, '.'), *unit_ending = dialect_of(all->script->table)->unit_ending;
    bool found = mark_assemblies_named(all, pattern);
    /* A source file needs no folders. */
    found |= mark_assemblies_named(all, strings_format(strings, "*/%s", pattern));
    if (found || !ending || !unit_ending || strcasecmp(ending, unit_ending) != 0)
        return found;
    const char *file = basename(pattern);
    const char *stem = strings_format(strings, "%.*s", (int)(ending - file), file);
    return mark_assemblies_named(all, stem);
}

/* `show` prints the reason as it was recorded, `diff` the one that was cached, and `why` the true one. */
static bool mark_reasons(struct candidates *all, const char *pattern)
{
    LOCAL_STRINGS(strings);
    const char *glob = strings_keep(strings, glob_of(pattern, "*"));
    const struct reason_table *reasons = dialect_of(all->script->table)->reasons();
    bool found = false;
    for (inlay_node node = 1; node < all->node_count; node++)
        if (all->eligible[node])
            found |= mark_by_text(all, node, inlay_node_entry(all->script->table, node).reason, glob) ||
                     mark_by_text(all, node, method_cause(all->script, node), glob) ||
                     mark_by_text(all, node, true_reason(all->script, reasons, node), glob);
    return found;
}

/* ---- Selecting ---- */

static const char unnamed_hint[] = "none has a name, so give a token, such as 06000001";
static const struct criterion by_method = {mark_names, "method", unnamed_hint};
static const struct criterion by_callee = {mark_names, "call", unnamed_hint};
static const struct criterion by_reason = {mark_reasons, "reason", "the script gives no reasons"};
static const struct criterion by_assembly = {mark_assemblies, "assembly",
                                             "the script names no assemblies, as a new recording would"};

static const char *suggestion_for(struct strings *strings, const struct candidates *all, size_t count,
                                  const char *pattern)
{
    if (strstr(pattern, "!*") &&
        !node_assembly(all->script->table, inlay_node_child(all->script->table, INLAY_SCRIPT)))
        return strings_format(strings, "; %s", by_assembly.hint);
    struct known_names names = {0};
    for (size_t i = 0; i < count; i++)
        known_names_add_nodes(&names, all[i].script->table, all[i].eligible);
    const char *question = did_you_mean(strings, &names, pattern);
    free(names.items);
    return question;
}

/* Returns false, with a note, if the pattern matches nothing in any script. */
static bool try_pattern(struct candidates *all, size_t count, const struct criterion *criterion,
                        const char *pattern, const char *scope)
{
    LOCAL_STRINGS(strings);
    bool found = false, has_text = false;
    for (size_t i = 0; i < count; i++) {
        found |= criterion->mark_matches(&all[i], pattern);
        has_text |= all[i].has_text;
    }
    if (found)
        return true;
    const char *question =
        criterion->mark_matches == mark_names ? suggestion_for(strings, all, count, pattern) : "";
    bool has_hint = !has_text && !*scope;
    notes_add(all->notes, "no %s%s matches '%s'%s%s", criterion->noun, scope, escaped(strings, pattern),
              has_hint ? "; " : "", has_hint ? criterion->hint : question);
    return false;
}

/* The same for each item of a list, since one that matches nothing would otherwise go unnoticed. */
static bool try_items(struct candidates *all, size_t count, const struct criterion *criterion,
                      const char *pattern, const char *scope)
{
    struct pattern_items list = pattern_items_of(pattern);
    bool is_list = criterion->mark_matches == mark_names && list.count > 1;
    for (size_t i = 0; i < count && is_list; i++)
        is_list = !pattern_is_spaced_name(&all[i].names, pattern);
    bool each_matched = is_list || try_pattern(all, count, criterion, pattern, scope);
    for (size_t i = 0; i < list.count && is_list; i++)
        each_matched &= try_pattern(all, count, criterion, list.items[i], scope);
    pattern_items_free(&list);
    return each_matched;
}

/* Narrows what is eligible to what the patterns match. Returns whether each of them matched something. */
static bool narrow(struct candidates *all, size_t count, const struct criterion *criterion,
                   struct patterns patterns, const char *scope)
{
    bool each_matched = true;
    for (size_t i = 0; i < patterns.count; i++)
        each_matched &= try_items(all, count, criterion, patterns.items[i], scope);
    for (size_t i = 0; i < count && patterns.count; i++) {
        memcpy(all[i].eligible, all[i].matched, all[i].node_count * sizeof(bool));
        memset(all[i].matched, 0, all[i].node_count * sizeof(bool));
        all[i].has_text = false;
    }
    return each_matched;
}

static bool is_root(const inlay_table *table, inlay_node node)
{
    return inlay_node_parent(table, node) == INLAY_SCRIPT;
}

static struct candidates roots_of(struct method_index *script, struct notes *notes)
{
    uint32_t count = inlay_table_sizes(script->table).nodes;
    struct candidates all = {script,
                             count,
                             memory_zeroed(count, sizeof(bool)),
                             memory_zeroed(count, sizeof(bool)),
                             false,
                             {.table = script->table},
                             notes};
    for (inlay_node node = 1; node < count; node++)
        all.eligible[node] = is_root(script->table, node);
    return all;
}

/* The loops over nodes below rely on a parent's number being lower than its children's. */

/* Chooses the eligible roots, and makes their calls eligible in their place. */
static void turn_to_calls(struct candidates *all, struct selection *selection)
{
    const inlay_table *table = all->script->table;
    *selection =
        (struct selection){.chosen = all->eligible, .shown = memory_zeroed(all->node_count, sizeof(bool))};
    all->eligible = memory_zeroed(all->node_count, sizeof(bool));
    for (inlay_node node = 1; node < all->node_count; node++) {
        inlay_node parent = inlay_node_parent(table, node);
        all->eligible[node] = selection->chosen[parent] || all->eligible[parent];
    }
}

/* Applies the filters that take no pattern to the chosen roots and the eligible calls. */
static void choose_calls(const struct filter *filter, const struct candidates *all, bool *chosen)
{
    const inlay_table *table = all->script->table;
    bool *is_final = filter->only_final ? compilations_final(table) : NULL;
    uint32_t *depths = memory_zeroed(all->node_count, sizeof *depths);
    for (inlay_node node = 1; node < all->node_count; node++) {
        inlay_node parent = inlay_node_parent(table, node);
        if (parent != INLAY_SCRIPT) {
            depths[node] = depths[parent] + 1;
            chosen[node] = all->eligible[node] && !(filter->has_depth && depths[node] > filter->depth) &&
                           (!filter->only_failed || inlay_node_entry(table, node).flags & INLAY_FAILED);
        }
        if (is_final) {
            is_final[node] |= is_final[parent];
            chosen[node] &= is_final[node];
        }
    }
    free(depths);
    free(is_final);
}

static bool picks_calls(const struct filter *filter)
{
    return filter->callees.count || filter->reasons.count || filter->only_failed;
}

static void show_parents(const struct filter *filter, const struct candidates *all,
                         struct selection *selection)
{
    bool *chosen = selection->chosen, *shown = selection->shown;
    for (inlay_node node = all->node_count - 1; node > 0; node--) {
        inlay_node parent = inlay_node_parent(all->script->table, node);
        if (parent == INLAY_SCRIPT && picks_calls(filter))
            chosen[node] &= shown[node];
        shown[node] |= chosen[node];
        shown[parent] |= shown[node];
        *(parent == INLAY_SCRIPT ? &selection->roots : &selection->calls) += chosen[node];
    }
}

bool filter_is_empty(const struct filter *filter)
{
    return !filter->methods.count && !filter->assemblies.count && !filter->only_final && !filter->has_depth &&
           !picks_calls(filter);
}

bool filter_select(const struct filter *filter, struct method_index *scripts, size_t count,
                   struct selection *selections, struct notes *notes)
{
    struct candidates *all = memory_zeroed(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = roots_of(&scripts[i], notes);
    bool matched =
        narrow(all, count, &by_assembly, filter->assemblies, "") &&
        narrow(all, count, &by_method, filter->methods, filter->assemblies.count ? " in that assembly" : "");

    for (size_t i = 0; i < count; i++)
        turn_to_calls(&all[i], &selections[i]);
    const char *scope = filter->methods.count || filter->assemblies.count ? " in those methods" : "";
    matched =
        matched && narrow(all, count, &by_callee, filter->callees, scope) &&
        narrow(all, count, &by_reason, filter->reasons, filter->callees.count ? " of those calls" : scope);

    for (size_t i = 0; i < count; i++) {
        if (matched) {
            choose_calls(filter, &all[i], selections[i].chosen);
            show_parents(filter, &all[i], &selections[i]);
        } else {
            selection_free(&selections[i]);
        }
        free(all[i].eligible);
        free(all[i].matched);
        name_index_free(&all[i].names);
    }
    free(all);
    return matched;
}

void selection_free(struct selection *selection)
{
    free(selection->chosen);
    free(selection->shown);
    *selection = (struct selection){0};
}

/* ---- Copying ---- */

static void copy_shown(struct builder *builder, inlay_node parent, const inlay_table *table, inlay_node node,
                       const bool *shown)
{
    inlay_entry entry = inlay_node_entry(table, node);
    for (inlay_node call = inlay_node_child(table, node); call; call = inlay_node_next(table, call))
        if (!shown[call])
            entry.unlisted_calls = INLAY_FALLBACK_HOST;
    inlay_node copy = builder_copy_node(builder, parent, table, node, &entry);
    for (inlay_node call = inlay_node_child(table, node); call; call = inlay_node_next(table, call))
        if (shown[call])
            copy_shown(builder, copy, table, call, shown);
}

inlay_table *selection_copy(const inlay_table *table, const struct selection *selection, inlay_error *error)
{
    struct builder builder;
    builder_begin_like(&builder, table);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (selection->shown[root])
            copy_shown(&builder, INLAY_SCRIPT, table, root, selection->shown);
    return builder_finish(&builder, error);
}
