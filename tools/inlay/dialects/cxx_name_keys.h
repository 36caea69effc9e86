/* Pairing the names of C and demangled C++, and those of compilers that we know nothing of. */
#ifndef INLAY_DIALECTS_CXX_NAME_KEYS_H
#define INLAY_DIALECTS_CXX_NAME_KEYS_H

#include "dialects/name_keys.h"

struct name_keys cxx_name_keys(const char *name);

#endif
