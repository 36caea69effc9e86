/* A large image is checked on two threads. Sound or damaged, it gets the answer that one thread gives. */
#include <stdlib.h>
#include <string.h>

#include "format/image.h"
#include "format/load.h"

enum { METHODS = 60000, DAMAGED_PLACES = 8, LEAST_HELPED_SIZE = 8 << 20 };

static inlay_table *large_table(void)
{
    inlay_builder *builder = NULL;
    inlay_table *table = NULL;
    if (inlay_builder_new(&builder, NULL) != INLAY_OK)
        abort();
    for (uint32_t token = 1; token <= METHODS; token++) {
        char name[100];
        snprintf(name, sizeof name, "Class:Method%080u()", token);
        inlay_entry entry = {.method.token = token, .name = name};
        if (inlay_builder_add(builder, INLAY_SCRIPT, &entry, NULL, NULL) != INLAY_OK)
            abort();
    }
    if (inlay_builder_finish(builder, &table, NULL) != INLAY_OK)
        abort();
    return table;
}

static struct buffer large_image(void)
{
    struct buffer image = {0};
    inlay_table *table = large_table();
    FILE *stream = open_memstream(&image.data, &image.size);
    if (!stream || !inl_image_write(table, stream) || fclose(stream) != 0 || image.size < LEAST_HELPED_SIZE)
        abort();
    inlay_table_free(table);
    return image;
}

/* With no `complaint` the image must open. Returns how many of the two ways disagree. */
static unsigned wrong_answers(struct buffer image, const char *complaint)
{
    unsigned wrong = 0;
    for (int alone = 0; alone < 2; alone++) {
        inlay_table *table = NULL;
        inlay_error error;
        inlay_options options = {.flags = alone ? INLAY_ONE_THREAD : 0};
        bool opened =
            inl_load_memory(&table, (struct span){image.data, image.size}, &options, &error) == INLAY_OK;
        if (opened ? complaint != NULL : !complaint || !strstr(error.message, complaint)) {
            fprintf(stderr, "%s: %s\n", alone ? "alone" : "helped", opened ? "it opened" : error.message);
            wrong++;
        }
        inlay_table_free(table);
    }
    return wrong;
}

int main(void)
{
    struct buffer image = large_image();
    unsigned wrong = wrong_answers(image, NULL);
    for (size_t place = 1; place <= DAMAGED_PLACES; place++) {
        char *byte = image.data + image.size * place / DAMAGED_PLACES - 1;
        *byte = (char)~*byte;
        wrong += wrong_answers(image, "the checksum of a section is wrong");
        *byte = (char)~*byte;
    }
    inl_buffer_free(&image);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
