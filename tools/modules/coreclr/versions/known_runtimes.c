/* The table of the runtimes that the module accepts. */
#include "runtime.h"

#include <string.h>

#define KNOWN_RUNTIMES(EACH) EACH(dotnet_8) EACH(dotnet_9) EACH(dotnet_10)

#define DECLARE(name) extern const struct runtime name;
#define ADDRESS(name) &(name),
KNOWN_RUNTIMES(DECLARE)
static const struct runtime *const known[] = {KNOWN_RUNTIMES(ADDRESS) NULL};

bool runtime_find(struct runtime *runtime, const uint8_t interface_id[16])
{
    for (size_t i = 0; known[i]; i++) {
        if (memcmp(known[i]->interface_id, interface_id, sizeof known[i]->interface_id) == 0) {
            *runtime = *known[i];
            return true;
        }
    }
    return false;
}
