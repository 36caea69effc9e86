#include "hosts/embedded.h"

#include <string.h>
#include <unistd.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "hosts/derived_journal.h"
#include "model/builder.h"
#include "model/facts.h"
#include "model/method_index.h"
#include "model/names/names.h"
#include "run/files.h"
#include "run/recording.h"

#define SHARED_RECORDING_FILE "shared.recording"
#define COLLECTED_STEM "collected"

/* ---- Before the run ---- */

bool embedded_adjust_script(const struct run_request *request, inlay_table **adjusted, inlay_error *error)
{
    const struct run_options *options = &request->options;
    if (!options->unlisted_methods && !options->unlisted_calls)
        return true;
    inlay_entry header = inlay_node_entry(request->script, INLAY_SCRIPT);
    if (options->unlisted_methods)
        header.unlisted_methods = options->unlisted_methods;
    if (options->unlisted_calls)
        header.unlisted_calls = options->unlisted_calls;

    struct builder builder;
    builder_begin_like(&builder, request->script);
    builder_set_fallbacks(&builder, &header);
    builder_copy_methods(&builder, request->script);
    *adjusted = builder_finish(&builder, error);
    return *adjusted != NULL;
}

bool embedded_prepare_environment(const struct run *run, struct environment *environment, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    (void)error;
    environment_unset(environment, RECORD_VARIABLE);
    environment_unset(environment, SCRIPT_VARIABLE);
    environment_unset(environment, STRICT_VARIABLE);
    if (run->has_folder)
        environment_set(environment, RECORD_VARIABLE, run_path(strings, run, SHARED_RECORDING_FILE));
    if (run->request.script)
        environment_set(environment, SCRIPT_VARIABLE, run_files_script_path(strings, run));
    if (run->request.script && run->request.options.strict)
        environment_set(environment, STRICT_VARIABLE, "1");
    return true;
}

/* ---- After it ---- */

/* What later records make of one. */
struct fate {
    bool is_dropped;
    inlay_node amendment;
};

static bool amends(const inlay_table *table, inlay_node root)
{
    return inlay_node_value(table, root, KEY_AMENDS);
}

/* Until the recording is complete, two source files may have given a method the same id. */
static uint64_t key_of_record(const inlay_table *table, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(table, root);
    /* A table stores equal strings once. */
    return key_with(key_with(method_key(entry.method), entry.variant), (uintptr_t)node_assembly(table, root));
}

/* By node. The caller frees the array. */
static struct fate *find_fates(const inlay_table *table)
{
    uint32_t nodes = inlay_table_sizes(table).nodes;
    struct keyed *roots = memory_zeroed(nodes, sizeof *roots);
    size_t count = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        roots[count++] = (struct keyed){key_of_record(table, root), root};
    keyed_sort(roots, count);
    struct fate *fates = memory_zeroed(nodes, sizeof *fates);
    inlay_node last = INLAY_NONE; /* the method's last record so far; the script's own fate is never read */
    for (size_t i = 0; i < count; i++) {
        inlay_node root = roots[i].index;
        if (i > 0 && roots[i].key != roots[i - 1].key)
            last = INLAY_NONE;
        if (amends(table, root)) {
            fates[root].is_dropped = true;
            fates[last].amendment = root;
        } else {
            fates[last].is_dropped = fact_holds(table, root, FACT_REPLACES);
            last = root;
        }
    }
    free(roots);
    return fates;
}

static bool is_part_of_script(const char *key)
{
    return !is_replacement_attribute(key) && strcmp(key, KEY_AMENDS) != 0;
}

static void copy_record(struct builder *builder, const inlay_table *table, inlay_node root,
                        inlay_node amendment)
{
    inlay_entry entry = inlay_node_entry(table, root);
    inlay_node copy = builder_add(builder, INLAY_SCRIPT, &entry);
    builder_copy_attributes(builder, copy, table, root, is_part_of_script);
    if (amendment)
        builder_copy_attributes(builder, copy, table, amendment, is_part_of_script);
    for (inlay_node call = inlay_node_child(table, root); call; call = inlay_node_next(table, call))
        builder_copy_tree(builder, copy, table, call);
}

static void copy_final_records(struct builder *builder, const inlay_table *table)
{
    struct fate *fates = find_fates(table);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (!fates[root].is_dropped)
            copy_record(builder, table, root, fates[root].amendment);
    free(fates);
}

/* The recording as a script that names its host, and that leaves new methods to the compiler. */
static inlay_table *load_recording(const struct run *run, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    inlay_table *raw = NULL;
    inlay_options options = {.flags = INLAY_COPY, .warn = say_warning};
    if (inlay_table_load(&raw, run_path(strings, run, SHARED_RECORDING_FILE), &options, error) != INLAY_OK)
        return NULL;
    inlay_entry header = inlay_node_entry(raw, INLAY_SCRIPT);
    /* The recorder writes noinline for a compiler that states no fallback. */
    if (header.unlisted_methods == INLAY_FALLBACK_NOINLINE)
        header.unlisted_methods = INLAY_FALLBACK_HOST;

    struct builder builder;
    builder_begin_like(&builder, raw);
    builder_set_fallbacks(&builder, &header);
    builder_set_attribute(&builder, INLAY_SCRIPT, INLAY_KEY_HOST, run->request.host->word);
    copy_final_records(&builder, raw);
    inlay_table_free(raw);
    return builder_finish(&builder, error);
}

/* The compiler may have ignored the error that the library gave it. */
static void report_limits(struct run *run)
{
    LOCAL_STRINGS(strings);
    const inlay_table *table = run->shared_recording;
    size_t count = 0;
    inlay_node first = INLAY_NONE;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (inlay_node_value(table, root, INLAY_KEY_OVER_LIMIT) && count++ == 0)
            first = root;
    if (!count)
        return;
    inlay_entry method = inlay_node_entry(table, first);
    inlay_error error;
    describe_failure(&error, "the recording has only a part of %s, such as %s: %s",
                     counted(strings, count, "method"), method_label(strings, &method),
                     escaped(strings, inlay_node_value(table, first, INLAY_KEY_OVER_LIMIT)));
    run_note_missing_results(run, &error);
}

static bool save_recording(const struct run *run, embedded_completion *complete, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    inlay_table *completed = NULL;
    bool is_saved = (!complete || complete(run, &completed, error)) &&
                    inlay_table_save(completed ? completed : run->shared_recording,
                                     run_path(strings, run, COLLECTED_STEM RECORDING_ENDING),
                                     INLAY_FORMAT_IMAGE, NULL, error) == INLAY_OK;
    inlay_table_free(completed);
    return is_saved;
}

bool embedded_collect_and_complete(struct run *run, embedded_completion *complete, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    if (access(run_path(strings, run, SHARED_RECORDING_FILE), F_OK) != 0)
        return true;
    run->shared_recording = load_recording(run, error);
    if (!run->shared_recording)
        return false;
    report_limits(run);
    if (run->request.options.records && !save_recording(run, complete, error))
        return false;
    char *journal = text_format("%s", run_path(strings, run, COLLECTED_STEM JOURNAL_ENDING));
    inlay_status status = inlay_publish(journal, derived_journal_write, run, error);
    free(journal);
    return status == INLAY_OK;
}

bool embedded_collect(struct run *run, inlay_error *error)
{
    return embedded_collect_and_complete(run, NULL, error);
}
