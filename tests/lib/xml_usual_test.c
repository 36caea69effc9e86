/* The shortcut through a call's usual fields gives what the general reader gives, whatever the text. */
#include <stdlib.h>

#include "forms.h"
#include "scripts.h"

TestSuite(xml_usual, .timeout = 120);

static const char *const fields[] = {
    "<Token>06000002</Token>",
    "<Hash>12345678</Hash>",
    "<Offset>1234567</Offset>",
    "<Reason>r</Reason>",
    "<Name>Demo.App:Add(int,int):int</Name>",
    "<Id>0123456789abcdeF</Id>",
    "<ILSize>9</ILSize>",
    "<Attribute Name=\"a\">b</Attribute>",
    "<Attribute Name=\"c-d\">e</Attribute>",
    "<Inlines>",
    "</Inlines>",
};

/* The shortcut gives up at anything after a call's start tag, such as this instruction. */
#define NO_SHORTCUT "<?x?>"

/* The outline of a call with this content, or its error, and then its warnings. */
static char *outcome(const char *after_tag, struct span content)
{
    struct buffer text = {0}, result = {0};
    inl_buffer_printf(&text, "<Method><Token>06000001</Token>\n<Inline>%s", after_tag);
    inl_buffer_append(&text, content.data, content.size);
    inl_buffer_printf(&text, "\n</Inline></Method>%200s", ""); /* the shortcut avoids the end of a file */
    struct loaded loaded = load_bytes((struct span){text.data, text.size}, 0);
    char *outlined = loaded.table ? forms_outline(loaded.table) : strdup(loaded.error.message);
    inl_buffer_printf(&result, "%s%s", outlined, inl_buffer_string(&loaded.warnings));
    free(outlined);
    loaded_free(&loaded);
    inl_buffer_free(&text);
    return (char *)inl_buffer_string(&result);
}

static void expect_same_outcome(const struct buffer *content)
{
    struct span text = {content->data, content->size};
    char *quick = outcome("", text), *general = outcome(NO_SHORTCUT, text);
    if (strcmp(quick, general) != 0)
        cr_assert_fail("%.*s\ngives\n%s\nand not\n%s", (int)text.size, text.data, quick, general);
    free(quick);
    free(general);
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
        char *read = outcome("", (struct span){content.data, content.size});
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
