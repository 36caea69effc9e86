/* What the runtime's helpers do, since their names tell a programmer little. */
#ifndef INLAY_DIALECTS_DOTNET_HELPERS_H
#define INLAY_DIALECTS_DOTNET_HELPERS_H

/* A few words, such as "new objects"; or NULL if the name is not that of a helper which we know. */
const char *dotnet_helper_purpose(const char *name);

#endif
