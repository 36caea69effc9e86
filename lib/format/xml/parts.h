/*
 * Reading a large file on several threads. Each helper starts at what looks like a <Method> further on, and
 * reads methods into a builder of its own until it meets anything else, a warning or an error. The reader
 * takes that work over only if it arrives at the very same place between two records, and goes on from where
 * the helper stopped. So the table, the warnings and the errors are always those of one thread.
 */
#ifndef INLAY_FORMAT_XML_PARTS_H
#define INLAY_FORMAT_XML_PARTS_H

#include <pthread.h>
#include <stdatomic.h>

#include "format/xml/field.h"

enum { MAX_PARTS = 4 };

struct part {
    pthread_t thread;
    struct span text;  /* the whole file */
    const char *start; /* of its first method */
    const char *limit; /* it begins no method from here on */
    const char *stop;  /* after its last method */
    inlay_builder *builder;
    atomic_bool unwanted;
};

/* The helpers that the reader has yet to reach are those from `next` up to MAX_PARTS. */
struct parts {
    struct part list[MAX_PARTS];
    size_t next;
};

/* Starts as many helpers as the file is worth. Any that cannot start leaves its part to the reader. */
void inl_xml_parts_start(struct parts *parts, const struct source *source, size_t count);

/* How many threads should read a file, the reader's own included. */
size_t inl_xml_part_count(const struct source *source);

/* For a reader that is at a "<" between records. It moves on if a helper has read what follows. */
inlay_status inl_xml_parts_adopt_next(struct parts *parts, struct xml_reader *reader);

/* Returns once no helper is left. */
void inl_xml_parts_stop(struct parts *parts);

#endif
