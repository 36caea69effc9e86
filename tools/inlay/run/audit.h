/* Comparing what the journals say happened with what the script asked for. */
#ifndef INLAY_DOTNET_AUDIT_H
#define INLAY_DOTNET_AUDIT_H

#include "run/journals.h"

/* The inlines that the JIT refused for one reason. */
struct refusals {
    struct happening first;
    size_t count;
};

struct rule_use {
    size_t honoured, refused;
};

struct audit {
    size_t listed_methods;    /* in the script */
    size_t matched_methods;   /* compilations of those */
    size_t differing_methods; /* compilations whose inlines are not those that the script asks for */
    size_t uncompiled_methods, unoptimised_methods; /* listed, and never compiled or never optimised */
    size_t unlisted_methods;                        /* optimised, and not listed */
    size_t namesakes; /* of those, the ones whose name is listed under another token */
    const char *first_namesake;
    const char *first_renumbered;               /* a namesake that cannot be an overload, or NULL */
    size_t honoured, refused, unreached, added; /* inlines */
    size_t vetoed_unlisted;                     /* calls */
    struct refusals *refusals;
    size_t reason_count;
    size_t ruled_calls;     /* that any rule decided */
    struct rule_use *rules; /* one for each of the script's */
};

/* With `verbose` it lists what it counts. The result points into the journals. */
struct audit audit_journals(const struct journals *journals, inlay_engine *script, bool verbose);
void audit_free(struct audit *audit);

/* "CALLEE at offset N in ROOT", escaped. The caller frees it. */
char *audit_call_label(const struct happening *call);

#endif
