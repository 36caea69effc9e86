#include "pdb_copy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "inlay.h"

/* The recording matters more than its lines, so a copy takes at most this part of the free space. */
enum { SHARE_OF_FREE_SPACE = 8, BLOCK_SIZE = 1 << 16 };

bool pdb_copy_path(char path[PATH_MAX], const char *run, const char *assembly, uint32_t stamp)
{
    return snprintf(path, PATH_MAX, "%s/%08" PRIx32 "-%08" PRIx32 ".pdb", run, inlay_name_hash(assembly),
                    stamp) < PATH_MAX;
}

/* Like the runtime, it looks beside the assembly for the name that the compiler gave the PDB. */
bool pdb_original_path(char path[PATH_MAX], const char *assembly, const struct pe_debug *debug)
{
    if (debug->embedded_size)
        return snprintf(path, PATH_MAX, "%s", assembly) < PATH_MAX;
    const char *slash = strrchr(assembly, '/');
    int folder = slash ? (int)(slash + 1 - assembly) : 0;
    return snprintf(path, PATH_MAX, "%.*s%s", folder, assembly, debug->pdb_name) < PATH_MAX;
}

/* Opening anything else, such as a pipe, could wait for ever. */
static FILE *open_regular_file(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    *size = (uint64_t)status.st_size;
    return fopen(path, "re");
}

struct original {
    struct pe_debug debug;
    FILE *file;
    uint64_t size;
};

/* Returns false if the assembly has no portable PDB. */
static bool open_original(struct original *original, const char *assembly)
{
    FILE *file = open_regular_file(assembly, &original->size);
    if (!file)
        return false;
    const char *fault = pe_read_debug(&original->debug, file, original->size);
    fclose(file);
    char path[PATH_MAX];
    if (fault || original->debug.symbols != PE_PORTABLE_PDB ||
        !pdb_original_path(path, assembly, &original->debug))
        return false;
    original->file = open_regular_file(path, &original->size);
    if (original->debug.embedded_size)
        original->size = original->debug.embedded_size;
    return original->file != NULL;
}

static inlay_status write_copy(void *user, FILE *stream, inlay_error *error)
{
    (void)error;
    const struct original *original = user;
    char *block = malloc(BLOCK_SIZE);
    bool is_whole = block && fseeko(original->file, original->debug.embedded_offset, SEEK_SET) == 0 &&
                    fwrite(&original->debug, sizeof original->debug, 1, stream) == 1;
    for (uint64_t left = original->size; is_whole && left;) {
        size_t size = left < BLOCK_SIZE ? (size_t)left : BLOCK_SIZE;
        is_whole = fread(block, size, 1, original->file) == 1 && fwrite(block, size, 1, stream) == 1;
        left -= size;
    }
    free(block);
    return is_whole ? INLAY_OK : INLAY_ERROR_IO;
}

static bool has_room(const char *folder, uint64_t size)
{
    struct statvfs disk;
    /* A tmpfs with no limit says that it has no blocks at all. */
    return statvfs(folder, &disk) == 0 &&
           (disk.f_blocks == 0 || size <= (uint64_t)disk.f_bavail * disk.f_frsize / SHARE_OF_FREE_SPACE);
}

void pdb_copy_make(const char *run, const char *assembly, uint32_t stamp)
{
    char path[PATH_MAX];
    struct original original;
    if (!pdb_copy_path(path, run, assembly, stamp) || access(path, F_OK) == 0 ||
        !open_original(&original, assembly))
        return;
    if (!has_room(run, original.size) || inlay_publish(path, write_copy, &original, NULL) != INLAY_OK)
        mknod(path, S_IFREG | S_IRUSR, 0);
    fclose(original.file);
}
