/*
 * Reading a large file on several threads. Each helper thread starts at what looks like a <Method> later in
 * the file. It reads methods into its own builder until it meets anything else, a warning or an error. The
 * main thread uses a helper's result only if its own parse reaches the helper's start between two records,
 * and it then continues from where the helper stopped. So the table, the warnings and the errors are always
 * the same as with one thread.
 */
#ifndef INLAY_FORMAT_XML_PARALLEL_H
#define INLAY_FORMAT_XML_PARALLEL_H

#include <pthread.h>
#include <stdatomic.h>

#include "format/xml/field.h"

enum { MAX_PARTS = 4 };

struct part {
    pthread_t thread;
    struct span text;  /* the whole file */
    const char *start; /* of its first method */
    const char *limit; /* the helper starts no method at or after this point */
    const char *stop;  /* after its last method */
    enum vectors vectors;
    inlay_builder *builder;
    atomic_bool unwanted;
};

/* The main thread has not yet reached the parts from `next` up to MAX_PARTS. */
struct parts {
    struct part list[MAX_PARTS];
    size_t next;
};

/* Starts `count` - 1 helpers. If one cannot start, its part is read by another thread. */
void inl_xml_parts_start(struct parts *parts, const struct source *source, size_t count,
                         enum vectors vectors);

/* How many threads should read a file, counting the main thread. */
size_t inl_xml_part_count(const struct source *source);

/*
 * Call this with the reader at a "<" between records. If a helper started there, this adopts its methods and
 * moves the reader past them.
 */
inlay_status inl_xml_parts_adopt_next(struct parts *parts, struct xml_reader *reader);

/* Stops the remaining helpers, waits for them and discards their work. */
void inl_xml_parts_stop(struct parts *parts);

#endif
