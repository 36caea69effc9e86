/* The description of .NET 11. */
#include "coreclr/jit.h"

/* It has no codes of their own for a string, a typed reference and a type variable. */
static const uint8_t type_codes[TYPE_MASK + 1] = {
    0,           1,         2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, TYPE_POINTER, TYPE_BY_REFERENCE,
    TYPE_STRUCT, TYPE_CLASS};

static const char *const type_names[TYPE_CODES] = {
    "<UNDEF>", "void", "bool",  "char",   "sbyte", "byte",       "short", "ushort",
    "int",     "uint", "long",  "ulong",  "nint",  "nuint",      "float", "double",
    "string",  "ptr",  "byref", "struct", "class", "typedbyref", "var"};

static const char *const decimal_settings[] = {"MaxVectorTBitWidth", "PreferredVectorBitWidth", NULL};

const struct runtime dotnet_11 = {
    .major_version = "11",
    .interface_id = GUID_BYTES(0x0d18a7df, 0xaf1f, 0x4481, 0xa7, 0x2f, 0xaa, 0x6c, 0xf8, 0xaa, 0x0a, 0x65),
    .collectible_flag = 0x00200000,
    .async_convention = 0x100,
    .array_store_helper = 59,
    .always_has_async_forms = true,
    .inlines_after_late_devirtualization = true,
    .unboxes_when_devirtualizing = true,
    .allocation_counter = "GetTotalAllocatedBytesApproximate",
    .inlines_finally = true,
    .allocates_objects_on_stack = true,
    .allocates_arrays_and_delegates_on_stack = true,
    .type_codes = type_codes,
    .type_names = type_names,
    .decimal_settings = decimal_settings,
    .slots =
        {
            [getMethodAttribs] = 3,
            [setMethodAttribs] = 4,
            [getMethodSig] = 5,
            [getMethodInfo] = 6,
            [canInline] = 9,
            [beginInlining] = 10,
            [reportInliningDecision] = 11,
            [reportTailCallDecision] = 13,
            [getEHinfo] = 14,
            [getMethodClass] = 15,
            [resolveVirtualMethod] = 17,
            [getOSRInfo] = 30,
            [resolveToken] = 31,
            [asCorInfoType] = 37,
            [getTypeInstantiationArgument] = 39,
            [printClassName] = 41,
            [getClassAssemblyName] = 44,
            [getClassSize] = 51,
            [initClass] = 73,
            [getChildType] = 87,
            [getArrayRank] = 89,
            [getFieldClass] = 94,
            [getFieldInfo] = 97,
            [reportRichMappings] = 107,
            [getArgNext] = 112,
            [getArgType] = 113,
            [getArgClass] = 115,
            [runWithErrorTrap] = 117,
            [getMethodDefFromMethod] = 123,
            [printMethodName] = 124,
            [getHelperFtnLookup] = 135,
            [getFunctionEntryPoint] = 136,
            [getFunctionFixedEntryPoint] = 137,
            [getCallInfo] = 149,
            [getStaticFieldContent] = 150,
            [getStaticFieldCurrentClass] = 152,
            [allocMemChunks] = 167,
            [allocUnwindInfo] = 169,
            [getPgoInstrumentationResults] = 176,
            [allocPgoInstrumentationBySchema] = 177,
            [recordRelocation] = 180,
            [getJitFlags] = 183,
        },
};
