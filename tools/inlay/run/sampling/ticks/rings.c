#include "run/sampling/ticks/rings.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

/* In bytes. Any user may lock the smallest size for each core, which holds eight ticks. */
enum { SMALLEST_RING = 512 << 10, LARGEST_RING = 4 << 20, ALL_RINGS = 16 << 20 };

/* The size of a record has 16 bits. */
enum { LARGEST_RECORD = 1 << 16, STACK_BYTES = LARGEST_RECORD - 256 };

struct ring {
    int core;
    int file; /* of an event that counts nothing, and only owns the buffer */
    struct perf_event_mmap_page *control;
    uint64_t end; /* of the records that are being read */
};

struct end_record {
    struct perf_event_header header;
    uint32_t process;
};

struct code_record {
    struct perf_event_header header;
    uint32_t process, thread;
    uint64_t start, size, file_offset;
    char path[];
};

/* A tick, as far as its stack. The stack is followed by the number of its bytes that could be read. */
struct tick_record {
    struct perf_event_header header;
    uint32_t process, thread;
    uint64_t time, period;
    uint64_t register_format, registers[MACHINE_TICK_REGISTERS];
    uint64_t stack_size, stack[];
};

static int open_event(const struct rings *rings, struct perf_event_attr event, pid_t thread, int core)
{
    event.size = sizeof event;
    event.type = PERF_TYPE_SOFTWARE;
    event.exclude_kernel = !rings->sees_kernel;
    event.disabled = event.use_clockid = true;
    event.clockid = CLOCK_MONOTONIC;
    return (int)syscall(SYS_perf_event_open, &event, thread, core, -1, PERF_FLAG_FD_CLOEXEC);
}

/* Without `inherit_thread`, which came with Linux 5.13, child processes would be sampled too. */
int rings_open_timer(const struct rings *rings, size_t ring, pid_t thread, uint64_t period)
{
    const struct perf_event_attr event = {
        .config = PERF_COUNT_SW_TASK_CLOCK,
        .sample_period = period,
        .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_PERIOD | PERF_SAMPLE_REGS_USER |
                       PERF_SAMPLE_STACK_USER,
        .sample_regs_user = machine_tick_registers,
        .sample_stack_user = STACK_BYTES,
        .mmap = true,
        .task = true,
        .inherit = true,
        .inherit_thread = true,
        .remove_on_exec = true,
    };
    int timer = open_event(rings, event, thread, rings->items[ring].core);
    if (timer < 0 || ioctl(timer, PERF_EVENT_IOC_SET_OUTPUT, rings->items[ring].file) == 0)
        return timer;
    close(timer);
    return -1;
}

/* ---- Opening ---- */

static size_t mapped_size(const struct rings *rings)
{
    return (size_t)sysconf(_SC_PAGESIZE) + rings->size;
}

/* Returns 0 or an errno. */
static int add_ring(struct rings *rings, int core)
{
    const struct perf_event_attr owner = {
        .config = PERF_COUNT_SW_DUMMY, .watermark = true, .wakeup_watermark = (uint32_t)rings->size / 2};
    int file = open_event(rings, owner, 0, core);
    if (file < 0)
        return errno == ENODEV ? 0 : errno; /* The core is offline. */
    void *control = mmap(NULL, mapped_size(rings), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (control == MAP_FAILED) {
        close(file);
        return ENOMEM;
    }
    rings->items[rings->count++] = (struct ring){core, file, control, 0};
    return epoll_ctl(rings->news, EPOLL_CTL_ADD, file, &(struct epoll_event){.events = EPOLLIN}) == 0 ? 0
                                                                                                      : errno;
}

static void remove_rings(struct rings *rings)
{
    for (; rings->count; rings->count--) {
        munmap(rings->items[rings->count - 1].control, mapped_size(rings));
        close(rings->items[rings->count - 1].file);
    }
}

/* Adds all or none. Returns 0 or an errno. */
static int add_rings(struct rings *rings, int cores)
{
    int cause = 0;
    for (int core = 0; core < cores && !cause; core++)
        cause = add_ring(rings, core);
    if (cause)
        remove_rings(rings);
    return cause;
}

/*
 * One more than the highest number of a core, from a list like "0-3,8-11". musl's get_nprocs_conf counts only
 * the cores that this process may use, which need not be the first ones.
 */
static int count_cores(void)
{
    FILE *list = fopen("/sys/devices/system/cpu/possible", "re");
    if (!list)
        return 0;
    int highest = 0;
    for (int c; (c = getc(list)) != EOF && c != '\n';)
        highest = c >= '0' && c <= '9' ? highest * 10 + c - '0' : 0;
    fclose(list);
    return highest + 1;
}

void rings_open(struct rings *rings)
{
    int cores = count_cores();
    *rings = (struct rings){.items = memory_zeroed((size_t)cores, sizeof *rings->items),
                            .size = LARGEST_RING,
                            .news = epoll_create1(EPOLL_CLOEXEC),
                            .sees_kernel = true};
    while (rings->size > SMALLEST_RING && rings->size * (size_t)cores > ALL_RINGS)
        rings->size /= 2;
    /* kernel.perf_event_paranoid limits what a user may see, and RLIMIT_MEMLOCK the size. */
    for (int cause; machine_tick_registers && (cause = add_rings(rings, cores)) != 0;) {
        if (cause == EACCES && rings->sees_kernel)
            rings->sees_kernel = false;
        else if (cause == ENOMEM && rings->size > SMALLEST_RING)
            rings->size /= 2;
        else
            break;
    }
}

void rings_close(struct rings *rings)
{
    remove_rings(rings);
    free(rings->items);
    if (rings->news >= 0)
        close(rings->news);
}

/* ---- Reading ---- */

static const struct perf_event_header *header_at(const struct ring *ring, uint64_t position)
{
    return (const void *)((const char *)ring->control + ring->control->data_offset +
                          position % ring->control->data_size);
}

/* A record that runs over the end of the buffer is put together elsewhere. */
static const void *record_at(const struct ring *ring, uint64_t position)
{
    static uint64_t joined[LARGEST_RECORD / sizeof(uint64_t)];
    const struct perf_event_header *header = header_at(ring, position);
    size_t room = ring->control->data_size - position % ring->control->data_size;
    if (header->size <= room)
        return header;
    memcpy(joined, header, room);
    memcpy((char *)joined + room, header_at(ring, 0), header->size - room);
    return joined;
}

/* /proc gives memory that is no file's neither a name nor an offset. */
static void read_mapping(const struct code_record *record, const struct ring_reader *reader)
{
    bool is_file = strcmp(record->path, "//anon") != 0;
    reader->take_mapping(reader->context, (pid_t)record->process,
                         (struct raw_mapping){record->start, record->start + record->size,
                                              is_file ? record->file_offset : 0,
                                              is_file ? record->path : ""});
}

static void read_tick(const struct tick_record *record, const struct ring_reader *reader)
{
    enum { WORD = sizeof(uint64_t) };
    /* A thread that is ending has neither registers nor a stack. */
    if (record->header.size != sizeof *record + STACK_BYTES + WORD)
        return;
    uint64_t readable = record->stack[STACK_BYTES / WORD];
    const struct tick tick = {
        .process = (pid_t)record->process,
        .thread = (pid_t)record->thread,
        .period = record->period,
        .copy = {.registers = machine_registers_of_tick(record->registers),
                 .time = record->time,
                 .is_in_kernel =
                     (record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER,
                 .is_partial = readable == STACK_BYTES,
                 .words = record->stack,
                 .count = readable / WORD}};
    reader->take_tick(reader->context, &tick);
}

static uint64_t head_of(const struct ring *ring)
{
    uint64_t head = *(const volatile __u64 *)&ring->control->data_head;
    atomic_thread_fence(memory_order_acquire);
    return head;
}

static void read_mappings(const struct ring *ring, const struct ring_reader *reader)
{
    for (uint64_t at = ring->control->data_tail, end = head_of(ring); at != end;
         at += header_at(ring, at)->size)
        if (header_at(ring, at)->type == PERF_RECORD_MMAP)
            read_mapping(record_at(ring, at), reader);
        else if (header_at(ring, at)->type == PERF_RECORD_LOST)
            reader->note_loss(reader->context);
}

static void take_out_ticks(const struct ring *ring, const struct ring_reader *reader)
{
    for (uint64_t at = ring->control->data_tail; at != ring->end;) {
        if (header_at(ring, at)->type == PERF_RECORD_SAMPLE)
            read_tick(record_at(ring, at), reader);
        else if (header_at(ring, at)->type == PERF_RECORD_EXIT)
            reader->note_end_of_thread(reader->context,
                                       (pid_t)((const struct end_record *)record_at(ring, at))->process);
        at += header_at(ring, at)->size;
        /* The kernel may write over the record as soon as it sees the new tail. */
        atomic_thread_fence(memory_order_release);
        *(volatile __u64 *)&ring->control->data_tail = at;
    }
}

/* A tick on one core may be in code that another has mapped, so the mappings are read later than the ticks'
 * end. */
void rings_drain(struct rings *rings, const struct ring_reader *reader)
{
    for (size_t i = 0; i < rings->count; i++)
        rings->items[i].end = head_of(&rings->items[i]);
    for (size_t i = 0; i < rings->count; i++)
        read_mappings(&rings->items[i], reader);
    for (size_t i = 0; i < rings->count; i++)
        take_out_ticks(&rings->items[i], reader);
}
