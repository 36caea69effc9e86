/*
 * What the sampler reads of another process: its list of mappings, its stack and its machine code. A program
 * can put anything on its stack, and in the names of its files.
 */
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "coreclr/symbols/cursor.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "run/sampling/stack_walk.h"

enum { CODE_SIZE = 256, STACK_WORDS = 256, STACK_START = 0x10000, INT3 = 0xcc };

static void open_own_space(struct address_space *space, const void *maps, size_t size)
{
    int own = open("/proc/self", O_PATH | O_DIRECTORY | O_CLOEXEC);
    require(address_space_open(space, own) == 0, "the process cannot read itself");
    close(own);
    close(space->maps);
    space->maps = memfd_create("maps", MFD_CLOEXEC);
    require(write(space->maps, maps, size) == (ssize_t)size, "the mappings cannot be written");
    address_space_refresh(space);
}

void fuzz_mappings(const uint8_t *bytes, size_t size)
{
    struct address_space space;
    open_own_space(&space, bytes, size);
    for (size_t i = 0; i < space.count; i++) {
        uint64_t start = space.mappings[i].start;
        const struct raw_mapping *found = address_space_find(&space, start);
        require(!found || (found->start <= start && start < found->end), "a mapping lacks its address");
        require(strlen(space.mappings[i].path) < size, "a path is not from the list");
    }
    address_space_close(&space);
}

/* Two bytes stand for a word: an address in the code, one on the stack, or a small number. */
static uint64_t take_word(struct cursor *input, const uint8_t *code)
{
    uint64_t kind = cursor_number(input, 1) % 3, value = cursor_number(input, 1);
    return kind == 0 ? value : kind == 1 ? (uintptr_t)code + value : STACK_START + value * sizeof value;
}

/* The input is the code after its size in one byte, the instruction's offset, the frame pointer and the
 * stack.
 */
void fuzz_stack(const uint8_t *bytes, size_t size)
{
    static uint8_t code[CODE_SIZE];
    static struct walked_stack walked;
    struct cursor input = {.at = bytes, .left = size}, given = cursor_take(&input, cursor_number(&input, 1));
    memset(code, INT3, sizeof code);
    if (given.left)
        memcpy(code, given.at, given.left);

    /* The walk remembers what it has read at an address until some time has passed. */
    struct stack_copy copy = {.time = key_of_bytes(code, sizeof code), .registers.stack = STACK_START};
    copy.registers.instruction = (uintptr_t)code + cursor_number(&input, 1);
    copy.registers.frame = take_word(&input, code);
    copy.count = input.left / 2 < STACK_WORDS ? input.left / 2 : STACK_WORDS;
    copy.is_partial = input.left % 2;
    uint64_t *words = memory_zeroed(copy.count, sizeof *words);
    for (size_t i = 0; i < copy.count; i++)
        words[i] = take_word(&input, code);
    copy.words = words;

    struct address_space space;
    open_own_space(&space, "", 0);
    address_space_add(&space, (struct raw_mapping){(uintptr_t)code, (uintptr_t)code + CODE_SIZE, 0, ""});
    space.is_told = true;
    space.next_reading = INFINITY;
    require(stack_walk(&walked, &copy, &space) && walked.depth <= copy.count, "a word is several callers");
    for (size_t i = 0; i < walked.depth; i++)
        require(walked.callers[i].address.mapping, "a caller is not in the code");
    address_space_close(&space);
    free(words);
}
