#include "run/sampling/stack_walk.h"

/* A frame is two words on the stack: the caller's frame pointer, and above it the return address. */
enum { WORD = sizeof(uint64_t), FRAME_WORDS = 2 };

/* In words: how much is copied at a time, and how much beyond the last frame, in case the chain is broken. */
enum { COPY_STEP = 2048, COPY_MARGIN = 1024 };

/* In words: how far up a frameless function's return address is sought, and how many registers it saves. */
enum { TOP_OF_STACK = 128, SAVED_REGISTERS = 6 };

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

/* Returns false at the end of the stack, or of the room. */
static bool copy_more(struct stack_copy *copy, const struct address_space *space)
{
    size_t size = address_space_read(space, copy->registers.stack + copy->count * WORD,
                                     copy->words + copy->count, (size_t)COPY_STEP * WORD);
    copy->count += size / WORD;
    return size / WORD == COPY_STEP && copy->count < STACK_COPY_WORDS;
}

void stack_copy(struct stack_copy *copy, const struct address_space *space)
{
    copy->count = 0;
    bool has_more = copy_more(copy, space);
    size_t frame = slot_of(copy, copy->registers.frame, 0);
    for (size_t depth = 0; has_more && frame != NO_SLOT && depth <= RAW_MAX_DEPTH; depth++) {
        while (has_more && copy->count < frame + COPY_MARGIN)
            has_more = copy_more(copy, space);
        frame = has_more ? slot_of(copy, copy->words[frame], frame + FRAME_WORDS) : NO_SLOT;
    }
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
    walk->met_new_code |= address_space_follows_call(walk->space, walk->copy->words[slot]);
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
 */
static size_t frame_at(struct walk *walk, size_t slot)
{
    const struct stack_copy *copy = walk->copy;
    if (slot >= copy->count)
        return NO_SLOT;
    if (holds_code_address(walk, slot + 1))
        return slot;
    size_t end = next_frame(copy, slot);
    for (size_t original = slot + FRAME_WORDS; end < copy->count && original < end; original++)
        if (copy->words[original] == copy->words[slot] && holds_code_address(walk, original + 1))
            return original;
    return NO_SLOT;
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

static void add_top_words(struct walk *walk, size_t end)
{
    struct raw_stack *stack = &walk->walked->stack;
    /* A stub is often called from code that no sample has been in yet. */
    holds_code_address(walk, 0);
    for (size_t slot = 0; slot < end && slot < TOP_OF_STACK && stack->word_count < RAW_TOP_WORDS; slot++)
        if (holds_return_address(walk, slot))
            stack->words[stack->word_count++] =
                (struct raw_word){located(walk, walk->copy->words[slot]), (uint32_t)slot};
}

static void walk_chain(struct walk *walk)
{
    const struct stack_copy *copy = walk->copy;
    struct walked_stack *walked = walk->walked;
    walked->depth = 0;
    walked->stack = (struct raw_stack){.instruction = located(walk, copy->registers.instruction),
                                       .is_in_system_call = copy->registers.is_in_system_call};
    size_t frame = frame_at(walk, slot_of(copy, copy->registers.frame, 0));
    if (frame == NO_SLOT)
        frame = cross_gap(walk, 0);
    add_top_words(walk, frame);
    while (frame != NO_SLOT && !walked->stack.is_cut) {
        add_caller(walk, frame + 1, false);
        size_t last = frame;
        frame = frame_at(walk, next_frame(copy, last));
        if (frame == NO_SLOT)
            frame = cross_gap(walk, last + FRAME_WORDS);
    }
    walked->stack.is_cut |= copy->count == STACK_COPY_WORDS;
}

void stack_walk(struct walked_stack *walked, const struct stack_copy *copy, struct address_space *space)
{
    struct walk walk = {walked, copy, space, false};
    walk_chain(&walk);
    if (walk.met_new_code || !walked->stack.instruction.mapping || address_space_is_stale(space)) {
        address_space_refresh(space);
        walk_chain(&walk);
    }
    address_space_read(space, copy->registers.instruction, walked->stack.code, sizeof walked->stack.code);
}
