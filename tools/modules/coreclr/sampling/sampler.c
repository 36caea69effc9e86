#include "sampler.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

#include "coreclr/arch/arch.h"
#include "coreclr/session/journal.h"
#include "thread_timers.h"

/* Code is remembered in regions of 64 KB, of which there is room for 2 GB. */
enum { REGION_SHIFT = 16, REGION_SLOTS = 1 << 15, MAX_PROBES = 64 };

static struct samples_file *samples;
static _Atomic uint64_t regions[REGION_SLOTS];
static struct sigaction runtime_action;

static uint64_t mixed(uint64_t key)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    key *= golden_ratio;
    return key ^ key >> 32;
}

void sampler_add_code(const uint8_t *code, uint32_t size)
{
    uint64_t last = ((uintptr_t)code + size) >> REGION_SHIFT;
    for (uint64_t region = (uintptr_t)code >> REGION_SHIFT; region <= last; region++) {
        for (uint64_t probe = 0; probe < MAX_PROBES; probe++) {
            uint64_t found = 0;
            if (atomic_compare_exchange_strong(&regions[(mixed(region) + probe) % REGION_SLOTS], &found,
                                               region) ||
                found == region)
                break;
        }
    }
}

/* ---- In the signal handler ---- */

static bool is_near_code(uint64_t address)
{
    uint64_t region = address >> REGION_SHIFT;
    for (uint64_t probe = 0; probe < MAX_PROBES; probe++) {
        uint64_t found = regions[(mixed(region) + probe) % REGION_SLOTS];
        if (found == 0 || found == region)
            return found != 0;
    }
    return false;
}

static void count_sample(uint64_t address, const uint64_t callers[SAMPLE_CALLERS])
{
    uint64_t key = mixed(mixed(mixed(address) ^ callers[0]) ^ callers[1]);
    for (uint64_t probe = 0; key && probe < MAX_PROBES; probe++) {
        struct sample_slot *slot = &samples->slots[(key + probe) % SAMPLE_SLOTS];
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&slot->key, &found, key)) {
            slot->address = address;
            memcpy(slot->callers, callers, sizeof slot->callers);
        } else if (found != key) {
            continue;
        }
        slot->count++;
        return;
    }
    samples->lost++;
}

static void take_sample(const ucontext_t *context)
{
    uint64_t address = arch_interrupted_address(context), callers[SAMPLE_CALLERS] = {0};
    if (!is_near_code(address)) {
        samples->outside++;
        return;
    }
    arch_guess_callers(context, is_near_code, callers);
    count_sample(address, callers);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    if (info->si_code == SI_TIMER && info->si_value.sival_ptr == samples)
        take_sample(context);
    else if (runtime_action.sa_flags & SA_SIGINFO)
        runtime_action.sa_sigaction(signal, info, context);
}

/* ---- Starting ---- */

/* To touch a page with no disk space behind it would kill the program. Returns 0 or an errno. */
static int reserve_samples(int file)
{
    int cause = file_may_grow_to(sizeof *samples) ? EINTR : EFBIG;
    while (cause == EINTR)
        cause = posix_fallocate(file, 0, sizeof *samples);
    return cause;
}

/*
 * The timers share the signal with which the runtime interrupts its threads. The runtime blocks that one
 * wherever a handler would be unsafe, such as on the small stack where it turns a fault into an exception.
 * It also leaves SIGPROF to other profilers.
 */
int sampler_start(int file)
{
    int cause = reserve_samples(file);
    if (cause)
        return cause;
    samples = mmap(NULL, sizeof *samples, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (samples == MAP_FAILED || sigaction(SIGRTMIN, NULL, &runtime_action) != 0)
        return errno;
    struct sigaction action = runtime_action;
    action.sa_sigaction = on_signal;
    action.sa_flags |= SA_SIGINFO | SA_RESTART;
    if (sigaction(SIGRTMIN, &action, NULL) != 0)
        return errno;
    return thread_timers_start(SIGRTMIN, samples);
}
