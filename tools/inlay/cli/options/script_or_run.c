#include "cli/options/script_or_run.h"

#include <fcntl.h>
#include <unistd.h>

#include "cli/recordings.h"
#include "hosts/hosts.h"
#include "model/time/window.h"

char *script_or_run_spell_program(const struct arguments *arguments, const inlay_table *recording)
{
    LOCAL_STRINGS(strings);
    static const struct option_spec run_options[] = {RUN_OPTIONS, {0}};
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    if (recording && !cli_has(arguments, "host") && host_of_script(recording) != host_by_default())
        fprintf(out, "--host %s ", host_of_script(recording)->word);
    if (recording && !cli_has(arguments, "repeatable") && script_is_repeatable(recording))
        fputs("--repeatable ", out);
    for (const struct option_spec *option = cli_expand_options(strings, run_options); option->name;
         option++) {
        if (cli_has(arguments, option->name))
            fprintf(out, "--%s ", option->name);
        if (cli_has(arguments, option->name) && option->argument)
            fprintf(out, "%s ", shell_word(strings, cli_value(arguments, option->name)));
    }
    fprintf(out, "-- %s",
            arguments->program ? strings_keep(strings, shell_words(arguments->program)) : "COMMAND");
    return text_stream_close(&text);
}

static void run_beside_output(struct run *run)
{
    int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cli_run(run);
    dup2(output, STDOUT_FILENO);
    close(output);
}

static void record(struct script_or_run *input, const struct arguments *arguments, bool keeps_output_clean)
{
    bool saves = cli_has(arguments, "record");
    struct output output = saves ? output_named(cli_value(arguments, "record")) : (struct output){0};
    if (saves)
        output_check(&output);
    struct run *run = &input->run;
    run->request = cli_run_request(arguments, NULL);
    run->request.options.records = true;
    run->request.options.samples = run->request.host->can_be_sampled;
    if (keeps_output_clean)
        run_beside_output(run);
    else
        cli_run(run);
    input->has_run = true;
    input->table = cli_take_recording(run, saves ? &output : NULL, false);
}

static inlay_table *load_window(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *earlier = cli_value(arguments, "since"), *later = arguments->operands[0];
    inlay_table *tables[2];
    cli_load_both(arguments, earlier, later, tables);
    if (!earlier)
        return tables[1];
    inlay_error error;
    inlay_table *window = recording_since(tables[1], tables[0], &error);
    inlay_table_free(tables[0]);
    inlay_table_free(tables[1]);
    if (!window)
        say("cannot subtract %s from %s: %s", escaped(strings, cli_input_name(earlier)),
            escaped(strings, cli_input_name(later)), error.message);
    return window;
}

void script_or_run_open(struct script_or_run *input, const struct arguments *arguments,
                        bool keeps_output_clean)
{
    if ((arguments->operand_count == 0) == (arguments->program == NULL))
        cli_usage_error(arguments, "%s needs either a script or, after '--', a program to run",
                        arguments->command->name);
    if (arguments->program && cli_has(arguments, "since"))
        cli_usage_error(arguments, "--since needs a script; to leave out the start of a run, use --after");
    cli_reject_run_options(arguments);
    *input = (struct script_or_run){0};
    if (arguments->program)
        record(input, arguments, keeps_output_clean);
    else
        input->table = load_window(arguments);
    input->cases = cli_choose_cases(arguments, &input->table);
    /* A comparison is of decisions, each of which counts once. */
    if (input->table && !cli_has(arguments, "diff"))
        cli_see_nested_inlines(&input->table);
    input->program = script_or_run_spell_program(arguments, input->table);
}

int script_or_run_close(struct script_or_run *input, int own_status)
{
    inlay_table_free(input->table);
    chosen_cases_free(&input->cases);
    free(input->program);
    cli_flush();
    return input->has_run ? cli_finish_run(&input->run, own_status) : own_status;
}
