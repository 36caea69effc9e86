/*
 * What the command and a module say to each other.
 *
 * The command makes a folder for each run and names it in one environment variable. It leaves the settings
 * and the script there. Each hooked process adds a journal of its own, so none can damage another's, and
 * appends to it after each method, so nothing depends on how it ends. A process that cannot use the folder
 * sends a notice instead (notice.h).
 *
 * The command also keeps the settings and the script in sealed files in its memory, which a process prefers.
 * So the script applies even if the folder could not be made, or someone has emptied it.
 */
#ifndef INLAY_PROTOCOL_H
#define INLAY_PROTOCOL_H

#include "inlay.h"

#define RUN_VARIABLE "INLAY_RUN"

/* It holds a path under /proc. The link there leads to SEALED_TARGET for as long as the command runs. */
#define SEALED_SETTINGS_VARIABLE "INLAY_RUN_SETTINGS"
#define SEALED_NAME "inlay-run"
#define SEALED_TARGET "/memfd:" SEALED_NAME " (deleted)"

/* A compiler that embeds the library needs only these three, and nothing else here
 * (docs/internals/embedding.md). */
#define SCRIPT_VARIABLE "INLAY_SCRIPT"
#define RECORD_VARIABLE "INLAY_RECORD"
#define STRICT_VARIABLE "INLAY_STRICT"

#define SETTINGS_FILE "settings"
#define SCRIPT_FILE "script.inlay"
#define JOURNAL_ENDING ".journal"
#define SAMPLES_ENDING ".samples"

enum { MAX_LIMITED_JOURNALS = 1000, SEALED_PATH_SIZE = 64 };

struct settings {
    char release[32]; /* inlay_version(), since the two sides share these layouts */
    bool records, replays, strict, verbose;
    bool samples;           /* CPU time, beside the recording */
    bool counts_allocation; /* see PROCESS_ALLOCATED */
    bool keeps_launches;    /* see LAUNCH_DESCRIBED */
    bool ignores_profiles;  /* neither replays profiles nor records them */
    inlay_fallback unlisted_methods, unlisted_calls;
    /*
     * If this is not 0, a journal takes no more methods once it has this many bytes, and a process that finds
     * MAX_LIMITED_JOURNALS in the folder adds none. The script is replayed all the same.
     */
    uint64_t journal_limit;
    char process[1024]; /* a pattern, or empty */
    char sealed_script[SEALED_PATH_SIZE];
};

/* A journal starts with this, and batches of events follow. */
struct journal_header {
    int32_t pid;
    uint32_t write_error; /* the errno that cut the journal short, or 0 */
    uint64_t least_size;  /* a size that the file has had, not long ago; a shorter one has been truncated */
};

/*
 * A batch is written with one system call, which is all that most methods cost. If the file ends inside one,
 * its process is still writing it or was killed then, and it does not count.
 */
struct batch_header {
    uint64_t size;    /* of the events that follow */
    uint64_t inverse; /* of the size's bits, which tells a damaged journal from an unfinished one */
};

enum event_kind {
    /* The first event is one of these. The texts are the program and the compiler's version. */
    PROCESS_HOOKED,
    PROCESS_LEFT_ALONE, /* `flags` has the reason, in the host's own numbering */
    /* Something was lost. The text says what. */
    EVENT_TROUBLE,
    /* The texts are the compiler's settings, and the name of any second compiler that is not hooked. */
    PROCESS_SETTINGS,
    /*
     * A file that code was read from. The texts are its assembly, and its path or nothing if the code is only
     * in memory. `flags` tells apart the copies of an assembly that is loaded more than once.
     */
    PROCESS_CODE_FILE,
    /*
     * The process is exiting, with as many threads as `flags` says. The texts are the bytes that it has
     * allocated and its CPU time in nanoseconds. Each is in decimal, or is empty if it is not known.
     */
    PROCESS_ALLOCATED,
    /*
     * A profile names a class or method that the process has not seen. The text is its name, and `flags` is
     * its percentage of the profiled calls.
     */
    PROFILE_TARGET_MISSING,
    /* Under rules: the text is the name of a root or a callee, for suggestions when a pattern matches
       nothing. */
    NAME_SEEN,
    /* The code of a compilation in a sampled process. It has bytes in the host's own layout, not texts. */
    CODE_DESCRIBED,
    /* The text is the name of the runtime's helper that has the number in `flags`. */
    HELPER_NAMED,
    /* The text is a line of a benchmark harness's log. */
    HARNESS_LOGGED,
    /* The text is one item of how such a process was started, and `flags` says which, in the host's own
       numbering. */
    LAUNCH_DESCRIBED,
    /* The process records. The bytes are the keys and values of the script's attributes, each with a NUL. */
    RECORDING_BEGUN,
    /* The bytes are a `struct recorded_node` for a root and for each of its calls, in depth-first order. */
    METHOD_RECORDED,
    /* The root or an inline on the way to the next call, from the root down. The text is its name. */
    CALL_STEP,
    /* The outcome of a call. If steps came before it, the texts are its callee and the compiler's reason. */
    CALL_HONOURED,
    CALL_REFUSED,
    CALL_VETOED,
    CALL_ADDED, /* it was inlined into a listed tree that does not allow it */
    /* A virtual call, after its steps. The texts are the virtual method and the target that was guessed, if
       any. */
    CALL_VIRTUAL,
    /* A finished compilation, which follows its calls. The text, if any, is its name. */
    METHOD_OPTIMISED,
    METHOD_NOT_YET_OPTIMISED, /* a later tier may optimise it */
    METHOD_DEBUG,             /* its program was built for debugging */
    METHOD_UNOPTIMISED
};

enum {
    METHOD_HAS_NAMESAKE = 1 << 0,  /* it is unlisted, but its name is listed under another token */
    METHOD_IS_RENUMBERED = 1 << 1, /* that entry is no overload, so the script is from another build */
    METHOD_IS_OWN = 1 << 2,        /* it is the program's, not its framework's */
    METHOD_INLINES_OWN = 1 << 3    /* it was generated at run time, and has inlined one of the program's */
};

enum { EVENT_TEXTS = 2 };

/* In a journal, each is followed by `text_size` bytes: up to EVENT_TEXTS strings that end in NUL. The program
 * may overwrite a journal, so no member is a bool, which has invalid values. */
struct event {
    uint16_t kind;
    uint8_t source;       /* of a call: an inlay_source */
    uint8_t is_unchanged; /* a rule decided the call, but the outcome is the same without it */
    inlay_node node;      /* the script's entry, or INLAY_NONE */
    union {
        uint32_t rule;   /* of a call */
        uint32_t flags;  /* of a method or a process */
        uint32_t period; /* of a logged line: that of the samples just before it (sample_request.h) */
    };
    union {
        uint32_t offset;       /* of a call */
        uint32_t variant;      /* of a method, or of the first step */
        uint32_t stamp;        /* of a file: its file_stamp, or 0 if it has been deleted */
        uint32_t milliseconds; /* of a logged line: the age of the process */
    };
    uint32_t text_size;
};

/*
 * Each is followed by `text_size` bytes of strings that end in NUL: the name, the reason, and then the keys
 * and values of the attributes. A name is given once, with a number from 1, and is empty in the later nodes
 * of that number. Most of a recording's text is repeated names.
 */
struct recorded_node {
    uint64_t id;
    uint32_t token;
    uint32_t name_number; /* 0 if it has no name */
    uint32_t place;       /* a call's offset, or a root's variant */
    uint32_t il_size;
    uint16_t flags; /* those of inlay_entry */
    uint16_t depth; /* 0 for the root */
    uint32_t text_size;
};

#endif
