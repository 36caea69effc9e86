/*
 * Publishes files under signals, limits and unusual permissions. Every case runs three times: on the real
 * system, as on a filesystem without O_TMPFILE, and as on a system without /proc.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "inlay.h"

static enum { REAL_SYSTEM, NO_TMPFILE, NO_PROC, SYSTEM_COUNT } simulated;
static inlay_error error;
static inlay_table *table;

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static void require(bool condition, const char *text, int line)
{
    if (condition)
        return;
    fprintf(stderr, "line %d, system %d: %s is false (%s)\n", line, (int)simulated, text, error.message);
    abort();
}

/* ---- System calls that the linker redirects here ------------------------------------------------- */

static int syncs, signal_before_rename;
static bool rename_fails;

int wrapped_open(const char *path, int flags, ...) __asm__("__wrap_open");
int wrapped_open64(const char *path, int flags, ...) __asm__("__wrap_open64")
    __attribute__((alias("__wrap_open")));
int wrapped_linkat(int from_folder, const char *from, int to_folder, const char *to,
                   int flags) __asm__("__wrap_linkat");
int real_linkat(int from_folder, const char *from, int to_folder, const char *to,
                int flags) __asm__("__real_linkat");
int wrapped_rename(const char *from, const char *to) __asm__("__wrap_rename");
int wrapped_fsync(int file) __asm__("__wrap_fsync");

static int fail_with(int cause)
{
    errno = cause;
    return -1;
}

int wrapped_open(const char *path, int flags, ...)
{
    bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = nameless || (flags & O_CREAT) ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return nameless && simulated == NO_TMPFILE ? fail_with(EOPNOTSUPP) : openat(AT_FDCWD, path, flags, mode);
}

int wrapped_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    return simulated == NO_PROC ? fail_with(ENOENT) : real_linkat(from_folder, from, to_folder, to, flags);
}

int wrapped_rename(const char *from, const char *to)
{
    if (signal_before_rename)
        raise(signal_before_rename);
    return rename_fails ? fail_with(EBUSY) : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int wrapped_fsync(int file)
{
    (void)file;
    syncs++;
    return 0;
}

/* ---- Helpers ------------------------------------------------------------------------------------- */

static inlay_status write_text(void *text, FILE *stream, inlay_error *unused)
{
    (void)unused;
    fputs(text, stream);
    return INLAY_OK;
}

static void publish(const char *path, const char *text)
{
    REQUIRE(inlay_publish(path, write_text, (void *)text, &error) == INLAY_OK);
}

static bool holds(const char *path, const char *text)
{
    char content[64] = "";
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    size_t size = fread(content, 1, sizeof content - 1, file);
    fclose(file);
    return size == strlen(text) && strcmp(content, text) == 0;
}

static struct stat about(const char *path)
{
    struct stat result;
    REQUIRE(lstat(path, &result) == 0);
    return result;
}

static mode_t mode_of(const char *path)
{
    return about(path).st_mode & 07777;
}

/* Empties the working directory, and returns how many entries it had. */
static int remove_all(void)
{
    int count = 0;
    DIR *folder = opendir(".");
    REQUIRE(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            REQUIRE(remove(entry->d_name) == 0);
            count++;
        }
    }
    closedir(folder);
    return count;
}

/* Returns the signal that killed the child, or 0. */
static int run_in_child(void (*work)(void))
{
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        work();
        _exit(EXIT_SUCCESS);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && (WIFSIGNALED(status) || WEXITSTATUS(status) == 0));
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

/* ---- Content and errors -------------------------------------------------------------------------- */

enum { LARGE_SIZE = 200000 };

static inlay_status write_through_descriptor(void *unused, FILE *stream, inlay_error *failure)
{
    (void)unused;
    REQUIRE(failure && holds("out", "old"));
    fputs("<", stream);
    REQUIRE(fflush(stream) == 0 && dprintf(fileno(stream), "%*s", LARGE_SIZE, "") == LARGE_SIZE);
    fputs(">", stream);
    return INLAY_OK;
}

static void only_a_replacement_is_synced(void)
{
    syncs = 0;
    publish("out", "old");
    REQUIRE(syncs == 0 && holds("out", "old"));
    REQUIRE(inlay_publish("out", write_through_descriptor, NULL, NULL) == INLAY_OK);
    REQUIRE(syncs > 0 && about("out").st_size == LARGE_SIZE + 2 && remove_all() == 1);
}

static inlay_status give_up(void *message, FILE *stream, inlay_error *failure)
{
    fputs("half", stream);
    snprintf(failure->message, sizeof failure->message, "%s", (const char *)message);
    return INLAY_ERROR_FORMAT;
}

static void a_failure_keeps_the_old_file(void)
{
    publish("out", "old");
    REQUIRE(inlay_publish("out", give_up, "my reason", &error) == INLAY_ERROR_FORMAT);
    REQUIRE(error.status == INLAY_ERROR_FORMAT && strcmp(error.message, "my reason") == 0);
    REQUIRE(inlay_publish("new", give_up, "", &error) == INLAY_ERROR_FORMAT);
    REQUIRE(strcmp(error.message, "new: cannot write: the content could not be produced") == 0);
    REQUIRE(inlay_publish("absent/out", write_text, "new", &error) == INLAY_ERROR_IO);
    REQUIRE(strcmp(error.message, "absent/out: cannot write: No such file or directory") == 0);
    rename_fails = true;
    REQUIRE(inlay_publish("out", write_text, "new", &error) == INLAY_ERROR_IO && errno == EBUSY);
    rename_fails = false;
    REQUIRE(holds("out", "old") && remove_all() == 1);
}

static void links_are_followed(void)
{
    REQUIRE(mkdir("sub", 0700) == 0 && symlink("sub/second", "first") == 0 &&
            symlink("../out", "sub/second") == 0);
    publish("first", "old");
    REQUIRE(holds("out", "old"));
    publish("first", "new");
    REQUIRE(holds("out", "new") && S_ISLNK(about("first").st_mode) && S_ISLNK(about("sub/second").st_mode));
    REQUIRE(symlink("loop", "loop") == 0);
    REQUIRE(inlay_publish("loop", write_text, "new", &error) == INLAY_ERROR_IO && errno == ELOOP);
    REQUIRE(unlink("sub/second") == 0 && remove_all() == 4);
}

/* ---- Permissions --------------------------------------------------------------------------------- */

static void the_mode_is_kept(void)
{
    static const mode_t modes[] = {0664, 0600, 0444, 0775, 06755};
    publish("out", "old");
    REQUIRE(mode_of("out") == 0640);
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        REQUIRE(chmod("out", modes[i]) == 0);
        publish("out", "new");
        REQUIRE(mode_of("out") == modes[i]);
    }
    REQUIRE(chmod("out", 0664) == 0);
    REQUIRE(inlay_table_save(table, "out", INLAY_FORMAT_IMAGE, NULL, &error) == INLAY_OK);
    REQUIRE(inlay_table_save(table, "new", INLAY_FORMAT_IMAGE, NULL, &error) == INLAY_OK);
    REQUIRE(mode_of("out") == 0444 && mode_of("new") == 0440 && remove_all() == 2);
}

enum { OWNER = 1001, COLLEAGUE = 1002, TEAM = 2001, OTHER_TEAM = 2002 };

static void replace_as_colleague(void)
{
    REQUIRE(setgroups(1, &(gid_t){TEAM}) == 0 && setgid(COLLEAGUE) == 0 && setuid(COLLEAGUE) == 0);
    publish("out", "new");
}

static bool is_owned(uid_t user, gid_t group, mode_t mode)
{
    return about("out").st_uid == user && about("out").st_gid == group && mode_of("out") == mode;
}

static void the_owner_and_group_are_kept_where_allowed(void)
{
    publish("out", "old");
    if (chown("out", OWNER, TEAM) == 0) {
        REQUIRE(chmod("out", 06664) == 0 && chmod(".", 0777) == 0);
        publish("out", "new");
        REQUIRE(is_owned(OWNER, TEAM, 06664));
        REQUIRE(run_in_child(replace_as_colleague) == 0 && is_owned(COLLEAGUE, TEAM, 02664));
        REQUIRE(chown("out", OWNER, OTHER_TEAM) == 0 && chmod("out", 06664) == 0);
        REQUIRE(run_in_child(replace_as_colleague) == 0 && is_owned(COLLEAGUE, COLLEAGUE, 0644));
        REQUIRE(chmod(".", 0700) == 0);
    } else {
        puts("not tested: owners, which only root can change");
    }
    REQUIRE(remove_all() == 1);
}

static void the_access_control_list_is_kept(void)
{
    static const char name[] = "system.posix_acl_access";
    /* A version, and then a tag, permissions and an id for each entry, all little-endian. */
    static const char acl[] = "\x02\0\0\0"
                              "\x01\0\6\0\xff\xff\xff\xff" /* the owner: rw */
                              "\x02\0\6\0\0\0\0\0"         /* user 0: rw */
                              "\x04\0\0\0\xff\xff\xff\xff" /* the group: nothing */
                              "\x10\0\6\0\xff\xff\xff\xff" /* the mask: rw */
                              "\x20\0\0\0\xff\xff\xff\xff" /* others: nothing */;
    enum { ACL_SIZE = sizeof acl - 1 };
    char kept[ACL_SIZE];
    publish("listed", "old");
    publish("plain", "old");
    if (setxattr("listed", name, acl, ACL_SIZE, 0) == 0) {
        publish("listed", "new");
        REQUIRE(getxattr("listed", name, kept, ACL_SIZE) == ACL_SIZE && memcmp(kept, acl, ACL_SIZE) == 0);
        REQUIRE(setxattr(".", "system.posix_acl_default", acl, ACL_SIZE, 0) == 0);
        publish("plain", "new");
        REQUIRE(getxattr("plain", name, kept, ACL_SIZE) < 0 && mode_of("plain") == 0640);
        REQUIRE(removexattr(".", "system.posix_acl_default") == 0);
    } else {
        puts("not tested: access control lists, which this filesystem lacks");
    }
    REQUIRE(remove_all() == 2);
}

/* ---- Signals ------------------------------------------------------------------------------------- */

static int fatal_signal;

static inlay_status write_and_die(void *unused, FILE *stream, inlay_error *failure)
{
    (void)unused, (void)failure;
    fputs("half", stream);
    fflush(stream);
    raise(fatal_signal);
    return INLAY_OK;
}

static void die_while_writing(void)
{
    inlay_publish("out", write_and_die, NULL, NULL);
}

static void die_while_renaming(void)
{
    signal_before_rename = SIGTERM;
    publish("out", "new");
}

static void a_signal_leaves_no_temporary_file(void)
{
    signal(SIGTERM, SIG_DFL);
    publish("out", "old");
    fatal_signal = SIGTERM;
    REQUIRE(run_in_child(die_while_writing) == SIGTERM && holds("out", "old"));
    fatal_signal = SIGKILL;
    REQUIRE(run_in_child(die_while_writing) == SIGKILL && holds("out", "old"));
    REQUIRE(run_in_child(die_while_renaming) == SIGTERM && holds("out", "new"));
    REQUIRE(remove_all() == 1);
}

static void exceed_the_size_limit(void)
{
    signal(SIGXFSZ, SIG_DFL);
    FILE *stream = tmpfile();
    REQUIRE(stream && setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4}) == 0);
    REQUIRE(inlay_publish("out", write_text, "too long", &error) == INLAY_ERROR_IO && errno == EFBIG);
    for (inlay_format format = INLAY_FORMAT_XML; format <= INLAY_FORMAT_JIT_DECIMAL; format++) {
        REQUIRE(inlay_table_save(table, "out", format, NULL, &error) == INLAY_ERROR_IO && errno == EFBIG);
        REQUIRE(strcmp(error.message, "out: cannot write: File too large") == 0);
        REQUIRE(inlay_table_write(table, stream, "stream", format, NULL, &error) == INLAY_ERROR_IO);
    }
}

static inlay_status close_reader_and_write(void *reader, FILE *stream, inlay_error *failure)
{
    close(*(int *)reader);
    return write_text("unread", stream, failure);
}

static bool is_pending(int signal_number)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, signal_number);
}

static void write_to_closed_pipes(void)
{
    signal(SIGPIPE, SIG_DFL);
    REQUIRE(mkfifo("pipe", 0600) == 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    FILE *stream = fopen("pipe", "w");
    REQUIRE(inlay_publish("pipe", close_reader_and_write, &reader, &error) == INLAY_ERROR_IO &&
            errno == EPIPE);
    REQUIRE(inlay_table_write(table, stream, "pipe", INLAY_FORMAT_XML, NULL, &error) == INLAY_ERROR_IO);
    REQUIRE(errno == EPIPE && S_ISFIFO(about("pipe").st_mode));

    /* A host that blocks the signal keeps its mask and its own pending signal, and gains none. */
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGPIPE);
    REQUIRE(pthread_sigmask(SIG_BLOCK, &blocked, &before) == 0 && !sigismember(&before, SIGPIPE));
    REQUIRE(inlay_table_write(table, stream, "pipe", INLAY_FORMAT_XML, NULL, &error) == INLAY_ERROR_IO);
    REQUIRE(!is_pending(SIGPIPE) && raise(SIGPIPE) == 0);
    REQUIRE(inlay_table_write(table, stream, "pipe", INLAY_FORMAT_XML, NULL, &error) == INLAY_ERROR_IO);
    REQUIRE(is_pending(SIGPIPE));
}

static void a_failed_write_raises_no_signal(void)
{
    publish("out", "old");
    REQUIRE(run_in_child(exceed_the_size_limit) == 0 && holds("out", "old") && remove_all() == 1);
    REQUIRE(run_in_child(write_to_closed_pipes) == 0 && remove_all() == 1);
}

int main(void)
{
    char scratch[] = "/tmp/inlay-publish-XXXXXX";
    inlay_builder *builder = NULL;
    REQUIRE(mkdtemp(scratch) && chdir(scratch) == 0);
    REQUIRE(inlay_builder_new(&builder, &error) == INLAY_OK &&
            inlay_builder_finish(builder, &table, &error) == INLAY_OK);
    umask(027);
    for (simulated = REAL_SYSTEM; simulated < SYSTEM_COUNT; simulated++) {
        only_a_replacement_is_synced();
        a_failure_keeps_the_old_file();
        links_are_followed();
        the_mode_is_kept();
        the_owner_and_group_are_kept_where_allowed();
        the_access_control_list_is_kept();
        a_signal_leaves_no_temporary_file();
        a_failed_write_raises_no_signal();
    }
    inlay_table_free(table);
    return rmdir(scratch) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
