/* Helper threads for loading a large file. Each one ends before the call that started it returns. */
#ifndef INLAY_BASE_HELPER_THREAD_H
#define INLAY_BASE_HELPER_THREAD_H

#include <pthread.h>

#include "inlay.h"

/* How many threads should share a file of this size, counting the caller's. It is at least 1. */
size_t inl_useful_threads(size_t file_size, const inlay_options *options);

/* Returns false if the thread could not start. The caller must then do the work itself. */
bool inl_helper_start(pthread_t *thread, void *(*work)(void *state), void *state);

#endif
