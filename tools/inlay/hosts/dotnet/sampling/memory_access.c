#include "hosts/dotnet/sampling/memory_access.h"

#include "coreclr/il.h"

/* An object starts with its class. An array or a string has its length next, and then its items. */
enum { LENGTH_OFFSET = 8, FIRST_ELEMENT_OFFSET = 16 };

enum { IL_LDFLDA = 0x7c, IL_LDLEN = 0x8e, IL_FIRST_ELEMENT = 0x8f, IL_LAST_ELEMENT = 0xa4 };
enum { IL_FIRST_INDIRECT = 0x46, IL_LAST_INDIRECT = 0x57 };

static bool is_of_element(const struct step *step)
{
    return step->opcode >= IL_FIRST_ELEMENT && step->opcode <= IL_LAST_ELEMENT;
}

/* Whether the address can be that of something that starts at an offset in an object or a structure. */
static bool is_at(const struct machine_instruction *instruction, int64_t offset, const struct inlined_il *il,
                  const struct index_set *others)
{
    int64_t rest = instruction->displacement - offset;
    if (rest == 0 || instruction->addressing == ADDRESS_WITH_INDEX)
        return rest == 0 || rest == FIRST_ELEMENT_OFFSET;
    for (uint32_t i = 0; i < others->count; i++) {
        const struct step *outer = &il->steps[others->items[i]];
        if (outer->is_of_structure ? outer->field_offset == rest
                                   : is_of_element(outer) && rest >= FIRST_ELEMENT_OFFSET)
            return true;
    }
    return false;
}

bool access_fits_step(const struct machine_instruction *instruction, const struct inlined_il *il,
                      const struct step *step, const struct index_set *others)
{
    int64_t offset = instruction->displacement;
    bool has_index = instruction->addressing == ADDRESS_WITH_INDEX;
    /* The JIT may know the address of an object, and add any offset to it. */
    if (instruction->addressing == ADDRESS_IS_CONSTANT)
        return true;
    if (step->opcode == IL_LDFLDA)
        return offset == 0 && !has_index; /* a check for null */
    if (step->field_offset != NO_FIELD)
        return step->is_of_structure ? offset >= step->field_offset
                                     : is_at(instruction, step->field_offset, il, others);
    if (step->opcode == IL_LDLEN)
        return offset == LENGTH_OFFSET && !has_index;
    if (is_of_element(step))
        return offset >= LENGTH_OFFSET;
    if (step->opcode >= IL_FIRST_INDIRECT && step->opcode <= IL_LAST_INDIRECT)
        return has_index || is_at(instruction, 0, il, others);
    /* An intrinsic may index a string or a span, and the rest reads an object's class or a delegate's fields.
     */
    if (step->operations == OPERATIONS_ALL || step->operations & OPERATION_STORE)
        return has_index || offset <= FIRST_ELEMENT_OFFSET;
    return !has_index && (offset == 0 || instruction->prepares_call);
}
