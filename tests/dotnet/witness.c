/*
 * A profiler that prints the JIT's own inline tree for each method, to check the module's against. It needs
 * DOTNET_RichDebugInfo=1, and .NET 9: the links are wrong in 8 and the offsets in 10.
 */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "coreclr/arch/arch.h"
#include "coreclr/interception/jit_patch.h"

enum { REPORT_RICH_MAPPINGS = 105 };

/* Index 0 is the root, and also means "none". Siblings are linked newest first. */
struct tree_node {
    method_handle method;
    uint32_t offset, child, sibling;
};

static struct runtime runtime;
static virtual_function functions[PROXY_FUNCTIONS];
static compile_function *next_compile_method;

uint32_t DllGetClassObject(const void *class_id, const void *interface_id, void **factory);

static uint32_t token_of(const struct proxy *self, const struct tree_node *node)
{
    return EE_CALL(&self->ee, getMethodDefFromMethod, uint32_t, (void *, method_handle), node->method);
}

static void print_siblings(const struct proxy *self, const struct tree_node *nodes, uint32_t index)
{
    if (index == 0)
        return;
    print_siblings(self, nodes, nodes[index].sibling);
    fprintf(stderr, "(%" PRIx32 "@%" PRIu32, token_of(self, &nodes[index]), nodes[index].offset);
    print_siblings(self, nodes, nodes[index].child);
    fputc(')', stderr);
}

/* The arrays are left to leak. */
static void report_rich_mappings(const struct proxy *self, const struct tree_node *nodes)
{
    flockfile(stderr);
    fprintf(stderr, "%" PRIx32, token_of(self, nodes));
    print_siblings(self, nodes, nodes->child);
    fputc('\n', stderr);
    funlockfile(stderr);
}

static int compile_method(struct object *jit, struct object *ee, struct method_body *body, uint32_t flags,
                          uint8_t **code, uint32_t *code_size)
{
    struct proxy proxy = {{functions}, {ee, &runtime}};
    return next_compile_method(jit, &proxy.object, body, flags, code, code_size);
}

uint32_t DllGetClassObject(const void *class_id, const void *interface_id, void **factory)
{
    (void)class_id;
    (void)interface_id;
    /* The test puts the runtime's folder on the library path. */
    void *library = dlopen("libclrjit.so", RTLD_NOW);
    struct object *jit = library ? patch_find_jit(library, &runtime) : NULL;
    if (jit && strcmp(runtime.major_version, "9") == 0) {
        setvbuf(stderr, NULL, _IOLBF, 0);
        memcpy(functions, proxy_forwarders, sizeof functions);
        functions[REPORT_RICH_MAPPINGS] = (virtual_function)report_rich_mappings;
        next_compile_method = patch_compile_method(jit, compile_method);
    }
    *factory = NULL;
    return UINT32_C(0x80040111);
}
