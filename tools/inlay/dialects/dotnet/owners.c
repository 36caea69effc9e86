#include "dialects/dotnet/owners.h"

#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"
#include "coreclr/terms.h"

enum { DYNAMIC_TOKEN = 0x06000000 };

static bool starts_with(const char *name, const char *start)
{
    return strncmp(name, start, strlen(start)) == 0;
}

/* Recordings of 1.0.0 and the dumps of a JIT name no assemblies, but the framework's namespaces follow them.
 */
static bool is_named_like_framework(const char *name)
{
    static const char *const others[] = {"Internal.", "Interop:", "Interop+",
                                         "<PrivateImplementationDetails>"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (starts_with(name, others[i]))
            return true;
    return assembly_is_of_framework(name);
}

/* A test host is mostly these, which are no more the user's code than the framework is. */
static bool runs_tests(const char *assembly)
{
    static const char *const runners[] = {"testhost",
                                          "xunit.*",
                                          "nunit.*",
                                          "NUnit3.*",
                                          "MSTest.*",
                                          "Microsoft.TestPlatform.*",
                                          "Microsoft.Testing.*",
                                          "Microsoft.VisualStudio.TestPlatform.*"};
    for (size_t i = 0; i < COUNT_OF(runners); i++)
        if (fnmatch(runners[i], assembly, 0) == 0)
            return true;
    return false;
}

enum root_owner dotnet_root_owner(const struct root_origin *root)
{
    inlay_entry entry = root->entry;
    const char *name = entry.name ? entry.name : "";
    const char *assembly = root->assembly;
    /* Stubs and dynamic methods have no row in an assembly, whichever they are attached to. */
    bool is_generated = entry.method.token == DYNAMIC_TOKEN || starts_with(name, "(dynamicClass)");
    if (is_generated || (assembly ? assembly_is_of_framework(assembly) || runs_tests(assembly)
                                  : is_named_like_framework(name)))
        return ROOT_OF_LIBRARY;
    /* Every run makes the entry point's first compilation, but only some make one of tier 1. */
    bool is_first = entry.variant & (INLAY_VARIANT_TIER0 | INLAY_VARIANT_UNTIERED);
    const char *method = name + inlay_name_split(name).method;
    bool is_main =
        starts_with(method, "Main(") || starts_with(method, "<Main>$(") || starts_with(method, "main@(");
    return is_first && is_main ? ROOT_IS_ENTRY_POINT : ROOT_OF_PROGRAM;
}
