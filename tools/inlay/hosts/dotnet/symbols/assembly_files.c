#include "hosts/dotnet/symbols/assembly_files.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "coreclr/symbols/pdb_copy.h"
#include "file_stamp.h"

/* Opening anything else, such as a pipe, could wait for ever. */
static bool is_regular_file(const char *path, struct stat *status)
{
    return stat(path, status) == 0 && S_ISREG(status->st_mode);
}

/* Reads `size` bytes from the stream's position, which hold a PDB in the way that `debug` says. */
static struct pdb *read_pdb(FILE *stream, size_t size, const struct pe_debug *debug, inlay_error *error)
{
    uint8_t *bytes = memory_zeroed(size, 1);
    size = fread(bytes, 1, size, stream);
    if (!debug->embedded_size)
        return pdb_open(bytes, size, error);
    struct pdb *pdb = pdb_open_embedded((struct cursor){.at = bytes, .left = size}, error);
    free(bytes);
    return pdb;
}

static bool take_pdb(struct assembly_file *file, FILE *stream, size_t size, const struct pe_debug *debug,
                     inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *name = debug->embedded_size ? "its embedded PDB" : escaped(strings, debug->pdb_name);
    if (debug->symbols == PE_WINDOWS_PDB)
        return fail(error, "%s is a Windows PDB; build with -p:DebugType=portable", name);
    inlay_error cause;
    struct pdb *pdb = read_pdb(stream, size, debug, &cause);
    if (!pdb)
        return fail(error, "cannot read %s: %s", name, cause.message);
    if (memcmp(pdb_id(pdb), debug->pdb_id, PDB_ID_SIZE) != 0) {
        pdb_free(pdb);
        return fail(error, "%s is from another build; build again, or copy the two files together", name);
    }
    file->pdb = pdb;
    return true;
}

static char *original_path(const struct assembly_file *file, const struct pe_debug *debug)
{
    char path[PATH_MAX];
    return text_format("%s", pdb_original_path(path, file->path, debug) ? path : "");
}

/* Each of the next three returns false if the assembly has a PDB that cannot be used. */
static bool read_copy(struct assembly_file *file, const char *path, size_t size, inlay_error *error)
{
    file->is_assembly = true;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return fail_on_file(error, "read", path);
    struct pe_debug debug = {0};
    size -= fread(&debug, 1, sizeof debug, stream);
    debug.pdb_name[PDB_NAME_SIZE - 1] = '\0';
    file->pdb_path = original_path(file, &debug);
    bool is_taken = take_pdb(file, stream, size, &debug, error);
    fclose(stream);
    return is_taken;
}

static bool read_original_pdb(struct assembly_file *file, const struct pe_debug *debug, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    if (debug->symbols < PE_WINDOWS_PDB) {
        file->quiet_cause = "it was built without a PDB; build with -p:DebugType=portable";
        return true;
    }
    file->pdb_path = original_path(file, debug);
    struct stat status;
    if (!is_regular_file(file->pdb_path, &status)) {
        file->quiet_cause = "its PDB is not beside it";
        return true;
    }
    FILE *stream = fopen(file->pdb_path, "re");
    if (!stream)
        return fail(error, "cannot read %s: %s", escaped(strings, debug->pdb_name), strerror(errno));
    fseeko(stream, debug->embedded_offset, SEEK_SET);
    size_t size = debug->embedded_size ? debug->embedded_size : (size_t)status.st_size;
    bool is_taken = take_pdb(file, stream, size, debug, error);
    fclose(stream);
    return is_taken;
}

static bool read_original(struct assembly_file *file, uint64_t size, inlay_error *error)
{
    FILE *stream = fopen(file->path, "re");
    if (!stream) {
        file->quiet_cause = "its file cannot be read";
        return true;
    }
    struct pe_debug debug;
    const char *fault = pe_read_debug(&debug, stream, size);
    fclose(stream);
    file->is_assembly = debug.symbols != PE_NOT_AN_ASSEMBLY;
    if (fault)
        return fail(error, "%s", fault);
    return !file->is_assembly || read_original_pdb(file, &debug, error);
}

/* The runtime also maps files of its own, some of which it has deleted. */
static bool has_name_of_assembly(const char *path)
{
    return fnmatch("*.dll", path, FNM_CASEFOLD) == 0 || fnmatch("*.exe", path, FNM_CASEFOLD) == 0;
}

/* The module's copy comes first. Without one, the files themselves serve as long as they are unchanged. */
static bool read_assembly(struct assembly_file *file, const char *run, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    char path[PATH_MAX];
    struct stat copy, original;
    bool had_pdb = pdb_copy_path(path, run, file->path, file->stamp) && is_regular_file(path, &copy);
    if (had_pdb && copy.st_size > 0)
        return read_copy(file, path, (size_t)copy.st_size, error);
    if (is_regular_file(file->path, &original) && file_stamp(&original) == file->stamp)
        return read_original(file, (uint64_t)original.st_size, error);

    file->is_assembly = had_pdb || has_name_of_assembly(file->path);
    if (had_pdb)
        return fail(error, "it was deleted or replaced, and %s had no room for a copy of its PDB",
                    escaped(strings, run));
    if (file->is_assembly && !file->stamp)
        return fail(error, "it was deleted or replaced before any of its methods was compiled");
    if (file->is_assembly)
        file->quiet_cause = "it had no portable PDB when the program loaded it";
    return true;
}

struct assembly_file assembly_files_get(struct assembly_files *files, const char *path, uint32_t stamp)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].stamp == stamp && strcmp(files->items[i].path, path) == 0)
            return files->items[i];
    struct assembly_file file = {.path = path, .stamp = stamp};
    inlay_error error;
    if (!read_assembly(&file, files->run, &error))
        say("warning: no source lines for %s: %s", escaped(strings, path), error.message);
    files->items = memory_grow(files->items, files->count, &files->capacity, sizeof *files->items);
    return files->items[files->count++] = file;
}

void assembly_files_close(struct assembly_files *files)
{
    LOCAL_STRINGS(strings);
    for (size_t i = 0; i < files->count; i++) {
        struct assembly_file *file = &files->items[i];
        if (file->pdb && pdb_damaged_token(file->pdb))
            say("warning: some source lines are missing: %s is damaged at method %08" PRIx32,
                escaped(strings, file->pdb_path), pdb_damaged_token(file->pdb));
        pdb_free(file->pdb);
        free(file->pdb_path);
    }
    free(files->items);
}
