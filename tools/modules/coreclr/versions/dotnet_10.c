/* The description of .NET 10. */
#include "coreclr/jit.h"

static const char *const type_names[TYPE_CODES] = {
    "<UNDEF>", "void", "bool",  "char",   "sbyte", "byte",       "short", "ushort",
    "int",     "uint", "long",  "ulong",  "nint",  "nuint",      "float", "double",
    "string",  "ptr",  "byref", "struct", "class", "typedbyref", "var"};

static const char *const decimal_settings[] = {"MaxVectorTBitWidth", "PreferredVectorBitWidth", NULL};

const struct runtime dotnet_10 = {
    .major_version = "10",
    .interface_id = GUID_BYTES(0x7a8cbc56, 0x9e19, 0x4321, 0x80, 0xb9, 0xa0, 0xd2, 0xc5, 0x78, 0xc9, 0x45),
    .collectible_flag = 0x00200000,
    .async_convention = 0x100,
    .inlines_after_late_devirtualization = true,
    .allocation_counter = "GetTotalAllocatedBytesApproximate",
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
            [getOSRInfo] = 30,
            [resolveToken] = 31,
            [asCorInfoType] = 37,
            [getTypeInstantiationArgument] = 39,
            [printClassName] = 41,
            [getClassAssemblyName] = 44,
            [initClass] = 73,
            [getChildType] = 87,
            [getArrayRank] = 89,
            [getFieldClass] = 94,
            [getFieldInfo] = 97,
            [reportRichMappings] = 107,
            [getArgNext] = 111,
            [getArgType] = 112,
            [getArgClass] = 114,
            [runWithErrorTrap] = 116,
            [getMethodDefFromMethod] = 120,
            [printMethodName] = 121,
            [getHelperFtnLookup] = 129,
            [getFunctionEntryPoint] = 130,
            [getFunctionFixedEntryPoint] = 131,
            [getCallInfo] = 144,
            [getStaticFieldContent] = 145,
            [getStaticFieldCurrentClass] = 147,
            [allocMem] = 160,
            [allocUnwindInfo] = 162,
            [getPgoInstrumentationResults] = 169,
            [allocPgoInstrumentationBySchema] = 170,
            [recordRelocation] = 172,
            [getJitFlags] = 175,
        },
};
