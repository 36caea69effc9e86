/* inlay query: ask the engine about paths of calls, as a compiler would. */
#include "cli/query_path.h"
#include "cli/scripts.h"

enum { MAX_THREADS = 256 };

static int run_query(const struct arguments *arguments)
{
    size_t threads = (size_t)cli_number(arguments, "threads", 1, MAX_THREADS, 1);
    const char *script = arguments->operands[0];
    const char *paths = arguments->operand_count > 1 ? arguments->operands[1] : "-";
    if (cli_is_standard_stream(script) && cli_is_standard_stream(paths))
        cli_usage_error(arguments, "the script and the paths cannot both come from standard input");

    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open_table(&engine, cli_load(arguments, script), NULL, &error), &error);
    query_pool_run(paths, threads, query_answer_path, engine);
    inlay_close(engine);
    return EXIT_YES;
}

const struct command query_command = {
    .name = "query",
    .synopsis = "SCRIPT [PATHS] [--threads N]",
    .summary = "look calls up by token, hash or id, and offset",
    .description = "Read one path a line from standard input, or the file PATHS, and print\n"
                   "'inline', 'noinline' or 'unlisted' for each, in order and without waiting for\n"
                   "more input. The answer is the tree's alone: rules and fallbacks play no part.\n"
                   "\n"
                   "A path is TOKEN:HASH for the root, then TOKEN:HASH@OFFSET for each call,\n"
                   "separated by spaces. Tokens and hashes are hex, and 0 if not known. Offsets are\n"
                   "decimal, and '@?' is the unknown offset. A listed root by itself is 'inline'.\n"
                   "#ID, in hex, may follow TOKEN:HASH or take its place. The root may end in a\n"
                   "variant, such as /tier1 or /tier1+osr@42. 'show --detailed' prints both.\n"
                   "\n"
                   "Blank lines are skipped. At a malformed line, the answers before it are\n"
                   "printed, its line and column are named, and the exit status is 2.",
    .examples = "echo '06000001:f793b2d0 06000003:d48cf4e1@24' | inlay query app.xml\n"
                "echo '#5be1c2a09d7e4f13/tier1 #07c4e6b2a1f8d935@24' | inlay query app.xml\n"
                "inlay query app.xml --threads 4 < paths.txt",
    .options =
        (const struct option_spec[]){
            {"threads", 0, "N", "answer on N threads (default 1)"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 2,
    .run = run_query,
};
