/* The table of the runtimes that the module accepts. */
#include "runtime.h"

#include <string.h>

#include "known_versions.h"

#define DECLARE(major) extern const struct runtime dotnet_##major;
#define ADDRESS(major) &dotnet_##major,
KNOWN_VERSIONS(DECLARE, DECLARE, DECLARE)
static const struct runtime *const known[] = {KNOWN_VERSIONS(ADDRESS, ADDRESS, ADDRESS) NULL};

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
