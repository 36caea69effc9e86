/* For precompiled.sh: reads lines of a path and an offset, and adds the name of the method that starts there.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "hosts/dotnet/symbols/precompiled.h"

int main(void)
{
    struct precompiled *image = NULL;
    char *line = NULL, *path = NULL, *tab;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0 && (tab = strchr(line, '\t'))) {
        *tab = '\0';
        if (!path || strcmp(path, line) != 0) {
            precompiled_free(image);
            free(path);
            path = text_format("%s", line);
            image = precompiled_open(path);
        }
        uint64_t offset = strtoull(tab + 1, NULL, 10);
        struct precompiled_code code = precompiled_find(image, offset);
        printf("%s\t%" PRIu64 "\t%s\n", path, offset, code.name && code.start == offset ? code.name : "?");
    }
    precompiled_free(image);
    free(path);
    free(line);
    return 0;
}
