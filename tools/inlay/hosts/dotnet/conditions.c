#include "hosts/dotnet/conditions.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "coreclr/terms.h"
#include "hosts/dotnet/benchmarks/harness_log.h"
#include "hosts/dotnet/script.h"

/* What one process said of itself. `settings` is NULL if it said nothing. */
struct conditions {
    const struct journal_file *process;
    const char *settings, *processor, *config;
};

static struct conditions conditions_of(const struct journal_file *process)
{
    struct conditions conditions = {process, .config = ""};
    struct journal_entry it;
    for (size_t position = 0; !conditions.processor && journal_next(process, &position, &it);) {
        if (it.event.kind == PROCESS_SETTINGS && it.event.flags == SETTINGS_OF_ENVIRONMENT) {
            conditions.settings = it.texts[0];
        } else if (it.event.kind == PROCESS_SETTINGS) {
            conditions.processor = it.texts[0];
            conditions.config = it.texts[1];
        }
    }
    return conditions;
}

static struct runtime_settings settings_of(const struct conditions *conditions)
{
    struct runtime_settings settings = {0};
    settings_parse(&settings, conditions->settings);
    return settings;
}

/* The JIT of .NET 8 has no such setting. */
static bool has_inlining_off(const struct conditions *conditions)
{
    struct runtime_settings settings = settings_of(conditions);
    return settings_is_on(&settings, "JitNoInline") && strtoul(conditions->process->version, NULL, 10) >= 9;
}

/* ---- Differences from the script ---- */

/*
 * A script says nothing of the settings that its release did not note. 1.0.0 noted none, and 1.1.0 noted
 * neither the later ones nor the processor.
 */
static size_t count_noted_settings(const inlay_table *script)
{
    if (inlay_node_value(script, INLAY_SCRIPT, KEY_PROCESSOR))
        return SETTING_COUNT;
    const char *scheme = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    return scheme && strcmp(scheme, DOTNET_ID_SCHEME) == 0 ? SETTINGS_OF_RELEASE_1_1 : 0;
}

static void warn_of_other_settings(const struct run *run, struct runtime_settings actual)
{
    LOCAL_STRINGS(strings);
    size_t noted = count_noted_settings(run->request.script);
    struct runtime_settings wanted = dotnet_settings_for(run->request.script, &run->request.options);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        actual.is_set[i] &= i < noted && (!wanted.is_set[i] || wanted.values[i] != actual.values[i]);
    if (dotnet_settings_label(strings, &actual)[0])
        say("warning: the program ran with %s, unlike the recording, so its JIT may decide differently",
            dotnet_settings_label(strings, &actual));
}

static bool has_word(const char *words, const char *word, size_t length)
{
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t size = strcspn(at, " ");
        if (size == length && memcmp(at, word, length) == 0)
            return true;
        at += size;
    }
    return false;
}

/* Prints the words that `others` lacks after `verb`. Returns whether there were any. */
static bool print_extra_words(FILE *out, const char *verb, const char *words, const char *others)
{
    bool has_any = false;
    for (const char *at = words + strspn(words, " "); *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (!has_word(others, at, length)) {
            fprintf(out, "%s %.*s", has_any ? "," : verb, (int)length, at);
            has_any = true;
        }
        at += length;
    }
    return has_any;
}

/* Such as "has a, b and lacks c", or an empty text if both lists have the same words. */
static const char *difference(struct strings *strings, const char *actual, const char *recorded)
{
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    bool has_more = print_extra_words(out, "has", actual, recorded);
    print_extra_words(out, has_more ? " and lacks" : "lacks", recorded, actual);
    return escaped(strings, strings_keep(strings, text_stream_close(&text)));
}

static void warn_of_other_surroundings(const inlay_table *script, const struct conditions *actual)
{
    LOCAL_STRINGS(strings);
    const char *processor = inlay_node_value(script, INLAY_SCRIPT, KEY_PROCESSOR);
    const char *config = inlay_node_value(script, INLAY_SCRIPT, KEY_CONFIG);
    if (!processor || !actual->processor)
        return;
    const char *change = difference(strings, actual->processor, processor);
    int architecture = (int)strcspn(actual->processor, " ");
    if (!has_word(processor, actual->processor, (size_t)architecture))
        say("warning: the recording is not from %s, and the framework's methods differ between processors; "
            "record "
            "again on this machine, and carry edits over with 'inlay rebase'",
            escaped(strings, strings_format(strings, "%.*s", architecture, actual->processor)));
    else if (change[0])
        say("warning: this processor differs from the recording's: it %s, so the JIT may meet other calls; "
            "record "
            "again on this machine",
            change);
    change = difference(strings, actual->config, config ? config : "");
    if (change[0])
        say("warning: the runtimeconfig.json of %s differs from the recording's: it %s, so the JIT may "
            "decide "
            "differently",
            escaped(strings, actual->process->program), change);
}

/* A recording notes the conditions of its first process. */
void dotnet_explain_conditions(const struct run *run)
{
    LOCAL_STRINGS(strings);
    struct conditions first = {0};
    const struct journal_file *dissenter = NULL;
    bool inlining_is_off = false;
    struct harness_log log = harness_log_read(&run->journals);
    for (size_t i = 0; i < run->journals.count; i++) {
        struct conditions it = conditions_of(&run->journals.processes[i]);
        /* A harness may give its cases other settings than its host has, which is no part of the program. */
        if (!it.settings || harness_log_leaves_out(&log, i))
            continue;
        inlining_is_off |= has_inlining_off(&it);
        if (!first.settings)
            first = it;
        else if (strcmp(it.settings, first.settings) != 0)
            dissenter = it.process;
    }
    harness_log_free(&log);

    if (inlining_is_off)
        say("warning: DOTNET_JitNoInline turns inlining off, and no force overrules it; unset it");
    if (first.settings && run->request.script) {
        warn_of_other_settings(run, settings_of(&first));
        warn_of_other_surroundings(run->request.script, &first);
    }
    if (dissenter && run->request.options.records)
        say("warning: %s ran with other settings than %s, and the recording notes only those of the latter; "
            "--process chooses among programs",
            escaped(strings, dissenter->program), escaped(strings, first.process->program));
}
