#include "methods.h"

void *known_get(struct known *known, struct arena *arena, void *handle, size_t size)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    struct known_entry **bucket =
        &known->buckets[(uintptr_t)handle * golden_ratio >> (64 - KNOWN_BUCKET_BITS)];
    struct known_entry *entry = *bucket;
    while (entry && entry->handle != handle)
        entry = entry->next;
    if (entry)
        return entry;

    entry = arena_zeroed(arena, size);
    if (entry) {
        *entry = (struct known_entry){handle, *bucket};
        *bucket = entry;
    }
    return entry;
}

struct method *methods_get(struct methods *methods, method_handle handle)
{
    return handle ? known_get(&methods->methods, methods->arena, handle, sizeof(struct method)) : NULL;
}

void method_remember_body(struct method *method, const struct method_body *body)
{
    if (!method)
        return;
    method->module = body->module;
    method->il = body->il;
    method->il_size = body->il_size;
    method->argument_count = signature_arguments(&body->arguments);
    method->local_count = body->locals.argument_count;
    method->locals = body->locals;
    method->handler_count = body->handler_count;
}
