/*
 * The per-version tables. Upstream changes the GUID whenever the interface changes. For a new runtime, take
 * it from jiteeversionguid.h, and count the functions of icorjitinfoimpl_generated.h from 0. The
 * collectible flag is in vm/methodtable.h. Check also the layout of entry points that profiles/helpers.c
 * expects.
 */
#include "jit.h"

#include <string.h>

#define GUID(a, b, c, ...)                                                                                   \
    {                                                                                                        \
        (a) & 0xff, (a) >> 8 & 0xff, (a) >> 16 & 0xff, (a) >> 24, (b)&0xff, (b) >> 8, (c)&0xff, (c) >> 8,    \
            __VA_ARGS__                                                                                      \
    }

static const char *const type_names_8[TYPE_CODES] = {"<UNDEF>", "void",   "bool",  "ushort", "byte", "ubyte",
                                                     "short",   "ushort", "int",   "uint",   "long", "ulong",
                                                     "long",    "ulong",  "float", "double", "ref",  "ulong",
                                                     "byref",   "struct", "ref",   "struct", "ref"};

static const char *const type_names_9[TYPE_CODES] = {"<UNDEF>", "void",   "ubyte", "ushort", "byte", "ubyte",
                                                     "short",   "ushort", "int",   "uint",   "long", "ulong",
                                                     "long",    "ulong",  "float", "double", "ref",  "ulong",
                                                     "byref",   "struct", "ref",   "struct", "ref"};

static const char *const type_names_10[TYPE_CODES] = {
    "<UNDEF>", "void", "bool",  "char",   "sbyte", "byte",       "short", "ushort",
    "int",     "uint", "long",  "ulong",  "nint",  "nuint",      "float", "double",
    "string",  "ptr",  "byref", "struct", "class", "typedbyref", "var"};

static const struct runtime runtimes[] = {
    {
        .major = 8,
        .interface_id = GUID(0x4bceb905, 0xd550, 0x4a5d, 0xb1, 0xeb, 0x27, 0x6f, 0xff, 0x68, 0xd1, 0x83),
        .collectible_flag = 0x10000000,
        .type_names = type_names_8,
    },
    {
        .major = 9,
        .interface_id = GUID(0xd6218a78, 0x9a34, 0x4c6f, 0x8d, 0xb5, 0x07, 0x7a, 0x06, 0x02, 0x2f, 0xae),
        .collectible_flag = 0x00200000,
        .type_names = type_names_9,
    },
    {
        .major = 10,
        .interface_id = GUID(0x7a8cbc56, 0x9e19, 0x4321, 0x80, 0xb9, 0xa0, 0xd2, 0xc5, 0x78, 0xc9, 0x45),
        .collectible_flag = 0x00200000,
        .type_names = type_names_10,
        .inlines_after_late_devirtualization = true,
    },
};

/* The number of each function in the runtimes above, in their order; 0 where it is missing or not needed. */
static const uint8_t slots[SLOT_COUNT][sizeof runtimes / sizeof *runtimes] = {
    [getMethodAttribs] = {1, 2, 2},
    [setMethodAttribs] = {2, 3, 3},
    [getMethodSig] = {3, 4, 4},
    [getMethodInfo] = {4, 5, 5},
    [canInline] = {6, 8, 8},
    [beginInlining] = {7, 9, 9},
    [reportInliningDecision] = {8, 10, 10},
    [reportTailCallDecision] = {10, 12, 12},
    [getMethodClass] = {12, 14, 14},
    [resolveVirtualMethod] = {14, 16, 16},
    [getUnboxedEntry] = {15, 17, 17},
    [getOSRInfo] = {27, 28, 30},
    [resolveToken] = {28, 29, 31},
    [asCorInfoType] = {34, 35, 37},
    [getTypeInstantiationArgument] = {36, 37, 39},
    [printClassName] = {37, 38, 41},
    [getClassAssemblyName] = {0, 41, 44},
    [getClassModule] = {41, 0, 0},
    [getModuleAssembly] = {42, 0, 0},
    [getAssemblyName] = {43, 0, 0},
    [initClass] = {71, 71, 73},
    [getChildType] = {82, 85, 87},
    [getArrayRank] = {84, 87, 89},
    [getFieldClass] = {89, 92, 94},
    [getFieldInfo] = {92, 95, 97},
    [setBoundaries] = {98, 102, 104},
    [getArgNext] = {104, 109, 111},
    [getArgType] = {105, 110, 112},
    [getArgClass] = {107, 112, 114},
    [runWithErrorTrap] = {109, 114, 116},
    [getMethodDefFromMethod] = {113, 118, 120},
    [printMethodName] = {114, 119, 121},
    [getHelperFtn] = {0, 127, 0},
    [getHelperFtnLookup] = {0, 0, 129},
    [getCallInfo] = {138, 143, 144},
    [getStaticFieldContent] = {140, 144, 145},
    [getStaticFieldCurrentClass] = {142, 146, 147},
    [getPgoInstrumentationResults] = {163, 167, 169},
    [allocPgoInstrumentationBySchema] = {164, 168, 170},
    [getJitFlags] = {169, 173, 175},
};

bool runtime_find(struct runtime *runtime, const uint8_t interface_id[16])
{
    for (size_t i = 0; i < sizeof runtimes / sizeof *runtimes; i++) {
        if (memcmp(runtimes[i].interface_id, interface_id, sizeof runtimes[i].interface_id) != 0)
            continue;
        *runtime = runtimes[i];
        for (size_t slot = 0; slot < SLOT_COUNT; slot++)
            runtime->slots[slot] = slots[slot][i];
        return true;
    }
    return false;
}
