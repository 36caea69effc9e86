/* What any table that loads must survive. The image tests and the fuzz targets share it. */
#ifndef TESTS_EXERCISE_H
#define TESTS_EXERCISE_H

#include "inlay.h"

/*
 * Walks a table, looks every entry up, and takes it through each form that loses nothing. Frees the table.
 * Gives NULL, or a static string that says what went wrong.
 */
const char *exercise_table(inlay_table *table);

/* Corrects the checksums of a damaged image, as far as its header allows. */
void reseal_image(char *image, size_t size);

#endif
