/* Beginning and ending the compilation of one root. */
#include "policy/record.h"
#include "table/fallbacks.h"
#include "table/rules/rule_index.h"

static inlay_context find_root(const struct compilation *compilation, const inlay_call *root)
{
    inlay_engine *engine = compilation->policy->engine;
    inlay_context context = inlay_begin(engine, root->method, root->variant);
    if (root->method.hash || !compilation->policy->name ||
        !inlay_root_needs_hash(context, root->method, root->variant))
        return context;
    inlay_end(context);
    return inlay_begin(engine, inl_hashed_method(compilation, root), root->variant);
}

inlay_context inlay_compilation_begin(inlay_compilation *compilation, const inlay_policy *policy,
                                      const inlay_call *root, void *user)
{
    struct compilation *self = (struct compilation *)compilation;
    /* Copying is quicker than the string instruction with which gcc would clear it. */
    static const struct compilation blank;
    *self = blank;
    self->root.call = *root;
    self->root.compilation = self;
    self->policy = policy;
    self->user = user;
    self->observed = policy->recorder || policy->report || policy->log || policy->never_inline;
    struct fallbacks script = {INLAY_FALLBACK_HOST, INLAY_FALLBACK_HOST};
    if (policy->engine) {
        self->root.context = find_root(self, root);
        self->table = inlay_context_table(self->root.context);
        self->has_rules = policy->name && self->table->rule_index;
        self->keeps_ancestors = self->has_rules && self->table->rule_index->has_via;
        self->may_need_hash = policy->name && self->table->may_need_hash;
        self->plain = !self->has_rules && !self->may_need_hash && !self->observed &&
                      !(policy->flags & INLAY_ATTRIBUTE_WINS);
        script = inl_fallbacks(self->table);
    }
    bool listed = self->root.context.verdict != INLAY_UNLISTED;
    self->unlisted_source = listed ? INLAY_BY_UNLISTED_CALL : INLAY_BY_UNLISTED_METHOD;
    self->unlisted_calls = policy->unlisted_calls ? policy->unlisted_calls : script.calls;
    self->root.state.fallback =
        (uint8_t)(policy->unlisted_methods ? policy->unlisted_methods : script.methods);
    return self->root.context;
}

inlay_status inlay_compilation_end(inlay_compilation *compilation, inlay_error *error)
{
    struct compilation *self = (struct compilation *)compilation;
    if (!self->policy)
        return inl_fail(error, INLAY_ERROR_MISUSE, "the compilation has already ended");
    inlay_status status = INLAY_OK;
    if (self->out_of_memory)
        status = inl_fail_memory(error);
    else if (self->policy->recorder)
        status = inl_record_finish(self, error);
    inlay_compilation_abandon(compilation);
    return status;
}

void inlay_compilation_abandon(inlay_compilation *compilation)
{
    struct compilation *self = (struct compilation *)compilation;
    if (!self || !self->policy)
        return;
    if (self->table)
        inlay_end(self->root.context);
    if (self->observed) {
        inl_buffer_free(&self->sites);
        inl_buffer_free(&self->attributes);
    }
    if (self->keeps_ancestors)
        inl_buffer_free(&self->attempted);
    self->policy = NULL;
}
