#include "run/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "run/scratch.h"

enum { BLOCK_SIZE = 1 << 16 };

/* What has been taken from standard input, of which a process has only one. */
static struct {
    int file;
    off_t size;
    bool has_ended;
} kept = {.file = -1};

/* ---- Opening ---- */

/* A duplicate would share its position with the other runs. Returns -1 for what cannot be opened again. */
static int reopen_input(void)
{
    struct stat about;
    bool is_inherited = fcntl(STDIN_FILENO, F_GETFD) == 0 && fstat(STDIN_FILENO, &about) == 0;
    /* nohup leaves an input that is open only for writing. */
    if (!is_inherited || isatty(STDIN_FILENO) || (fcntl(STDIN_FILENO, F_GETFL) & O_ACCMODE) == O_WRONLY)
        return open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (S_ISFIFO(about.st_mode) || S_ISSOCK(about.st_mode) || kept.file >= 0)
        return -1;
    int file = open("/proc/self/fd/0", O_RDONLY | O_CLOEXEC);
    if (file >= 0)
        lseek(file, lseek(STDIN_FILENO, 0, SEEK_CUR), SEEK_SET);
    return file;
}

bool feed_open(struct feed *feed)
{
    *feed = (struct feed){.source = reopen_input(), .sink = -1};
    if (feed->source >= 0)
        return true;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *feed = (struct feed){.source = ends[0], .sink = ends[1]};
    /* A pipe of the least size is writable only when it is empty, which shows that the program reads it. */
    if (!kept.size)
        fcntl(feed->sink, F_SETPIPE_SZ, 1);
    return fcntl(feed->sink, F_SETFL, O_NONBLOCK) == 0;
}

static void close_sink(struct feed *feed)
{
    if (feed->sink >= 0)
        close(feed->sink);
    feed->sink = -1;
}

void feed_close(struct feed *feed)
{
    close_sink(feed);
    if (feed->source >= 0)
        close(feed->source);
    feed->source = -1;
}

/* ---- Feeding ---- */

static bool is_ready(int file, short events)
{
    return poll(&(struct pollfd){file, events, 0}, 1, 0) > 0;
}

static bool needs_more(const struct feed *feed)
{
    return feed->fed >= kept.size && !kept.has_ended;
}

struct pollfd feed_awaited(const struct feed *feed)
{
    if (feed->sink >= 0 && needs_more(feed) && is_ready(feed->sink, POLLOUT))
        return (struct pollfd){STDIN_FILENO, POLLIN, 0};
    return (struct pollfd){feed->sink, POLLOUT, 0};
}

/* The file has no name, so it goes when the command does. */
static bool open_kept(inlay_error *error)
{
    LOCAL_STRINGS(strings);
    char *folder = scratch_make(scratch_usual_parent(), error);
    if (!folder)
        return false;
    const char *path = strings_format(strings, "%s/input", folder);
    kept.file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool is_open = kept.file >= 0 || fail_on_file(error, "create", path);
    scratch_remove(folder);
    return is_open;
}

static bool keep_more(inlay_error *error)
{
    char block[BLOCK_SIZE];
    ssize_t size = read(STDIN_FILENO, block, sizeof block);
    if (size < 0)
        return errno == EAGAIN || fail(error, "cannot read standard input: %s", strerror(errno));
    kept.has_ended = size == 0;
    if (size > 0 && kept.file < 0 && !open_kept(error))
        return false;
    for (ssize_t at = 0, written; at < size; at += written) {
        written = write(kept.file, block + at, (size_t)(size - at));
        if (written < 0)
            return fail(error, "cannot keep standard input for the next run: %s; set TMPDIR",
                        strerror(errno));
        kept.size += written;
    }
    return true;
}

static bool pass_on(struct feed *feed, inlay_error *error)
{
    char block[BLOCK_SIZE];
    ssize_t size = pread(kept.file, block, sizeof block, feed->fed);
    if (size < 0)
        return fail(error, "cannot read the copy of standard input: %s", strerror(errno));
    fcntl(feed->sink, F_SETPIPE_SZ, BLOCK_SIZE);
    ssize_t written = write(feed->sink, block, (size_t)size);
    feed->fed += written > 0 ? written : 0;
    return true;
}

/*
 * Offers the first bytes without taking them. If no program reads them, they stay for whatever follows the
 * command, such as the next turn of a shell's `while read` loop.
 */
static bool offer_start(struct feed *feed)
{
    if (feed->fed || kept.size)
        return false;
    ssize_t offered = tee(STDIN_FILENO, feed->sink, BLOCK_SIZE, SPLICE_F_NONBLOCK);
    feed->fed = offered > 0 ? offered : 0;
    return offered > 0;
}

bool feed_advance(struct feed *feed, inlay_error *error)
{
    bool is_whole = true;
    /* Another run may have taken the input for which this one was woken. */
    if (needs_more(feed) && is_ready(STDIN_FILENO, POLLIN) && !offer_start(feed))
        is_whole = keep_more(error);
    if (is_whole && feed->fed < kept.size)
        is_whole = pass_on(feed, error);
    if (!is_whole || (kept.has_ended && feed->fed >= kept.size))
        close_sink(feed);
    return is_whole;
}
