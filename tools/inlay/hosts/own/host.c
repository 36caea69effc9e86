/* A compiler that embeds the library. docs/internals/embedding.md says what it must do. */
#include "base/message.h"
#include "hosts/embedded.h"

static void explain_run(const struct run *run)
{
    LOCAL_STRINGS(strings);
    if (run->has_trouble)
        return;
    const inlay_table *script = run->request.script;
    if (run->shared_recording) {
        if (!inlay_node_child(run->shared_recording, INLAY_SCRIPT))
            say("warning: the compiler opened the recording, but finished no method");
        return;
    }
    say("warning: no process opened the file that " RECORD_VARIABLE " names, so nothing was %s; the "
        "compiler must record there in every run, as docs/internals/embedding.md describes",
        script ? "checked against the script" : "recorded");
    const char *scheme = script ? inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME) : NULL;
    if (scheme && !dialect_is_stated(script))
        say("warning: the script's id scheme is '%s', which is taken for that of a compiler of your own; for "
            "another compiler, add --host",
            escaped(strings, scheme));
}

static const struct host_help help[] = {
    {"record", "With --host own it records a compiler that embeds libinlay.", NULL},
    {"bisect",
     "With --host own, COMMAND finds each trial's script in " SCRIPT_VARIABLE ", and must\n"
     "record to " RECORD_VARIABLE ".",
     NULL},
    {0},
};

const struct host own_host = {
    .name = "a compiler of your own",
    .word = "own",
    .dialect = &plain_dialect,
    .help = help,
    .adjust_script = embedded_adjust_script,
    .prepare_environment = embedded_prepare_environment,
    .collect = embedded_collect,
    .explain_run = explain_run,
};
