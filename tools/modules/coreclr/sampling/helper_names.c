#include "helper_names.h"

#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#define NAME_START "CORINFO_HELP_"

enum { MAX_NAMES = 512 };

static const char *names[MAX_NAMES];
static atomic_bool was_asked[MAX_NAMES];

static bool library_holds(const struct dl_phdr_info *library, uintptr_t address, size_t size)
{
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t offset = address - library->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R && offset < segment->p_memsz &&
            size <= segment->p_memsz - offset)
            return true;
    }
    return false;
}

static bool starts_with(const struct dl_phdr_info *library, const char *text, const char *start)
{
    return library_holds(library, (uintptr_t)text, strlen(start)) && memcmp(text, start, strlen(start)) == 0;
}

/* The table is an array of constant pointers, so the loader has put it among those that it relocates. */
static void search_pointers(const struct dl_phdr_info *library, const char *const *words, size_t count)
{
    size_t first = 0;
    while (first < count && !starts_with(library, words[first], NAME_START "UNDEF"))
        first++;
    for (size_t i = 0;
         i < MAX_NAMES && first + i < count && starts_with(library, words[first + i], NAME_START); i++)
        names[i] = words[first + i];
}

static int search_library(struct dl_phdr_info *library, size_t size, void *jit)
{
    (void)size;
    if (!library_holds(library, *(const uintptr_t *)jit, 1))
        return 0;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
        const char *const *words = (const char *const *)(library->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_GNU_RELRO && segment->p_vaddr % sizeof(char *) == 0)
            search_pointers(library, words, segment->p_filesz / sizeof(char *));
    }
    return 1;
}

void helper_names_find(const void *jit)
{
    dl_iterate_phdr(search_library, &(uintptr_t){(uintptr_t)jit});
}

const char *helper_name_if_new(uint32_t helper)
{
    return helper < MAX_NAMES && !atomic_exchange(&was_asked[helper], true) ? names[helper] : NULL;
}
