/* inlay explain: say what a reason means. */
#include "cli/options/host_options.h"
#include "hosts/hosts.h"
#include "report/reason_text.h"

/* A reason has spaces, and people leave out the quotes. */
static char *joined_operands(const struct arguments *arguments)
{
    struct text_stream words;
    FILE *out = text_stream_open(&words);
    for (size_t i = 0; i < arguments->operand_count; i++)
        fprintf(out, "%s%s", i ? " " : "", arguments->operands[i]);
    return text_stream_close(&words);
}

static void suggest(const struct reason_table *table, const char *words, const char *host_option)
{
    LOCAL_STRINGS(strings);
    say("no reason matches '%s'", escaped(strings, words));
    struct reason_list near = reasons_near(table, words);
    for (size_t i = 0; i < near.count; i++)
        say("%s '%s'?", i ? "or" : "did you mean", near.items[i]->text);
    if (!near.count)
        say("'inlay explain%s' lists them all", host_option);
    free(near.items);
}

/* Without --host, a whole reason is looked for in every dialect. */
static const struct host *host_for(const struct arguments *arguments, const char *words)
{
    for (size_t i = 0; hosts[i] && !cli_has(arguments, "host"); i++)
        if (reason_find(hosts[i]->dialect->reasons(), words))
            return hosts[i];
    return cli_host(arguments, host_by_default());
}

static int run_explain(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    char *words = joined_operands(arguments);
    const struct host *host = host_for(arguments, words);
    const char *host_option =
        host == host_by_default() ? "" : strings_format(strings, " --host %s", host->word);
    const struct reason_table *table = host->dialect->reasons();
    if (!table->count) {
        say("nothing is known of the reasons of %s", host->name);
        free(words);
        return EXIT_NO;
    }
    struct reason_list list = *words ? reasons_matching(table, words) : reasons_all(table);
    if (cli_has(arguments, "json"))
        reasons_print_json(&list);
    else if (*words)
        reasons_print_text(&list, host_option);
    else
        reasons_print_index(&list, host_option);
    if (!list.count)
        suggest(table, words, host_option);
    free(list.items);
    free(words);
    return list.count ? EXIT_YES : EXIT_NO;
}

const struct command explain_command = {
    .name = "explain",
    .synopsis = "[REASON] [--host HOST] [--json]",
    .summary = "say what one of a compiler's reasons means, and how to cure it",
    .description = "Say what a reason means, whether a force such as replay's --inline overrules it,\n"
                   "and what usually cures it. REASON may be a part of a reason, or a line that has\n"
                   "one; case and punctuation do not matter. With no REASON, list them all. The exit\n"
                   "status is 1 if none matches.\n"
                   "\n"
                   "With --json, print an object whose key 'reasons' has an object for each:\n"
                   "\n"
                   "  reason       the text, as it is recorded\n"
                   "  kind         its group, such as inlined, too_large or indirect\n"
                   "  heading      that group in words\n"
                   "  meaning      what it means\n"
                   "  force_helps  yes, sometimes or no; null if the call was inlined\n"
                   "  cure         what to change; null if the call was inlined",
    .examples = "inlay explain budget",
    .options =
        (const struct option_spec[]){
            HOST_OPTION("the compiler whose reasons to search or list"),
            {"json", 0, NULL, "print JSON"},
            {0},
        },
    .max_operands = SIZE_MAX,
    .run = run_explain,
};
