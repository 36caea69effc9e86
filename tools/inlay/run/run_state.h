/* What a run is asked to do, and what has become of it. */
#ifndef INLAY_RUN_RUN_STATE_H
#define INLAY_RUN_RUN_STATE_H

#include "base/strings.h"
#include "run/audit/audit.h"
#include "run/benchmark.h"
#include "run/child.h"
#include "run/host.h"
#include "run/missed_processes.h"
#include "run/sampling/sampler.h"
#include "run/sealed.h"

struct run_options {
    bool records;
    bool samples; /* the recording also says where the CPU time went */
    bool counts_allocation;
    bool keeps_launches;  /* a benchmark's processes can be started again, until the command ends */
    bool audits;          /* compare the journals with the script */
    bool verbose;         /* the audit lists what it counts */
    bool quiet;           /* the host says nothing but warnings */
    bool limits_journals; /* for a program that may run for ever; not for one that is recorded */
    bool must_start;      /* the program starts, with its script, even if no file can be written */
    bool shares_core;     /* it runs on one core, the same as the programs that run beside it */
    bool repeatable, strict, ignores_profiles;
    double sample_delay; /* the seconds at the start that the samples leave out */
    inlay_fallback unlisted_methods, unlisted_calls;
    const char *process;                   /* a pattern that chooses the processes to hook, or NULL */
    const char *of_host[MAX_HOST_OPTIONS]; /* see run_host_option */
};

enum { MAX_PROCESS_PATTERN = sizeof((struct settings *)0)->process - 1 };

/* What to run. All that it points to must outlive the run. */
struct run_request {
    const struct host *host;
    const char *other_hosts;   /* advice on --host if nobody chose this one, or else NULL */
    const inlay_table *script; /* to replay, or NULL */
    struct run_options options;
    char *const *program;
    /* If there are any, these run one after another in the program's place, and the timeout is for each. */
    const struct launch *launches;
    size_t launch_count;
    enum child_mode child_mode;
    double timeout;                  /* in seconds, or 0 */
    const inlay_entry *disassembled; /* the roots whose code the host's `listing` will be asked for */
    size_t disassembled_count;
};

/* Starts with only `request` set. */
struct run {
    struct run_request request;

    bool started; /* if not, either `trouble` or `result.start_error` says why */
    struct process_result result;
    int interruption; /* a signal that asked the command to stop, and stopped an unattended program; or 0 */
    bool has_trouble; /* inlay itself failed, so the results are incomplete and say nothing of the program */
    inlay_error trouble;
    bool lacks_results; /* the script was applied, but a process could not say what became of it */
    inlay_error why_lacking;
    bool has_lost_sampler; /* it died before the program ended */
    struct journals journals;
    struct missed_processes missed;
    struct audit audit;
    inlay_table *shared_recording; /* of a host that embeds the library, if any process opened it */

    char *folder; /* without `has_folder`, it is only the run's name */
    bool has_folder;
    struct sealed_file sealed_settings, sealed_script;
    struct environment environment;
    int notices;
    struct sampler sampler;
    int locked_folder; /* systemd-tmpfiles removes old files, but not from a folder that is locked */
    int open_settings; /* kept open, so that `inlay snapshot` can find the folder from our process number */
    inlay_engine *audited_script;
};

/* The path of a file in the run's folder. */
const char *run_path(struct strings *strings, const struct run *run, const char *name);

/* The value of one of the host's own options: "" for a switch, and NULL if it was not given. */
const char *run_host_option(const struct run *run, const char *name);

/* Keeps the first trouble. */
void run_note_trouble(struct run *run, const inlay_error *error);

/* The same for results that could not be written. That is trouble too, unless the run limits its journals. */
void run_note_missing_results(struct run *run, const inlay_error *error);

#endif
