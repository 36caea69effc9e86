#include "cli/output.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compression.h"
#include "cli/forms.h"
#include "cli/scripts.h"

struct output output_named(const char *path)
{
    struct output output = {path, INLAY_FORMAT_XML};
    size_t stem = path_stem_length(path);
    if (!form_of_path(path, &output.format) && stem < path_uncompressed_length(path))
        say("warning: the ending %s names no form of script, so %s gets XML; the endings are .xml, .yaml and "
            ".inlay, and .gz, .xz or .zst may follow",
            escaped(path + stem), escaped(path));
    return output;
}

struct output output_of(const struct arguments *arguments)
{
    const char *path = cli_value(arguments, "output");
    if (!path)
        cli_usage_error(arguments, "%s needs -o OUT, the file to write", arguments->command->name);
    return output_named(path);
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
    char *copy = text_format("%s", path);
    int cause = access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
    free(copy);
    return cause;
}

void output_check(const struct output *output)
{
    int cause = cli_is_standard_stream(output->path) ? 0 : obstacle_to_writing(output->path);
    if (cause)
        cli_die("cannot write '%s': %s", escaped(output->path), strerror(cause));
}

FILE *output_report_stream(const struct output *output)
{
    return cli_is_standard_stream(output->path) ? stderr : stdout;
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
    const char *name = cli_is_standard_stream(script->output->path) ? "<stdout>" : script->output->path;
    return inlay_table_write(script->table, stream, name, script->output->format, &script->options, error);
}

static inlay_status save_script(struct saved_script *script, inlay_error *error)
{
    const struct output *output = script->output;
    if (cli_is_standard_stream(output->path))
        return write_script(script, stdout, error);
    if (codec_of_path(output->path))
        return publish(output->path, write_script, script, error);
    /* Unlike publish, this makes an image read-only. */
    return inlay_table_save(script->table, output->path, output->format, &script->options, error);
}

bool output_try_save(const struct output *output, const inlay_table *table, inlay_error *error)
{
    struct saved_script script = {output, table, cli_options()};
    if (cli_is_standard_stream(output->path) && isatty(STDOUT_FILENO))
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
    if (!cli_is_standard_stream(output->path))
        return publish(output->path, write, user, error) == INLAY_OK;
    return write(user, stdout, error) == INLAY_OK &&
           ((fflush(stdout) == 0 && !ferror(stdout)) || fail_on_file(error, "write to", "standard output"));
}
