/* What the hosts add to the commands' options and help. */
#ifndef INLAY_CLI_OPTIONS_HOST_OPTIONS_H
#define INLAY_CLI_OPTIONS_HOST_OPTIONS_H

#include "cli/arguments.h"
#include "run/host.h"

/* Items for a command's list of options. The second stands for the options of every host. */
/* clang-format off */
#define HOST_OPTION(help) {"host", 0, "${hosts}", help "; the default is ${default-host}"}
#define OPTIONS_OF_HOSTS {.name = OPTIONS_OF_HOSTS_NAME}
/* clang-format on */
#define OPTIONS_OF_HOSTS_NAME "${options}"

/* Help text with ${hosts}, ${default-host} and ${program}, a command line for an example, filled in. */
const char *cli_fill_in(struct strings *strings, const char *text);

/* A list of options, which may be NULL, as the user sees it. The names last as long as the process. */
const struct option_spec *cli_expand_options(struct strings *strings, const struct option_spec *options);

/* The host that --host names, or else `usual`. An unknown word is a usage error. */
const struct host *cli_host(const struct arguments *arguments, const struct host *usual);

/* Stores the values of the host's own options. One that only other hosts take is a usage error. */
void cli_take_host_options(const struct arguments *arguments, const struct host *host,
                           struct run_options *options);

#endif
