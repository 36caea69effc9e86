/*
 * The musl runtime needs libstdc++ and libgcc_s, and Debian has them only for glibc. With these few symbols
 * of glibc's in the program, musl's loader accepts them.
 */
#include <link.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,performance-no-int-to-ptr,readability-*)
 */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

char __libc_single_threaded;

/* libgcc_s has these two under a version that musl does not look at. Only its own start-up uses them. */
unsigned __cpu_model[4];

int __cpu_indicator_init(void)
{
    return 0;
}

uint32_t arc4random(void)
{
    return (uint32_t)random();
}

size_t __strftime_l(char *out, size_t size, const char *format, const struct tm *time, locale_t locale)
{
    return strftime_l(out, size, format, time, locale);
}

/* The destructors of thread-local objects do not run. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *library)
{
    (void)destructor, (void)object, (void)library;
    return 0;
}

/* The start of glibc's struct dl_find_object. */
struct found_object {
    uint64_t flags;
    void *start, *end, *link_map, *unwind_table;
};

static int find_unwind_table(struct dl_phdr_info *library, size_t size, void *found)
{
    (void)size;
    struct found_object *object = found;
    int holds_address = 0;
    for (const ElfW(Phdr) *it = library->dlpi_phdr; it < library->dlpi_phdr + library->dlpi_phnum; it++) {
        uintptr_t start = library->dlpi_addr + it->p_vaddr;
        holds_address |= it->p_type == PT_LOAD && (uintptr_t)object->start - start < it->p_memsz;
        if (it->p_type == PT_GNU_EH_FRAME)
            object->unwind_table = (void *)start;
    }
    return holds_address;
}

struct dl_find_object;

/* The unwinder looks up each frame with it. */
int _dl_find_object(void *address, struct dl_find_object *found)
{
    *(struct found_object *)found = (struct found_object){.start = address};
    return dl_iterate_phdr(find_unwind_table, found) ? 0 : -1;
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,performance-no-int-to-ptr,readability-*)
 */
