/* Finding a return address from the code that leads to it. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "run/sampling/returns.h"

enum { KEPT = FRAME_REGISTER_IS_KEPT, HAS_FRAME = -1 };

struct example {
    const char *what, *code; /* which has no zero byte */
    bool is_return_address;
    int return_slot, frame_slot;
};

static const struct example examples[] = {
    {"a leaf", "\x48\xff\xc0\xc3", false, 0, KEPT},
    {"the start of a prolog", "\x55\x48\x89\xe5", false, 0, KEPT},
    {"a prolog that has saved the frame register", "\x53\x48\x8d\x6c\x24\x08", false, 1, 0},
    {"a body", "\x48\x8b\x45\xf8\xc3", false, HAS_FRAME, 0},
    {"an epilog", "\x48\x83\xc4\x10\x5b\x5d\xc3", false, 4, 3},
    {"a caller with no frame", "\x48\xff\xc0\x48\x83\xc4\x08\xc3", true, 1, KEPT},
    {"a tail call", "\x5b\xff\x25\x01\x01\x01\x01", true, 1, KEPT},
    {"a loop with its way out in the middle", "\x74\x02\xeb\xfc\x5b\xc3", false, 1, KEPT},
    {"a stub", "\x48\x89\xf7\xff\xe0", false, 0, KEPT},
    {"a switch", "\x48\x01\xc8\xff\xe0", false, HAS_FRAME, 0},
    {"a call that does not return", "\x55\x48\x89\xe5", true, HAS_FRAME, 0},
    {"a call for a thread's variable", "\x66\x66\x48\xe8\x01\x01\xc3\xc3\x5b\xc3", false, 1, KEPT},
    {"a frame of any size", "\x48\x29\xc4\xc3", false, HAS_FRAME, 0},
};

Test(returns, the_code_says_where_the_return_address_is)
{
    struct address_space space = {.memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC)};
    for (const struct example *it = examples; it < examples + sizeof examples / sizeof *examples; it++) {
        char code[512];
        memset(code, 0xcc, sizeof code);
        memcpy(code, it->code, strlen(it->code));
        struct way_back way = way_back_from(&space, (uintptr_t)code, it->is_return_address);
        cr_expect_eq(way.is_known ? way.return_slot : HAS_FRAME, it->return_slot, "%s", it->what);
        cr_expect_eq(way.frame_slot, it->frame_slot, "%s", it->what);
    }
    close(space.memory);
}
