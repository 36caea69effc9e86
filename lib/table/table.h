/* A table's sections as blocks of memory, whatever they hold. */
#ifndef INLAY_TABLE_TABLE_H
#define INLAY_TABLE_TABLE_H

#include "table/layout.h"

/* Replaces a section with the content of a buffer, and takes ownership of that memory. */
void inl_table_adopt(inlay_table *table, enum section section, struct buffer *content);

/* The total size of the sections from `first` on. */
uint64_t inl_table_bytes(const inlay_table *table, enum section first);

#endif
