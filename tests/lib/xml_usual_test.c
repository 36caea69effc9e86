/* With every kind of vector, the fast path gives what the general reader gives, whatever the text. */
#include <stdlib.h>

#include "format/image.h"
#include "format/xml/read.h"
#include "forms.h"
#include "scripts.h"
#include "support/random.h"

TestSuite(xml_usual, .timeout = 120);

static const char *const fields[] = {
    "<Token>06000002</Token>",
    "<Hash>12345678</Hash>",
    "<Offset>1234567</Offset>",
    "<Reason>r</Reason>",
    "<Name>Demo.App:Add(int,int):int</Name>",
    "<Id>0123456789abcdeF</Id>",
    "<ILSize>9</ILSize>",
    "<ForceInline>True</ForceInline>",
    "<Attribute Name=\"a\">b</Attribute>",
    "<Attribute Name=\"c-d\">e</Attribute>",
    "<Inlines>",
    "</Inlines>",
};

/* This marks a place after a start tag. It becomes nothing, or an instruction at which the fast path gives
 * up. */
#define FORK "\1"
#define NO_SHORTCUT "<?x?>"

static void print_message(void *stream, const inlay_error *error)
{
    fprintf(stream, "%s\n", error->message);
}

/* The warnings, and then the error or the image. */
static struct buffer transcript(struct span marked, const char *fork, enum vectors vectors, uint64_t flags)
{
    struct buffer text = {0}, said = {0};
    for (size_t i = 0; i < marked.size; i++)
        inl_buffer_append(&text, marked.data[i] == *FORK ? fork : &marked.data[i],
                          marked.data[i] == *FORK ? strlen(fork) : 1);
    if (text.size == 0)
        abort();
    char *exact = memcpy(malloc(text.size), text.data, text.size); /* so that ASan sees a read past the end */
    FILE *stream = open_memstream(&said.data, &said.size);
    inlay_options options = {.flags = flags, .warn = print_message, .user = stream};
    struct source source = {.text = {exact, text.size}, .name = "file", .options = &options};
    inlay_builder *builder = NULL;
    inlay_table *table = NULL;
    inlay_error error;
    if (inlay_builder_new(&builder, NULL) != INLAY_OK)
        abort();
    if (inl_xml_read_in_parts(&source, 1, vectors, builder, &error) != INLAY_OK) {
        print_message(stream, &error);
        inlay_builder_free(builder);
    } else if (inlay_builder_finish(builder, &table, NULL) != INLAY_OK || !inl_image_write(table, stream)) {
        abort();
    }
    inlay_table_free(table);
    fclose(stream);
    free(exact);
    inl_buffer_free(&text);
    return said;
}

static void expect_same_transcript(const struct buffer *marked, uint64_t flags)
{
    struct span text = {marked->data, marked->size};
    struct buffer general = transcript(text, NO_SHORTCUT, VECTORS_BASIC, flags);
    for (enum vectors vectors = VECTORS_BASIC; vectors <= best_vectors(); vectors++) {
        struct buffer quick = transcript(text, "", vectors, flags);
        if (quick.size != general.size || memcmp(quick.data, general.data, quick.size) != 0)
            cr_assert_fail("%.*s\nwith vectors %d gives\n%s\nand not\n%s", (int)text.size, text.data, vectors,
                           quick.data, general.data);
        inl_buffer_free(&quick);
    }
    inl_buffer_free(&general);
}

static struct buffer method_around(const char *after_tag, const struct buffer *content)
{
    struct buffer text = {0};
    inl_buffer_printf(&text, "<Method><Token>06000001</Token>\n<Inline>%s", after_tag);
    inl_buffer_append(&text, content->data, content->size);
    inl_buffer_printf(&text, "\n</Inline></Method>%200s", ""); /* the fast path avoids the end of a file */
    return text;
}

static void expect_same_outcome(const struct buffer *content)
{
    struct buffer text = method_around(FORK, content);
    expect_same_transcript(&text, 0);
    inl_buffer_free(&text);
}

/* The outline of a call with this content. */
static char *call_outline(const struct buffer *content)
{
    struct buffer text = method_around("", content);
    struct loaded loaded = load_bytes((struct span){text.data, text.size}, 0);
    cr_assert(loaded.table, "%s", loaded.error.message);
    char *outlined = forms_outline(loaded.table);
    loaded_free(&loaded);
    inl_buffer_free(&text);
    return outlined;
}

/* Has the fields whose bits are set in `chosen`. */
static struct buffer call_content(const char *line_end, int indentation, unsigned chosen)
{
    struct buffer content = {0};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (chosen >> i & 1)
            inl_buffer_printf(&content, "%s%*s%s", line_end, indentation, "", fields[i]);
    return content;
}

Test(xml_usual, every_field_has_its_value)
{
    for (int indentation = 0; indentation < 70; indentation++) {
        struct buffer content = call_content(indentation % 3 ? "\n" : "\r\n", indentation, ~0U);
        expect_same_outcome(&content);
        char *read = call_outline(&content);
        cr_assert(strstr(read, "Demo.App:Add(int,int):int 6000002:12345678") && strstr(read, "@1234567") &&
                      strstr(read, "a=b c-d=e"),
                  "%s", read);
        free(read);
        inl_buffer_free(&content);
    }
}

Test(xml_usual, any_field_may_be_missing_or_repeated)
{
    for (unsigned chosen = 1; chosen < 1U << sizeof fields / sizeof *fields; chosen++) {
        struct buffer content = call_content("\n", 4, chosen);
        expect_same_outcome(&content);
        inl_buffer_printf(&content, "\n    %s", fields[chosen % (sizeof fields / sizeof *fields)]);
        expect_same_outcome(&content);
        inl_buffer_free(&content);
    }
}

Test(xml_usual, any_byte_may_be_changed_or_missing)
{
    static const char replacements[] = "\0\t\n\r \"&/09:<>\\agx\xb1";
    for (int indentation = 2; indentation < 40; indentation += 32) {
        struct buffer content = call_content("\n", indentation, ~0U);
        /* An error in the first line would have another column. */
        for (size_t at = 1; at < content.size; at++) {
            char original = content.data[at];
            for (size_t i = 0; i < sizeof replacements - 1; i++) {
                content.data[at] = replacements[i];
                expect_same_outcome(&content);
            }
            content.data[at] = original;

            struct buffer shorter = {0};
            inl_buffer_append(&shorter, content.data, at);
            inl_buffer_append(&shorter, content.data + at + 1, content.size - at - 1);
            expect_same_outcome(&shorter);
            inl_buffer_free(&shorter);
        }
        inl_buffer_free(&content);
    }
}

Test(xml_usual, numbers_and_names_of_any_length)
{
    static const int name_sizes[] = {1, INLAY_MAX_TEXT, INLAY_MAX_TEXT + 1};
    for (int size = 0; size <= 11; size++) {
        struct buffer content = call_content("\n", 0, 1);
        inl_buffer_printf(&content, "\n<Offset>%.*s</Offset>\n<Name>%0*d</Name>", size, "39876543210",
                          name_sizes[size % 3], 0);
        expect_same_outcome(&content);
        inl_buffer_free(&content);
    }
}

/* ---- Whole files ---- */

#define PICK(random, choices) (choices)[random_below(random, sizeof(choices) / sizeof *(choices))]

struct writer {
    struct buffer text;
    uint64_t random;
    const char *line_end;
    int step;        /* of indentation */
    uint32_t rarity; /* of anything unusual */
};

static bool is_time_for_oddity(struct writer *writer)
{
    return random_one_in(&writer->random, writer->rarity);
}

static void start_line(struct writer *writer, int level)
{
    int indentation = level * writer->step + is_time_for_oddity(writer);
    inl_buffer_printf(&writer->text, "%s%*s", writer->line_end, indentation, "");
}

/* Texts repeat, and many differ only in the middle, where the cache of words does not look for their slot. */
static void write_text(struct writer *writer)
{
    static const char *const oddities[] = {"&lt;", "&",  " ",  "\\x41",         "\\",
                                           "\r",   "\t", "\"", "<![CDATA[<]]>", "\xc3\xa9"};
    static const int sizes[] = {0, 3, 4, 8, 15, 16, 27, 28, 31, 32, 63, 64, 150};
    int size = PICK(&writer->random, sizes);
    for (int part = 0; part < 3; part++) {
        if (is_time_for_oddity(writer))
            inl_buffer_text(&writer->text, PICK(&writer->random, oddities));
        if (part == 1)
            inl_buffer_printf(&writer->text, "%.*s", (int)random_below(&writer->random, 3),
                              &"abcd"[random_below(&writer->random, 3)]);
        else
            inl_buffer_printf(&writer->text, "%.*d", size, 0);
    }
}

/* In a pattern, "#" is a hex digit, "9" a decimal number and "*" a text. */
static void write_field(struct writer *writer, int level, const char *pattern)
{
    static const char digits[] = "0123456789abcdefABCDEF", others[] = "/:@G`g\x10\xb1\xe1";
    uint64_t *random = &writer->random;
    start_line(writer, level);
    for (; *pattern; pattern++) {
        if (*pattern == '#' && is_time_for_oddity(writer) && random_one_in(random, 20))
            inl_buffer_append(&writer->text, &others[random_below(random, sizeof others - 1)], 1);
        else if (*pattern == '#')
            inl_buffer_append(&writer->text, &digits[random_below(random, sizeof digits - 1)], 1);
        else if (*pattern == '9')
            inl_buffer_printf(&writer->text, "%0*u", is_time_for_oddity(writer) ? 3 : 1,
                              (uint32_t)random_next(random) >> random_below(random, 32));
        else if (*pattern == '*')
            write_text(writer);
        else
            inl_buffer_append(&writer->text, pattern, 1);
    }
}

static void write_fields(struct writer *writer, int level, bool is_method)
{
    static const struct {
        const char *pattern;
        bool in_method, in_call;
    } patterns[] = {
        {"<Hash>########</Hash>", true, true},
        {"<InlineCount>9</InlineCount>", true, false},
        {"<Offset>9</Offset>", false, true},
        {"<Reason>*</Reason>", true, true},
        {"<Name>*</Name>", true, true},
        {"<Id>################</Id>", true, true},
        {"<ILSize>9</ILSize>", true, true},
        {"<Devirtualized>True</Devirtualized>", false, true},
        {"<Guarded>True</Guarded>", false, true},
        {"<ForceInline>True</ForceInline>", false, true},
        {"<Variant>tier1</Variant>", true, false},
        {"<Attribute Name=\"k*\">*</Attribute>", true, true},
        {"<HotSize>9</HotSize>", true, false},
        {"<Attribute Name=\"assembly\">*</Attribute>", true, true},
    };
    static const char *const oddities[] = {"<!-- -->", "<Odd/>", "<UnlistedCalls>jit</UnlistedCalls>",
                                           "<Attribute Name=\"hot-size\">9</Attribute>", "<Inlines />"};
    write_field(writer, level,
                is_time_for_oddity(writer) ? "<Token>########</Token>" : "<Token>06######</Token>");
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        if (is_time_for_oddity(writer))
            write_field(writer, level,
                        random_one_in(&writer->random, 4) ? PICK(&writer->random, patterns).pattern
                                                          : PICK(&writer->random, oddities));
        if ((is_method ? patterns[i].in_method : patterns[i].in_call) && !random_one_in(&writer->random, 3))
            write_field(writer, level, patterns[i].pattern);
    }
}

/* The first `chain` levels have one call each. */
static void write_node(struct writer *writer, int level, uint32_t chain)
{
    const char *element = level == 0                          ? "Method"
                          : random_one_in(&writer->random, 3) ? "FailedInline"
                                                              : "Inline";
    start_line(writer, level);
    inl_buffer_printf(&writer->text, "<%s>" FORK, element);
    write_fields(writer, level + 1, level == 0);
    uint32_t calls = chain ? 1 : random_below(&writer->random, level < 5 ? 4 : 2);
    write_field(writer, level + 1, calls ? "<Inlines>" : "<Inlines />");
    for (uint32_t i = 0; i < calls; i++)
        write_node(writer, level + 2, chain ? chain - 1 : 0);
    if (calls)
        write_field(writer, level + 1, "</Inlines>");
    if (is_time_for_oddity(writer))
        write_field(writer, level + 1,
                    random_one_in(&writer->random, 2) ? "<Name>*</Name>" : "<Offset>9</Offset>");
    start_line(writer, level);
    inl_buffer_printf(&writer->text, "</%s>", element);
}

Test(xml_usual, random_files)
{
    static const uint32_t rarities[] = {30, 300, 3000, UINT32_MAX};
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct writer writer = {.random = seed, .line_end = seed % 5 ? "\n" : "\r\n"};
        writer.step = random_one_in(&writer.random, 2) ? 2 : (int)random_below(&writer.random, 4);
        writer.rarity = PICK(&writer.random, rarities);
        for (uint32_t methods = seed % 20 ? 4 : 80; methods > 0; methods--)
            write_node(&writer, 0, random_one_in(&writer.random, 20) ? 30 : 0);
        if (random_one_in(&writer.random, 2))
            writer.text.size -= random_below(&writer.random, 60);
        expect_same_transcript(&writer.text, seed % 4 ? INLAY_LENIENT : 0);
        inl_buffer_free(&writer.text);
    }
}

/* This has more names than may wait to be interned, and too many drafts to be moved by way of a copy. */
Test(xml_usual, a_huge_method_between_small_ones)
{
    struct writer writer = {.line_end = "\n", .step = 2, .rarity = UINT32_MAX};
    write_node(&writer, 0, 0);
    inl_buffer_text(&writer.text, "<Method>" FORK "<Token>06000001</Token><Inlines>");
    for (int call = 0; call < 10000; call++)
        inl_buffer_printf(&writer.text,
                          "<Inline>" FORK "<Token>06000002</Token><Name>%d</Name><Inlines><Inline>" FORK
                          "<Token>06000003</Token><Name>%d</Name></Inline></Inlines></Inline>",
                          call, call % 100);
    inl_buffer_text(&writer.text, "</Inlines></Method>");
    write_node(&writer, 0, 0);
    expect_same_transcript(&writer.text, 0);
    inl_buffer_free(&writer.text);
}
