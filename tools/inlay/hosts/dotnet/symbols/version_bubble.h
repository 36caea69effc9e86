/* The modules that a ReadyToRun image may hold code for, and the names of their methods. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_VERSION_BUBBLE_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_VERSION_BUBBLE_H

#include "base/strings.h"
#include "hosts/dotnet/symbols/assembly.h"
#include "hosts/dotnet/symbols/entry_points.h"

/* Starts with the first three members set, and the fourth if the image is a file. */
struct version_bubble {
    const struct assembly *image;
    struct metadata manifest;  /* what the image refers to besides what its IL does */
    struct cursor version_ids; /* of the assemblies that the manifest refers to */
    const char *folder;        /* in which the other assemblies are looked for */
    struct bubble_member *members;
    size_t count, capacity;
};

/* A member is NULL or 0 if it cannot be told. */
struct method_identity {
    const char *name, *assembly;
    uint32_t token;
};

/* The result lasts as long as both `strings` and the bubble. */
struct method_identity version_bubble_identify(struct strings *strings, struct version_bubble *bubble,
                                               const struct entry_point *entry);

void version_bubble_close(struct version_bubble *bubble);

#endif
