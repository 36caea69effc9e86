/* What the scripts of LLVM's inliner mean. */
#include <string.h>

#include "base/memory.h"
#include "dialects/cxx_name_keys.h"
#include "dialects/llvm/reasons.h"
#include "dialects/plain/dialect.h"
#include "llvm/file_tags.h"

static bool is_library_file(const char *file)
{
    static const char *const places[] = {"/usr/include/", "/usr/lib/", "/include/c++/", "/rustc/",
                                         "/.cargo/"};
    for (size_t i = 0; file && i < COUNT_OF(places); i++)
        if (strstr(file, places[i]))
            return true;
    return false;
}

/* Headers put the functions of libraries into every file. The standard library's have reserved names. */
static enum root_owner root_owner(const struct root_origin *root)
{
    static const char *const reserved[] = {"std::",           "__",     "operator new",
                                           "operator delete", "core::", "alloc::"};
    const char *name = root->entry.name;
    if (is_library_file(root->source_file))
        return ROOT_OF_LIBRARY;
    if (!name)
        return ROOT_OF_PROGRAM;
    name += inlay_name_split(name).class_start;
    name += strspn(name, "<&"); /* Rust's methods of traits start with their type */
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (strncmp(name, reserved[i], strlen(reserved[i])) == 0)
            return ROOT_OF_LIBRARY;
    return strcmp(name, "main") == 0 ? ROOT_IS_ENTRY_POINT : ROOT_OF_PROGRAM;
}

const struct dialect llvm_dialect = {
    .id_schemes = "llvm-[12]",
    .nouns = {PLAIN_NOUNS, .unit = "file", .units = "files"},
    .advice = {PLAIN_ADVICE, .for_unoptimised_root = "compile it with -O1 or higher",
               .for_failing_baseline = "it may also need its always_inline functions to be inlined"},
    .works_bottom_up = true,
    .has_templates = true,
    .reasons = llvm_reasons,
    .name_keys = cxx_name_keys,
    .root_owner = root_owner,
    .is_of_one_unit = id_has_file_tag,
};
