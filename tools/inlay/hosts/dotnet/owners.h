/* Telling a .NET program's own methods from its framework's. */
#ifndef INLAY_HOSTS_DOTNET_OWNERS_H
#define INLAY_HOSTS_DOTNET_OWNERS_H

#include "run/host.h"

enum root_owner dotnet_root_owner(const inlay_table *table, inlay_node root);

#endif
