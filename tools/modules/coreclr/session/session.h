/*
 * What the module holds for the life of a process. It is set up before the first compilation, and never torn
 * down, since other threads may still be compiling when the process exits.
 */
#ifndef INLAY_CORECLR_SESSION_H
#define INLAY_CORECLR_SESSION_H

#include "coreclr/arch/arch.h"
#include "coreclr/jit.h"
#include "coreclr/names/permanent_cache.h"
#include "coreclr/runtime_settings.h"
#include "journal.h"
#include "process.h"
#include "runtime_config.h"

struct session {
    const char *run; /* the run's folder */
    struct settings settings;
    struct process process;
    char stem[PATH_MAX - 16]; /* the path of this process's files, without an ending */
    char version[64];
    struct runtime runtime;
    struct journal journal;
    inlay_policy policy;
    struct runtime_settings runtime_settings;
    char processor[PROCESSOR_TEXT_SIZE], config[CONFIG_TEXT_SIZE];
    const char *id_scheme;
    bool has_first_id_scheme, has_async_id_scheme;
    bool replays_profiles; /* the script has some, and they are wanted */
    atomic_bool is_tiered; /* some method has been compiled at a tier */
    atomic_bool has_lost_records;
    _Atomic uint32_t numbered_names; /* see struct recorded_node */
    struct permanent told;           /* the once-only events that the journal already has */
};

/* Whether the command wants this process. If so, one of the next two must follow. */
bool session_open(struct session *session, const char *runtime_folder);

/* Writes to the journal why the process runs untouched. */
void session_decline(struct session *session, enum process_choice why);

/* Opens the script and the recording, once `runtime` is filled in. A failure is in the journal. */
bool session_start(struct session *session);

/* Reports that a method was not recorded or steered. Only the first such loss is reported. */
void session_report_loss(struct session *session, const char *message);

#endif
