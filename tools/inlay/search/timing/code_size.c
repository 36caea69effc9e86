#include "search/timing/code_size.h"

#include <elf.h>
#include <string.h>

struct elf {
    const uint8_t *bytes;
    size_t size;
    bool is_wide;
};

static uint64_t number_at(const uint8_t *bytes, size_t width)
{
    uint64_t number = 0;
    while (width > 0)
        number = number << 8 | bytes[--width];
    return number;
}

/* A member of the structure that starts at `at`, which the caller has found to lie within the file. */
#define MEMBER_OF(type, at, member) number_at((at) + offsetof(type, member), sizeof((type *)0)->member)
#define MEMBER(elf, kind, at, member)                                                                        \
    ((elf)->is_wide ? MEMBER_OF(Elf64_##kind, at, member) : MEMBER_OF(Elf32_##kind, at, member))

static bool add_sections(const struct elf *elf, struct code_size *code)
{
    size_t header_size = elf->is_wide ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr);
    uint64_t start = MEMBER(elf, Ehdr, elf->bytes, e_shoff), count = MEMBER(elf, Ehdr, elf->bytes, e_shnum);
    if (start == 0 || start > elf->size || elf->size - start < header_size)
        return false;
    /* A count that is too large for its own member is in the first section's header. */
    if (count == 0)
        count = MEMBER(elf, Shdr, elf->bytes + start, sh_size);
    if (count > (elf->size - start) / header_size)
        return false;
    for (const uint8_t *header = elf->bytes + start; count > 0; count--, header += header_size) {
        if (!(MEMBER(elf, Shdr, header, sh_flags) & SHF_EXECINSTR) ||
            MEMBER(elf, Shdr, header, sh_type) == SHT_NOBITS)
            continue;
        uint64_t bytes = MEMBER(elf, Shdr, header, sh_size);
        if (bytes > elf->size - code->bytes)
            return false;
        code->bytes += bytes;
    }
    return true;
}

bool code_size_of(const uint8_t *file, size_t size, struct code_size *code)
{
    if (size < sizeof(Elf64_Ehdr) || memcmp(file, ELFMAG, SELFMAG) != 0 || file[EI_DATA] != ELFDATA2LSB)
        return false;
    struct elf elf = {file, size, file[EI_CLASS] == ELFCLASS64};
    uint64_t type = MEMBER_OF(Elf32_Ehdr, file, e_type);
    *code = (struct code_size){.is_linked = type != ET_REL};
    return (type == ET_REL || type == ET_EXEC || type == ET_DYN) && add_sections(&elf, code);
}
