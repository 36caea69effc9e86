/* Telling a .NET program's own methods from its framework's. */
#ifndef INLAY_DIALECTS_DOTNET_OWNERS_H
#define INLAY_DIALECTS_DOTNET_OWNERS_H

#include "dialects/dialect.h"

enum root_owner dotnet_root_owner(const struct root_origin *root);

#endif
