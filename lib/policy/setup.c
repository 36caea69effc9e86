/* Opening and closing the script and the recording of a host's policy. */
#include <stdlib.h>

#include "base/error.h"
#include "engine/engine.h"

static const char *variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && value[0] ? value : NULL;
}

/* A script is recorded again with the ids that it has, if the host can compute those. */
static inlay_status state_id_scheme(inlay_builder *header, inlay_engine *engine, const char *known,
                                    inlay_error *error)
{
    inlay_context script = engine ? inlay_begin(engine, (inlay_method){0}, 0) : (inlay_context){0};
    const char *stated =
        engine ? inlay_node_value(inlay_context_table(script), INLAY_SCRIPT, INLAY_KEY_ID_SCHEME) : NULL;
    char *scheme =
        stated && inl_is_known_scheme(known, stated) ? strdup(stated) : strndup(known, strcspn(known, "\n"));
    if (engine)
        inlay_end(script);
    inlay_status status =
        scheme ? inlay_builder_attribute(header, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME, scheme, error)
               : inl_fail_memory(error);
    free(scheme);
    return status;
}

static inlay_status fill_header(inlay_builder *header, inlay_engine *engine, const inlay_setup *setup,
                                inlay_error *error)
{
    INL_TRY(inlay_builder_set(header, INLAY_SCRIPT, &(inlay_entry){.unlisted_methods = INLAY_FALLBACK_HOST},
                              error));
    if (setup->options && setup->options->id_scheme)
        INL_TRY(state_id_scheme(header, engine, setup->options->id_scheme, error));
    for (const inlay_attribute *it = setup->attributes; it && it->key; it++)
        if (it->value && it->value[0])
            INL_TRY(inlay_builder_attribute(header, INLAY_SCRIPT, it->key, it->value, error));
    return INLAY_OK;
}

static inlay_status open_recording(inlay_policy *policy, const inlay_setup *setup, uint64_t flags,
                                   inlay_error *error)
{
    inlay_builder *builder;
    INL_TRY(inlay_builder_new(&builder, error));
    inlay_status status = fill_header(builder, policy->engine, setup, error);
    if (status != INLAY_OK) {
        inlay_builder_free(builder);
        return status;
    }
    inlay_table *header;
    INL_TRY(inlay_builder_finish(builder, &header, error));
    status = inlay_recorder_open(&policy->recorder, setup->recording, header, flags, error);
    inlay_table_free(header);
    return status;
}

static inlay_status start(inlay_policy *policy, inlay_setup setup, inlay_error *error)
{
    inlay_policy started = *policy;
    bool follows_command = !setup.script && !setup.recording;
    if (follows_command) {
        setup.script = variable("INLAY_SCRIPT");
        setup.recording = variable("INLAY_RECORD");
        started.flags |= variable("INLAY_STRICT") ? INLAY_STRICT : 0;
    }
    if ((setup.script && policy->engine) || (setup.recording && policy->recorder))
        return inl_fail(error, INLAY_ERROR_MISUSE, "the policy already has %s",
                        setup.script && policy->engine ? "an engine" : "a recorder");
    if (setup.script)
        INL_TRY(inlay_open(&started.engine, setup.script, setup.options, error));
    inlay_status status = setup.recording
                              ? open_recording(&started, &setup, follows_command ? INLAY_APPEND : 0, error)
                              : INLAY_OK;
    if (status == INLAY_OK)
        *policy = started;
    else if (setup.script)
        inlay_close(started.engine);
    return status;
}

inlay_status inlay_start(inlay_policy *policy, const inlay_setup *setup, inlay_error *error)
{
    return start(policy, setup ? *setup : (inlay_setup){0}, error);
}

inlay_status inlay_finish(inlay_policy *policy, inlay_error *error)
{
    inlay_close(policy->engine);
    inlay_status status = inlay_recorder_close(policy->recorder, error);
    policy->engine = NULL;
    policy->recorder = NULL;
    return status;
}
