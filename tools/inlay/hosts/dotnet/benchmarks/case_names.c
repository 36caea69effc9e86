#include "hosts/dotnet/benchmarks/case_names.h"

#include <string.h>

#include "base/text.h"

/* "Mode=Burn, Size=3" becomes "Mode: Burn, Size: 3". A value may hold commas and equals signs of its own. */
static char *respell_parameters(const char *text, size_t size)
{
    struct text_stream result;
    FILE *out = text_stream_open(&result);
    bool is_in_name = true;
    for (size_t i = 0; i < size; i++) {
        if (is_in_name && text[i] == '=')
            fputs(": ", out);
        else
            fputc(text[i], out);
        if (text[i] == ' ')
            is_in_name = i > 0 && text[i - 1] == ',';
        else if (text[i] == '=')
            is_in_name = false;
    }
    return text_stream_close(&result);
}

struct case_title case_title_of_heading(struct strings *strings, const char *heading)
{
    /* A description stands in quotes in the method's place, and may hold a colon. */
    const char *quote = strstr(heading, ".'"), *colon = strstr(heading, ": ");
    const char *end_of_quote = quote && colon && quote < colon ? strstr(quote, "': ") : NULL;
    colon = end_of_quote ? end_of_quote + 1 : colon;
    if (!colon)
        return (struct case_title){strings_format(strings, "%s", heading), ""};

    const char *job = colon + strlen(": "), *bracket = strstr(job, " [");
    size_t job_size = strcspn(job, "(");
    if (bracket && bracket < job + job_size)
        job_size = (size_t)(bracket - job);
    struct case_title title = {strings_format(strings, "%.*s", (int)(colon - heading), heading),
                               strings_format(strings, "%.*s", (int)job_size, job)};
    if (!bracket)
        return title;
    const char *parameters = bracket + strlen(" [");
    size_t size = strlen(parameters);
    size -= size && parameters[size - 1] == ']';
    title.name = strings_format(strings, "%s(%s)", title.name,
                                strings_keep(strings, respell_parameters(parameters, size)));
    return title;
}

const char *case_unique_name(struct strings *strings, const struct case_title *titles, size_t count,
                             size_t index)
{
    const struct case_title *own = &titles[index];
    bool has_other_jobs = false;
    size_t number = 1;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(titles[i].name, own->name) != 0)
            continue;
        bool is_same_job = strcmp(titles[i].job, own->job) == 0;
        has_other_jobs |= !is_same_job;
        number += is_same_job && i < index;
    }
    const char *name = has_other_jobs ? strings_format(strings, "%s [%s]", own->name, own->job) : own->name;
    return number > 1 ? strings_format(strings, "%s #%zu", name, number) : name;
}
