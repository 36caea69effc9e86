#include "hosts/dotnet/sampling/helpers.h"

#include <fnmatch.h>

#include "base/memory.h"
#include "coreclr/il.h"

bool name_matches_any(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

bool helper_is_for_memory(const char *helper)
{
    static const char *const names[] = {"CORINFO_HELP_NEW*", "CORINFO_HELP_BOX*", "CORINFO_HELP_ALLOC_*",
                                        "CORINFO_HELP_*_GC", NULL};
    return name_matches_any(helper, names);
}

bool helper_is_always_native(const char *helper)
{
    static const char *const names[] = {"CORINFO_HELP_NEWSFAST*", "CORINFO_HELP_NEWARR_1_[OPV]*",
                                        "CORINFO_HELP_*ASSIGN_*REF", NULL};
    return name_matches_any(helper, names);
}

bool helper_serves_step(const char *helper, const struct step *step)
{
    enum { STIND_REF = 0x51, CASTCLASS = 0x74, ISINST = 0x75, UNBOX = 0x79, STFLD = 0x7d, LDSFLD = 0x7e };
    enum { LDSFLDA = 0x7f, STOBJ = 0x81, BOX = 0x8c, NEWARR = 0x8d, STELEM_REF = 0xa2, STELEM = 0xa4 };
    enum { UNBOX_ANY = 0xa5, MOST_OPCODES = 6 };
    static const struct {
        const char *pattern;
        uint16_t opcodes[MOST_OPCODES];
    } uses[] = {
        {"*ASSIGN_*REF", {STFLD, IL_STSFLD, STIND_REF, STOBJ, STELEM_REF, STELEM}},
        {"*ARRADDR_ST", {STELEM_REF, STELEM}},
        {"*NEWARR_*", {NEWARR}},
        {"*_NEW*FAST*", {IL_NEWOBJ, BOX}},
        {"*ISINSTANCEOF*", {ISINST}},
        {"*CHKCAST*", {CASTCLASS, UNBOX_ANY}},
        {"*UNBOX*", {UNBOX, UNBOX_ANY}},
        {"*STATIC_BASE*", {LDSFLD, LDSFLDA, IL_STSFLD}},
    };
    for (size_t i = 0; step->opcode != IL_NOP && i < COUNT_OF(uses); i++)
        for (size_t at = 0; at < MOST_OPCODES; at++)
            if (uses[i].opcodes[at] == step->opcode && fnmatch(uses[i].pattern, helper, 0) == 0)
                return true;
    return false;
}
