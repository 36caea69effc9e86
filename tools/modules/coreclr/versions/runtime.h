/*
 * What differs between the versions of .NET. Each has one description in this folder. No file outside it
 * tests a version: it asks the description for an ability or a number. docs/internals/porting.md says how to
 * add one.
 */
#ifndef INLAY_CORECLR_RUNTIME_H
#define INLAY_CORECLR_RUNTIME_H

#include <stdbool.h>
#include <stdint.h>

/* The functions of ICorJitInfo that the module calls or intercepts. */
enum slot {
    getMethodAttribs,
    setMethodAttribs,
    getMethodSig,
    getMethodInfo,
    canInline,
    beginInlining,
    reportInliningDecision,
    reportTailCallDecision,
    getEHinfo,
    getMethodClass,
    resolveVirtualMethod,
    getUnboxedEntry,
    getOSRInfo,
    resolveToken,
    asCorInfoType,
    getTypeInstantiationArgument,
    printClassName,
    getClassAssemblyName,
    getClassModule, /* these three serve where that one is missing */
    getModuleAssembly,
    getAssemblyName,
    getClassSize,
    initClass,
    getChildType,
    getArrayRank,
    getFieldClass,
    getFieldInfo,
    reportRichMappings,
    getArgNext,
    getArgType,
    getArgClass,
    runWithErrorTrap,
    getMethodDefFromMethod,
    printMethodName,
    getHelperFtn,
    getHelperFtnLookup, /* the same function, where it fills in a struct call_target */
    getNativeHelperFtn, /* the same function, where no helper is managed and so none changes its tier */
    getFunctionEntryPoint,
    getFunctionFixedEntryPoint,
    getCallInfo,
    getStaticFieldContent,
    getStaticFieldCurrentClass,
    allocMem,
    allocMemChunks, /* the same function, where it takes a struct chunk_request */
    allocUnwindInfo,
    getPgoInstrumentationResults,
    allocPgoInstrumentationBySchema,
    recordRelocation,
    getJitFlags,
    SLOT_COUNT
};

struct runtime {
    const char *major_version;   /* only for showing */
    uint8_t interface_id[16];    /* upstream changes this GUID whenever the interface changes */
    uint32_t collectible_flag;   /* in the first word of a MethodTable */
    uint32_t async_convention;   /* the bit of a signature that marks a method's async form, or 0 */
    uint32_t array_store_helper; /* the number of CORINFO_HELP_ARRADDR_ST if it can be inlined, or 0 */
    bool always_has_async_forms; /* and not only under DOTNET_RuntimeAsync */
    bool inlines_after_late_devirtualization;
    bool unboxes_when_devirtualizing; /* resolveVirtualMethod also gives the unboxed entry */
    bool inlines_finally;             /* a callee may have handlers, unless one is a plain catch */
    bool allocates_objects_on_stack, allocates_arrays_and_delegates_on_stack;
    const char *allocation_counter; /* the internal call behind GC.GetTotalAllocatedBytes(false), or NULL */
    const uint8_t *type_codes;      /* the code in jit.h for each of its own, or NULL if they are the same */
    const char *const *type_names;  /* by the code in jit.h, as the JIT prints them */
    const char *const *decimal_settings; /* those that it does not read as hex, and then NULL */
    uint8_t slots[SLOT_COUNT];           /* each function's number; 0 if it is missing or not needed */
};

/* The initialiser of an `interface_id`, from the numbers as upstream writes them. */
#define GUID_BYTES(a, b, c, ...)                                                                             \
    {                                                                                                        \
        (a) & 0xff, (a) >> 8 & 0xff, (a) >> 16 & 0xff, (a) >> 24, (b)&0xff, (b) >> 8, (c)&0xff, (c) >> 8,    \
            __VA_ARGS__                                                                                      \
    }

/* Describes the runtime whose JIT has this interface GUID, if it is a known one. */
bool runtime_find(struct runtime *runtime, const uint8_t interface_id[16]);

static inline bool runtime_has_function(const struct runtime *runtime, enum slot slot)
{
    return runtime->slots[slot] != 0;
}

static inline bool runtime_has_async_forms(const struct runtime *runtime)
{
    return runtime->async_convention != 0;
}

#endif
