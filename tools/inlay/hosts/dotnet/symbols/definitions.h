/* What an assembly's metadata says of its types and methods, which are given by their tokens. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_DEFINITIONS_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_DEFINITIONS_H

#include "base/strings.h"
#include "hosts/dotnet/symbols/metadata.h"

/* Each of these returns NULL or 0 for a token that is not there, and for damage. */

const char *definitions_assembly_name(const struct metadata *metadata);

/* Whether the module is of the build that has this GUID. */
bool definitions_have_version_id(const struct metadata *metadata, struct cursor id);

/* The type that defines a method. */
uint32_t definitions_owner(const struct metadata *metadata, uint32_t method);

/* The name of a method, or of a reference to one, without its type. */
const char *definitions_method_name(const struct metadata *metadata, uint32_t method);

/* The full name of a type, or of a reference to one, as in a recording: "System.Span`1+Enumerator". */
const char *definitions_type_name(struct strings *strings, const struct metadata *metadata, uint32_t type);

/* The type that this one is directly nested in. */
uint32_t definitions_enclosing_type(const struct metadata *metadata, uint32_t type);

/* The type that this one is nested in, through however many others; or else itself. */
uint32_t definitions_outermost_type(const struct metadata *metadata, uint32_t type);

#endif
