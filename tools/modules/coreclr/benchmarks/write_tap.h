/* Seeing what managed code writes to its console, pipes and sockets, at the moment that it does so. */
#ifndef INLAY_CORECLR_WRITE_TAP_H
#define INLAY_CORECLR_WRITE_TAP_H

#include <stdbool.h>
#include <stddef.h>

/* It is called on the writing thread, after each write that succeeded. */
typedef void write_listener(int file, const char *bytes, size_t size);

/* Redirects the framework's calls of write and send. Returns false if its native library is not loaded yet.
 */
bool write_tap_install(write_listener *listener);

#endif
