/*
 * Each thread in turn takes whatever whole lines the input has ready, answers that batch by itself, and waits
 * for the batches before it to be printed. So a file keeps every thread busy, and a program that asks one
 * line at a time gets each answer at once.
 */
#include "cli/query_pool.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/scripts.h"

enum { BATCH_BYTES = 256 * 1024 };

struct input {
    pthread_mutex_t lock;
    int file;
    bool ended;
    size_t batches;
    char *rest; /* the start of a line whose end has not been read */
    size_t rest_size;
};

struct output {
    pthread_mutex_t lock;
    pthread_cond_t turn;
    size_t batches, lines;
};

struct job {
    const char *name;
    line_answerer *answer;
    void *user;
    struct input input;
    struct output output;
};

struct batch {
    size_t number;
    char *text; /* whole lines */
    size_t size;
    char *answers;
    size_t answers_size, answers_capacity;
    size_t lines; /* answered */
    const char *fault;
    size_t fault_column;
    int read_errno;
};

/* Reads until the batch has a line end. Returns the size of its whole lines. */
static size_t read_lines(struct input *input, struct batch *batch)
{
    while (batch->size < BATCH_BYTES) {
        char *fresh = batch->text + batch->size;
        ssize_t got = read(input->file, fresh, BATCH_BYTES - batch->size);
        if (got < 0) {
            batch->read_errno = errno;
            input->ended = true;
            return 0;
        }
        if (got == 0) {
            input->ended = true;
            batch->text[batch->size++] = '\n';
            return batch->size;
        }
        batch->size += (size_t)got;
        const char *last = memrchr(fresh, '\n', (size_t)got);
        if (last)
            return (size_t)(last + 1 - batch->text);
    }
    batch->fault = "a line may be at most 256 KiB long";
    batch->fault_column = BATCH_BYTES;
    input->ended = true;
    return 0;
}

static bool take_batch(struct input *input, struct batch *batch)
{
    pthread_mutex_lock(&input->lock);
    bool taken = !input->ended;
    if (taken) {
        batch->number = input->batches++;
        batch->size = input->rest_size;
        memcpy(batch->text, input->rest, input->rest_size);
        size_t whole = read_lines(input, batch);
        input->rest_size = batch->size - whole;
        memcpy(input->rest, batch->text + whole, input->rest_size);
        batch->size = whole;
    }
    pthread_mutex_unlock(&input->lock);
    return taken;
}

static bool starts_with(const struct line *line, const char *prefix)
{
    return (size_t)(line->end - line->at) >= strlen(prefix) && memcmp(line->at, prefix, strlen(prefix)) == 0;
}

static struct line trimmed(const char *start, const char *newline)
{
    struct line line = {start, newline > start && newline[-1] == '\r' ? newline - 1 : newline, NULL};
    if (starts_with(&line, "\xef\xbb\xbf"))
        line.at += 3;
    else if (starts_with(&line, "\xff\xfe") || starts_with(&line, "\xfe\xff"))
        line.fault = "this is UTF-16; save it as UTF-8";
    return line;
}

static void answer_batch(const struct job *job, struct batch *batch)
{
    const char *at = batch->text, *end = at + batch->size;
    batch->answers_size = batch->lines = 0;
    for (; at < end; batch->lines++) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        struct line line = trimmed(at, newline);
        const char *start = line.at;
        const char *answer = line.fault ? "" : job->answer(job->user, &line);
        if (line.fault) {
            batch->fault = line.fault;
            batch->fault_column = (size_t)(line.at - start) + 1;
            return;
        }
        size_t size = batch->answers_size + strlen(answer);
        batch->answers = memory_grow(batch->answers, size, &batch->answers_capacity, 1);
        memcpy(batch->answers + batch->answers_size, answer, size - batch->answers_size);
        batch->answers_size = size;
        at = newline + 1;
    }
}

static void print_batch(struct job *job, const struct batch *batch)
{
    struct output *output = &job->output;
    pthread_mutex_lock(&output->lock);
    while (output->batches != batch->number)
        pthread_cond_wait(&output->turn, &output->lock);

    if (batch->answers_size)
        fwrite(batch->answers, 1, batch->answers_size, stdout);
    cli_flush();
    output->lines += batch->lines;
    if (batch->read_errno)
        cli_die("%s: %s", job->name, strerror(batch->read_errno));
    if (batch->fault) {
        fprintf(stderr, "%s:%zu:%zu: %s\n", job->name, output->lines + 1, batch->fault_column, batch->fault);
        exit(EXIT_TROUBLE);
    }

    output->batches++;
    pthread_cond_broadcast(&output->turn);
    pthread_mutex_unlock(&output->lock);
}

static void *work(void *shared)
{
    struct job *job = shared;
    struct batch batch = {.text = memory_zeroed(BATCH_BYTES, 1)};
    while (take_batch(&job->input, &batch)) {
        answer_batch(job, &batch);
        print_batch(job, &batch);
    }
    free(batch.text);
    free(batch.answers);
    return NULL;
}

static void work_on_threads(struct job *job, size_t threads)
{
    pthread_t *others = memory_zeroed(threads, sizeof *others);
    for (size_t i = 1; i < threads; i++) {
        int failure = pthread_create(&others[i], NULL, work, job);
        if (failure)
            cli_die("cannot start %zu threads: %s", threads, strerror(failure));
    }
    work(job);
    for (size_t i = 1; i < threads; i++)
        pthread_join(others[i], NULL);
    free(others);
}

void query_pool_run(const char *path, size_t threads, line_answerer *answer, void *user)
{
    LOCAL_STRINGS(strings);
    char *name = text_format("%s", escaped(strings, cli_input_name(path)));
    int file = cli_is_standard_stream(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        cli_die("%s: %s", name, strerror(errno));

    struct job job = {
        .name = name,
        .answer = answer,
        .user = user,
        .input = {.lock = PTHREAD_MUTEX_INITIALIZER, .file = file, .rest = memory_zeroed(BATCH_BYTES, 1)},
        .output = {.lock = PTHREAD_MUTEX_INITIALIZER, .turn = PTHREAD_COND_INITIALIZER},
    };
    work_on_threads(&job, threads);
    close(file);
    free(job.input.rest);
    free(name);
}
