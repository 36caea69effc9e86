/* Our reader against expat, on well-formed scripts spelt in every way that XML allows. */
#include <expat.h>
#include <stdlib.h>

#include "scripts.h"
#include "support/random.h"

TestSuite(xml_expat, .timeout = 120);

struct author {
    uint64_t random;
    struct buffer text;
};

#define PICK(author, ...)                                                                                    \
    ((const char *[]){__VA_ARGS__})[random_below(&(author)->random,                                          \
                                                 sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static void write_gap(struct author *author)
{
    for (uint32_t count = random_below(&author->random, 3); count > 0; count--)
        inl_buffer_text(&author->text, PICK(author, " ", "\n", "\r\n", "\t", "\n                      ",
                                            "<!-- <Inline> -->", "<?hint a?>"));
}

static void write_tag(struct author *author, const char *slash, const char *name)
{
    inl_buffer_printf(&author->text, "<%s%s%s>", slash, name, PICK(author, "", "", "", " ", "\n"));
}

static void write_value(struct author *author, const char *element)
{
    write_tag(author, "", element);
    for (uint32_t count = random_below(&author->random, 6); count > 0; count--)
        inl_buffer_text(&author->text,
                        PICK(author, "a", "System.Collections.Generic.List`1[int]", " ", "\r\n", "\r", "é",
                             "&lt;", "&amp;", "&quot;", "'", "&#228;", "&#x1F600;", "&#x20AC;",
                             "<![CDATA[<b>&amp;\r\n]]>", "<!--c-->", "\\n", "/"));
    write_tag(author, "/", element);
}

static void write_number(struct author *author, const char *element, const char *format)
{
    write_tag(author, "", element);
    write_gap(author);
    inl_buffer_printf(&author->text, *format == 'x' ? "06%06x" : "%u",
                      random_below(&author->random, 1 << 24));
    write_gap(author);
    write_tag(author, "/", element);
}

static void write_node(struct author *author, const char *element, int depth);

static void write_calls(struct author *author, int depth)
{
    write_tag(author, "", "Inlines");
    for (uint32_t count = depth < 4 ? random_below(&author->random, 4) : 0; count > 0; count--)
        write_node(author, PICK(author, "Inline", "FailedInline"), depth + 1);
    write_tag(author, "/", "Inlines");
}

static void write_node(struct author *author, const char *element, int depth)
{
    enum { FIELDS = 7 };
    write_tag(author, "", element);
    uint32_t field = random_below(&author->random, FIELDS);
    uint32_t stride = 1 + random_below(&author->random, FIELDS - 1);
    for (int i = 0; i < FIELDS; i++, field = (field + stride) % FIELDS) {
        write_gap(author);
        if (field < 2)
            write_number(author, field ? "Hash" : "Token", "x");
        else if (field < 4)
            write_value(author, field == 2 ? "Name" : "Reason");
        else if (field == 4 && depth > 0)
            write_number(author, "Offset", "u");
        else if (field == 5)
            write_calls(author, depth);
        else
            inl_buffer_text(&author->text, PICK(author, "", "<Other a='>'><b/>x</Other>"));
    }
    write_tag(author, "/", element);
}

/* Builds a table from expat's events. */
struct oracle {
    inlay_builder *builder;
    struct {
        inlay_node node;
        inlay_entry entry;
    } open[8];
    size_t depth;
    struct buffer text;
};

static bool is_node(const char *element)
{
    return !strcmp(element, "Method") || !strcmp(element, "Inline") || !strcmp(element, "FailedInline");
}

static void on_start(void *user, const char *element, const char **attributes)
{
    (void)attributes;
    struct oracle *oracle = user;
    oracle->text.size = 0;
    if (!is_node(element))
        return;
    inlay_entry entry = {.method.token = 1, .flags = *element == 'F' ? INLAY_FAILED : 0};
    inlay_node node = add_entry(oracle->builder, oracle->open[oracle->depth++].node, entry);
    oracle->open[oracle->depth].node = node;
    oracle->open[oracle->depth].entry = entry;
}

static void on_text(void *user, const char *text, int size)
{
    inl_buffer_append(&((struct oracle *)user)->text, text, (size_t)size);
}

static void on_end(void *user, const char *element)
{
    struct oracle *oracle = user;
    while (oracle->text.size && strchr(" \n\t", oracle->text.data[oracle->text.size - 1]))
        oracle->text.size--;
    const char *text = inl_buffer_string(&oracle->text);
    text += strspn(text, " \n\t");
    inlay_entry *entry = &oracle->open[oracle->depth].entry;
    if (!strcmp(element, "Token"))
        entry->method.token = (uint32_t)strtoul(text, NULL, 16);
    else if (!strcmp(element, "Hash"))
        entry->method.hash = (uint32_t)strtoul(text, NULL, 16);
    else if (!strcmp(element, "Offset"))
        entry->offset = (uint32_t)strtoul(text, NULL, 10);
    else if (!strcmp(element, "Name"))
        entry->name = strdup(text);
    else if (!strcmp(element, "Reason"))
        entry->reason = strdup(text);
    if (!is_node(element))
        return;
    inlay_builder_set(oracle->builder, oracle->open[oracle->depth--].node, entry, NULL);
    free((void *)entry->name);
    free((void *)entry->reason);
}

static inlay_table *read_with_expat(const struct buffer *text)
{
    struct oracle oracle = {.builder = new_builder()};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &oracle);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    cr_assert_eq(XML_Parse(parser, text->data, (int)text->size, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    inl_buffer_free(&oracle.text);
    return finish_table(oracle.builder);
}

Test(xml_expat, both_read_the_same_table)
{
    uint32_t nodes = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct author author = {.random = seed};
        inl_buffer_text(&author.text, "<?xml version=\"1.0\"?><InlineForest><Methods>");
        for (int i = 0; i < 3; i++) {
            write_gap(&author);
            write_node(&author, "Method", 0);
        }
        inl_buffer_text(&author.text, "</Methods></InlineForest>");

        struct loaded ours = load_bytes((struct span){author.text.data, author.text.size}, 0);
        cr_assert(ours.table, "seed %d: %s", (int)seed, ours.error.message);
        inlay_table *theirs = read_with_expat(&author.text);
        struct buffer images[] = {image_of(ours.table), image_of(theirs)};
        cr_assert(images[0].size == images[1].size && !memcmp(images[0].data, images[1].data, images[0].size),
                  "seed %d", (int)seed);
        nodes += inlay_table_sizes(theirs).nodes;
        inl_buffer_free(&images[0]);
        inl_buffer_free(&images[1]);
        inlay_table_free(theirs);
        loaded_free(&ours);
        inl_buffer_free(&author.text);
    }
    cr_expect_gt(nodes, 5000);
}
