#include "forms.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

static void hear(void *user, const inlay_error *warning)
{
    struct heard *heard = user;
    size_t used = strlen(heard->text);
    snprintf(heard->text + used, sizeof heard->text - used, "%s\n", warning->message);
    heard->count++;
}

inlay_options forms_listening(struct heard *heard, uint64_t flags)
{
    *heard = (struct heard){0};
    return (inlay_options){.flags = flags, .warn = hear, .user = heard};
}

inlay_status forms_try_read(inlay_table **table, struct span text, const inlay_options *options,
                            inlay_error *error)
{
    FILE *stream = fmemopen((void *)text.data, text.size, "r");
    cr_assert_not_null(stream);
    inlay_status status = inlay_table_read(table, stream, "in", options, error);
    fclose(stream);
    return status;
}

inlay_table *forms_read(struct span text, const inlay_options *options)
{
    inlay_table *table = NULL;
    inlay_error error;
    cr_assert_eq(forms_try_read(&table, text, options, &error), INLAY_OK, "%s in:\n%.2000s", error.message,
                 text.data);
    return table;
}

struct buffer forms_write(const inlay_table *table, inlay_format format, const inlay_options *options)
{
    struct buffer bytes = {0};
    inlay_error error;
    FILE *stream = open_memstream(&bytes.data, &bytes.size);
    cr_assert_not_null(stream);
    cr_assert_eq(inlay_table_write(table, stream, "out", format, options, &error), INLAY_OK, "%s",
                 error.message);
    fclose(stream);
    bytes.capacity = bytes.size + 1;
    return bytes;
}

static void outline_fields(FILE *out, const inlay_entry *entry)
{
    if (entry->method.id)
        fprintf(out, " id=%" PRIx64, entry->method.id);
    if (entry->variant)
        fprintf(out, " variant=%" PRIx32, entry->variant);
    if (entry->flags & ~(uint32_t)INLAY_ANY_OFFSET)
        fprintf(out, " flags=%" PRIx32, entry->flags & ~(uint32_t)INLAY_ANY_OFFSET);
    if (entry->il_size)
        fprintf(out, " size=%" PRIu32, entry->il_size);
    if (entry->reason)
        fprintf(out, " (%s)", entry->reason);
    /* Only the script has both fallbacks. It always has them, so they are left out if they are noinline. */
    inlay_fallback usual = entry->unlisted_methods ? INLAY_FALLBACK_NOINLINE : INLAY_FALLBACK_UNSTATED;
    if (entry->unlisted_methods != usual)
        fprintf(out, " methods=%s", inlay_fallback_text(entry->unlisted_methods));
    if (entry->unlisted_calls != usual)
        fprintf(out, " calls=%s", inlay_fallback_text(entry->unlisted_calls));
}

static void outline_node(FILE *out, const inlay_table *table, inlay_node node, int depth)
{
    inlay_entry entry = inlay_node_entry(table, node);
    if (depth > 0)
        fprintf(out, "\n%*s%s %" PRIx32 ":%" PRIx32, depth - 1, "", entry.name ? entry.name : "-",
                entry.method.token, entry.method.hash);
    if (depth > 1)
        fprintf(out, entry.flags & INLAY_ANY_OFFSET ? " @*" : " @%" PRId32, (int32_t)entry.offset);
    outline_fields(out, &entry);
    inlay_attribute attribute;
    for (uint32_t i = 0; (attribute = inlay_node_attribute(table, node, i)).key; i++)
        fprintf(out, " %s=%s", attribute.key, attribute.value);
    for (inlay_node child = inlay_node_child(table, node); child; child = inlay_node_next(table, child))
        outline_node(out, table, child, depth + 1);
}

char *forms_outline(const inlay_table *table)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    cr_assert_not_null(out);
    outline_node(out, table, INLAY_SCRIPT, 0);
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(table, i)).callee; i++) {
        fprintf(out, "\n%s %s in %s", rule.verdict == INLAY_INLINE ? "inline" : "noinline", rule.callee,
                rule.root ? rule.root : "-");
        if (rule.has_offset)
            fprintf(out, " @%" PRId32, (int32_t)rule.offset);
        if (rule.via || rule.depth || rule.guard)
            fprintf(out, " via %s depth=%" PRIu32 " guard=%" PRIu32, rule.via ? rule.via : "-", rule.depth,
                    rule.guard);
    }
    fclose(out);
    return text;
}

void forms_expect(const char *text, uint64_t flags, const char *outline, const char *const *warnings)
{
    struct heard heard;
    inlay_options options = forms_listening(&heard, flags);
    inlay_table *table = forms_read(inl_span(text), &options);
    char *actual = forms_outline(table);
    const char *compared = actual + (actual[0] == '\n');
    cr_expect_str_eq(compared, outline, "from:\n%s\ngot:\n%s\nexpected:\n%s", text, compared, outline);
    unsigned count = 0;
    for (; warnings[count]; count++)
        cr_expect(strstr(heard.text, warnings[count]), "no '%s' in: %s", warnings[count], heard.text);
    cr_expect_eq(heard.count, count, "from:\n%s\nwarnings: %s", text, heard.text);
    free(actual);
    inlay_table_free(table);
}

void forms_expect_error(const char *text, inlay_status status, const char *message)
{
    inlay_table *table = NULL;
    inlay_error error = {0};
    cr_expect_eq(forms_try_read(&table, inl_span(text), NULL, &error), status, "%.300s: %s", text,
                 error.message);
    cr_expect(strncmp(error.message, message, strlen(message)) == 0, "got '%s', expected '%s'", error.message,
              message);
    inlay_table_free(table);
}

/* ---- Generated scripts --------------------------------------------------------------------------- */

#define PICK(seed, array) ((array)[below(seed, sizeof(array) / sizeof *(array))])

static uint32_t below(unsigned *seed, size_t limit)
{
    return (uint32_t)((size_t)rand_r(seed) % limit);
}

enum { TEXT_ROOM = 2048 };

static const char *awkward_text(unsigned *seed, char text[TEXT_ROOM])
{
    /* clang-format off */
    static const char *const pieces[] = {
        "Demo.App:Add(int,int):int", "no", "null", "~", "06000004", "1e5", "\n", "\r\n", "\t", " ", "\"", "'",
        "]]>", "<Inline>", "</Method>", "<!--", "&amp;", "&", "\\", "\\x41", "\\x", "#", ": ", "- ", "{", "[",
        "]", ",", "*", "%s", "\x1b[31m", "\x7f", "caf\u00e9", "\U0001f600", "\xc2\x85", "\u00a0", "\u2028",
        "\ufeff", "\xef\xbf\xbe", "\xef\xbf\xbf", "\xff", "\xe2\x82", "\xed\xa0\x80", "\xc0\x80", "\u201c",
        "Inlines into ", "methods:", ";;", "...", "<unknown>",
    };
    /* clang-format on */
    char *end = text;
    for (uint32_t count = 1 + below(seed, below(seed, 30) ? 4 : 70); count > 0; count--)
        end = stpcpy(end, PICK(seed, pieces));
    return text;
}

static void add_attributes(inlay_builder *builder, inlay_node node, unsigned *seed)
{
    static const char *const keys[] = {
        "policy",  "policy",      "m_Size",          "m_a b",     "hot-size",  "call-count",
        "data",    "data-schema", "prejit-decision", "id-scheme", "profile",   "profile",
        "profile", "profile-2",   "profile-2",       "profile-3", "profile-1", "profile-02"};
    static const char *const values[] = {
        "", "12", "012", "0x10", "4294967296", "DefaultPolicy", "Policy", "1Policy", "a Policy"};
    char key[TEXT_ROOM], value[TEXT_ROOM];
    while (below(seed, 2)) {
        const char *chosen = below(seed, 4) ? PICK(seed, keys) : awkward_text(seed, key);
        cr_assert_eq(inlay_builder_attribute(builder, node, chosen,
                                             below(seed, 3) ? PICK(seed, values) : awkward_text(seed, value),
                                             NULL),
                     INLAY_OK);
    }
}

static const uint32_t offsets[] = {0, 5, 10, INLAY_UNKNOWN_OFFSET};

static inlay_node add_node(inlay_builder *builder, inlay_node parent, unsigned *seed)
{
    static const uint32_t tokens[] = {0, 0, 0x06000001, 0x06000001, 0x0600000a, 0x06000000, 7, 0x12345678};
    static const uint32_t hashes[] = {0, 0x12345678, 0x12345678, 0x00000010, 0xf793b2d0};
    static const uint64_t ids[] = {0, 0, 0x10, UINT64_MAX};
    static const uint32_t variants[] = {0, 0, INLAY_VARIANT_TIER1, 0x2a22, 0x20, 0x40, 0xffffffff};
    char name[TEXT_ROOM], reason[TEXT_ROOM];
    inlay_entry entry = {0};
    entry.method.token = PICK(seed, tokens);
    entry.method.hash = PICK(seed, hashes);
    entry.method.id = PICK(seed, ids);
    entry.name = below(seed, 4) ? awkward_text(seed, name) : NULL;
    entry.reason = below(seed, 2) ? awkward_text(seed, reason) : NULL;
    entry.offset = PICK(seed, offsets);
    entry.variant = PICK(seed, variants);
    entry.il_size = below(seed, 2) * 100;
    entry.flags = below(seed, 2) ? below(seed, 256) : 0;
    entry.unlisted_calls = below(seed, 2) ? (inlay_fallback)below(seed, 5) : INLAY_FALLBACK_UNSTATED;
    if (!entry.method.token && !entry.method.hash && !entry.method.id)
        entry.name = "Demo.App:Main():int";
    else
        entry.flags &= ~(uint32_t)INLAY_UNIDENTIFIED;

    inlay_node node = INLAY_NONE;
    inlay_error error;
    cr_assert_eq(inlay_builder_add(builder, parent, &entry, &node, &error), INLAY_OK, "%s", error.message);
    add_attributes(builder, node, seed);
    return node;
}

static void add_rule(inlay_builder *builder, unsigned *seed)
{
    char callee[TEXT_ROOM], root[TEXT_ROOM];
    inlay_rule rule = {.callee = awkward_text(seed, callee)};
    rule.root = below(seed, 2) ? awkward_text(seed, root) : NULL;
    rule.verdict = below(seed, 2) ? INLAY_INLINE : INLAY_NOINLINE;
    rule.offset = PICK(seed, offsets);
    rule.has_offset = below(seed, 2);
    static const char *const paths[] = {"A",
                                        "A:F(int)@5,guarded\n=v::operator* <&> \\x41 \"#\xff@?\nno@caller"};
    if (!below(seed, 3)) {
        rule.via = below(seed, 3) ? PICK(seed, paths) : NULL;
        rule.depth = 4 * below(seed, 2);
        rule.guard = below(seed, 3);
    }
    cr_assert_eq(inlay_builder_rule(builder, &rule, NULL), INLAY_OK);
}

static inlay_table *finish(inlay_builder *builder)
{
    inlay_table *table = NULL;
    cr_assert_eq(inlay_builder_finish(builder, &table, NULL), INLAY_OK);
    return table;
}

inlay_table *forms_random_script(unsigned seed)
{
    enum { MAX_NODES = 40 };
    inlay_builder *builder = NULL;
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    inlay_entry script = {.unlisted_methods = (inlay_fallback)below(&seed, 5)};
    script.unlisted_calls = (inlay_fallback)below(&seed, 5);
    cr_assert_eq(inlay_builder_set(builder, INLAY_SCRIPT, &script, NULL), INLAY_OK);
    add_attributes(builder, INLAY_SCRIPT, &seed);
    while (below(&seed, 2))
        add_rule(builder, &seed);

    inlay_node nodes[MAX_NODES] = {INLAY_SCRIPT};
    uint32_t count = below(&seed, MAX_NODES);
    for (uint32_t i = 1; i <= count; i++)
        nodes[i] = add_node(builder, below(&seed, 5) ? nodes[below(&seed, i)] : INLAY_SCRIPT, &seed);
    return finish(builder);
}

inlay_table *forms_chain(uint32_t depth)
{
    inlay_builder *builder = NULL;
    cr_assert_eq(inlay_builder_new(&builder, NULL), INLAY_OK);
    inlay_entry entry = {.method = {.token = 0x06000002, .hash = 2}, .offset = 1};
    inlay_node node = INLAY_SCRIPT;
    for (uint32_t i = 0; i <= depth; i++)
        cr_assert_eq(inlay_builder_add(builder, node, &entry, &node, NULL), INLAY_OK);
    return finish(builder);
}
