/* A second reader of images, which follows docs/reference/formats/image.md and uses nothing of the library.
 */
#ifndef INLAY_TESTS_IMAGE_READER_H
#define INLAY_TESTS_IMAGE_READER_H

#include <stddef.h>

/* What an image says, in the words of forms_outline. The caller frees it. A bad image fails the test. */
char *image_reader_outline(const void *image, size_t size);

#endif
