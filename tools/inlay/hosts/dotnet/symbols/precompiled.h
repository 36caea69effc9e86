/* Finding the method that a place in a ReadyToRun assembly's precompiled code belongs to. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_PRECOMPILED_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_PRECOMPILED_H

#include "coreclr/symbols/cursor.h"

struct precompiled;

enum precompiled_kind {
    PRECOMPILED_UNKNOWN,
    PRECOMPILED_METHOD,
    PRECOMPILED_THUNK /* a stub through which the image's code first reaches the runtime or another method */
};

/* Only a method has the other members. What they point to lasts as long as the image. */
struct precompiled_code {
    enum precompiled_kind kind;

    /*
     * As in a recording, without type arguments or signature: "System.Collections.Generic.List`1:Add". The
     * assembly is the one that defines the method, which need not be the image. Each of the three is NULL or
     * 0 if it cannot be told, but the code's place is right even then.
     */
    const char *name, *assembly;
    uint32_t token;

    /* The method's code with its funclets, but without any cold code that lies apart. */
    uint64_t start; /* an offset in the file */
    uint32_t size;

    /* The body, funclet or cold code that holds the place. A body or a funclet starts with its own prolog. */
    uint64_t part_start;
    struct cursor part;
    bool is_funclet, is_cold;
};

/*
 * Returns NULL unless the file is a ReadyToRun assembly for Linux on x64, in a format of a known .NET. A
 * composite image, and an assembly whose code is in one, also give NULL.
 */
struct precompiled *precompiled_open(const char *path);

/* The same for bytes, which must outlive the image. Methods of other assemblies may then have no name. */
struct precompiled *precompiled_read(const uint8_t *bytes, size_t size);

/* Accepts NULL. */
void precompiled_free(struct precompiled *image);

/*
 * Takes an offset in the file: that of a mapping, plus the distance into it. For a return address, pass the
 * offset before it, since a call may be a method's last instruction. A NULL image knows nothing.
 */
struct precompiled_code precompiled_find(struct precompiled *image, uint64_t offset);

#endif
