#include "generated_ids.h"

#include <string.h>

#include "coreclr/il.h"
#include "naming.h"
#include "types.h"

struct resolution {
    const struct ee *ee;
    struct token_query query;
};

static void resolve(void *context)
{
    struct resolution *resolution = context;
    EE_CALL(resolution->ee, resolveToken, void, (void *, struct token_query *), &resolution->query);
}

/* A generated method's tokens stand for handles that its maker already had, so resolving one loads nothing.
 */
static uint64_t id_of_token(struct methods *methods, const struct method_body *body, const uint8_t *operand)
{
    struct resolution resolution = {
        methods->ee, {.context = body->method, .module = body->module, .kind = TOKEN_OF_ANY_KIND}};
    memcpy(&resolution.query.token, operand, sizeof resolution.query.token);
    if (!ee_try(methods->ee, resolve, &resolution))
        return 0;
    const struct type *type = types_try_get(methods, resolution.query.type);
    struct method *method = methods_get(methods, resolution.query.method);
    return id_with_number(type ? type->id : 0, method ? naming_identity(methods, method).id : 0);
}

static uint64_t id_with_operand(struct methods *methods, uint64_t id, const struct method_body *body,
                                const struct il_cursor *at)
{
    if (at->has_token)
        return id_with_number(id, id_of_token(methods, body, at->il + at->end - sizeof(uint32_t)));
    /* A 64-bit constant is often an address, which changes from run to run. */
    return at->opcode == IL_LDC_I8 ? id
                                   : id_with_number(id, il_shape(at->il + at->offset, at->end - at->offset));
}

uint64_t generated_root_id(struct methods *methods, uint64_t id, const struct method_body *body,
                           bool with_operands)
{
    for (struct il_cursor at = {.il = body->il, .size = body->il_size}; il_next(&at);) {
        id = id_with_number(id, at.opcode);
        if (with_operands)
            id = id_with_operand(methods, id, body, &at);
    }
    return id;
}
