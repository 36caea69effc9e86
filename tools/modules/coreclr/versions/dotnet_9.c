/* The description of .NET 9. */
#include "coreclr/jit.h"

static const char *const type_names[TYPE_CODES] = {"<UNDEF>", "void",   "ubyte", "ushort", "byte", "ubyte",
                                                   "short",   "ushort", "int",   "uint",   "long", "ulong",
                                                   "long",    "ulong",  "float", "double", "ref",  "ulong",
                                                   "byref",   "struct", "ref",   "struct", "ref"};

static const char *const decimal_settings[] = {"MaxVectorTBitWidth", NULL};

const struct runtime dotnet_9 = {
    .major_version = "9",
    .interface_id = GUID_BYTES(0xd6218a78, 0x9a34, 0x4c6f, 0x8d, 0xb5, 0x07, 0x7a, 0x06, 0x02, 0x2f, 0xae),
    .collectible_flag = 0x00200000,
    .type_names = type_names,
    .decimal_settings = decimal_settings,
    .slots =
        {
            [getMethodAttribs] = 2,
            [setMethodAttribs] = 3,
            [getMethodSig] = 4,
            [getMethodInfo] = 5,
            [canInline] = 8,
            [beginInlining] = 9,
            [reportInliningDecision] = 10,
            [reportTailCallDecision] = 12,
            [getMethodClass] = 14,
            [resolveVirtualMethod] = 16,
            [getUnboxedEntry] = 17,
            [getOSRInfo] = 28,
            [resolveToken] = 29,
            [asCorInfoType] = 35,
            [getTypeInstantiationArgument] = 37,
            [printClassName] = 38,
            [getClassAssemblyName] = 41,
            [initClass] = 71,
            [getChildType] = 85,
            [getArrayRank] = 87,
            [getFieldClass] = 92,
            [getFieldInfo] = 95,
            [setBoundaries] = 102,
            [getArgNext] = 109,
            [getArgType] = 110,
            [getArgClass] = 112,
            [runWithErrorTrap] = 114,
            [getMethodDefFromMethod] = 118,
            [printMethodName] = 119,
            [getHelperFtn] = 127,
            [getCallInfo] = 143,
            [getStaticFieldContent] = 144,
            [getStaticFieldCurrentClass] = 146,
            [getPgoInstrumentationResults] = 167,
            [allocPgoInstrumentationBySchema] = 168,
            [getJitFlags] = 173,
        },
};
