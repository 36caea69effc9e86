#include "cli/rewrite.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/tree.h"

void load_both(const struct arguments *arguments, const char *old, const char *new, inlay_table *tables[2])
{
    if (old && strcmp(old, "-") == 0 && strcmp(new, "-") == 0)
        cli_usage_error(arguments, "only one of the scripts can be standard input");
    tables[0] = old ? cli_load(arguments, old) : NULL;
    tables[1] = cli_load(arguments, new);
}

struct output output_of(const struct arguments *arguments)
{
    struct output output = {cli_value(arguments, "output"), INLAY_FORMAT_XML, stdout};
    if (!output.path)
        cli_usage_error(arguments, "say where to write the script, with -o OUT");
    cli_format_of_path(output.path, &output.format);
    if (strcmp(output.path, "-") == 0)
        output.report = stderr;
    return output;
}

/* Gives 0 or an errno. A file is replaced by rename, so it is its folder that must be writable. */
static int obstacle_to_writing(const char *path)
{
    struct stat about;
    if (stat(path, &about) == 0) {
        if (!S_ISREG(about.st_mode))
            return S_ISDIR(about.st_mode) ? EISDIR : 0;
    } else if (errno != ENOENT || !path[0] || path[strlen(path) - 1] == '/') {
        return errno;
    }
    char *copy = cli_format("%s", path);
    int cause = access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
    free(copy);
    return cause;
}

void output_check_path(const char *path)
{
    int cause = strcmp(path, "-") == 0 ? 0 : obstacle_to_writing(path);
    if (cause)
        cli_die("cannot write '%s': %s", cli_escaped(path), strerror(cause));
}

void hold_text(struct held_text *held)
{
    held->stream = open_memstream(&held->text, &held->size);
    if (!held->stream)
        cli_die("out of memory");
}

void rewrite_finish(const struct arguments *arguments, inlay_builder *builder, struct output output,
                    struct held_text *report)
{
    if (ferror(report->stream) || fclose(report->stream) != 0)
        cli_die("out of memory");
    inlay_table *table = tree_finish(builder);
    cli_save(arguments, table, output.path, output.format);
    inlay_table_free(table);
    fputs(report->text, output.report);
    free(report->text);
}

void rewrite_flip(inlay_entry *call, const char *reason)
{
    call->flags ^= INLAY_FAILED;
    call->reason = reason;
    call->unlisted_calls = call->flags & INLAY_FAILED ? INLAY_FALLBACK_UNSTATED : INLAY_FALLBACK_HOST;
}

static bool is_measurement(const char *key)
{
    static const char *const keys[] = {INLAY_KEY_HOT_SIZE, INLAY_KEY_COLD_SIZE, INLAY_KEY_JIT_TIME,
                                       INLAY_KEY_SIZE_ESTIMATE, INLAY_KEY_TIME_ESTIMATE};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return true;
    return false;
}

inlay_node rewrite_root(inlay_builder *builder, const inlay_table *table, inlay_node root,
                        const inlay_entry *entry, bool changed)
{
    if (!changed)
        return tree_copy_node(builder, INLAY_SCRIPT, table, root, entry);

    inlay_node copy = INLAY_NONE;
    inlay_error error;
    inlay_attribute attribute;
    cli_must(inlay_builder_add(builder, INLAY_SCRIPT, entry, &copy, &error), &error);
    for (uint32_t i = 0; (attribute = inlay_node_attribute(table, root, i)).key; i++)
        if (!is_measurement(attribute.key))
            cli_must(inlay_builder_attribute(builder, copy, attribute.key, attribute.value, &error), &error);
    return copy;
}

void rewrite_add_rule(inlay_builder *builder, const inlay_rule *rule)
{
    inlay_error error;
    cli_must(inlay_builder_rule(builder, rule, &error), &error);
}

void rewrite_fallbacks(inlay_builder *builder, const inlay_entry *script)
{
    inlay_error error;
    cli_must(inlay_builder_set(builder, INLAY_SCRIPT, script, &error), &error);
}

bool refuses_unlisted_calls(const inlay_table *table, const inlay_entry *caller)
{
    inlay_fallback fallback = caller->unlisted_calls;
    if (!fallback)
        fallback = inlay_node_entry(table, INLAY_SCRIPT).unlisted_calls;
    return !fallback || fallback == INLAY_FALLBACK_NOINLINE;
}
