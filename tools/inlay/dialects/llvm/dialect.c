/* What the scripts of LLVM's inliner mean. */
#include <string.h>

#include "base/memory.h"
#include "dialects/cxx_name_keys.h"
#include "dialects/llvm/reasons.h"
#include "dialects/plain/dialect.h"
#include "llvm/terms.h"

/* Headers put the functions of libraries into every file. The standard library's have reserved names. */
static enum root_owner root_owner(const struct root_origin *root)
{
    static const char *const reserved[] = {"std::", "__", "operator new", "operator delete"};
    const char *name = root->entry.name, *file = root->source_file;
    if (file && (strstr(file, "/usr/include/") || strstr(file, "/usr/lib/") || strstr(file, "/include/c++/")))
        return ROOT_OF_LIBRARY;
    if (!name)
        return ROOT_OF_PROGRAM;
    name += inlay_name_split(name).class_start;
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (strncmp(name, reserved[i], strlen(reserved[i])) == 0)
            return ROOT_OF_LIBRARY;
    return strcmp(name, "main") == 0 ? ROOT_IS_ENTRY_POINT : ROOT_OF_PROGRAM;
}

const struct dialect llvm_dialect = {
    .id_schemes = LLVM_ID_SCHEME,
    .nouns = {PLAIN_NOUNS, .unit = "file", .units = "files"},
    .advice = {PLAIN_ADVICE},
    .has_templates = true,
    .reasons = llvm_reasons,
    .name_keys = cxx_name_keys,
    .root_owner = root_owner,
};
