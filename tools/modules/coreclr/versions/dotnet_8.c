/* The description of .NET 8. */
#include "coreclr/jit.h"

static const char *const type_names[TYPE_CODES] = {"<UNDEF>", "void",   "bool",  "ushort", "byte", "ubyte",
                                                   "short",   "ushort", "int",   "uint",   "long", "ulong",
                                                   "long",    "ulong",  "float", "double", "ref",  "ulong",
                                                   "byref",   "struct", "ref",   "struct", "ref"};

static const char *const decimal_settings[] = {"MaxVectorTBitWidth", NULL};

const struct runtime dotnet_8 = {
    .major_version = "8",
    .interface_id = GUID_BYTES(0x4bceb905, 0xd550, 0x4a5d, 0xb1, 0xeb, 0x27, 0x6f, 0xff, 0x68, 0xd1, 0x83),
    .collectible_flag = 0x10000000,
    .type_names = type_names,
    .decimal_settings = decimal_settings,
    .slots =
        {
            [getMethodAttribs] = 1,
            [setMethodAttribs] = 2,
            [getMethodSig] = 3,
            [getMethodInfo] = 4,
            [canInline] = 6,
            [beginInlining] = 7,
            [reportInliningDecision] = 8,
            [reportTailCallDecision] = 10,
            [getMethodClass] = 12,
            [resolveVirtualMethod] = 14,
            [getUnboxedEntry] = 15,
            [getOSRInfo] = 27,
            [resolveToken] = 28,
            [asCorInfoType] = 34,
            [getTypeInstantiationArgument] = 36,
            [printClassName] = 37,
            [getClassModule] = 41,
            [getModuleAssembly] = 42,
            [getAssemblyName] = 43,
            [initClass] = 71,
            [getChildType] = 82,
            [getArrayRank] = 84,
            [getFieldClass] = 89,
            [getFieldInfo] = 92,
            [setBoundaries] = 98,
            [getArgNext] = 104,
            [getArgType] = 105,
            [getArgClass] = 107,
            [runWithErrorTrap] = 109,
            [getMethodDefFromMethod] = 113,
            [printMethodName] = 114,
            [getCallInfo] = 138,
            [getStaticFieldContent] = 140,
            [getStaticFieldCurrentClass] = 142,
            [getPgoInstrumentationResults] = 163,
            [allocPgoInstrumentationBySchema] = 164,
            [getJitFlags] = 169,
        },
};
