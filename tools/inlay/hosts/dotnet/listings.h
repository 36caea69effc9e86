/* Asking the JIT for the disassembly of some methods, and reading it. */
#ifndef INLAY_HOSTS_DOTNET_LISTINGS_H
#define INLAY_HOSTS_DOTNET_LISTINGS_H

#include "run/run.h"

/* The JIT's patterns for the methods that the request wants disassembled, and the file for its output. */
const char *dotnet_listing_patterns(struct strings *strings, const struct run_request *request);
const char *dotnet_listings_path(struct strings *strings, const struct run *run);

char *dotnet_listing(const struct run *run, const inlay_entry *root);

/* The same from the JIT's output. Of several compilations of one kind, it gives the last. */
char *dotnet_listing_read(FILE *listings, const inlay_entry *root);

#endif
