#include "run/run_state.h"

const char *run_path(struct strings *strings, const struct run *run, const char *name)
{
    return strings_format(strings, "%s/%s", run->folder, name);
}

const char *run_host_option(const struct run *run, const char *name)
{
    int index = host_option_index(run->request.host, name);
    return index < 0 ? NULL : run->request.options.of_host[index];
}

void run_note_trouble(struct run *run, const inlay_error *error)
{
    if (!run->has_trouble)
        run->trouble = *error;
    run->has_trouble = true;
}

void run_note_missing_results(struct run *run, const inlay_error *error)
{
    if (!run->lacks_results)
        run->why_lacking = *error;
    run->lacks_results = true;
    if (!run->request.options.limits_journals)
        run_note_trouble(run, error);
}
