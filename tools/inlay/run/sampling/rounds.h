/* The work of the sampler's process: taking requests, and sampling those who made them in rounds. */
#ifndef INLAY_RUN_SAMPLING_ROUNDS_H
#define INLAY_RUN_SAMPLING_ROUNDS_H

struct rounds_files {
    int folder, listener;
    int command; /* a socket, whose end is the sign to stop */
};

/* All signals must be blocked. No sample is taken in the first `delay` seconds. */
void rounds_run(struct rounds_files files, double delay);

#endif
