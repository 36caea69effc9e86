#include "model/names.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

size_t name_stem_size(const char *name)
{
    return inlay_name_split(name).signature;
}

/* Where the text from `start` to `end` stops, without the type arguments at its end. */
static size_t before_type_arguments(const char *name, size_t start, size_t end)
{
    size_t depth = 0;
    for (size_t at = end; at > start + 1 && (depth || name[at - 1] == ']'); at--) {
        depth += name[at - 1] == ']';
        if (name[at - 1] == '[' && --depth == 0)
            end = at - 1;
    }
    return end;
}

const char *name_pattern(struct strings *strings, const char *name)
{
    inlay_name_parts at = inlay_name_split(name);
    size_t class_end = before_type_arguments(name, at.class_start, at.class_end);
    size_t method_end = before_type_arguments(name, at.method, at.signature);
    return strings_format(strings, "%.*s%.*s", (int)(class_end - at.class_start), name + at.class_start,
                          (int)(method_end - at.class_end), name + at.class_end);
}

size_t name_namespace_size(const char *name)
{
    inlay_name_parts parts = inlay_name_split(name);
    size_t size = 0;
    /* A nested class, or one that a compiler made up, has no namespace of its own. */
    for (size_t i = parts.class_start; i < parts.class_end && !strchr("+<[", name[i]); i++)
        if (name[i] == '.')
            size = i + 1;
    return size;
}

bool name_has_signature(const char *name)
{
    return name && strchr(name, '(') && name[name_stem_size(name)];
}

bool method_matches(const inlay_entry *method, const char *pattern)
{
    return inlay_pattern_matches(&(inlay_subject){.method = method->method, .name = method->name}, pattern);
}

void method_print(FILE *out, const inlay_entry *method)
{
    inlay_method identity = method->method;
    if (method->name)
        print_escaped(out, method->name);
    else if (identity.token || identity.hash)
        fprintf(out, "%08" PRIx32 ":%08" PRIx32, identity.token, identity.hash);
    else if (identity.id)
        fprintf(out, "id %016" PRIx64, identity.id);
    else
        fputs("<unknown>", out);
}

const char *method_label(struct strings *strings, const inlay_entry *method)
{
    struct text_stream label;
    method_print(text_stream_open(&label), method);
    return strings_keep(strings, text_stream_close(&label));
}

const char *rule_label(struct strings *strings, const inlay_rule *rule)
{
    return rule_label_as(strings, rule, rule->verdict == INLAY_INLINE ? "inline" : "noinline");
}

const char *rule_label_as(struct strings *strings, const inlay_rule *rule, const char *option)
{
    char at[sizeof " --at 4294967295"] = "";
    if (rule->has_offset)
        snprintf(at, sizeof at, " --at %" PRIu32, rule->offset);
    const char *in = rule->root ? strings_format(strings, " --in '%s'", escaped(strings, rule->root)) : "";
    return strings_format(strings, "--%s '%s'%s%s", option, escaped(strings, rule->callee), in, at);
}
