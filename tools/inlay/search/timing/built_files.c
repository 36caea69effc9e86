#include "search/timing/built_files.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/mapped_file.h"
#include "base/memory.h"
#include "base/message.h"
#include "run/scratch.h"
#include "search/timing/code_size.h"

/* ---- Finding files ---- */

struct found_file {
    const char *path;
    struct stat status;
    bool is_named; /* by the user, and not found in a folder */
};

struct search {
    struct built_files *files;
    bool (*visit)(struct search *search, const struct found_file *file);
    enum side side;
    inlay_error *error;
};

static bool is_worth_searching(const char *name)
{
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, ".git") != 0;
}

/* A link is followed only if the user named it. What cannot be read is passed over. */
static bool search_place(struct search *search, const char *path, bool is_named)
{
    struct found_file file = {.path = path, .is_named = is_named};
    if ((is_named ? stat : lstat)(path, &file.status) != 0)
        return true;
    if (S_ISREG(file.status.st_mode))
        return search->visit(search, &file);
    DIR *folder = S_ISDIR(file.status.st_mode) ? opendir(path) : NULL;
    if (!folder)
        return true;
    bool succeeded = true;
    for (const struct dirent *entry; succeeded && (entry = readdir(folder));) {
        LOCAL_STRINGS(strings);
        if (is_worth_searching(entry->d_name))
            succeeded = search_place(search, strings_format(strings, "%s/%s", path, entry->d_name), false);
    }
    closedir(folder);
    return succeeded;
}

static bool search_all(struct search *search)
{
    for (const char *const *place = search->files->places; *place; place++)
        if (!search_place(search, *place, true))
            return false;
    return true;
}

/* It changes whenever the file is written or replaced, whatever the clock of its file system says. */
static uint64_t stamp_of(const struct stat *status)
{
    const uint64_t facts[] = {status->st_dev, status->st_ino, (uint64_t)status->st_size,
                              (uint64_t)status->st_ctim.tv_sec, (uint64_t)status->st_ctim.tv_nsec};
    return key_of_bytes(facts, sizeof facts);
}

static bool note_stamp(struct search *search, const struct found_file *file)
{
    struct built_files *files = search->files;
    files->stamps =
        memory_grow(files->stamps, files->stamp_count, &files->stamp_capacity, sizeof *files->stamps);
    files->stamps[files->stamp_count++] = (struct keyed){.key = stamp_of(&file->status)};
    return true;
}

static bool is_unchanged(const struct built_files *files, const struct stat *status)
{
    uint64_t stamp = stamp_of(status);
    size_t at = keyed_find(files->stamps, files->stamp_count, stamp);
    return at < files->stamp_count && files->stamps[at].key == stamp;
}

void built_files_before(struct built_files *files)
{
    files->stamp_count = 0;
    search_all(&(struct search){.files = files, .visit = note_stamp});
    keyed_sort(files->stamps, files->stamp_count);
}

/* ---- Reading and copying ---- */

static inlay_status write_mapped(void *user, FILE *stream, inlay_error *error)
{
    const struct mapped_file *mapped = user;
    if (fwrite(mapped->bytes, 1, mapped->size, stream) == mapped->size)
        return INLAY_OK;
    describe_failure(error, "cannot copy a file of the build: %s", strerror(errno));
    return INLAY_ERROR_IO;
}

static bool keep_copy(struct built_files *files, struct built_version *version, struct mapped_file *mapped,
                      inlay_error *error)
{
    if (!files->folder)
        files->folder = scratch_make(scratch_usual_parent(), error);
    if (!files->folder)
        return false;
    version->copy =
        strings_format(&files->texts, "%s/%016llx", files->folder, (unsigned long long)version->key);
    return inlay_publish(version->copy, write_mapped, mapped, error) == INLAY_OK;
}

static const char *usual_path(struct strings *strings, const char *path)
{
    const char *real = strings_keep(strings, realpath(path, NULL));
    const char *here = strings_keep(strings, realpath(".", NULL));
    size_t length = here ? strlen(here) : 0;
    if (!real)
        return strings_format(strings, "%s", path);
    return here && strncmp(real, here, length) == 0 && real[length] == '/' ? real + length + 1 : real;
}

static struct built_file *file_at(struct built_files *files, const char *path)
{
    path = usual_path(&files->texts, path);
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].path, path) == 0)
            return &files->items[i];
    files->items = memory_grow(files->items, files->count, &files->capacity, sizeof *files->items);
    files->items[files->count] = (struct built_file){.path = path};
    return &files->items[files->count++];
}

static bool note_if_built(struct search *search, const struct found_file *found)
{
    struct built_files *files = search->files;
    struct mapped_file mapped;
    if (is_unchanged(files, &found->status) || !mapped_file_open(&mapped, found->path))
        return true;
    struct code_size code;
    bool is_elf = code_size_of(mapped.bytes, mapped.size, &code), succeeded = true;
    if (is_elf || found->is_named) {
        struct built_file *file = file_at(files, found->path);
        struct built_version *version = &file->versions[search->side];
        file->is_object = is_elf && !code.is_linked;
        *version = (struct built_version){.exists = true,
                                          .size = is_elf ? code.bytes : mapped.size,
                                          .key = key_of_bytes(mapped.bytes, mapped.size)};
        succeeded =
            !files->keeps_copies || file->is_object || keep_copy(files, version, &mapped, search->error);
    }
    mapped_file_close(&mapped);
    return succeeded;
}

bool built_files_after(struct built_files *files, enum side side, inlay_error *error)
{
    files->in_place = side;
    return search_all(&(struct search){files, note_if_built, side, error});
}

/* ---- Comparing and swapping ---- */

static int by_path(const void *one, const void *other)
{
    return strcmp(((const struct built_file *)one)->path, ((const struct built_file *)other)->path);
}

void built_files_keep_differing(struct built_files *files)
{
    bool has_linked = false;
    for (size_t i = 0; i < files->count; i++)
        has_linked |= !files->items[i].is_object;
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        const struct built_file *file = &files->items[i];
        if (!(has_linked && file->is_object) && file->versions[OLD].key != file->versions[NEW].key)
            files->items[kept++] = *file;
    }
    files->count = kept;
    if (kept)
        qsort(files->items, kept, sizeof *files->items, by_path);
}

static bool has_both_copies(const struct built_file *file)
{
    return file->versions[OLD].copy && file->versions[NEW].copy;
}

bool built_files_can_swap(const struct built_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (has_both_copies(&files->items[i]))
            return true;
    return false;
}

static bool put_back(const struct built_file *file, enum side side, inlay_error *error)
{
    struct mapped_file mapped;
    if (!mapped_file_open(&mapped, file->versions[side].copy))
        return fail_on_file(error, "read", file->versions[side].copy);
    bool succeeded = inlay_publish(file->path, write_mapped, &mapped, error) == INLAY_OK;
    mapped_file_close(&mapped);
    return succeeded;
}

/* It writes them even if they are in place, so that every run starts from a file that is just as new. */
bool built_files_put_back(struct built_files *files, enum side side, inlay_error *error)
{
    files->in_place = NEW;
    for (size_t i = 0; i < files->count; i++)
        if (has_both_copies(&files->items[i]) && !put_back(&files->items[i], side, error))
            return false;
    files->in_place = side;
    return true;
}

uint64_t built_files_size(const struct built_files *files, enum side side)
{
    uint64_t size = 0;
    for (size_t i = 0; i < files->count; i++)
        size += files->items[i].versions[side].size;
    return size;
}

void built_files_free(struct built_files *files)
{
    scratch_remove(files->folder);
    strings_free(&files->texts);
    free(files->items);
    free(files->stamps);
}
