/* The instruction sets of this processor. The framework's code tests for them, so they change what is
 * inlined. */
#ifndef INLAY_CORECLR_PROCESSOR_H
#define INLAY_CORECLR_PROCESSOR_H

enum { PROCESSOR_TEXT_SIZE = 512 };

/* Writes the architecture, and then the sets that .NET can use here, with spaces between them. */
void processor_describe(char text[PROCESSOR_TEXT_SIZE]);

#endif
