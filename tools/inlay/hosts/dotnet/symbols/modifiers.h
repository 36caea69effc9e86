/* What an assembly's metadata declares of a method. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_MODIFIERS_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_MODIFIERS_H

#include "hosts/dotnet/symbols/metadata.h"

struct declaration {
    uint32_t modifiers;  /* of model/facts.h; 0 if there is no such method */
    uint32_t stands_for; /* for the MoveNext of a state machine, the token of the user's method; else 0 */
};

struct declaration modifiers_read(const struct metadata *metadata, uint32_t method);

#endif
