/* Full method names: "Class[A]:Method[B](arguments):result:this". inlay.h has the hash and the matcher. */
#ifndef INLAY_TABLE_NAME_H
#define INLAY_TABLE_NAME_H

#include <stdbool.h>

bool inl_name_has_signature(const char *name);

/*
 * Whether a name is damaged, as when its file was saved in a code page or an editor replaced bytes that it
 * could not decode.
 */
bool inl_name_is_garbled(const char *name);

#define GARBLED_KEY_WARNING                                                                                  \
    "this name is not clean UTF-8, so its hash may match nothing: save the file as UTF-8"

#endif
