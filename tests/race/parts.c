/* However many threads read a file, and whatever is in it, the table and the messages are those of one. */
#include <stdlib.h>

#include "format/image.h"
#include "format/xml/parallel.h"
#include "format/xml/read.h"
#include "support/random.h"
#include "table/finish.h"

enum { FILES = 400, PIECES = 40 };

/* The program is linked with --wrap, which shows that helpers' work is really taken over. */
static uint32_t nodes_taken_over;
inlay_status real_absorb(inlay_builder *builder, inlay_builder *other,
                         inlay_error *error) __asm__("__real_inl_builder_absorb");
inlay_status counting_absorb(inlay_builder *builder, inlay_builder *other,
                             inlay_error *error) __asm__("__wrap_inl_builder_absorb");
inlay_status counting_absorb(inlay_builder *builder, inlay_builder *other, inlay_error *error)
{
    nodes_taken_over += inl_builder_node_count(other) - 1;
    return real_absorb(builder, other, error);
}

/* This one takes the fast path, and may have enough calls to be sealed before the next. */
static void append_usual_method(struct buffer *text, uint64_t *random)
{
    inl_buffer_printf(text, "<Method><Token>06000001</Token><Name>M%u()</Name><Inlines>",
                      random_below(random, 50));
    for (uint32_t calls = random_below(random, random_one_in(random, 20) ? 300 : 3); calls > 0; calls--)
        inl_buffer_printf(text, "<Inline><Token>06000002</Token><Name>r%u</Name></Inline>",
                          random_below(random, 99));
    inl_buffer_text(text, "</Inlines></Method>\n");
}

static void append_method(struct buffer *text, uint64_t *random)
{
    if (random_one_in(random, 3)) {
        append_usual_method(text, random);
        return;
    }
    inl_buffer_printf(text, "<Method token='0x%x'><Name>M%u()</Name><HotSize>%u</HotSize>\n",
                      1 + random_below(random, 50), random_below(random, 50), random_below(random, 5));
    for (uint32_t calls = random_below(random, 3); calls > 0; calls--)
        inl_buffer_printf(text, "  <Inline method='0x2' reason='r%u'><Inline method='0x3'/></Inline>\n",
                          random_below(random, 9));
    inl_buffer_text(text, "</Method>\n");
}

static struct buffer random_file(uint64_t random)
{
    static const char *const oddities[] = {
        "<!-- <Method token='7'/> <Method token='8'/> -->",
        "<![CDATA[<Method token='7'/>]]>",
        "<Unknown><Method token='7'/></Unknown>",
        "<Method token='7'><Callers><Method token='8'/></Callers></Method>",
        "<Method token='7'><Odd/></Method>",
        "<Method token='7'><Name>cut<?xml version='1.0'?>",
        "<Method token='seven'/>",
        "<Method token='7'>",
        "</Methods><Policy>Another</Policy><Methods>",
        "<Rule><Callee>A</Callee><Verdict>inline</Verdict></Rule>",
        "output of List<int>\n",
    };
    struct buffer text = {0};
    uint32_t rarity = 2 + random_below(&random, PIECES);
    bool is_shared_recording = random_one_in(&random, 2);
    for (int piece = 0; piece < PIECES; piece++) {
        if (random_one_in(&random, rarity))
            inl_buffer_text(&text, oddities[random_below(&random, sizeof oddities / sizeof *oddities)]);
        if (is_shared_recording)
            inl_buffer_text(&text, XML_DECLARATION);
        append_method(&text, &random);
    }
    return text;
}

static void print_warning(void *stream, const inlay_error *warning)
{
    fprintf(stream, "%s\n", warning->message);
}

/* The warnings, and then the error or the image. */
static struct buffer transcript(struct buffer text, uint64_t flags, size_t threads)
{
    struct buffer said = {0};
    FILE *stream = open_memstream(&said.data, &said.size);
    inlay_builder *builder = NULL;
    inlay_table *table = NULL;
    inlay_error error;
    if (!stream || inlay_builder_new(&builder, NULL) != INLAY_OK)
        abort();
    inlay_options options = {.flags = flags, .warn = print_warning, .user = stream};
    struct source source = {.text = {text.data, text.size}, .name = "file", .options = &options};
    if (inl_xml_read_in_parts(&source, threads, best_vectors(), builder, &error) != INLAY_OK) {
        print_warning(stream, &error);
        inlay_builder_free(builder);
    } else if (inlay_builder_finish(builder, &table, NULL) != INLAY_OK || !inl_image_write(table, stream)) {
        abort();
    }
    inlay_table_free(table);
    fclose(stream);
    return said;
}

int main(void)
{
    unsigned differences = 0;
    for (uint64_t seed = 0; seed < FILES; seed++) {
        struct buffer text = random_file(seed);
        uint64_t flags = seed % 2 ? INLAY_LENIENT : 0;
        struct buffer alone = transcript(text, flags, 1);
        struct buffer helped = transcript(text, flags, 2 + seed % (MAX_PARTS - 1));
        if (alone.size != helped.size || memcmp(alone.data, helped.data, alone.size) != 0) {
            fprintf(stderr, "threads changed the result for:\n%s\n", inl_buffer_string(&text));
            differences++;
        }
        inl_buffer_free(&text);
        inl_buffer_free(&alone);
        inl_buffer_free(&helped);
    }
    printf("%u differences, %u nodes taken over\n", differences, nodes_taken_over);
    return differences == 0 && nodes_taken_over > FILES * PIECES / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
