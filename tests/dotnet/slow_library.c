/* A library whose constructor, and so the loader's lock, waits for the program to create the file "done". */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor)) static void wait_for_the_program(void)
{
    enum { LOOKS = 3000, MICROSECONDS_BETWEEN = 10000 };
    close(creat("entered", 0600));
    for (int looks = 0; access("done", F_OK) != 0; looks++) {
        if (looks == LOOKS)
            abort();
        usleep(MICROSECONDS_BETWEEN);
    }
}
