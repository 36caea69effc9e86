/* Today's dialect, in CoreCLR's order of fields, with inlay's own elements. docs/reference/formats/xml.md
 * specifies it. */
#include "format/xml/write.h"

#include "base/number.h"
#include "format/digits.h"
#include "format/traverse.h"
#include "format/xml/markup.h"
#include "format/xml/names.h"
#include "table/rules/path.h"
#include "table/table.h"

/* Whether the text is a number that would read back with the same spelling. */
static bool is_plain_decimal(const char *text)
{
    struct digits digits;
    uint32_t value = 0;
    return inl_parse_u32(inl_span(text), 10, &value) && inl_span_is(inl_decimal(&digits, value), text);
}

/* The element that the attribute has to itself in this place, if its value fits there. */
static enum element element_of(inlay_attribute attribute, unsigned container)
{
    for (enum element element = FIRST_ATTRIBUTE_ELEMENT; element < ELEMENT_COUNT; element++) {
        const struct element_info *own = &inl_xml_elements[element];
        if (own->containers & container && own->key[0] == attribute.key[0] &&
            strcmp(own->key, attribute.key) == 0)
            return !own->is_number || is_plain_decimal(attribute.value) ? element : ELEMENT_UNKNOWN;
    }
    return ELEMENT_UNKNOWN;
}

static bool is_identifier(const char *text)
{
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";
    return inl_digit(text[0]) >= 10 && text[strspn(text, allowed)] == '\0';
}

static bool names_policy_element(const char *policy)
{
    static const char ending[] = "Policy";
    size_t size = inl_span(policy).size;
    return size >= sizeof ending && strcmp(policy + size - strlen(ending), ending) == 0 &&
           is_identifier(policy);
}

static bool is_policy_member(const char *key)
{
    return strncmp(key, "m_", 2) == 0 && is_identifier(key);
}

static void write_policy(const struct markup *markup, const inlay_table *table, struct attributes own,
                         const char *policy)
{
    inl_markup_indent(markup);
    inl_buffer_text(markup->out, "<");
    inl_buffer_text(markup->out, policy);
    for (uint32_t i = 0; i < own.count; i++) {
        inlay_attribute attribute = table_attribute(table, own.items[i]);
        if (!is_policy_member(attribute.key))
            continue;
        inl_buffer_text(markup->out, " ");
        inl_buffer_text(markup->out, attribute.key);
        inl_buffer_text(markup->out, "=\"");
        inl_markup_escaped(markup->out, attribute.value);
        inl_buffer_text(markup->out, "\"");
    }
    inl_buffer_text(markup->out, " />\n");
}

static void write_attribute(const struct markup *markup, inlay_attribute attribute, unsigned container)
{
    enum element element = element_of(attribute, container);
    if (element != ELEMENT_UNKNOWN) {
        inl_markup_text(markup, element, attribute.value);
        return;
    }
    inl_markup_indent(markup);
    inl_buffer_text(markup->out, "<Attribute Name=\"");
    inl_markup_escaped(markup->out, attribute.key);
    inl_buffer_text(markup->out, "\">");
    inl_markup_escaped(markup->out, attribute.value);
    inl_buffer_text(markup->out, "</Attribute>\n");
}

static void write_attributes(const struct markup *markup, const inlay_table *table, inlay_node node,
                             unsigned container)
{
    struct attributes own = inl_node_attributes(table, node);
    const char *policy = container == IN_CALL ? inl_attributes_value(table, own, INLAY_KEY_POLICY) : NULL;
    bool has_policy_element = policy && names_policy_element(policy);
    if (has_policy_element)
        write_policy(markup, table, own, policy);

    for (uint32_t i = 0; i < own.count; i++) {
        inlay_attribute attribute = table_attribute(table, own.items[i]);
        bool written = has_policy_element &&
                       (is_policy_member(attribute.key) || strcmp(attribute.key, INLAY_KEY_POLICY) == 0);
        if (!written)
            write_attribute(markup, attribute, container);
    }
}

static void write_token_and_hash(const struct markup *markup, const inlay_entry *entry)
{
    struct digits digits;
    inlay_method method = entry->method;
    if (entry->flags & INLAY_UNIDENTIFIED) {
        inl_markup_word(markup, ELEMENT_TOKEN, inl_hex(&digits, 0, DIGITS_32));
        return;
    }
    struct span (*spell)(struct digits *, uint64_t, size_t) =
        inl_is_method_token(method.token) ? inl_hex : inl_prefixed_hex;
    if (method.token)
        inl_markup_word(markup, ELEMENT_TOKEN, spell(&digits, method.token, DIGITS_32));
    if (method.hash)
        inl_markup_word(markup, ELEMENT_HASH, spell(&digits, method.hash, DIGITS_32));
}

static void write_flags(const struct markup *markup, uint32_t flags)
{
    for (enum element element = FIRST_FLAG_ELEMENT; element < FIRST_ATTRIBUTE_ELEMENT; element++) {
        /* CoreCLR reads CollectData as a number. */
        if (flags & inl_xml_elements[element].flag)
            inl_markup_word(markup, element, inl_span(element == ELEMENT_COLLECT_DATA ? "1" : "True"));
    }
}

/* What methods and calls have in common, after the fields that CoreCLR's reader wants first. */
static void write_details(const struct markup *markup, const inlay_entry *entry)
{
    struct digits digits;
    inl_markup_text(markup, ELEMENT_REASON, entry->reason);
    inl_markup_text(markup, ELEMENT_NAME, entry->name);
    if (entry->method.id)
        inl_markup_word(markup, ELEMENT_ID, inl_hex(&digits, entry->method.id, DIGITS_64));
    if (entry->il_size)
        inl_markup_number(markup, ELEMENT_IL_SIZE, entry->il_size);
    write_flags(markup, entry->flags);
    inl_markup_text(markup, ELEMENT_UNLISTED_CALLS, inlay_fallback_text(entry->unlisted_calls));
}

/* A root's calls come right after it. */
static uint32_t count_inlines(const inlay_table *table, inlay_node root)
{
    const struct node *nodes = table_nodes(table);
    uint32_t count = 0;
    for (inlay_node call = root + 1; call < table_node_count(table) && nodes[call].parent != INLAY_SCRIPT;
         call++)
        count += !(nodes[call].flags & INLAY_FAILED);
    return count;
}

static void open_method(struct markup *markup, const inlay_table *table, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(table, root);
    char variant[INLAY_VARIANT_TEXT_SIZE];
    inl_markup_open(markup, ELEMENT_METHOD);
    write_token_and_hash(markup, &entry);
    inl_markup_number(markup, ELEMENT_INLINE_COUNT, count_inlines(table, root));
    write_details(markup, &entry);
    if (entry.variant)
        inl_markup_text(markup, ELEMENT_VARIANT, inlay_variant_text(entry.variant, variant));
    write_attributes(markup, table, root, IN_METHOD);
}

static void open_call(struct markup *markup, const inlay_table *table, inlay_node call)
{
    inlay_entry entry = inlay_node_entry(table, call);
    inl_markup_open(markup, entry.flags & INLAY_FAILED ? ELEMENT_FAILED_INLINE : ELEMENT_INLINE);
    write_token_and_hash(markup, &entry);
    if (!(entry.flags & INLAY_ANY_OFFSET))
        inl_markup_number(markup, ELEMENT_OFFSET, entry.offset);
    write_details(markup, &entry);
    write_attributes(markup, table, call, IN_CALL);
}

static void open_node(struct markup *markup, const struct traversal *walk)
{
    if (walk->depth == 0)
        open_method(markup, walk->table, walk->node);
    else
        open_call(markup, walk->table, walk->node);
    inl_markup_open_calls(markup, !table_nodes(walk->table)[walk->node].child);
}

static void close_node(struct markup *markup, const struct traversal *walk)
{
    if (table_nodes(walk->table)[walk->node].child)
        inl_markup_close(markup, ELEMENT_INLINES);
    if (walk->depth == 0)
        inl_markup_close(markup, ELEMENT_METHOD);
    else if (table_nodes(walk->table)[walk->node].flags & INLAY_FAILED)
        inl_markup_close(markup, ELEMENT_FAILED_INLINE);
    else
        inl_markup_close(markup, ELEMENT_INLINE);
}

/* 1.0.0 would skip Via and Depth as unknown, and so widen the rule. It rejects a rule that has Callers. */
static void write_callers(struct markup *markup, const inlay_rule *rule)
{
    struct buffer text = {0};
    inl_markup_open(markup, ELEMENT_CALLERS);
    for (struct span via = inl_span(rule->via); via.size;) {
        struct span step = inl_take_step(&via);
        text.size = 0;
        inl_buffer_append(&text, step.data, step.size);
        inl_markup_text(markup, ELEMENT_VIA, inl_buffer_string(&text));
    }
    if (rule->depth)
        inl_markup_number(markup, ELEMENT_DEPTH, rule->depth);
    inl_markup_close(markup, ELEMENT_CALLERS);
    markup->out->failed |= text.failed;
    inl_buffer_free(&text);
}

static void write_rules(struct markup *markup, const inlay_table *table)
{
    inlay_rule rule;
    inl_markup_open(markup, ELEMENT_RULES);
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++) {
        inl_markup_open(markup, ELEMENT_RULE);
        inl_markup_text(markup, ELEMENT_CALLEE, rule.callee);
        inl_markup_text(markup, ELEMENT_ROOT, rule.root);
        if (rule.via || rule.depth)
            write_callers(markup, &rule);
        if (rule.guard)
            inl_markup_word(markup, ELEMENT_GUARDED,
                            inl_span(rule.guard == INLAY_ONLY_GUARDED ? "True" : "False"));
        if (rule.has_offset)
            inl_markup_number(markup, ELEMENT_OFFSET, rule.offset);
        inl_markup_text(markup, ELEMENT_VERDICT, rule.verdict == INLAY_INLINE ? "inline" : "noinline");
        inl_markup_close(markup, ELEMENT_RULE);
    }
    inl_markup_close(markup, ELEMENT_RULES);
}

void inl_xml_write_header(struct buffer *out, const inlay_table *table, struct fallbacks fallbacks)
{
    struct markup markup = {.out = out};
    inl_buffer_text(out, XML_OPENING);
    inl_markup_text(&markup, ELEMENT_UNLISTED_METHODS, inlay_fallback_text(fallbacks.methods));
    inl_markup_text(&markup, ELEMENT_UNLISTED_CALLS, inlay_fallback_text(fallbacks.calls));
    write_attributes(&markup, table, INLAY_SCRIPT, IN_FOREST);
    if (inlay_table_rule(table, 0).callee)
        write_rules(&markup, table);
    inl_buffer_text(out, "<Methods>\n");
}

void inl_xml_write_method(struct buffer *out, const inlay_table *table, inlay_node root)
{
    struct markup markup = {.out = out};
    struct traversal walk = {.table = table, .node = root};
    do {
        if (walk.leaving)
            close_node(&markup, &walk);
        else
            open_node(&markup, &walk);
    } while (inl_traverse_next(&walk));
}

void inl_xml_write_footer(struct buffer *out)
{
    inl_buffer_text(out, "</Methods>\n</InlineForest>\n");
}

void inl_xml_write_restart(struct buffer *out)
{
    inl_buffer_text(out, XML_DECLARATION);
}
