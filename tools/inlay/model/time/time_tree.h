/*
 * Where the CPU time of a sampled run went: its stacks as one tree, with inlined frames and source lines, and
 * the machine code of its hottest compilations. It refers to no node of the script, so it stays true when the
 * script is edited or rebased. The processes of a run all add to one tree.
 *
 * To add a stack, start at TIME_TOP, call time_tree_step for each frame from the outermost, and give the last
 * node to time_tree_charge. Its time is of the kind of that last frame.
 */
#ifndef INLAY_MODEL_TIME_TIME_TREE_H
#define INLAY_MODEL_TIME_TIME_TREE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/strings.h"

/* The dialect has the words for these. */
enum time_kind {
    TIME_OPTIMISED,
    TIME_UNOPTIMISED,
    TIME_PRECOMPILED,
    TIME_STUBS,     /* dispatch stubs, thunks and the like, between a call and its callee */
    TIME_HELPERS,   /* what compiled code asks of the runtime, apart from memory */
    TIME_MEMORY,    /* allocation and the collector */
    TIME_COMPILING, /* the compiler, and all that it calls */
    TIME_RUNTIME,   /* the rest of the runtime, such as loading types */
    TIME_NATIVE,    /* other libraries */
    TIME_KERNEL,
    TIME_UNEXPLAINED,
    TIME_KIND_COUNT
};

/* The word for a kind in a recording and in JSON. */
const char *time_kind_key(enum time_kind kind);

enum frame_role {
    FRAME_METHOD, /* a method that was called */
    FRAME_INLINE, /* a method that was inlined into the frame above it */
    /*
     * Code that belongs to one of its candidates, and the compiler's map cannot tell which. It has no name.
     * It goes below the innermost frame that is certain to contain the code, which is usually a candidate.
     */
    FRAME_SHARED,
    FRAME_OTHER,  /* a stub, a helper, a native function or library: whatever is not a method */
    FRAME_THREAD, /* a process or a thread, at the top of a stack; these are optional */
    FRAME_ROLE_COUNT
};

struct time_candidate {
    uint32_t frame; /* a method or an inline */
    uint32_t line;  /* in that, or 0 */
};

/* Any text may be NULL when a frame is added. In the tree, one that is not known is empty. */
struct time_frame {
    enum frame_role role;
    enum time_kind kind; /* an inline or shared frame has the kind of the method that holds it */
    const char *name;    /* of a method, as the script would name it */
    const char *assembly;
    const char *file, *file_checksum; /* the source file that its lines are in */
    const struct time_candidate *candidates;
    uint32_t candidate_count;
};

struct time_amount {
    uint64_t nanoseconds; /* shares come from this */
    uint64_t samples;     /* says how far they can be trusted */
};

enum { TIME_TOP = 0 };

/* A frame at one of its lines, reached by one path. A node comes after its parent, and may have no time. */
struct time_node {
    uint32_t parent, frame;
    uint32_t line; /* that the frame's own method is at: sampled, or calling the next frame; 0 if unknown */
    struct time_amount own;
};

/* The code from `offset` up to the next range. */
struct code_range {
    uint32_t offset;
    uint32_t node; /* the end of a path from TIME_TOP: the compiled method, and then its inlines */
};

/* The samples at one instruction. */
struct code_hit {
    uint32_t offset;
    struct time_amount own;
};

/* What an instruction calls. */
struct code_target {
    uint32_t offset; /* of any byte of the instruction, such as the one before its return address */
    uint32_t frame;
};

/* One compilation's machine code. Its arrays may be in any order when it is added, and are then by offset. */
struct time_code {
    uint32_t frame;
    const char *tier;      /* in the compiler's words, or NULL */
    const char *processor; /* "x64" or "arm64" */
    uint64_t address;
    uint8_t *bytes;
    struct code_range *ranges;
    struct code_hit *hits; /* those with the same offset are added up */
    struct code_target *targets;
    uint32_t size, range_count, hit_count, target_count;
};

/* Finds an array's items by their hashes. */
struct time_index {
    struct keyed *slots;
    size_t count, capacity;
};

/* Starts as all zeros. Once it has a node, node TIME_TOP exists too, and has no frame. */
struct time_tree {
    const char *run; /* the same in every snapshot of a run, and in no other; NULL if it is not known */
    struct time_frame *frames;
    struct time_node *nodes;
    struct time_code *codes;
    size_t frame_count, node_count, code_count;
    struct time_amount all;

    size_t frame_capacity, node_capacity, code_capacity;
    struct time_index frame_index, node_index;
    struct strings texts;
};

/* All that is given to a tree is copied. */
void time_tree_set_run(struct time_tree *tree, const char *run);

/* The number of a frame. Equal frames get the same one. */
uint32_t time_tree_frame(struct time_tree *tree, const struct time_frame *frame);

/* The child of `parent` for this frame and line. It is added if it is new. */
uint32_t time_tree_step(struct time_tree *tree, uint32_t parent, uint32_t frame, uint32_t line);

/* Adds to the own time of a node other than TIME_TOP. */
void time_tree_charge(struct time_tree *tree, uint32_t node, struct time_amount amount);

void time_tree_add_code(struct time_tree *tree, const struct time_code *code);

void time_tree_free(struct time_tree *tree);

#endif
