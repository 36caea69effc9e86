/*
 * What the journal of a sampled process says of each compilation's code. The bytes of a CODE_DESCRIBED event
 * are a struct code_record, and then its arrays in the order of their counts. Nothing in them is aligned.
 */
#ifndef INLAY_CORECLR_CODE_RECORD_H
#define INLAY_CORECLR_CODE_RECORD_H

#include <stdint.h>

struct code_record {
    uint64_t address;
    uint64_t nanoseconds; /* the CPU time of the compilation, without any that nested in it */
    uint64_t placed_at;   /* in nanoseconds of CLOCK_MONOTONIC */
    uint32_t size;        /* of the machine code, which follows */
    uint32_t body_count;
    uint32_t statement_count;
    uint32_t imported_count;
    uint32_t target_count;
    uint32_t funclet_count; /* each is the uint32_t offset at which one starts */
    uint32_t il_size;       /* of all the bodies, one after another */
    uint32_t unused;
};

#define UNKNOWN_BODY UINT32_MAX

/* The root, and then its inlines in the order in which they succeeded, so a parent comes before its calls. */
struct code_body {
    uint64_t id;
    uint32_t parent, offset; /* of the call */
    uint32_t il_size;
    uint32_t unused;
};

/* Where the code of a statement starts. They are in the order of the code. */
struct code_statement {
    uint32_t code_offset;
    uint32_t body; /* or UNKNOWN_BODY */
    uint32_t il_offset;
};

#define NO_FIELD UINT32_MAX

/* A call or a use of a field that the JIT has imported. Any other is in code that it found to be dead. */
struct code_imported {
    uint32_t body, il_offset;
    uint32_t field_offset;    /* in an object or a structure; or NO_FIELD */
    uint32_t is_of_structure; /* the field is one, and so has fields of its own */
};

enum code_callee_kind {
    TARGET_METHOD,
    TARGET_HELPER,
    TARGET_OF_POINTER /* the code makes a delegate or a function pointer of this method; it has no address */
};

#define NO_RELOCATION UINT32_MAX

/*
 * An address that the runtime gave the JIT for a call: of code, or of a cell that holds its address. It is
 * listed once without a relocation, and again for each place that has one.
 */
struct code_callee {
    uint64_t address;
    uint64_t id; /* of a method, or a helper's number */
    uint32_t kind;
    uint32_t relocation; /* an offset inside the instruction */
};

#endif
