/* Running bisect's COMMAND under a script, and reading its exit status as `git bisect run` does. */
#ifndef INLAY_CLI_TESTER_H
#define INLAY_CLI_TESTER_H

#include <signal.h>

#include "cli/cli.h"
#include "search/culprits.h"

struct tester {
    const struct arguments *arguments;
    inlay_format format;
    double timeout; /* seconds, or 0 */
    uint64_t repeats;
    uint64_t runs;
    char ending[64];      /* how the last run ended: "exit 1" */
    const char *keepsake; /* what an interrupted search leaves behind, if anything yet */
    char **words;         /* the command line that runs a trial */
    sigset_t awaited, original_mask;
};

/*
 * Reads --timeout, --repeat, --process and --verbose. Until tester_close, a signal that asks us to stop waits
 * for tester_run, which then stops the command, cleans up and dies by that signal.
 */
struct tester tester_open(const struct arguments *arguments, inlay_format format);
void tester_close(struct tester *tester);

enum result tester_run(struct tester *tester, const inlay_table *script);

/* Prints the end of what the last run wrote, unless it was shown at the time. */
void tester_show_output(const struct tester *tester);

#endif
