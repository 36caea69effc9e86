/*
 * What a recording says of a node beyond its entry: samples, guesses, source lines and so on. Each fact is
 * stored as an attribute, which attributes.h describes, and this is the one place that reads and writes
 * those. People edit recordings, so a damaged value reads as "not known".
 *
 * To add a fact, give it a key in attributes.h and a line below. One with a structure of its own also gets a
 * type and a pair of functions here.
 */
#ifndef INLAY_MODEL_FACTS_H
#define INLAY_MODEL_FACTS_H

#include "attributes.h"
#include "model/annotations.h"

/* ---- Flags ---- */

struct flag_fact {
    const char *key;
    const char *value; /* the one that says that it holds */
};

#define FACT_IN_LOOP ((struct flag_fact){KEY_IN_LOOP, "yes"})
#define FACT_LONG_RUNNING ((struct flag_fact){KEY_LONG_RUNNING, "yes"})
#define FACT_NOT_OPTIMISED ((struct flag_fact){KEY_OPTIMISED, "no"})
#define FACT_ONLY_ESCAPE ((struct flag_fact){KEY_ONLY_ESCAPE, "yes"})
#define FACT_ONLY_THROWS ((struct flag_fact){KEY_ONLY_THROWS, "yes"})
#define FACT_REMOVED ((struct flag_fact){KEY_REMOVED, "yes"})
#define FACT_REPLACES ((struct flag_fact){KEY_REPLACES, "yes"})
#define FACT_RUNTIME_LOOKUP ((struct flag_fact){KEY_RUNTIME_LOOKUP, "yes"})
#define FACT_TAIL_CALL ((struct flag_fact){KEY_TAIL_CALL, "yes"})

/* Whether it is known to hold. */
bool fact_holds(const inlay_table *table, inlay_node node, struct flag_fact fact);
void fact_set_flag(struct annotations *annotations, inlay_node node, struct flag_fact fact);

/* ---- Numbers ---- */

struct number_fact {
    const char *key;
    uint32_t maximum;
};

#define FACT_CALL_LINE ((struct number_fact){KEY_CALL_LINE, UINT32_MAX})
#define FACT_COLD_SIZE ((struct number_fact){INLAY_KEY_COLD_SIZE, UINT32_MAX})
#define FACT_COMPILE_MICROSECONDS ((struct number_fact){KEY_COMPILE_MICROSECONDS, UINT32_MAX})
#define FACT_ESCAPING_ARGUMENTS ((struct number_fact){KEY_ESCAPING_ARGUMENTS, UINT32_MAX})
#define FACT_NEW_ARGUMENTS ((struct number_fact){KEY_NEW_ARGUMENTS, UINT32_MAX})
#define FACT_FIRST_LINE ((struct number_fact){KEY_FIRST_LINE, UINT32_MAX})
#define FACT_FRAME_SIZE ((struct number_fact){KEY_FRAME_SIZE, UINT32_MAX})
#define FACT_HELPER_SAMPLES ((struct number_fact){KEY_HELPER_SAMPLES, UINT32_MAX})
#define FACT_HOT_SIZE ((struct number_fact){INLAY_KEY_HOT_SIZE, UINT32_MAX})
#define FACT_INLINED_LOCALS ((struct number_fact){KEY_INLINED_LOCALS, UINT32_MAX})
#define FACT_LIKELIHOOD ((struct number_fact){KEY_LIKELIHOOD, 100})
#define FACT_LOCALS ((struct number_fact){KEY_LOCALS, UINT32_MAX})
#define FACT_MISSED_SAMPLES ((struct number_fact){KEY_MISSED_SAMPLES, UINT32_MAX})
#define FACT_MISSING_INLINES ((struct number_fact){INLAY_KEY_MISSING_INLINES, UINT32_MAX})
#define FACT_OWN_SAMPLES ((struct number_fact){KEY_OWN_SAMPLES, UINT32_MAX})
#define FACT_RETURN_SAMPLES ((struct number_fact){KEY_RETURN_SAMPLES, UINT32_MAX})
#define FACT_SAMPLES ((struct number_fact){KEY_SAMPLES, UINT32_MAX})
#define FACT_SAMPLES_OUTSIDE ((struct number_fact){KEY_SAMPLES_OUTSIDE, UINT32_MAX})
#define FACT_SHARED_SAMPLES ((struct number_fact){KEY_SHARED_SAMPLES, UINT32_MAX})
#define FACT_STRUCT_BYTES ((struct number_fact){KEY_STRUCT_BYTES, UINT32_MAX})
#define FACT_STUB_SAMPLES ((struct number_fact){KEY_STUB_SAMPLES, UINT32_MAX})
#define FACT_TOTAL_SAMPLES ((struct number_fact){KEY_TOTAL_SAMPLES, UINT32_MAX})
#define FACT_UNINITIALISED_LINE ((struct number_fact){KEY_UNINITIALISED_LINE, UINT32_MAX})
#define FACT_UNINITIALISED_OFFSET ((struct number_fact){KEY_UNINITIALISED_OFFSET, UINT32_MAX})
#define FACT_UNREPORTED_SAMPLES ((struct number_fact){KEY_UNREPORTED_SAMPLES, UINT32_MAX})
#define FACT_ZEROED_SIZE ((struct number_fact){KEY_ZEROED_SIZE, UINT32_MAX})

/* Returns false, and leaves `*number` alone, if it is not known. */
bool fact_number(const inlay_table *table, inlay_node node, struct number_fact fact, uint32_t *number);
void fact_set_number(struct annotations *annotations, inlay_node node, struct number_fact fact,
                     uint64_t number);

/* Rounds a sum of weighted samples, and states it unless that makes it 0. */
void fact_set_samples(struct annotations *annotations, inlay_node node, struct number_fact fact,
                      double samples);

/* ---- Texts ---- */

struct text_fact {
    const char *key;
};

#define FACT_CALL_FILE ((struct text_fact){KEY_CALL_FILE})
#define FACT_CALL_FILE_CHECKSUM ((struct text_fact){KEY_CALL_FILE_CHECKSUM})
#define FACT_DECLARED ((struct text_fact){KEY_DECLARED})
#define FACT_FILE ((struct text_fact){KEY_FILE})
#define FACT_FILE_CHECKSUM ((struct text_fact){KEY_FILE_CHECKSUM})
#define FACT_FIRST_GUESS ((struct text_fact){KEY_FIRST_GUESS})
#define FACT_FIRST_REASON ((struct text_fact){KEY_FIRST_REASON})
#define FACT_FIRST_ROOT ((struct text_fact){KEY_FIRST_ROOT})
#define FACT_IL_SHAPE ((struct text_fact){KEY_IL_SHAPE})
#define FACT_MISSED_TARGET ((struct text_fact){KEY_MISSED_TARGET})
#define FACT_OBSTACLE ((struct text_fact){KEY_OBSTACLE})
#define FACT_PROCESS ((struct text_fact){KEY_PROCESS})
#define FACT_NEW_AT ((struct text_fact){KEY_NEW_AT})
#define FACT_RECEIVES_NEW ((struct text_fact){KEY_RECEIVES_NEW})
#define FACT_SAMPLED_TARGETS ((struct text_fact){KEY_SAMPLED_TARGETS})
#define FACT_STANDS_FOR ((struct text_fact){KEY_STANDS_FOR})
#define FACT_TARGETS ((struct text_fact){KEY_TARGETS})
#define FACT_TOO_LARGE ((struct text_fact){KEY_TOO_LARGE})
#define FACT_TUNED ((struct text_fact){KEY_TUNED})
#define FACT_UNINITIALISED ((struct text_fact){KEY_UNINITIALISED})
#define FACT_UNLISTED_CALLS ((struct text_fact){KEY_UNLISTED_CALLS})

/* NULL if it is not known, and never empty. It lives as long as the table. */
const char *fact_text(const inlay_table *table, inlay_node node, struct text_fact fact);

/* Whether the node has the attribute at all. Even an empty one hides what the node would inherit. */
bool fact_is_stated(const inlay_table *table, inlay_node node, struct text_fact fact);

void fact_set_text(struct annotations *annotations, inlay_node node, struct text_fact fact, const char *text);

/* The same for a node of a table that is being built. */
void fact_build_text(struct builder *builder, inlay_node node, struct text_fact fact, const char *text);

/* The assembly of a root's method or of a call's callee, or NULL if the script does not say. */
const char *node_assembly(const inlay_table *table, inlay_node node);

/* ---- Sets, which are stored as words ---- */

/* What a method's metadata declares. */
enum modifier {
    MODIFIER_STATIC = 1 << 0,
    MODIFIER_INSTANCE = 1 << 1, /* so that a method with no other modifier is still known */
    MODIFIER_VIRTUAL = 1 << 2,
    MODIFIER_ABSTRACT = 1 << 3,
    MODIFIER_FINAL = 1 << 4,
    MODIFIER_GENERIC = 1 << 5, /* the method has type parameters of its own */
    MODIFIER_NO_INLINING = 1 << 6,
    MODIFIER_AGGRESSIVE_INLINING = 1 << 7,
    MODIFIER_NO_OPTIMIZATION = 1 << 8,
    MODIFIER_AGGRESSIVE_OPTIMIZATION = 1 << 9,
    MODIFIER_SYNCHRONIZED = 1 << 10,
    MODIFIER_IN_SEALED_CLASS = 1 << 11,
    MODIFIER_IN_INTERFACE = 1 << 12,
    MODIFIER_IN_STRUCT = 1 << 13,
    MODIFIER_IN_DELEGATE = 1 << 14,
    /* Both the method that the user wrote and those of its state machine, which have FACT_STANDS_FOR. */
    MODIFIER_ASYNC = 1 << 15,
    MODIFIER_ITERATOR = 1 << 16
};

/* The modifiers of a root's method or of a call's callee, or 0 if they were not read. */
uint32_t fact_modifiers(const inlay_table *table, inlay_node node);
void fact_set_modifiers(struct annotations *annotations, inlay_node node, uint32_t modifiers);

/* Why a root was optimised at its first call, and so without a profile. */
enum untiered_cause {
    UNTIERED_STACKALLOC = 1 << 0,      /* together with a loop */
    UNTIERED_LOOP_IN_HANDLER = 1 << 1, /* in a catch, a finally or a filter */
    UNTIERED_TAIL_CALL = 1 << 2,       /* an explicit one */
    UNTIERED_NATIVE_CALLERS = 1 << 3,  /* UnmanagedCallersOnly */
    UNTIERED_LOOP = 1 << 4,            /* the settings keep every method with a loop out of tier 0 */
    UNTIERED_ATTRIBUTE = 1 << 5,       /* AggressiveOptimization */
    UNTIERED_DYNAMIC = 1 << 6,         /* a dynamic method, or a stub of the runtime */
    UNTIERED_COLLECTIBLE = 1 << 7,
    UNTIERED_TIERING_OFF = 1 << 8,
    UNTIERED_QUICK_JIT_OFF = 1 << 9,
    UNTIERED_UNKNOWN = 1 << 10
};

/* The causes, or 0 if the root is not known to have bypassed the tiers. */
uint32_t fact_untiered_causes(const inlay_table *table, inlay_node root);
void fact_set_untiered_causes(struct annotations *annotations, inlay_node root, uint32_t causes);

/* Whether the method's code is shared among the instantiations whose type arguments are classes. */
bool node_is_shared_code(const inlay_table *table, inlay_node node);

/* ---- Groups of attributes, for builder_copy_attributes ---- */

/* Those that the places of model/source.h are stored in. */
bool is_source_attribute(const char *key);

/* The parts of a root's profile, and what describes that. */
bool is_profile_attribute(const char *key);

/* That of FACT_REPLACES. */
bool is_replacement_attribute(const char *key);

#endif
