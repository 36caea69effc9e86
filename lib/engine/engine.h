#ifndef INLAY_ENGINE_ENGINE_H
#define INLAY_ENGINE_ENGINE_H

#include "engine/lock.h"

struct inlay_engine {
    struct lock *lock;

    /* Only reloads use these, so they are kept off the cache line that every reader loads. */
    _Alignas(LINE_PAIR) pthread_mutex_t reloading;
    struct buffer path;    /* absolute; empty if the script did not come from a file */
    inlay_options options; /* the engine owns their id_scheme */
};

/* Whether a script's scheme is among those of inlay_options. */
bool inl_is_known_scheme(const char *known, const char *scheme);

#endif
