/* The pattern that matches one of a script's methods and no other. Every pattern that is offered comes from
 * here. */
#ifndef INLAY_MODEL_NAMES_EXACT_PATTERNS_H
#define INLAY_MODEL_NAMES_EXACT_PATTERNS_H

#include "base/strings.h"
#include "model/method_index.h"

/* What counts as the same method. */
enum pattern_scope {
    SCOPE_NAME,          /* all its overloads and instantiations */
    SCOPE_SOURCE,        /* one overload, with all its instantiations */
    SCOPE_INSTANTIATION, /* one instantiation of that */
    SCOPE_ROOT,          /* the same for a root, which only other roots can be mistaken for */
    SCOPE_COUNT
};

/*
 * A later run may meet methods that the script lacks. So a pattern keeps its namespace, unless the rest of
 * its rule narrows it anyway.
 */
enum pattern_length { WITH_NAMESPACE, SHORTEST, LENGTH_COUNT };

struct exact_pattern {
    const char *text; /* NULL if the method has neither a name nor a token */
    bool is_alone;    /* if not, the script has another method that no pattern can tell from it */
    bool is_token;    /* so it will not survive a rebuild */
};

/* Starts with only `script` set, and is built when first needed. It owns the patterns that it gives. */
struct pattern_maker {
    struct method_index *script;
    struct named_method *methods;
    uint32_t method_count;
    uint32_t *method_of_node;
    struct keyed *words; /* places in `methods`, under their tokens and the words of their bare names */
    size_t word_count, word_capacity;
    struct strings texts;
};

/* It prefers a plain name, and adds "=", type arguments, a signature or an assembly only where it must. */
struct exact_pattern exact_pattern(struct pattern_maker *maker, inlay_node node, enum pattern_scope scope,
                                   enum pattern_length length);

/* Equal for two nodes if they are the same method in that scope. */
uint64_t exact_pattern_key(struct pattern_maker *maker, inlay_node node, enum pattern_scope scope);

void pattern_maker_free(struct pattern_maker *maker);

#endif
