/* A subcommand's description, and the arguments that are parsed from it. */
#ifndef INLAY_CLI_ARGUMENTS_H
#define INLAY_CLI_ARGUMENTS_H

#include "cli/exit.h"

/* One option. It is parsed, and shown by --help and the man page, from this description alone. */
struct option_spec {
    const char *name;     /* "output" for --output; NULL ends a list */
    char letter;          /* 'o' for -o, or 0 */
    const char *argument; /* "OUT", or NULL for a switch */
    const char *help;
};

/* An option as it was given. */
struct given_option {
    const char *name;
    const char *value; /* NULL for a switch */
};

struct arguments {
    const struct command *command;
    const struct given_option *options; /* in the order given */
    size_t option_count;
    char **operands;
    size_t operand_count;
    char **program; /* for a command that runs one: the words after "--", never none, ending in NULL */
};

struct command {
    const char *name;
    const char *synopsis;    /* "SCRIPT [--json]" */
    const char *summary;     /* one line */
    const char *description; /* paragraphs, wrapped at 80 columns */
    const char *examples;    /* one command a line */
    const struct option_spec *options;
    size_t min_operands, max_operands;
    bool runs_program;
    bool program_is_optional;                      /* `program` is then NULL if none is given */
    int (*run)(const struct arguments *arguments); /* gives the exit status */
};

enum { MAX_GROUP_SIZE = 10 };

/* Subcommands for one job. A list of groups ends with one that has no heading. */
struct command_group {
    const char *heading;
    const struct command *commands[MAX_GROUP_SIZE + 1]; /* NULL after the last */
};

/* NULL if there is none. */
const struct command *command_named(const struct command_group *groups, const char *name);

/* What comes before a subcommand's name in help and messages. The benchmark sets another. */
extern const char *cli_program;

bool cli_has(const struct arguments *arguments, const char *name);

/* The value of the last such option, or NULL. */
const char *cli_value(const struct arguments *arguments, const char *name);

/* A decimal option within a range, or `absent`. Anything else is a usage error. */
uint64_t cli_number(const struct arguments *arguments, const char *name, uint64_t min, uint64_t max,
                    uint64_t absent);

/* A positive number of seconds, or 0 if the option is not given. Anything else is a usage error. */
double cli_seconds(const struct arguments *arguments, const char *name);

/* Prints the message, points to --help and exits with EXIT_TROUBLE. `arguments` may be NULL. */
_Noreturn void cli_usage_error(const struct arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
