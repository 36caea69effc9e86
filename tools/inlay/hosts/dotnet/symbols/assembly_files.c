#include "hosts/dotnet/symbols/assembly_files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "file_stamp.h"
#include "hosts/dotnet/symbols/pe.h"

/* Opening anything else, such as a pipe, could wait for ever. */
static bool is_regular_file(const char *path, struct stat *status)
{
    return stat(path, status) == 0 && S_ISREG(status->st_mode);
}

static struct pdb *read_pdb(const char *path, size_t size, inlay_error *error)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        describe_failure(error, "%s", strerror(errno));
        return NULL;
    }
    uint8_t *bytes = memory_zeroed(size, 1);
    size = fread(bytes, 1, size, file);
    fclose(file);
    return pdb_open(bytes, size, error);
}

/* Like the runtime, it looks beside the assembly for the name that the compiler gave the PDB. */
static char *pdb_path_of(const char *assembly, const struct pe_debug *debug)
{
    if (debug->embedded)
        return text_format("%s", assembly);
    const char *slash = strrchr(assembly, '/');
    return text_format("%.*s%s", slash ? (int)(slash + 1 - assembly) : 0, assembly, debug->pdb_name);
}

/* Returns false if there is a PDB that cannot be used. */
static bool find_pdb(struct assembly_file *file, struct pe_debug *debug, bool has_changed, inlay_error *error)
{
    if (!debug->pdb_name)
        return true;
    file->pdb_path = pdb_path_of(file->path, debug);
    struct stat status;
    if (!is_regular_file(file->pdb_path, &status))
        return true;
    if (has_changed)
        return fail(error, "it has changed since the program loaded it");
    const char *name = debug->embedded ? "its embedded PDB" : escaped(debug->pdb_name);
    if (debug->symbols == PE_WINDOWS_PDB)
        return fail(error, "%s is a Windows PDB; build with -p:DebugType=portable", name);

    inlay_error cause;
    struct pdb *pdb = debug->embedded ? pdb_open(debug->embedded, debug->embedded_size, &cause)
                                      : read_pdb(file->pdb_path, (size_t)status.st_size, &cause);
    debug->embedded = NULL;
    if (!pdb)
        return fail(error, "cannot read %s: %s", name, cause.message);
    if (memcmp(pdb_id(pdb), debug->pdb_id, PDB_ID_SIZE) != 0) {
        pdb_free(pdb);
        return fail(error, "%s is from another build; build again, or copy the two files together", name);
    }
    file->pdb = pdb;
    return true;
}

/* A file that has gone or is closed to this user is not known to have had a PDB, so nothing is said of it. */
static void read_assembly(struct assembly_file *file)
{
    struct stat status;
    FILE *stream = is_regular_file(file->path, &status) ? fopen(file->path, "re") : NULL;
    if (!stream)
        return;
    struct pe_debug debug;
    inlay_error error;
    if (!pe_read_debug(&debug, stream, (uint64_t)status.st_size, &error) ||
        !find_pdb(file, &debug, file_stamp(&status) != file->stamp, &error))
        say("warning: no source lines for %s: %s", escaped(file->path), error.message);
    file->is_assembly = debug.symbols != PE_NOT_AN_ASSEMBLY;
    pe_debug_free(&debug);
    fclose(stream);
}

struct assembly_file assembly_files_get(struct assembly_files *files, const char *path, uint32_t stamp)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].stamp == stamp && strcmp(files->items[i].path, path) == 0)
            return files->items[i];
    struct assembly_file file = {.path = path, .stamp = stamp};
    read_assembly(&file);
    files->items = memory_grow(files->items, files->count, &files->capacity, sizeof *files->items);
    return files->items[files->count++] = file;
}

void assembly_files_close(struct assembly_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        struct assembly_file *file = &files->items[i];
        if (file->pdb && pdb_damaged_token(file->pdb))
            say("warning: some source lines are missing: %s is damaged at method %08" PRIx32,
                escaped(file->pdb_path), pdb_damaged_token(file->pdb));
        pdb_free(file->pdb);
        free(file->pdb_path);
    }
    free(files->items);
}
