#include "inlay.h"

const char *inlay_version(void)
{
    return PACKAGE_VERSION;
}
