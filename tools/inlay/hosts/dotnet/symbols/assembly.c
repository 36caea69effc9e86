#include "hosts/dotnet/symbols/assembly.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

/* The offsets of fields in the CLI header. */
enum { CLI_METADATA = 8, CLI_NATIVE_HEADER = 64 };

struct cursor assembly_bytes(const struct assembly *assembly, uint32_t address, uint32_t size)
{
    uint64_t offset;
    if (!pe_find_in_file(&assembly->headers, address, &offset))
        return (struct cursor){.failed = true};
    struct cursor rest = cursor_from(assembly->file, offset);
    return cursor_take(&rest, size);
}

struct cursor assembly_follow(const struct assembly *assembly, struct cursor place)
{
    return assembly_bytes(assembly, cursor_number_at(place, 0, 4), cursor_number_at(place, 4, 4));
}

struct assembly *assembly_read(const uint8_t *bytes, size_t size)
{
    struct assembly *assembly = memory_zeroed(1, sizeof *assembly);
    assembly->file = (struct cursor){.at = bytes, .left = size};
    assembly->headers = pe_read_headers(assembly->file);
    struct cursor header = assembly_follow(assembly, pe_directory(&assembly->headers, PE_CLI_DIRECTORY));
    assembly->native_header = assembly_follow(assembly, cursor_from(header, CLI_NATIVE_HEADER));
    struct cursor metadata = assembly_follow(assembly, cursor_from(header, CLI_METADATA));
    if (metadata_read_assembly(&assembly->metadata, metadata))
        return assembly;
    free(assembly);
    return NULL;
}

struct assembly *assembly_open(const char *path)
{
    /* Opening anything else, such as a pipe or a device, could wait for ever or have an effect. */
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return NULL;
    struct assembly *assembly = assembly_read(bytes, size);
    if (assembly)
        assembly->is_mapped = true;
    else
        munmap(bytes, size);
    return assembly;
}

void assembly_free(struct assembly *assembly)
{
    if (assembly && assembly->is_mapped)
        munmap((void *)assembly->file.at, assembly->file.left);
    free(assembly);
}
