/* Full method names: "Class[A]:Method[B](arguments):result:this". inlay.h has the hash and the matcher. */
#ifndef INLAY_TABLE_NAME_H
#define INLAY_TABLE_NAME_H

#include <stdbool.h>

bool inl_name_has_signature(const char *name);

#endif
