#include "allocation.h"

#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Where it has the argument at all, a precise count needs a managed caller. */
typedef int64_t counter_function(bool is_precise);

/* An entry of the runtime's table of the methods that it implements itself (ECFunc). None is exported. */
struct internal_call {
    uintptr_t flags;
    counter_function *function;
    const char *name;
};

static struct session *reported;
static uintptr_t address_in_runtime;

static bool has_address(const struct dl_phdr_info *library, uintptr_t address, size_t size, unsigned access)
{
    for (const ElfW(Phdr) *it = library->dlpi_phdr; it < library->dlpi_phdr + library->dlpi_phnum; it++) {
        uintptr_t offset = address - (library->dlpi_addr + it->p_vaddr);
        if (it->p_type == PT_LOAD && it->p_flags & access && offset < it->p_memsz &&
            size <= it->p_memsz - offset)
            return true;
    }
    return false;
}

static counter_function *find_counter(const struct dl_phdr_info *library, const ElfW(Phdr) * constants)
{
    const char *name = reported->runtime.allocation_counter;
    size_t size = strlen(name) + 1;
    uintptr_t start = library->dlpi_addr + constants->p_vaddr, end = start + constants->p_memsz;
    for (uintptr_t at = start; at + sizeof(struct internal_call) <= end; at += sizeof(uintptr_t)) {
        const struct internal_call *call = (const void *)at; /* NOLINT(performance-no-int-to-ptr) */
        if (!has_address(library, call->flags, 1, PF_R) &&
            has_address(library, (uintptr_t)call->function, 1, PF_X) &&
            has_address(library, (uintptr_t)call->name, size, PF_R) && memcmp(call->name, name, size) == 0)
            return call->function;
    }
    return NULL;
}

static int search_runtime(struct dl_phdr_info *library, size_t size, void *counter)
{
    (void)size;
    if (!has_address(library, address_in_runtime, 1, PF_R))
        return 0;
    for (const ElfW(Phdr) *it = library->dlpi_phdr; it < library->dlpi_phdr + library->dlpi_phnum; it++)
        if (it->p_type == PT_GNU_RELRO)
            *(counter_function **)counter = find_counter(library, it);
    return 1;
}

static uint32_t count_threads(void)
{
    enum { LINKS_OF_AN_EMPTY_FOLDER = 2 };
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 ? (uint32_t)tasks.st_nlink - LINKS_OF_AN_EMPTY_FOLDER : 1;
}

static void report(void)
{
    /* A child that was forked has its parent's count and journal. */
    if (getpid() != reported->journal.header.pid)
        return;
    counter_function *counter = NULL;
    if (reported->runtime.allocation_counter)
        dl_iterate_phdr(search_runtime, &counter);
    char bytes[sizeof "-9223372036854775808"] = "";
    if (counter)
        snprintf(bytes, sizeof bytes, "%" PRId64, counter(false));
    struct timespec used;
    char nanoseconds[sizeof bytes] = "";
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0)
        snprintf(nanoseconds, sizeof nanoseconds, "%" PRId64,
                 used.tv_sec * INT64_C(1000000000) + used.tv_nsec);
    struct batch batch = {0};
    batch_add(&batch, (struct event){.kind = PROCESS_ALLOCATED, .flags = count_threads()},
              (const char *[EVENT_TEXTS]){bytes, nanoseconds});
    journal_append(&reported->journal, &batch);
}

void allocation_report_at_exit(struct session *session, const void *in_runtime)
{
    static atomic_flag is_arranged = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_arranged))
        return;
    reported = session;
    address_in_runtime = (uintptr_t)in_runtime;
    atexit(report);
}
