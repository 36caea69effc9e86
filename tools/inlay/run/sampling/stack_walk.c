#include "run/sampling/stack_walk.h"

#include <string.h>
#include <sys/uio.h>

#include "base/clock.h"
#include "base/keyed.h"
#include "run/sampling/returns.h"

/* A frame is two words on the stack: the caller's frame pointer, and above it the return address. */
enum { WORD = sizeof(uint64_t), FRAME_WORDS = 2 };

/* In words: how much is copied at a time, and how much beyond the last frame, in case the chain is broken. */
enum { COPY_STEP = 2048, COPY_MARGIN = 1024 };

/* In words: how far up a frameless function's return address is sought, and how many registers it saves. */
enum { LARGEST_WITHOUT_FRAME = 256, SAVED_REGISTERS = 6 };

/* How many answers of returns.h are remembered, and for how long: other code may be put in the same place. */
enum { KNOWN_WAYS = 1 << 16, SECONDS_OF_KNOWN_WAY = 30 };

#define NO_SLOT SIZE_MAX

struct walk {
    struct walked_stack *walked;
    const struct stack_copy *copy;
    struct address_space *space;
    bool met_new_code; /* which the mappings lack */
};

/* The slot that a frame pointer points to, if that is no lower than `least` and within reach of a copy. */
static size_t slot_of(const struct stack_copy *copy, uint64_t pointer, size_t least)
{
    uint64_t offset = pointer - copy->registers.stack;
    bool is_slot = offset % WORD == 0 && offset / WORD >= least && offset / WORD < STACK_COPY_WORDS;
    return is_slot ? (size_t)(offset / WORD) : NO_SLOT;
}

static uint64_t copied_words[STACK_COPY_WORDS];

/*
 * Returns false at the end of the stack, or of the room. Unlike address_space_read, this stops at a guard
 * page, beyond which may be another thread's stack.
 */
static bool copy_more(struct stack_copy *copy, pid_t thread)
{
    struct iovec local = {copied_words + copy->count, (size_t)COPY_STEP * WORD}, remote = local;
    uintptr_t address = (uintptr_t)(copy->registers.stack + copy->count * WORD);
    memcpy(&remote.iov_base, &address, sizeof address);
    ssize_t done = process_vm_readv(thread, &local, 1, &remote, 1, 0);
    size_t size = done > 0 ? (size_t)done : 0;
    copy->count += size / WORD;
    return size / WORD == COPY_STEP && copy->count < STACK_COPY_WORDS;
}

void stack_copy(struct stack_copy *copy, pid_t thread)
{
    *copy = (struct stack_copy){.registers = copy->registers,
                                .time = (uint64_t)(clock_seconds() * SECOND),
                                .is_in_kernel = copy->registers.is_in_system_call,
                                .words = copied_words};
    bool has_more = copy_more(copy, thread);
    size_t frame = slot_of(copy, copy->registers.frame, 0);
    for (size_t depth = 0; has_more && frame != NO_SLOT && depth <= RAW_MAX_DEPTH; depth++) {
        while (has_more && copy->count < frame + COPY_MARGIN)
            has_more = copy_more(copy, thread);
        frame = has_more ? slot_of(copy, copy->words[frame], frame + FRAME_WORDS) : NO_SLOT;
    }
    copy->is_partial = copy->count == STACK_COPY_WORDS;
}

/* ---- Walking ---- */

static struct raw_address located(const struct walk *walk, uint64_t address)
{
    return (struct raw_address){address, address_space_find(walk->space, address)};
}

/* This is for words that may be anything, and it is quick to reject most. */
static bool holds_return_address(const struct walk *walk, size_t slot)
{
    return slot < walk->copy->count && address_space_find(walk->space, walk->copy->words[slot]) &&
           address_space_follows_call(walk->space, walk->copy->words[slot]);
}

/* This is for a word that should be one. That of a signal's handler follows no call. */
static bool holds_code_address(struct walk *walk, size_t slot)
{
    if (slot >= walk->copy->count)
        return false;
    if (address_space_find(walk->space, walk->copy->words[slot]))
        return true;
    walk->met_new_code |=
        !walk->space->is_told && address_space_follows_call(walk->space, walk->copy->words[slot]);
    return false;
}

static void add_caller(const struct walk *walk, size_t slot, bool follows_gap)
{
    struct walked_stack *walked = walk->walked;
    if (walked->depth == RAW_MAX_DEPTH)
        walked->stack.is_cut = true;
    else
        walked->callers[walked->depth++] = (struct raw_caller){
            .address = located(walk, walk->copy->words[slot]), .follows_gap = follows_gap};
}

static size_t next_frame(const struct stack_copy *copy, size_t frame)
{
    return slot_of(copy, copy->words[frame], frame + FRAME_WORDS);
}

/*
 * The frame at a slot, or NO_SLOT if there is none. Code that took over a running method, as in on-stack
 * replacement, has a copy of that method's saved frame pointer, and the return address is above the original.
 * Above the copy is at most what the method's last call left behind.
 */
static size_t frame_at(struct walk *walk, size_t slot)
{
    const struct stack_copy *copy = walk->copy;
    if (slot >= copy->count)
        return NO_SLOT;
    bool seems_whole = holds_code_address(walk, slot + 1);
    size_t end = next_frame(copy, slot);
    for (size_t original = slot + FRAME_WORDS; end < copy->count && original < end; original++)
        if (copy->words[original] == copy->words[slot] && holds_code_address(walk, original + 1))
            return seems_whole && !is_left_by_replacement(walk->space, copy->words[slot + 1]) ? slot
                                                                                              : original;
    return seems_whole ? slot : NO_SLOT;
}

/* Whether two frames in a row start here. One alone is too often a coincidence. */
static bool starts_chain(const struct walk *walk, size_t slot)
{
    size_t next = slot < walk->copy->count ? next_frame(walk->copy, slot) : NO_SLOT;
    return next != NO_SLOT && holds_return_address(walk, slot + 1) && holds_return_address(walk, next + 1);
}

/*
 * Code that uses the frame register for something else has saved its caller's with the other registers, just
 * below its return address. Adds that address, and returns the caller's frame.
 */
static size_t cross_gap(struct walk *walk, size_t start)
{
    for (size_t slot = start; slot < walk->copy->count; slot++) {
        size_t frame = next_frame(walk->copy, slot);
        if (!starts_chain(walk, frame))
            continue;
        for (size_t above = slot + 1; above <= slot + SAVED_REGISTERS && above < frame; above++) {
            if (holds_return_address(walk, above)) {
                add_caller(walk, above, true);
                return frame;
            }
        }
    }
    return NO_SLOT;
}

/* The function that the walk has come to, with its registers. */
struct position {
    uint64_t address;
    size_t stack; /* a slot */
    uint64_t frame;
};

/* Reading code is slow, and needless unless a return address lies where the chain would skip it. */
static bool may_lack_frame(struct walk *walk, const struct position *at)
{
    size_t frame = slot_of(walk->copy, at->frame, at->stack);
    /* A stub is often called from code that no sample has been in yet. */
    if (at->stack == 0)
        holds_code_address(walk, 0);
    for (size_t slot = at->stack; slot < frame && slot < at->stack + LARGEST_WITHOUT_FRAME; slot++)
        if (holds_return_address(walk, slot))
            return true;
    return false;
}

static struct way_back way_back_of(struct walk *walk, const struct position *at)
{
    static struct {
        uint64_t key;
        struct way_back way;
    } known[KNOWN_WAYS];
    const struct raw_stack *stack = &walk->walked->stack;
    uint64_t key = at->stack ? 0 : key_of_bytes(stack->code, sizeof stack->code);
    key = key_with(key_with(key, at->address), (uintptr_t)walk->space);
    key = key_with(key, walk->copy->time / SECOND / SECONDS_OF_KNOWN_WAY);
    if (known[key % KNOWN_WAYS].key != key) {
        if (!may_lack_frame(walk, at))
            return (struct way_back){0};
        known[key % KNOWN_WAYS].key = key;
        known[key % KNOWN_WAYS].way = way_back_from(walk->space, at->address, at->stack != 0);
    }
    return known[key % KNOWN_WAYS].way;
}

static void return_by(struct walk *walk, struct position *at, size_t slot, uint64_t frame)
{
    add_caller(walk, slot, false);
    *at = (struct position){walk->copy->words[slot], slot + 1, frame};
}

static bool leave_by_code(struct walk *walk, struct position *at)
{
    struct way_back way = way_back_of(walk, at);
    size_t slot = at->stack + way.return_slot;
    if (!way.is_known || !holds_code_address(walk, slot) || !holds_return_address(walk, slot))
        return false;
    bool is_kept = way.frame_slot == FRAME_REGISTER_IS_KEPT;
    return_by(walk, at, slot, is_kept ? at->frame : walk->copy->words[at->stack + way.frame_slot]);
    return true;
}

static bool leave_by_chain(struct walk *walk, struct position *at)
{
    size_t slot = slot_of(walk->copy, at->frame, at->stack);
    if (walk->copy->is_partial && slot != NO_SLOT && slot + FRAME_WORDS > walk->copy->count) {
        walk->walked->stack.is_cut = true;
        return false;
    }
    size_t frame = frame_at(walk, slot);
    if (frame == NO_SLOT)
        frame = cross_gap(walk, at->stack);
    if (frame != NO_SLOT)
        return_by(walk, at, frame + 1, walk->copy->words[frame]);
    return frame != NO_SLOT;
}

static void walk_chain(struct walk *walk)
{
    const struct registers *registers = &walk->copy->registers;
    struct raw_stack *stack = &walk->walked->stack;
    walk->walked->depth = 0;
    stack->instruction = located(walk, registers->instruction);
    stack->is_cut = false;
    struct position at = {registers->instruction, 0, registers->frame};
    while (!stack->is_cut && (leave_by_code(walk, &at) || leave_by_chain(walk, &at)))
        ;
    stack->is_cut |= walk->copy->count == STACK_COPY_WORDS;
}

bool stack_walk(struct walked_stack *walked, const struct stack_copy *copy, struct address_space *space)
{
    struct walk walk = {walked, copy, space, false};
    struct raw_stack *stack = &walked->stack;
    *stack = (struct raw_stack){.first_seen = copy->time, .last_seen = copy->time};
    if (!address_space_read(space, copy->registers.instruction, stack->code, sizeof stack->code))
        return false;
    stack->is_in_kernel = copy->is_in_kernel || machine_has_faulted(&copy->registers, stack->code);
    walk_chain(&walk);
    if (walk.met_new_code || !stack->instruction.mapping || address_space_is_stale(space)) {
        address_space_refresh(space);
        walk_chain(&walk);
    }
    return space->count > 0;
}
