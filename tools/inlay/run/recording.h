/* Making one script of what the processes of a run recorded, or have recorded so far. */
#ifndef INLAY_RUN_RECORDING_H
#define INLAY_RUN_RECORDING_H

#include "model/annotations.h"
#include "model/time/time_tree.h"
#include "run/run.h"

/* A journal has its process's recording in it, or else beside it, in a script with this ending. */
#define RECORDING_ENDING ".inlay"

/* What one process recorded. */
struct recording_part {
    const struct journal_file *process;
    struct annotations annotations; /* by the nodes of recording_table */
    inlay_table *table;
    bool is_loaded;
};

/* See model/cases.h. */
struct recorded_case {
    char *name;
    struct time_tree time;
};

struct recording {
    const struct journals *journals;
    struct recording_part *parts; /* one for each journal */
    size_t count, hooked;
    struct time_tree time;       /* of all the parts; the host fills it if they were sampled */
    struct recorded_case *cases; /* the host makes these too */
    size_t case_count;
    char *note;     /* for the user, on what the host could not add; or NULL */
    bool has_error; /* a part could not be read */
    inlay_error error;
};

/* Reads nothing yet. The journals must outlive the result. */
struct recording recording_of(const struct journals *journals);
void recording_free(struct recording *recording);

/*
 * A part's table, or NULL if it has none. The first call builds it, which is slow, so a host should ask
 * only once it knows that it has something to add.
 */
const inlay_table *recording_table(struct recording *recording, struct recording_part *part);

/* From now on the part has no table, and so the joined script lacks its methods. */
void recording_leave_out(struct recording_part *part);

/* Adds what the host finds out after the run, such as CPU samples and source lines. */
void recording_annotate(struct recording *recording, const struct host *host);

/*
 * Joins the parts and their annotations under the first one's header, and notes each method's process if
 * there are several. It uses the parts up. `*script` is NULL if there is none. What cannot be read is left
 * out, and then it returns false.
 */
bool recording_join(inlay_table **script, struct recording *recording, inlay_error *error);

/* The folder of the run that this process makes or is part of, or NULL and an error. The caller frees it. */
char *recording_folder_of(pid_t pid, inlay_error *error);

#endif
