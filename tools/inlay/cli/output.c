#include "cli/output.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compression.h"
#include "cli/forms.h"
#include "cli/scripts.h"

#define SCRIPT_ENDINGS ".xml, .yaml or .inlay"

static void refuse_other_format(const char *path, const char *endings)
{
    LOCAL_STRINGS(strings);
    const char *advice;
    if (path_names_other_format(path, &advice))
        cli_die("the ending of '%s' names a format that is not a script's; use %s%s%s",
                escaped(strings, path), endings, advice ? "; " : "", advice ? advice : "");
}

struct output output_named(const char *path)
{
    LOCAL_STRINGS(strings);
    refuse_other_format(path, SCRIPT_ENDINGS);
    struct output output = {path, INLAY_FORMAT_XML};
    size_t stem = path_stem_length(path);
    if (!form_of_path(path, &output.format) && stem < path_uncompressed_length(path))
        say("warning: the ending %s names no form of script, so %s gets XML; the endings are .xml, .yaml and "
            ".inlay, and .gz, .xz or .zst may follow",
            escaped(strings, path + stem), escaped(strings, path));
    return output;
}

struct output output_in_form(const char *path, inlay_format format)
{
    LOCAL_STRINGS(strings);
    refuse_other_format(path, form_ending(format));
    inlay_format named = format;
    form_of_path(path, &named);
    bool is_for_jit = format == INLAY_FORMAT_JIT_HEX || format == INLAY_FORMAT_JIT_DECIMAL;
    if (named != format && !(is_for_jit && named == INLAY_FORMAT_XML))
        cli_die("the ending of '%s' names another form than --to does; use %s, or leave out --to",
                escaped(strings, path), form_ending(format));
    return (struct output){path, format};
}

struct output output_of(const struct arguments *arguments)
{
    const char *path = cli_value(arguments, "output");
    if (!path)
        cli_usage_error(arguments, "%s needs -o OUT, the file to write", arguments->command->name);
    return output_named(path);
}

/* If the shell sent the stream to a file, publishing under one of these names would replace that file. */
bool output_is_standard(const char *path)
{
    return cli_is_standard_stream(path) || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0 || strcmp(path, "/proc/self/fd/1") == 0;
}

char *output_spare_path(const char *path, bool (*is_replaceable)(const char *path))
{
    int stem = (int)path_stem_length(path);
    char *spare = text_format("%s", path);
    struct stat about;
    for (unsigned number = 2; lstat(spare, &about) == 0; number++) {
        if (is_replaceable && S_ISREG(about.st_mode) && is_replaceable(spare))
            break;
        free(spare);
        spare = text_format("%.*s.%u%s", stem, path, number, path + stem);
    }
    return spare;
}

char *output_path_beside(const char *path, const char *word)
{
    LOCAL_STRINGS(strings);
    struct stat old;
    if (output_is_standard(path) || stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0)
        return NULL;
    size_t stem = path_stem_length(path);
    return output_spare_path(strings_format(strings, "%.*s.%s%s", (int)stem, path, word, path + stem), NULL);
}

/* Returns 0 or an errno. A file is replaced by rename, so it is its folder that must be writable. */
static int obstacle_to_writing(const char *path)
{
    struct stat about;
    if (stat(path, &about) == 0) {
        if (!S_ISREG(about.st_mode))
            return S_ISDIR(about.st_mode) ? EISDIR : 0;
    } else if (errno != ENOENT || !path[0] || path[strlen(path) - 1] == '/') {
        return errno;
    }
    char *target = realpath(path, NULL);
    if (!target)
        target = text_format("%s", path);
    int cause = access(dirname(target), W_OK | X_OK) == 0 ? 0 : errno;
    free(target);
    return cause;
}

void output_check(const struct output *output)
{
    LOCAL_STRINGS(strings);
    int cause = output_is_standard(output->path) ? 0 : obstacle_to_writing(output->path);
    if (cause)
        cli_die("cannot write '%s': %s", escaped(strings, output->path), strerror(cause));
}

FILE *output_report_stream(const struct output *output)
{
    return output_is_standard(output->path) ? stderr : stdout;
}

struct compressed_content {
    const struct codec *codec;
    stream_user *write;
    void *user;
};

static inlay_status compress_content(void *user, FILE *stream, inlay_error *error)
{
    const struct compressed_content *content = user;
    return write_compressed(stream, content->codec, content->write, content->user, error);
}

static inlay_status publish(const char *path, stream_user *write, void *user, inlay_error *error)
{
    struct compressed_content content = {codec_of_path(path), write, user};
    return content.codec ? inlay_publish(path, compress_content, &content, error)
                         : inlay_publish(path, write, user, error);
}

struct saved_script {
    const struct output *output;
    const inlay_table *table;
    inlay_options options;
};

static inlay_status write_script(void *user, FILE *stream, inlay_error *error)
{
    const struct saved_script *script = user;
    const char *name = output_is_standard(script->output->path) ? "<stdout>" : script->output->path;
    return inlay_table_write(script->table, stream, name, script->output->format, &script->options, error);
}

static inlay_status save_script(struct saved_script *script, inlay_error *error)
{
    const struct output *output = script->output;
    if (output_is_standard(output->path))
        return write_script(script, stdout, error);
    if (codec_of_path(output->path))
        return publish(output->path, write_script, script, error);
    /* Unlike publish, this makes an image read-only. */
    return inlay_table_save(script->table, output->path, output->format, &script->options, error);
}

bool output_try_save(const struct output *output, const inlay_table *table, inlay_error *error)
{
    struct saved_script script = {output, table, cli_options()};
    if (output_is_standard(output->path) && isatty(STDOUT_FILENO))
        script.options.progress = NULL; /* it would land in the middle of the script */
    inlay_status status = save_script(&script, error);
    int cause = errno;
    progress_erase();
    errno = cause;
    return status == INLAY_OK;
}

void output_save(const struct output *output, const inlay_table *table)
{
    inlay_error error;
    if (output_try_save(output, table, &error))
        return;
    /* A reader that has seen enough, such as head, wants no message. */
    if (error.status == INLAY_ERROR_IO && errno == EPIPE)
        _exit(EXIT_TROUBLE);
    cli_die_of(&error);
}

bool output_try_write(const struct output *output,
                      inlay_status (*write)(void *user, FILE *stream, inlay_error *error), void *user,
                      inlay_error *error)
{
    if (!output_is_standard(output->path))
        return publish(output->path, write, user, error) == INLAY_OK;
    return write(user, stdout, error) == INLAY_OK &&
           ((fflush(stdout) == 0 && !ferror(stdout)) || fail_on_file(error, "write to", "standard output"));
}
