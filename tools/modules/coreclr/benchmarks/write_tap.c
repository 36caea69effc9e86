#include "write_tap.h"

#include <errno.h>
#include <fnmatch.h>
#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static write_listener *installed_listener;

static ssize_t pass_on(int file, const void *bytes, ssize_t written)
{
    int cause = errno;
    if (written > 0)
        installed_listener(file, bytes, (size_t)written);
    errno = cause;
    return written;
}

static ssize_t tapped_write(int file, const void *bytes, size_t size)
{
    return pass_on(file, bytes, write(file, bytes, size));
}

static ssize_t tapped_send(int file, const void *bytes, size_t size, int flags)
{
    return pass_on(file, bytes, send(file, bytes, size, flags));
}

typedef void any_function(void);

static void *address_in(const struct dl_phdr_info *library, ElfW(Addr) address)
{
    /* glibc has already added the library's base to the addresses in its dynamic section, and musl has not.
     */
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (void *)(address < library->dlpi_addr ? library->dlpi_addr + address : address);
}

static const ElfW(Phdr) * segment_of(const struct dl_phdr_info *library, ElfW(Word) type)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++)
        if (library->dlpi_phdr[i].p_type == type)
            return &library->dlpi_phdr[i];
    return NULL;
}

static ElfW(Addr) dynamic_value(const struct dl_phdr_info *library, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *entry = address_in(library, segment_of(library, PT_DYNAMIC)->p_vaddr);
    while (entry->d_tag != DT_NULL && entry->d_tag != tag)
        entry++;
    return entry->d_un.d_ptr;
}

/* The place from which the library's calls of a function take their target, or NULL. */
static any_function **find_slot(const struct dl_phdr_info *library, const char *name)
{
    const ElfW(Rela) *imports = address_in(library, dynamic_value(library, DT_JMPREL));
    const ElfW(Sym) *symbols = address_in(library, dynamic_value(library, DT_SYMTAB));
    const char *names = address_in(library, dynamic_value(library, DT_STRTAB));
    for (size_t i = 0; i < dynamic_value(library, DT_PLTRELSZ) / sizeof *imports; i++)
        if (strcmp(names + symbols[ELF64_R_SYM(imports[i].r_info)].st_name, name) == 0)
            return address_in(library, imports[i].r_offset);
    return NULL;
}

/* The loader protects the whole pages of that segment. */
static bool is_read_only(const struct dl_phdr_info *library, const char *page, size_t page_size)
{
    const ElfW(Phdr) *segment = segment_of(library, PT_GNU_RELRO);
    const char *start = segment ? address_in(library, segment->p_vaddr) : NULL;
    return start && page + page_size > start && page + page_size <= start + segment->p_memsz;
}

static void redirect(const struct dl_phdr_info *library, const char *name, any_function *replacement)
{
    any_function **slot = find_slot(library, name);
    if (!slot)
        return;
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    char *page = (char *)slot - (uintptr_t)slot % page_size;
    if (mprotect(page, page_size, PROT_READ | PROT_WRITE) == 0)
        __atomic_store_n(slot, replacement, __ATOMIC_RELEASE);
    if (is_read_only(library, page, page_size))
        mprotect(page, page_size, PROT_READ);
}

static int redirect_if_framework(struct dl_phdr_info *library, size_t size, void *user)
{
    (void)size, (void)user;
    if (fnmatch("*/libSystem.Native.so", library->dlpi_name, 0) != 0)
        return 0;
    redirect(library, "write", (any_function *)tapped_write);
    redirect(library, "send", (any_function *)tapped_send);
    return 1;
}

bool write_tap_install(write_listener *listener)
{
    installed_listener = listener;
    return dl_iterate_phdr(redirect_if_framework, NULL) != 0;
}
