/* Pairing the names of C and demangled C++, and any other names that carry no numbers of .NET's. */
#ifndef INLAY_HOSTS_CXX_NAME_KEYS_H
#define INLAY_HOSTS_CXX_NAME_KEYS_H

#include "compare/name_keys.h"

struct name_keys cxx_name_keys(const char *name);

#endif
