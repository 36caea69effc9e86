/* What the subcommands share: their description, arguments, messages, and loading and saving scripts. */
#ifndef INLAY_CLI_H
#define INLAY_CLI_H

#include "inlay.h"

#define CLI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { EXIT_YES = 0, EXIT_NO = 1, EXIT_TROUBLE = 2 };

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
    int (*run)(const struct arguments *arguments); /* gives the exit status */
};

/* Every command that loads a script lists this option; cli_options honours it. */
#define LENIENT_OPTION                                                                                       \
    {                                                                                                        \
        "lenient", 0, NULL, "drop damaged records with a warning instead of refusing the script"             \
    }

bool cli_has(const struct arguments *arguments, const char *name);

/* The value of the last such option, or NULL. */
const char *cli_value(const struct arguments *arguments, const char *name);

/* A decimal option within a range, or `absent`. Anything else is a usage error. */
uint64_t cli_number(const struct arguments *arguments, const char *name, uint64_t min, uint64_t max,
                    uint64_t absent);

/* "inlay: ..." and a newline, on standard error. Pass users' text through cli_escaped. */
void cli_say(const char *format, ...) CLI_PRINTF(1, 2);

/* The same, then exit with EXIT_TROUBLE. A usage error also points to --help; `arguments` may be NULL. */
_Noreturn void cli_die(const char *format, ...) CLI_PRINTF(1, 2);
_Noreturn void cli_usage_error(const struct arguments *arguments, const char *format, ...) CLI_PRINTF(2, 3);

/* Prints the error and exits with EXIT_TROUBLE, unless `status` is INLAY_OK. */
void cli_must(inlay_status status, const inlay_error *error);

/* Prints an error or warning of the library's, with a label such as "warning: " after its place. */
void cli_report(const char *label, const inlay_error *error);

/* Flushes standard output, and exits with EXIT_TROUBLE if any write to it failed. main does so last. */
void cli_flush(void);

/* These exit when memory runs out. The caller frees the result. */
void *cli_calloc(size_t count, size_t size);
char *cli_format(const char *format, ...) CLI_PRINTF(1, 2);
char *cli_escaped(const char *text);

/* Returns `array` with room for item number `count`, doubling `*capacity` as needed. */
void *cli_grow(void *array, size_t count, size_t *capacity, size_t item_size);

/* Users' text, escaped: bare, or as a quoted JSON string (NULL is null). */
void cli_print_text(FILE *out, const char *text);
void cli_print_json(FILE *out, const char *text);

/* A method for people, escaped: its name, or else its token, hash or id. The caller frees it. */
char *cli_method_label(const inlay_entry *entry);

/* Whether to colour this stream: it is a terminal, and NO_COLOR is unset or empty. */
bool cli_colour(FILE *out);

/* Options that print warnings, show progress on a terminal and honour --lenient. */
inlay_options cli_options(const struct arguments *arguments);

/* Loads a script, "-" being standard input, or exits with the error. The caller frees the table. */
inlay_table *cli_load(const struct arguments *arguments, const char *path);

/* The same with the caller's options, giving the error back. */
inlay_status cli_try_load(inlay_table **table, const char *path, const inlay_options *options,
                          inlay_error *error);

/* What messages call an input: its path, or "<stdin>" for "-". */
const char *cli_input_name(const char *path);

/* The form that a path's ending names (.xml, .yaml, .yml, .inlay), if any. */
bool cli_format_of_path(const char *path, inlay_format *format);

/* Saves a script, "-" being standard output, or exits with the error. */
void cli_save(const struct arguments *arguments, const inlay_table *table, const char *path,
              inlay_format format);

#endif
