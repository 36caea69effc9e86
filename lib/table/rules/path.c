#include "table/rules/path.h"

#include "base/number.h"

/* ---- Steps ---- */

static bool parse_offset(struct span word, uint32_t *offset)
{
    *offset = INLAY_UNKNOWN_OFFSET;
    if (has_at(word, 0, "IL_"))
        return inl_parse_u32(span_from(word, strlen("IL_")), 16, offset);
    return inl_span_is(word, "?") || inl_parse_u32(word, inl_has_hex_prefix(word) ? 16 : 10, offset);
}

static bool parse_condition(struct span word, inlay_step *step)
{
    if (inl_span_is(word, "caller")) {
        step->is_caller = true;
    } else if (!step->guard && (inl_span_is(word, "guarded") || inl_span_is(word, "unguarded"))) {
        step->guard = word.data[0] == 'g' ? INLAY_ONLY_GUARDED : INLAY_ONLY_UNGUARDED;
    } else if (!inl_span_is(word, "*")) {
        if (step->has_offset || !parse_offset(word, &step->offset))
            return false;
        step->has_offset = true;
    }
    return true;
}

static inlay_step parse_step(struct span text)
{
    inlay_step plain = {.pattern = text.data, .pattern_size = text.size}, step = plain;
    const char *mark = memrchr(text.data, '@', text.size);
    if (!mark)
        return plain;
    step.pattern_size = (size_t)(mark - text.data);
    for (size_t at = step.pattern_size; at < text.size;) {
        size_t end = index_from(text, at + 1, ',');
        if (!parse_condition(span_from(span_before(text, end), at + 1), &step))
            return plain;
        at = end;
    }
    return step;
}

struct span inl_take_step(struct span *via)
{
    size_t end = index_from(*via, 0, '\n');
    struct span step = span_before(*via, end);
    *via = span_from(*via, end + (end < via->size));
    return step;
}

static struct span take_last_step(struct span *via)
{
    const char *separator = memrchr(via->data, '\n', via->size);
    size_t start = separator ? (size_t)(separator - via->data) + 1 : 0;
    struct span step = span_from(*via, start);
    via->size = start ? start - 1 : 0;
    return step;
}

const char *inlay_via_step(const char *via, inlay_step *step)
{
    size_t size = strcspn(via, "\n");
    *step = parse_step((struct span){via, size});
    return via[size] ? via + size + 1 : NULL;
}

static const char empty_step[] = "a step of a rule's via needs a pattern";

const char *inl_append_step(struct buffer *via, struct span step)
{
    if (!step.size)
        return empty_step;
    if (span_has(step, '\n'))
        return "a step of a rule's via may not hold a line break";
    if (via->size)
        inl_buffer_text(via, "\n");
    inl_buffer_append(via, step.data, step.size);
    return NULL;
}

const char *inl_path_fault(const inlay_rule *rule)
{
    if (rule->guard > INLAY_ONLY_UNGUARDED)
        return "a rule has an unknown guard";
    if (rule->depth > INLAY_MAX_DEPTH)
        return "a rule's depth exceeds the limit of 1000";
    uint32_t count = 0;
    for (const char *rest = rule->via && *rule->via ? rule->via : NULL; rest;) {
        inlay_step step;
        rest = inlay_via_step(rest, &step);
        if (!span_trimmed((struct span){step.pattern, step.pattern_size}).size)
            return empty_step;
        if (step.is_caller && rest)
            return "only the last step of a rule's via can be the caller";
        count += !step.is_caller;
    }
    return rule->depth && count >= rule->depth ? "a rule's depth must exceed the number of steps in its via"
                                               : NULL;
}

/* ---- Matching ---- */

bool inl_take_ancestor(struct ancestors *ancestors, struct ancestor_call *taken)
{
    const inlay_site *site = ancestors->site;
    if (site) {
        *taken = (struct ancestor_call){inl_known_subject(&site->method), site->offset, site->flags,
                                        !site->parent};
        ancestors->site = site->parent;
        return true;
    }
    if (!ancestors->root)
        return false;
    const struct attempted_call *attempt =
        ancestors->place ? &ancestors->attempts[ancestors->place - 1] : NULL;
    const inlay_call *call = attempt ? &attempt->call : ancestors->root;
    *taken = (struct ancestor_call){inl_hosted_subject(ancestors->policy, ancestors->user, call),
                                    call->offset, call->flags & INLAY_GUARDED, !attempt};
    if (attempt)
        ancestors->place = attempt->parent;
    else
        ancestors->root = NULL;
    return true;
}

static bool guard_matches(uint32_t guard, uint32_t flags)
{
    return !guard || (guard == INLAY_ONLY_GUARDED) == ((flags & INLAY_GUARDED) != 0);
}

static bool step_matches(const inlay_step *step, struct ancestor_call *call)
{
    if (call->is_root && (!step->is_caller || step->has_offset || step->guard))
        return false;
    return (!step->has_offset || (call->offset == step->offset && !(call->flags & INLAY_ANY_OFFSET))) &&
           guard_matches(step->guard, call->flags) &&
           inl_subject_matches(&call->callee, (struct span){step->pattern, step->pattern_size});
}

/* Takes ancestors up to the innermost that matches, which leaves the most for the steps before this one. */
static bool find_step(struct ancestors *ancestors, const inlay_step *step)
{
    for (struct ancestor_call call; inl_take_ancestor(ancestors, &call);) {
        if (step_matches(step, &call))
            return true;
        if (step->is_caller)
            break;
    }
    return false;
}

bool inl_path_matches(const inlay_rule *rule, const struct path *path)
{
    if ((rule->depth && rule->depth != path->depth) || !guard_matches(rule->guard, path->flags))
        return false;
    struct ancestors ancestors = path->ancestors;
    for (struct span via = inl_span(rule->via); via.size;) {
        inlay_step step = parse_step(take_last_step(&via));
        if (!find_step(&ancestors, &step))
            return false;
    }
    return true;
}

bool inlay_rule_path_matches(const inlay_rule *rule, const inlay_site *call)
{
    struct path path = {.ancestors.site = call->parent, .flags = call->flags};
    for (const inlay_site *site = call->parent; site; site = site->parent)
        path.depth++;
    return inl_path_matches(rule, &path);
}
