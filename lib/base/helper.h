/* Threads that take on part of a large load. The host never sees one outlive the call that started it. */
#ifndef INLAY_BASE_HELPER_H
#define INLAY_BASE_HELPER_H

#include <pthread.h>

#include "inlay.h"

/* How many threads, the caller's included, a file of this size is worth. At least 1. */
size_t inl_useful_threads(size_t file_size, const inlay_options *options);

/* If it returns false, the work is still the caller's to do. */
bool inl_helper_start(pthread_t *thread, void *(*work)(void *state), void *state);

#endif
