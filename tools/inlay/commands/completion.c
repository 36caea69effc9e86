/* inlay completion: complete commands in a shell. */
#include "cli/completion.h"
#include "commands/groups.h"

static int run_completion(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    if (cli_has(arguments, "suggest")) {
        completion_print(command_groups, arguments->operands, arguments->operand_count);
        return EXIT_YES;
    }
    const char *script = completion_script(arguments->operands[0]);
    if (!script)
        cli_usage_error(arguments, "the shell must be bash, zsh or fish, not '%s'",
                        escaped(strings, arguments->operands[0]));
    if (arguments->operand_count > 1)
        cli_usage_error(arguments, "unexpected operand '%s'", escaped(strings, arguments->operands[1]));
    fputs(script, stdout);
    return EXIT_YES;
}

const struct command completion_command = {
    .name = "completion",
    .synopsis = "bash|zsh|fish",
    .summary = "print the script that completes commands in a shell",
    .description = "Print the script that makes the Tab key complete inlay's commands, options and\n"
                   "their values, a compiler's reasons, and the program after '--'. A pattern is\n"
                   "completed from the methods of the script that comes before it on the line.\n"
                   "\n"
                   "'make install' puts these scripts under the prefix, where each shell looks for\n"
                   "them if that is /usr/local. Otherwise, add one of the examples to the shell's\n"
                   "start-up file; in zsh it must come after compinit.",
    .examples = "source <(inlay completion bash)\n"
                "source <(inlay completion zsh)\n"
                "inlay completion fish | source",
    .options =
        (const struct option_spec[]){
            {"suggest", 0, NULL, "for those scripts: complete the last of the words after '--'"},
            {0},
        },
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_completion,
};
