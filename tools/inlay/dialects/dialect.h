/* What the names, reasons and attributes of one compiler's scripts mean. A dialect touches no process or
 * file. */
#ifndef INLAY_DIALECTS_DIALECT_H
#define INLAY_DIALECTS_DIALECT_H

#include "base/strings.h"
#include "dialects/name_keys.h"
#include "dialects/reason.h"
#include "host_table.h"
#include "inlay.h"

struct dialect_nouns {
    const char *compiler;     /* follows "the" */
    const char *code;         /* what a callee's size measures, or NULL if the compiler does not say */
    const char *unit, *units; /* what the attribute "assembly" names */
    const char *offset_label; /* before an offset in an inline tree */
    int offset_digits;        /* the least that such an offset has */
};

/* Each is a clause for the end of a message, unless it says otherwise. NULL means that there is nothing to
 * add. */
struct dialect_advice {
    const char *to_optimise_more;     /* how to get a run to optimise methods that it did not */
    const char *for_unoptimised_root; /* the same, where the user expects a root to be optimised */
    const char *for_too_large_root;   /* in place of that, if the compiler never will optimise it */
    const char *for_missing_root;     /* all that is said of a root that a recording lacks; never NULL */
    const char *for_missing_callee;   /* follows "check the name, "; never NULL */
    const char *for_failing_baseline; /* what else can break a program that fails without inlines */
    const char *for_async_body; /* sentences, for the body of an async method, whose try is the compiler's */
    const char *for_iterator_body;  /* the same for an iterator */
    const char *for_library_callee; /* sentences, for a callee whose unit `is_library` */
};

enum root_owner { ROOT_OF_LIBRARY, ROOT_OF_PROGRAM, ROOT_IS_ENTRY_POINT };

/* What a script says of a root. Either text may be NULL. */
struct root_origin {
    inlay_entry entry;
    const char *assembly, *source_file;
};

/* Where check_script sends what it finds. */
struct script_faults {
    void (*report)(void *user, const inlay_error *fault);
    void *user;
    const char *(*method_label)(struct strings *strings, const inlay_entry *method);
};

/* Every pointer may be NULL, but for `reasons` and `name_keys`. */
struct dialect {
    const char *id_schemes; /* a shell pattern for those of its scripts */
    struct dialect_nouns nouns;
    struct dialect_advice advice;
    bool has_tokens, has_tiers;
    bool works_bottom_up;    /* see model/nested.h */
    bool has_templates;      /* its names are long for their template arguments, and not for namespaces */
    const char *unit_ending; /* that of a unit's file, which the unit's name lacks */

    /* The attribute of a script that was recorded with --repeatable. In any script, it has that effect. */
    struct {
        const char *key, *value;
    } repeatable;

    /* The table lasts as long as the process. */
    const struct reason_table *(*reasons)(void);

    name_keys_function *name_keys;

    /* Whose code a root is. Without this, all is the program's. */
    enum root_owner (*root_owner)(const struct root_origin *root);

    /* Whether the method that calls know by this id is private to its unit, as a static function is. */
    bool (*is_of_one_unit)(uint64_t id);

    /* Whether a unit comes with the compiler, so that the user cannot edit it. */
    bool (*is_library)(const char *assembly);

    /* What forces and what vetoes every call of a method, in its source. */
    const char *force_attribute, *veto_attribute;

    /* How its errors start: "File.cs(21): error CODE:" if it has a code for ours, and else "file.c:21:
     * error:". */
    const char *error_code;

    /* What a helper of the runtime is for, in a few words; or NULL. */
    const char *(*helper_purpose)(const char *name);

    /* The release that a recording was made with, as its users name it; or NULL. It is not escaped. */
    const char *(*release)(struct strings *strings, const inlay_table *script);

    /* Its own list of what analysis/findings/diagnosis.h defines. It lasts as long as the process. */
    const struct diagnosis *(*diagnoses)(void);

    /* Reports each fault in the attributes that only this compiler reads. */
    void (*check_script)(const inlay_table *script, const struct script_faults *faults);
};

#define DECLARE_DIALECT(word, name) extern const struct dialect name##_dialect;
FOR_EACH_HOST(DECLARE_DIALECT)

/* In the order of host_table.h, and ending in NULL. */
extern const struct dialect *const dialects[];

/*
 * The dialect that a script's id scheme or, failing that, its host names. A script that states neither has
 * the first in the table, and one that states only what we do not know has the last.
 */
const struct dialect *dialect_of(const inlay_table *script);

/* Whether the script names that dialect itself, so that it is for no other compiler. */
bool dialect_is_stated(const inlay_table *script);

bool script_is_repeatable(const inlay_table *script);

/* The dialect by whose names two scripts are paired. `old` may be NULL. */
const struct dialect *dialect_of_pair(const inlay_table *old, const inlay_table *new);

/* Whether the user cannot edit the methods of this unit, which may be NULL. */
bool dialect_is_library(const struct dialect *dialect, const char *assembly);

/* A callee's size, such as "12 bytes", with what it measures. */
const char *dialect_size_label(struct strings *strings, const struct dialect *dialect, uint64_t size);

/* "; " and a piece of advice, or "" if it is NULL. */
const char *advice_suffix(struct strings *strings, const char *advice);

#endif
