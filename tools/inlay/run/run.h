/*
 * The one way to run a program under a host's module. A run has a private folder, which holds the script
 * before any clock starts, and afterwards each process's journal and recording.
 */
#ifndef INLAY_RUN_RUN_H
#define INLAY_RUN_RUN_H

#include "base/strings.h"
#include "run/audit.h"
#include "run/child.h"
#include "run/host.h"
#include "run/missed_processes.h"
#include "run/sealed.h"

struct run_options {
    bool records;
    bool samples;         /* the recording also says where the CPU time went */
    bool audits;          /* compare the journals with the script */
    bool verbose;         /* the audit lists what it counts */
    bool quiet;           /* the host says nothing but warnings */
    bool limits_journals; /* for a program that may run for ever; not for one that is recorded */
    bool must_start;      /* the program starts, with its script, even if no file can be written */
    bool shares_core;     /* it runs on one core, the same as the programs that run beside it */
    bool repeatable, preload, strict, ignores_profiles;
    inlay_fallback unlisted_methods, unlisted_calls;
    const char *process; /* a pattern that chooses the processes to hook, or NULL */
};

enum { MAX_PROCESS_PATTERN = sizeof((struct settings *)0)->process - 1 };

/* What to run. All that it points to must outlive the run. */
struct run_request {
    const struct host *host;
    const inlay_table *script; /* to replay, or NULL */
    struct run_options options;
    char *const *program;
    enum child_manner manner;
    double timeout; /* in seconds, or 0 */
    /* If this file name is set, the script is also written in this form, and named in INLAY_SCRIPT. */
    const char *exported_name;
    inlay_format exported_format;
    const inlay_entry *disassembled; /* the roots whose code the host's `listing` will be asked for */
    size_t disassembled_count;
};

/* Starts with only `request` set. */
struct run {
    struct run_request request;

    bool started; /* if not, either `trouble` or `ending.start_error` says why */
    struct ending ending;
    int interruption; /* a signal that asked the command to stop, and stopped an unattended program; or 0 */
    bool has_trouble; /* inlay itself failed, so the results are incomplete and say nothing of the program */
    inlay_error trouble;
    bool lacks_results; /* the script was applied, but a process could not say what became of it */
    inlay_error why_lacking;
    struct journals journals;
    struct missed_processes missed;
    struct audit audit;
    inlay_table *shared_recording; /* of a host that embeds the library, if any process opened it */

    char *folder; /* without `has_folder`, it is only the run's name */
    bool has_folder;
    struct sealed_file sealed_settings, sealed_script;
    struct environment environment;
    int notices;
    int locked_folder; /* systemd-tmpfiles removes old files, but not from a folder that is locked */
    int open_settings; /* kept open, so that `inlay snapshot` can find the folder from our process number */
    inlay_engine *audited_script;
};

/*
 * Runs the programs at the same time, and waits until all have ended. If one cannot be prepared, none starts.
 * Signals are held from here until each run has been passed to run_free.
 */
void run_programs(struct run *runs, size_t count);

/* The path of a file in the run's folder. */
const char *run_path(struct strings *strings, const struct run *run, const char *name);

/* Whether the journals reached their limit, so that they and the audit cover only the start of the run. */
bool run_has_full_journals(const struct run *run);

/* Keeps the first trouble. */
void run_note_trouble(struct run *run, const inlay_error *error);

/* The same for results that could not be written. That is trouble too, unless the run limits its journals. */
void run_note_missing_results(struct run *run, const inlay_error *error);

/* Leaves the folder in place, for the sake of what it holds. */
void run_keep_folder(struct run *run);

/* Removes the folder. `started`, `interruption`, `has_trouble` and the ending's numbers stay readable. */
void run_free(struct run *run);

#endif
