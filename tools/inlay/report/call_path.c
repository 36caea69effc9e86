#include "report/call_path.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"

char *entry_label(const inlay_entry *entry, bool is_root)
{
    char *method = cli_method_label(entry);
    char variant[INLAY_VARIANT_TEXT_SIZE];
    char *label = NULL;
    if (is_root && (!entry->variant || entry->variant == INLAY_VARIANT_UNTIERED))
        return method;
    if (is_root)
        label = cli_format("%s [%s]", method, inlay_variant_text(entry->variant, variant));
    else if (entry->flags & INLAY_ANY_OFFSET)
        label = cli_format("%s at any offset", method);
    else if (entry->offset == INLAY_UNKNOWN_OFFSET)
        label = cli_format("%s at ?", method);
    else
        label = cli_format("%s at %" PRIu32, method, entry->offset);
    free(method);
    return label;
}

char *path_prepend(char *label, char *path)
{
    char *longer = cli_format("%s > %s", label, path);
    free(label);
    free(path);
    return longer;
}
