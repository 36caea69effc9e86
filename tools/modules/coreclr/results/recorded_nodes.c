#include "recorded_nodes.h"

#include <inttypes.h>
#include <stdio.h>

#include "coreclr/names/naming.h"

struct numbered_name {
    uint32_t number;
    const char *text; /* empty if the journal has it already */
};

static struct numbered_name name_of(struct compilation *compilation, struct method *method,
                                    bool with_signature)
{
    const struct method_notes *notes = naming_notes(&compilation->methods, method);
    uint32_t *own = method->new_name_numbers;
    uint32_t known =
        own[with_signature] || !notes ? own[with_signature] : notes->name_numbers[with_signature];
    const char *text = known ? NULL : naming_name(&compilation->methods, method, with_signature);
    if (!text)
        return (struct numbered_name){known, ""};
    if (!own[!with_signature]) {
        method->next_newly_named = compilation->newly_named;
        compilation->newly_named = method;
    }
    own[with_signature] = ++compilation->session->numbered_names;
    return (struct numbered_name){own[with_signature], text};
}

/* A later compilation may be able to load the types of a signature that this one lacks. */
void recorded_names_share(struct compilation *compilation)
{
    for (struct method *method = compilation->newly_named; method; method = method->next_newly_named) {
        struct method_notes *notes = naming_notes(&compilation->methods, method);
        for (size_t kind = 0; kind < (method->lacks_signature ? 1U : 2U); kind++)
            if (method->new_name_numbers[kind])
                atomic_store_explicit(&notes->name_numbers[kind], method->new_name_numbers[kind],
                                      memory_order_release);
    }
}

static uint16_t flags_of(const struct call *call)
{
    return (uint16_t)(call->flags | (call->callee->has_force_attribute ? INLAY_FORCE_INLINE : 0U) |
                      (call->state == CALL_INLINED ? 0U : INLAY_FAILED));
}

size_t recorded_node_open(struct compilation *compilation, const struct call *call, const char *reason)
{
    bool is_root = !call->parent;
    inlay_method identity =
        is_root ? compilation->identity : naming_identity(&compilation->methods, call->callee);
    struct numbered_name name = name_of(compilation, call->callee, call->state == CALL_INLINED);
    struct recorded_node node = {
        .id = identity.id,
        .token = identity.token,
        .name_number = name.number,
        .place = is_root ? compilation->variant : call->site->offset,
        .il_size = is_root ? call->callee->il_size : call->il_size,
        .flags = is_root ? 0 : flags_of(call),
        .depth = (uint16_t)call->depth,
    };
    size_t opened = batch_open(&compilation->batch, &node, sizeof node);
    batch_add_text(&compilation->batch, name.text);
    batch_add_text(&compilation->batch, reason ? reason : "");
    return opened;
}

void recorded_note(struct compilation *compilation, const char *key, const char *value)
{
    batch_add_text(&compilation->batch, key);
    batch_add_text(&compilation->batch, value);
}

void recorded_note_number(struct compilation *compilation, const char *key, uint32_t number)
{
    char digits[sizeof "4294967295"];
    snprintf(digits, sizeof digits, "%" PRIu32, number);
    recorded_note(compilation, key, digits);
}
