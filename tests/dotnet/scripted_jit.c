#include "scripted_jit.h"

#include "base/buffer.h"

struct scripted_jit jit;

/* A method's handle is the address of its letter. */
static char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static method_handle handle_of(char name)
{
    return name ? (method_handle)&letters[name - 'A'] : NULL;
}

void jit_begin(void)
{
    jit.ee.runtime = &jit.runtime;
    jit.methods = (struct methods){.ee = &jit.ee, .arena = &jit.arena};
    jit.root = (struct call){.callee = jit_method('R'), .state = CALL_INLINED};
    jit.sites = (struct sites){.methods = &jit.methods, .root = &jit.root};
}

void jit_end(void)
{
    arena_free(&jit.arena);
}

struct method *jit_method(char name)
{
    return methods_get(&jit.methods, handle_of(name));
}

struct site *jit_site(struct call *owner, uint32_t offset)
{
    return arena_copy(&jit.arena, &(struct site){.owner = owner, .offset = offset}, sizeof(struct site));
}

void jit_describe(struct site *site, char declared)
{
    sites_token_resolved(&jit.sites, &jit.query, site);
    sites_call_described(&jit.sites, &jit.query, jit_method(declared));
}

static void resolve_virtual_method(char declared, char target, struct token_query *token)
{
    struct virtual_query query = {
        .declared = handle_of(declared), .token = token, .target = handle_of(target)};
    sites_devirtualized(&jit.sites, &query);
    sites_attributes_asked(&jit.sites, jit_method(target));
}

void jit_devirtualize(char declared, char target)
{
    resolve_virtual_method(declared, target, &jit.query);
}

void jit_devirtualize_without_token(char declared, char target)
{
    resolve_virtual_method(declared, target, NULL);
}

static struct call *fetch_and_accept(char named, char fetched)
{
    struct call *call = sites_body_fetched(&jit.sites, jit_method(fetched));
    cr_assert(call && sites_candidate(&jit.sites) == call);
    cr_assert_eq(sites_visit_ended(&jit.sites, jit_method(named), RESULT_CANDIDATE, "candidate"), call);
    return call;
}

struct call *jit_accept(char callee)
{
    sites_visit_begun(&jit.sites, jit_method(callee));
    return fetch_and_accept(callee, callee);
}

struct call *jit_accept_guarded(char declared, char target)
{
    sites_visit_begun(&jit.sites, jit_method(declared));
    sites_attributes_asked(&jit.sites, jit_method(target));
    return fetch_and_accept(declared, target);
}

struct call *jit_reject(char callee, const char *reason)
{
    sites_visit_begun(&jit.sites, jit_method(callee));
    return sites_visit_ended(&jit.sites, jit_method(callee), RESULT_FAILED, reason);
}

struct call *jit_import(struct call *owner, uint32_t offset, char callee)
{
    jit_describe(jit_site(owner, offset), callee);
    return jit_accept(callee);
}

struct call *jit_import_virtual(struct call *owner, uint32_t offset, char declared)
{
    jit_describe(jit_site(owner, offset), declared);
    return jit_reject(declared, "target not direct");
}

void jit_begin_expansion(struct call *call)
{
    sites_visit_begun(&jit.sites, call->callee);
    sites_tag_seen(&jit.sites, jit_site(call, 0));
}

struct call *jit_end_expansion(struct call *call, int result)
{
    return sites_visit_ended(&jit.sites, call->callee, result, "expanded");
}

void jit_inline(struct call *call)
{
    jit_begin_expansion(call);
    cr_assert_eq(jit_end_expansion(call, RESULT_INLINED), call);
}

struct call *jit_expand_unnamed(char callee, int result)
{
    sites_visit_begun(&jit.sites, jit_method(callee));
    return sites_visit_ended(&jit.sites, jit_method(callee), result, "expanded");
}

static void describe_call(const struct call *call, struct buffer *out)
{
    static const char *const states[] = {
        [CALL_FAILED_EARLY] = "failed early", [CALL_WAITING] = "waiting",
        [CALL_FAILED_LATE] = "failed late",   [CALL_INLINED] = "inlined",
        [CALL_SUPERSEDED] = "superseded",
    };
    inl_buffer_printf(out, "%c@", *(const char *)call->callee->entry.handle);
    if (call->site->offset == INLAY_UNKNOWN_OFFSET)
        inl_buffer_text(out, "?");
    else
        inl_buffer_printf(out, "%u", call->site->offset);
    inl_buffer_printf(out, " %s", states[call->state]);
    if (call->flags & INLAY_DEVIRTUALIZED)
        inl_buffer_text(out, call->flags & INLAY_GUARDED ? " guarded" : " devirtualized");
    if (call->flags & INLAY_UNBOXED)
        inl_buffer_text(out, " unboxed");
}

static void describe_children(const struct call *parent, struct buffer *out)
{
    for (const struct call *call = parent->first_child; call; call = call->next) {
        cr_expect(call->parent == parent && call->depth == parent->depth + 1);
        describe_call(call, out);
        if (call->first_child) {
            inl_buffer_text(out, " (");
            describe_children(call, out);
            inl_buffer_text(out, ")");
        }
        inl_buffer_text(out, call->next ? ", " : "");
    }
}

void expect_calls(const char *expected)
{
    struct buffer tree = {0};
    describe_children(&jit.root, &tree);
    const char *actual = inl_buffer_string(&tree);
    cr_expect(strcmp(actual, expected) == 0, "the calls are\n%s\nand not\n%s", actual, expected);
    inl_buffer_free(&tree);
}
