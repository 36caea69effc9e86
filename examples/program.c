#include "program.h"

#include <string.h>

enum { LDARG_0 = 0x02, LDC_I4_S = 0x1f, CALL = 0x28, RET = 0x2a, XOR = 0x61 };

/* A linear congruential generator, so that every C library gives the same program. */
static uint32_t random_below(uint32_t *state, uint32_t limit)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 16) % limit;
}

static void emit(struct method *method, const uint8_t *bytes, uint32_t size)
{
    memcpy(method->il + method->il_size, bytes, size);
    method->il_size += size;
}

static void emit_call(struct method *method, struct method *callee, inlay_frequency frequency)
{
    method->calls[method->call_count++] = (struct call){callee, method->il_size, frequency};
    emit(method, (uint8_t[]){CALL}, 1);
    for (int shift = 0; shift < 32; shift += 8)
        emit(method, (uint8_t[]){(uint8_t)(callee->token >> shift)}, 1);
}

static void generate_body(struct program *program, struct method *method, uint32_t *state)
{
    emit(method, (uint8_t[]){LDARG_0}, 1);
    for (uint32_t calls = random_below(state, MAX_CALLS + 1); calls > 0; calls--) {
        struct method *callee = &program->methods[random_below(state, METHOD_COUNT)];
        emit_call(method, callee, INLAY_FREQUENCY_RARE + random_below(state, INLAY_FREQUENCY_HOT));
    }
    uint32_t most_steps = random_below(state, 4) ? 6 : 36;
    for (uint32_t steps = random_below(state, most_steps); steps > 0; steps--)
        emit(method, (uint8_t[]){LDC_I4_S, (uint8_t)steps, XOR}, 3);
    emit(method, (uint8_t[]){RET}, 1);
}

void program_generate(struct program *program, uint32_t seed)
{
    for (uint32_t i = 0; i < METHOD_COUNT; i++) {
        struct method *method = &program->methods[i];
        *method = (struct method){.token = FIRST_TOKEN + i};
        snprintf(method->name, sizeof method->name, "Demo.Class%u:Method%u(int):int", i / 10, i);
        method->force_inline = random_below(&seed, 20) == 0;
        method->has_handlers = random_below(&seed, 12) == 0;
    }
    for (uint32_t i = 0; i < METHOD_COUNT; i++)
        generate_body(program, &program->methods[i], &seed);
}
