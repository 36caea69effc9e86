/* Filling in errors and warnings. */
#ifndef INLAY_BASE_ERROR_H
#define INLAY_BASE_ERROR_H

#include <stdarg.h>

#include "base/compiler.h"
#include "inlay.h"

/* Returns from the calling function unless `call` gives INLAY_OK. */
#define INL_TRY(call)                                                                                        \
    do {                                                                                                     \
        inlay_status tried = (call);                                                                         \
        if (tried != INLAY_OK)                                                                               \
            return tried;                                                                                    \
    } while (0)

/* A position in a file. A NULL file, or a line or column of 0, is left out of the message. */
struct place {
    const char *file;
    uint32_t line, column;
};

/* Describes a failure in `error`, which may be NULL. The message is escaped, so it may quote any input. */
void inl_describe(inlay_error *error, inlay_status status, struct place place, const char *format, ...)
    INL_PRINTF(4, 5);
void inl_vdescribe(inlay_error *error, inlay_status status, struct place place, const char *format,
                   va_list arguments) INL_PRINTF(4, 0);

/* These describe a failure and return its status. As macros, they let static analysers see the status. */
#define inl_fail_at(error, status, place, ...)                                                               \
    (inl_describe(error, status, place, __VA_ARGS__), (inlay_status)(status))
#define inl_fail(error, status, ...) inl_fail_at(error, status, (struct place){0}, __VA_ARGS__)
#define inl_fail_memory(error) inl_fail(error, INLAY_ERROR_MEMORY, "out of memory")

/* "file: cannot ACTION: cause", from errno, which is left as it was. */
#define inl_fail_errno(error, file, action)                                                                  \
    (inl_describe_errno(error, file, action), (inlay_status)INLAY_ERROR_IO)
void inl_describe_errno(inlay_error *error, const char *file, const char *action);

/* Adds a position to an error that has none, such as one from the builder. */
void inl_locate(inlay_error *error, struct place place);

/* `options` may be NULL. */
void inl_warn(const inlay_options *options, struct place place, const char *format, ...) INL_PRINTF(3, 4);
void inl_progress(const inlay_options *options, uint64_t done, uint64_t total);

#endif
