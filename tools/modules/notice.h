/*
 * Telling the command about a process that cannot use the run's folder, which is private to one user and may
 * be full. A notice is a datagram to an abstract socket that is named after the folder. Any local process
 * could send one, so it carries nothing but a message for the user.
 */
#ifndef INLAY_NOTICE_H
#define INLAY_NOTICE_H

#include <stdbool.h>
#include <stdint.h>

enum notice_kind {
    NOTICE_LEFT_OUT,  /* a process runs without the module */
    NOTICE_NESTED,    /* another inlay has taken over the processes below it */
    NOTICE_UNWRITTEN, /* a process follows the script, but cannot write its results */
    NOTICE_TROUBLE    /* a process cannot do what the run asks */
};

struct notice {
    uint8_t kind;
    char text[1023]; /* a whole sentence, not escaped */
};

/* Returns a socket that queues the notices for this folder, or -1. */
int notice_listen(const char *folder);

/* Takes the next notice from that socket, if there is one. It does not wait. */
bool notice_receive(int listener, struct notice *notice);

/* Returns false if no command listens any more. It does not wait either. */
bool notice_send(const char *folder, const struct notice *notice);

#endif
