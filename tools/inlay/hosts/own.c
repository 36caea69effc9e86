/* A compiler that embeds the library. docs/internals/embedding.md says what it must do. */
#include "base/message.h"
#include "hosts/cxx_name_keys.h"
#include "hosts/hosts.h"

static void explain_run(const struct run *run)
{
    if (run->has_trouble)
        return;
    if (!run->shared_recording)
        say("warning: no process opened the file that " RECORD_VARIABLE " names, so nothing was %s; the "
            "compiler must record there in every run, as docs/internals/embedding.md describes",
            run->request.script ? "checked against the script" : "recorded");
    else if (!inlay_node_child(run->shared_recording, INLAY_SCRIPT))
        say("warning: the compiler opened the recording, but finished no method");
}

static const struct reason_table *reasons(void)
{
    static const struct reason *none[1];
    static const struct reason_table table = {.sorted = none};
    return &table;
}

const struct host own_host = {
    .name = "a compiler of your own",
    .word = "own",
    .id_schemes = (const char *const[]){NULL},
    .embeds_library = true,
    .explain_run = explain_run,
    .reasons = reasons,
    .name_keys = cxx_name_keys,
};
