/* How to run one kind of compiler, and how to complete its recording. The hosts themselves are in hosts/. */
#ifndef INLAY_RUN_HOST_H
#define INLAY_RUN_HOST_H

#include "dialects/dialect.h"
#include "run/environment.h"

struct benchmark;
struct recording;
struct run;
struct run_options;
struct run_request;

enum { MAX_HOST_OPTIONS = 8 };

/* An option that only this host takes. Every command that runs a program offers it. */
struct host_option {
    const char *name;
    const char *argument; /* "PATTERN", or NULL for a switch */
    const char *help;
};

/* What a command's help says of this host. Either text may be NULL. */
struct host_help {
    const char *command;   /* "" for the list of commands; NULL ends a list */
    const char *paragraph; /* wrapped at 80 columns */
    const char *examples;  /* one command a line */
};

/* What the processes of a run allocated on the heaps that their runtime manages. */
struct allocation {
    double bytes;
    double resolution;         /* the most by which that may be too high */
    size_t processes_left_out; /* they are no part of the program, or the user did not choose them */
};

/* Every function may be NULL, but for explain_run. */
struct host {
    const char *name;     /* for messages */
    const char *word;     /* for --host */
    const char *known_as; /* what its users call the compiler, if that is not `name` */
    const struct dialect *dialect;

    bool can_be_sampled;    /* `annotate` adds where the CPU time went */
    bool can_be_timed;      /* it compiles while the program runs, so the time of a run shows what a script is
                               worth */
    bool can_be_snapshot;   /* the run's folder has each process's recording before the run ends */
    bool knows_own_methods; /* its journals say which methods are the program's */

    /* If it is only this build that cannot sample it, words to follow "cannot be sampled"; else NULL. */
    const char *sampling_limit;

    struct host_option options[MAX_HOST_OPTIONS + 1]; /* ends with one that has no name */
    const struct host_help *help;
    const char *example_program; /* the default host's stands in the examples of every command */

    /* Whether the first two words of a command start the program of this name, and can hold no secret. */
    bool (*is_launcher)(char *const *words, const char *program);

    /* Checks a script once before it is replayed, says which settings it brings, and warns of what will not
     * work. */
    bool (*accept_script)(const inlay_table *script, const struct run_options *options, inlay_error *error);

    /* Sets `*adjusted` to a table that the compiler gets in place of the request's script, or leaves it NULL.
     */
    bool (*adjust_script)(const struct run_request *request, inlay_table **adjusted, inlay_error *error);

    /* Adds the variables that load the module into the compiler. The run has its folder by then. */
    bool (*prepare_environment)(const struct run *run, struct environment *environment, inlay_error *error);

    /* Makes journals and recordings in the run's folder, for a compiler that does not write them itself. */
    bool (*collect)(struct run *run, inlay_error *error);

    /* Warns, with the remedy, if a run did less than the user hoped. */
    void (*explain_run)(const struct run *run);

    /* Adds annotations, such as samples and source lines, to the parts of a recording before it is saved. */
    void (*annotate)(struct recording *recording);

    /* For a run with `counts_allocation`. It fails, and says why, unless the count covers the whole run. */
    bool (*count_allocation)(const struct run *run, struct allocation *allocation, inlay_error *error);

    /*
     * For the same kind of run. If build tools started the program, it changes `cpu_seconds` to the program's
     * own. Its error continues "the command".
     */
    bool (*leave_out_tools)(const struct run *run, double *cpu_seconds, inlay_error *error);

    /* Fills in what a benchmark harness did, if one ran any case. The run was sampled or counted allocation.
     */
    void (*read_benchmark)(const struct run *run, struct benchmark *benchmark);

    /* Removes the temporary files that the compiler leaves behind when it is killed. */
    void (*clean_up)(const struct run *run);

    /* The machine code of a root that the request named, or NULL. The caller frees it. */
    char *(*listing)(const struct run *run, const inlay_entry *root);
};

/* Its `sampling_limit`, or an empty text. */
const char *host_sampling_limit(const struct host *host);

/* The place of an option among the host's, or -1 if it does not take it. */
int host_option_index(const struct host *host, const char *name);

#endif
