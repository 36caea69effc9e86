/* The keys by which .NET names are paired across builds and runtimes. */
#ifndef INLAY_DIALECTS_DOTNET_NAME_KEYS_H
#define INLAY_DIALECTS_DOTNET_NAME_KEYS_H

#include "dialects/name_keys.h"

/*
 * No key tells <>& from the []# that a Checked JIT writes for them. A name with no class, as in that JIT's
 * XML, has only the key `method`.
 */
struct name_keys dotnet_name_keys(const char *name);

#endif
