#include "state_hooks.h"

#include "coreclr/compilation.h"
#include "coreclr/evidence/evidence.h"
#include "coreclr/interception/hooks.h"
#include "coreclr/names/naming.h"
#include "coreclr/sampling/code_description.h"
#include "helper_calls.h"
#include "histograms.h"
#include "uninitialised_statics.h"

/* ---- Counts ---- */

/* A runtime that has no `is_dynamic` ignores it, so it is always passed on. */
static int32_t get_profile(struct compilation *self, method_handle handle, struct schema_row **rows,
                           uint32_t *row_count, uint8_t **data, int32_t *source, bool *is_dynamic)
{
    int32_t result = FORWARD(self, getPgoInstrumentationResults, int32_t,
                             (void *, method_handle, void *, void *, void *, void *, void *), handle, rows,
                             row_count, data, source, is_dynamic);
    struct method *method = methods_get(&self->methods, handle);
    if (!method)
        return result;
    struct profile_answer answer = {result, *rows, *row_count, *data, *source};
    profiles_answer(&self->profiles, method, &answer);
    if (answer.result < 0 && result < 0)
        return result;
    *rows = answer.rows;
    *row_count = answer.row_count;
    *data = answer.data;
    *source = answer.source;
    return answer.result;
}

static int32_t allocate_counters(struct compilation *self, method_handle handle, struct schema_row *rows,
                                 uint32_t row_count, uint8_t **data)
{
    int32_t result =
        FORWARD(self, allocPgoInstrumentationBySchema, int32_t,
                (void *, method_handle, void *, uint32_t, void *), handle, rows, row_count, data);
    struct method *method =
        result == 0 && self->session->replays_profiles ? methods_get(&self->methods, handle) : NULL;
    if (method && naming_is_permanent(&self->methods, method))
        histograms_add(rows, row_count, *data);
    return result;
}

/* ---- Helpers ---- */

static void *get_helper(struct compilation *self, uint32_t helper, void **cell)
{
    void *code = FORWARD(self, getHelperFtn, void *, (void *, uint32_t, void **), helper, cell);
    if (!cell) {
        description_note_helper(self, helper, code);
        return code;
    }
    struct call_target target = {code ? ACCESS_DIRECT : ACCESS_THROUGH_CELL, code ? code : *cell};
    helper_calls_answer(&self->profiles, helper, &target);
    description_note_helper(self, helper, target.address);
    *cell = target.access == ACCESS_DIRECT ? NULL : target.address;
    return target.access == ACCESS_DIRECT ? target.address : NULL;
}

static void look_up_helper(struct compilation *self, uint32_t helper, struct call_target *target,
                           method_handle *method)
{
    hooks_look_up_helper(self, helper, target, method);
    if (!target)
        return;
    helper_calls_answer(&self->profiles, helper, target);
    description_note_helper(self, helper, target->address);
}

/* ---- Static fields ---- */

/* Only an optimised compilation of a tiered program keeps a profile to note them in. */
static bool follows_statics(const struct compilation *self)
{
    return self->session->is_tiered && (!(self->jit_flags & JIT_TIER0) || self->was_switched_to_optimised);
}

/*
 * Any other static field, such as a thread's own, is reached through a helper that initialises its class. The
 * runtime never asks for a check there, so neither may a replay.
 */
static bool may_need_check(const struct field_info *info)
{
    return info->accessor == FIELD_AT_STATIC_ADDRESS || info->accessor == FIELD_AT_IMAGE_ADDRESS;
}

static bool collects_evidence(const struct compilation *self)
{
    return self->session->settings.samples && self->session->settings.records;
}

static void note_field_of_uninitialised_class(struct compilation *self, const struct token_query *query)
{
    struct site *site = query == self->sites.resolved_query ? self->sites.resolved_site : NULL;
    if (site && collects_evidence(self))
        evidence_uninitialised(self, site->owner, site->offset, query->type);
}

/* A method of a class with a static constructor must run that first. NULL stands for the root. */
static void note_method_of_uninitialised_class(struct compilation *self, method_handle method)
{
    struct call *body = method ? sites_candidate(&self->sites) : &self->root;
    if (body && collects_evidence(self))
        evidence_uninitialised(
            self, body, INLAY_UNKNOWN_OFFSET,
            FORWARD(self, getMethodClass, class_handle, (void *, void *), body->callee->entry.handle));
}

static void get_field_info(struct compilation *self, struct token_query *query, method_handle caller,
                           uint32_t access, struct field_info *info)
{
    FORWARD(self, getFieldInfo, void, (void *, void *, method_handle, uint32_t, void *), query, caller,
            access, info);
    description_note_field(self, query, info);
    if (may_need_check(info) && follows_statics(self) &&
        statics_is_uninitialised(&self->profiles, query->field, info->flags & FIELD_OF_UNINITIALISED_CLASS))
        info->flags |= FIELD_OF_UNINITIALISED_CLASS;
    if (info->flags & FIELD_OF_UNINITIALISED_CLASS)
        note_field_of_uninitialised_class(self, query);
}

static uint32_t init_class(struct compilation *self, field_handle field, method_handle method, void *context)
{
    uint32_t answer = FORWARD(self, initClass, uint32_t, (void *, field_handle, method_handle, void *), field,
                              method, context);
    if (follows_statics(self) && (answer == CLASS_IS_INITIALISED || answer == CLASS_NEEDS_CHECK) &&
        statics_needs_check(&self->profiles, field, method, answer == CLASS_NEEDS_CHECK))
        answer = CLASS_NEEDS_CHECK;
    if (answer == CLASS_NEEDS_CHECK && !field)
        note_method_of_uninitialised_class(self, method);
    return answer;
}

static bool get_field_content(struct compilation *self, field_handle field, uint8_t *buffer, int size,
                              int offset, bool ignores_movable_objects)
{
    return !statics_hides_value(&self->profiles, field) &&
           FORWARD(self, getStaticFieldContent, bool, (void *, field_handle, void *, int, int, bool), field,
                   buffer, size, offset, ignores_movable_objects);
}

static class_handle get_class_in_field(struct compilation *self, field_handle field, bool *may_change)
{
    if (!statics_hides_value(&self->profiles, field))
        return FORWARD(self, getStaticFieldCurrentClass, class_handle, (void *, field_handle, bool *), field,
                       may_change);
    if (may_change)
        *may_change = true;
    return NULL;
}

const virtual_function state_hooks[SLOT_COUNT] = {
    [getPgoInstrumentationResults] = (virtual_function)get_profile,
    [allocPgoInstrumentationBySchema] = (virtual_function)allocate_counters,
    [getHelperFtn] = (virtual_function)get_helper,
    [getHelperFtnLookup] = (virtual_function)look_up_helper,
    [getFieldInfo] = (virtual_function)get_field_info,
    [initClass] = (virtual_function)init_class,
    [getStaticFieldContent] = (virtual_function)get_field_content,
    [getStaticFieldCurrentClass] = (virtual_function)get_class_in_field,
};
