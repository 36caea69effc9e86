#include "cli/options/chosen_cases.h"

#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "cli/exit.h"
#include "model/cases.h"

static bool has_case_named(const inlay_table *recording, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(case_name(recording, i), name) == 0)
            return true;
    return false;
}

static void explain_no_match(const inlay_table *recording, size_t count, const char *text)
{
    LOCAL_STRINGS(strings);
    if (count == 0) {
        say("--case needs a sampled recording of a benchmark, and this one has no cases");
        return;
    }
    say("no case has '%s' in its name; the cases are:", escaped(strings, text));
    for (size_t i = 0; i < count; i++)
        say("  %s", escaped(strings, case_name(recording, i)));
}

static inlay_table *extract(const inlay_table *recording, size_t number)
{
    inlay_error error;
    inlay_table *table = case_extract(recording, number, &error);
    if (!table)
        cli_die_of(&error);
    return table;
}

struct chosen_cases cli_choose_cases(const struct arguments *arguments, inlay_table **recording)
{
    inlay_table *whole = *recording;
    const char *text = cli_value(arguments, "case");
    size_t count = whole ? cases_count(whole) : 0, last = 0;
    bool is_name = text && has_case_named(whole, count, text);
    struct chosen_cases cases = {.tables = memory_zeroed(count, sizeof(inlay_table *))};
    for (size_t i = 0; i < count; i++) {
        const char *name = case_name(whole, i);
        if (!text || (is_name ? strcmp(name, text) == 0 : strstr(name, text) != NULL))
            cases.tables[cases.count++] = extract(whole, last = i);
    }
    if (!whole || !text || cases.count > 1)
        return cases;
    if (cases.count == 0)
        explain_no_match(whole, count, text);
    *recording = cases.count ? extract(whole, last) : NULL;
    inlay_table_free(whole);
    return cases;
}

void chosen_cases_free(struct chosen_cases *cases)
{
    for (size_t i = 0; i < cases->count; i++)
        inlay_table_free(cases->tables[i]);
    free(cases->tables);
}

void cli_print_case_heading(const inlay_table *table, bool is_first)
{
    LOCAL_STRINGS(strings);
    printf("%s== %s ==\n", is_first ? "" : "\n", escaped(strings, case_name_of_extract(table)));
}
