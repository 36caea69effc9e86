/*
 * The part of the interface between CoreCLR and its JIT that the module uses, on 64-bit Linux.
 *
 * Every object starts with a pointer to its virtual functions. The layouts and constants here are the same in
 * every known runtime; whatever differs is under versions/. Structures that only the runtime allocates are
 * declared as far as their last member of interest. Upstream's names are in the comments.
 */
#ifndef INLAY_CORECLR_JIT_H
#define INLAY_CORECLR_JIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "versions/runtime.h"

typedef struct method_handle *method_handle;
typedef struct class_handle *class_handle;
typedef struct field_handle *field_handle;
typedef void (*virtual_function)(void);

struct object {
    const virtual_function *functions;
};

/* CORINFO_SIG_INFO */
struct signature {
    uint32_t convention;
    class_handle result_class;
    void *declared_result_class;
    uint8_t result_type, flags;
    uint16_t argument_count;
    uint64_t class_instantiation[2];
    uint32_t type_argument_count;
    class_handle *type_arguments;
    void *arguments;
    uint64_t unused[4];
    uint32_t token;
};

/* CORINFO_METHOD_INFO */
struct method_body {
    method_handle method;
    void *module;
    const uint8_t *il;
    uint32_t il_size, max_stack, handler_count;
    uint32_t unused[3];
    struct signature arguments, locals;
};

_Static_assert(sizeof(struct signature) == 112 && offsetof(struct signature, token) == 104, "layout");
_Static_assert(sizeof(struct method_body) == 272, "layout");

/* CORINFO_RESOLVED_TOKEN */
struct token_query {
    void *context, *module;
    uint32_t token, kind;
    class_handle type;
    method_handle method;
    field_handle field;
    uint64_t unused[4];
};

enum { TOKEN_OF_ANY_KIND = 0x17 /* CORINFO_TOKENKIND_Ldtoken */ };

/* PgoInstrumentationSchema: `count` values at `offset` in a profile's data. */
struct schema_row {
    size_t offset;
    int32_t kind, il_offset, count, other;
};

/* What getPgoInstrumentationResults gives. A negative result means that there is no data. */
struct profile_answer {
    int32_t result;
    struct schema_row *rows;
    uint32_t row_count;
    uint8_t *data;
    int32_t source;
};

#define RESULT_NO_PROFILE ((int32_t)0x80004001)

/* InlineTreeNode: the root, and then the inlines in the order in which they succeeded. */
struct inline_node {
    method_handle method;
    uint32_t unused[3];
};

/* RichOffsetMapping: where the code of a statement starts, which may be in an inline. */
struct rich_mapping {
    uint32_t native_offset, inline_number, il_offset, kind;
};

/* AllocMemArgs */
struct code_request {
    uint32_t unused[5];
    const uint8_t *hot_code, *writable_hot_code;
};

/* AllocMemChunk */
struct chunk {
    uint32_t alignment, size, flags;
    const uint8_t *start, *writable_start;
};

enum { CHUNK_OF_HOT_CODE = 1 };

/* AllocMemArgs, where the code and its data are a list of chunks */
struct chunk_request {
    const struct chunk *chunks;
    uint32_t count;
};

enum { FUNCTION_IS_ROOT = 0 /* CorJitFuncKind; the others are funclets */ };

/* CORINFO_CALL_INFO */
struct call_info {
    method_handle method;
    uint32_t attributes, class_attributes;
    struct signature signature;
    uint32_t unused_access[21];
    uint32_t kind;
    uint64_t unused_context[2];
    bool context_needs_lookup;
    _Alignas(void *) bool target_needs_lookup; /* of a call by a pointer or a stub */
};

_Static_assert(offsetof(struct call_info, kind) == 212 && sizeof(struct call_info) == 248, "layout");

/* CORINFO_CALL_KIND */
enum { CALL_BY_POINTER = 1, CALL_BY_STUB = 2, CALL_OF_GENERIC_VIRTUAL = 3 };

/* CORINFO_EH_CLAUSE. A catch has no flags. */
struct handler {
    uint32_t flags, try_offset, try_size, offset, size, filter_offset;
};

enum { HANDLER_HAS_FILTER = 1 };

/* CORINFO_FIELD_INFO */
struct field_info {
    uint32_t accessor, flags, helper, offset, type;
};

/* CORINFO_FIELD_ACCESSOR: the fields that code reaches without calling a helper. */
enum { FIELD_OF_INSTANCE = 0 };
enum { FIELD_AT_STATIC_ADDRESS = 4, FIELD_AT_IMAGE_ADDRESS = 5 };
enum { FIELD_OF_UNINITIALISED_CLASS = 0x20 };

/* CorInfoInitClassResult */
enum { CLASS_IS_INITIALISED = 1, CLASS_NEEDS_CHECK = 2 };

/* CORINFO_CONST_LOOKUP: the address of some code, or of a cell that holds that address. */
struct call_target {
    uint32_t access;
    void *address;
};

enum { ACCESS_DIRECT, ACCESS_THROUGH_CELL };

/* CORINFO_DEVIRTUALIZATION_INFO */
struct virtual_query {
    method_handle declared;
    void *object_class, *context;
    struct token_query *token;
    method_handle target;
    /* The rest is laid out like this only if the runtime `unboxes_when_devirtualizing`. */
    uint64_t unused[2];
    struct token_query target_token, unboxed_token;
};

enum { ATTRIBUTE_VIRTUAL = 0x40, ATTRIBUTE_FORCE_INLINE = 0x10000, ATTRIBUTE_DONT_INLINE = 0x10000000 };
enum { MARK_BAD_INLINEE = 1, MARK_SWITCHED_TO_MIN_OPT = 8, MARK_SWITCHED_TO_OPTIMISED = 0x10 };
enum { CALL_INFO_FOR_LDFTN = 0x20 };
enum { RESULT_INLINED = 0, RESULT_CANDIDATE = 2, RESULT_FAILED = -1, RESULT_NEVER = -2 };
enum { TAIL_CALL_FAILED = -1 };
enum { CONVENTION_HAS_THIS = 0x20, CONVENTION_EXPLICIT_THIS = 0x40, CONVENTION_HAS_TYPE_PARAMETER = 0x80 };
enum { CLASS_IS_STRUCT = 0x10000, CLASS_HAS_VARIABLE_SIZE = 0x40000, CLASS_IS_DELEGATE = 0x2000000 };
enum { METHOD_INVOKES_DELEGATE = 0x40000 };

/* With `this`. */
static inline uint32_t signature_arguments(const struct signature *signature)
{
    uint32_t receiver = signature->convention & (CONVENTION_HAS_THIS | CONVENTION_EXPLICIT_THIS);
    return signature->argument_count + (receiver == CONVENTION_HAS_THIS ? 1U : 0U);
}

/* CORJIT_FLAGS */
enum {
    JIT_DEBUG_CODE = 1 << 2,
    JIT_MIN_OPT = 1 << 5,
    JIT_OSR = 1 << 7,
    JIT_INSTRUMENTED = 1 << 18,
    JIT_HAS_NATIVE_CALLERS = 1 << 24,
    JIT_TIER0 = 1 << 26,
    JIT_TIER1 = 1 << 27
};

/* CorInfoType. These numbers go into ids, so a runtime's own are translated by ee_type_code. */
enum {
    TYPE_VOID = 1,
    TYPE_STRING = 16,
    TYPE_POINTER = 17,
    TYPE_BY_REFERENCE = 18,
    TYPE_STRUCT = 19,
    TYPE_CLASS = 20,
    TYPE_CODES = 23,
    TYPE_MASK = 0x3f
};

/* The runtime's ICorJitInfo for one compilation. */
struct ee {
    struct object *object;
    const struct runtime *runtime;
};

/* Also drops the modifiers that getArgType adds to a code. */
static inline uint32_t ee_type_code(const struct ee *ee, uint32_t runtimes_code)
{
    const uint8_t *codes = ee->runtime->type_codes;
    return codes ? codes[runtimes_code & TYPE_MASK] : runtimes_code & TYPE_MASK;
}

/* Calls one of its functions. The types are in parentheses, and start with that of `this`. */
#define EE_CALL(ee, slot, result_type, argument_types, ...)                                                  \
    ((result_type(*) argument_types)(ee)->object->functions[(ee)->runtime->slots[slot]])((ee)->object,       \
                                                                                         __VA_ARGS__)

/* Runs `questions`, and returns false if the runtime threw, as it does when it cannot load a type. */
static inline bool ee_try(const struct ee *ee, void (*questions)(void *context), void *context)
{
    return EE_CALL(ee, runWithErrorTrap, bool, (void *, void (*)(void *), void *), questions, context);
}

/* The type code of an argument or a local. For a struct, it also gives the class. */
static inline uint32_t ee_argument_type(const struct ee *ee, struct signature *signature, void *argument,
                                        class_handle *type)
{
    return ee_type_code(ee, EE_CALL(ee, getArgType, uint32_t, (void *, void *, void *, class_handle *),
                                    signature, argument, type));
}

static inline struct handler ee_handler(const struct ee *ee, method_handle method, uint32_t number)
{
    struct handler handler = {0};
    EE_CALL(ee, getEHinfo, void, (void *, method_handle, uint32_t, struct handler *), method, number,
            &handler);
    return handler;
}

/* ICorJitCompiler::compileMethod, which gives 0 for success. */
typedef int compile_function(struct object *jit, struct object *ee, struct method_body *body, uint32_t flags,
                             uint8_t **code, uint32_t *code_size);

#endif
