/*
 * The file of raw samples. It lives no longer than its run, and is in the machine's byte order.
 *
 * Records follow the header. They are only added, and only the weights and times of a stack change
 * afterwards. Each kind is numbered from 1 in the order of the file, 0 stands for none, and a record refers
 * only to earlier ones.
 */
#ifndef INLAY_RUN_SAMPLING_LAYOUT_H
#define INLAY_RUN_SAMPLING_LAYOUT_H

#include <stdint.h>

#include "sample_request.h"

enum { SECOND = 1000000000 };
enum { RAW_MAX_DEPTH = 512, RAW_CODE_BYTES = 16 };
enum { SAMPLE_FILE_LIMIT = 32 << 20, RECORD_ALIGNMENT = 8, THREAD_NAME_SIZE = 16 };

struct sample_file_header {
    struct period_mark marks[PERIOD_MARKS];
    uint64_t size; /* the bytes of complete records */
    uint64_t nanoseconds;
    uint64_t starting_nanoseconds;
    uint64_t kernel_nanoseconds; /* since the first round, by the kernel's own coarse count */
    char trouble[224];
};

enum record_kind { RECORD_MAPPING = 1, RECORD_CALLER, RECORD_STACK };

enum { CALLER_FOLLOWS_GAP = 1 << 0 };
enum { STACK_IN_KERNEL = 1 << 0, STACK_IS_CUT = 1 << 1, STACK_IS_COARSE = 1 << 2 };

struct record_head {
    uint8_t kind, flags;
    uint16_t size; /* of the whole record */
};

struct stored_address {
    uint64_t value;
    uint32_t mapping;
    uint32_t unused;
};

/* Its path follows, and ends in NUL. */
struct mapping_record {
    struct record_head head;
    uint32_t unused;
    uint64_t start, end, file_offset;
};

struct caller_record {
    struct record_head head;
    uint32_t caller;
    struct stored_address address;
};

struct stack_record {
    struct record_head head;
    uint32_t caller;
    uint64_t count, nanoseconds;
    uint64_t first_seen, last_seen;
    uint64_t period;
    uint8_t code[RAW_CODE_BYTES];
    char thread[THREAD_NAME_SIZE];
    struct stored_address instruction;
};

#endif
