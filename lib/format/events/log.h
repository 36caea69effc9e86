/* The events of a log, and the dialects in which tools print them. */
#ifndef INLAY_FORMAT_EVENTS_LOG_H
#define INLAY_FORMAT_EVENTS_LOG_H

#include "format/events/cells.h"
#include "format/source.h"
#include "table/builder.h"

/* While `root` was compiled, the JIT decided on a call of `inlinee` in `inliner`. A name is 0 if unknown. */
struct event {
    text_id root, inliner, inlinee;
    text_id reason;
    bool failed;
    const char *line_start; /* in the source */
    double
        order; /* rows may have been sorted, so this gives the order of the events, before their lines do */
};

struct log {
    struct source *source;
    inlay_builder *builder;
    inlay_error *error;
    const char *line_start; /* of the current line, in the source */
    struct buffer events;   /* of struct event */
    struct buffer spelling;

    struct csv_header header;
    struct event unfinished; /* BenchmarkDotNet's event takes several lines */
    enum { EXPECTS_INLINER, EXPECTS_INLINEE, EXPECTS_REASON } expects;
};

/* The lines that these get have no margin, and those of `read_line` are not empty. */
struct dialect {
    bool (*recognises)(struct span line);
    inlay_status (*read_line)(struct log *log, struct span line);
    inlay_status (*finish)(struct log *log); /* may be NULL */
};

extern const struct dialect inl_csv_dialect, inl_diagnoser_dialect, inl_fields_dialect;

/*
 * These intern a method's name, spelt as the JIT would so that patterns match it. The signature, which may be
 * empty, is in IL assembler: "instance bool  (class System.String)". A dotted name is "Class.Method".
 */
inlay_status inl_log_method(struct log *log, struct span class_name, struct span method,
                            struct span signature, text_id *name);
inlay_status inl_log_dotted_method(struct log *log, struct span dotted, struct span signature, text_id *name);

inlay_status inl_log_intern_spelling(struct log *log, text_id *id);

/* Marks the event as a failure. */
inlay_status inl_log_failure(struct log *log, struct span reason, struct event *event);

inlay_status inl_log_add(struct log *log, const struct event *event);

#endif
