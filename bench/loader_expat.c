/* expat streams the file, and keeps nothing but a count. */
#include "loaders.h"

#include "cli/exit.h"
#include "scratch.h"

#include <expat.h>
#include <stdlib.h>

enum { CHUNK = 64 * 1024 };

static void count_element(void *nodes, const char *name, const char **attributes)
{
    (void)attributes;
    *(size_t *)nodes += is_node_element(name);
}

static bool parse(XML_Parser parser, FILE *file)
{
    for (size_t size = 1; size > 0;) {
        void *buffer = XML_GetBuffer(parser, CHUNK);
        size = buffer ? fread(buffer, 1, CHUNK, file) : 0;
        if (XML_ParseBuffer(parser, (int)size, size == 0) != XML_STATUS_OK)
            return false;
    }
    return true;
}

static void *load(const char *path)
{
    FILE *file = scratch_open(path, "re");
    size_t *nodes = memory_zeroed(1, sizeof *nodes);
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, nodes);
    XML_SetStartElementHandler(parser, count_element);
    if (!parse(parser, file)) {
        free(nodes);
        nodes = NULL;
    }
    XML_ParserFree(parser);
    fclose(file);
    return nodes;
}

static size_t release(void *loaded)
{
    size_t nodes = *(size_t *)loaded;
    free(loaded);
    return nodes;
}

const struct loader loader_expat = {"expat", load, release};
