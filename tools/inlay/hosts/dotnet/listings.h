/* Asking the JIT for the disassembly of some methods, and reading it. */
#ifndef INLAY_HOSTS_DOTNET_LISTINGS_H
#define INLAY_HOSTS_DOTNET_LISTINGS_H

#include "run/run.h"

/* Does nothing unless the run's request names methods to disassemble. */
void dotnet_ask_for_listings(const struct run *run, struct environment *environment);

char *dotnet_listing(const struct run *run, const inlay_entry *root);

/* The same from the JIT's output. Of several compilations of one kind, it gives the last. */
char *dotnet_listing_read(FILE *listings, const inlay_entry *root);

#endif
