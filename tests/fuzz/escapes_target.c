/*
 * Following new objects through IL, which may be invalid. The input is up to four bodies, each after its size
 * in one byte, and the first is the root. A call's token says what became of it; see `struct fate`.
 */
#include <string.h>

#include "coreclr/evidence/escapes.h"
#include "coreclr/il.h"
#include "coreclr/results/refusal_causes.h"
#include "coreclr/symbols/cursor.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"

/* A body can inline itself, so the number of calls needs a bound. */
enum { BODIES = 4, MOST_CALLS = 200 };

struct fate {
    uint32_t callee : 8, argument_count : 8;
    uint32_t is_inlined : 1, has_result : 1, allocates : 1, is_of_delegate : 1;
    uint32_t is_guarded : 1, is_dead : 1, is_unvisited : 1;
};

struct program {
    struct compilation compilation;
    struct method methods[BODIES];
    size_t call_count;
};

/* In place of the runtime, which has the body of every method that is not empty. */
void causes_fetch_body(struct compilation *compilation, struct call *call)
{
    (void)compilation;
    call->has_body = call->callee->il != NULL;
}

static void import(struct program *program, struct call *owner);

static void add_call(struct program *program, struct site *site)
{
    struct fate fate;
    memcpy(&fate, &site->token, sizeof fate);
    site->was_imported = !fate.is_dead;
    site->argument_count = fate.argument_count;
    site->has_result = fate.has_result;
    site->is_of_delegate = fate.is_of_delegate;
    site->new_class = fate.allocates ? (class_handle)site : NULL;
    if (fate.is_unvisited || program->call_count++ >= MOST_CALLS)
        return;
    struct call call = {.callee = &program->methods[fate.callee % BODIES],
                        .site = site,
                        .parent = site->owner,
                        .flags = fate.is_guarded ? INLAY_GUARDED : 0,
                        .state = fate.is_inlined ? CALL_INLINED : CALL_FAILED_EARLY};
    site->calls = arena_copy(&program->compilation.arena, &call, sizeof call);
    require(site->calls, "out of memory");
    if (fate.is_inlined)
        import(program, site->calls);
}

static void import(struct program *program, struct call *owner)
{
    struct aliases *aliases = &program->compilation.aliases;
    struct method_body body = {.il = owner->callee->il, .il_size = owner->callee->il_size};
    /* The root always has a tag, so the list of sites is never NULL. */
    aliases_tag(aliases, owner, &body);
    aliases_rewrite(aliases, owner, &body);
    for (uint32_t i = 0; i < owner->alias_count; i++)
        add_call(program, aliases->sites[owner->first_alias + i]);
}

static void check_received(const struct allocation *made)
{
    require(made->kind != ARGUMENT_OF_ROOT && made->escapes,
            "a call receives an object that does not escape");
    require(made->statement <= made->offset && made->offset < made->holder->callee->il_size,
            "an allocation is outside its statement or its method");
    char place[16];
    require(!allocation_print_place(made, place, sizeof place) || strlen(place) < sizeof place,
            "a place does not fit");
}

void fuzz_escapes(const uint8_t *bytes, size_t size)
{
    struct program program = {0};
    struct compilation *compilation = &program.compilation;
    struct cursor input = {.at = bytes, .left = size};
    /* A body in the arena could be overrun unnoticed. */
    uint8_t *bodies[BODIES] = {0};
    for (size_t i = 0; i < BODIES; i++) {
        struct cursor body = cursor_take(&input, cursor_number(&input, 1));
        if (body.left && (bodies[i] = malloc(body.left)))
            program.methods[i] =
                (struct method){.il = memcpy(bodies[i], body.at, body.left), .il_size = (uint32_t)body.left};
    }
    compilation->aliases.arena = &compilation->arena;
    compilation->root = (struct call){.callee = program.methods, .state = CALL_INLINED};
    import(&program, &compilation->root);
    escapes_find(compilation);
    for (uint32_t i = 0; i < compilation->aliases.count; i++)
        if (compilation->aliases.sites[i]->received)
            check_received(compilation->aliases.sites[i]->received);
    arena_free(&compilation->arena);
    for (size_t i = 0; i < BODIES; i++)
        free(bodies[i]);
}
