/* Telling what code each address of a raw stack is in. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_STACK_FRAMES_H
#define INLAY_HOSTS_DOTNET_SAMPLING_STACK_FRAMES_H

#include "hosts/dotnet/sampling/sampled_code.h"
#include "hosts/dotnet/symbols/precompiled.h"
#include "run/sampling/raw_samples.h"

enum code_kind {
    CODE_COMPILED,
    CODE_PRECOMPILED,
    CODE_REUSED, /* several compilations have had this memory, and nothing tells which one it was */
    /* The rest is not a method's. */
    CODE_STUB,
    CODE_RUNTIME,
    CODE_COLLECTOR,
    CODE_JIT,
    CODE_MODULE, /* inlay's own */
    CODE_NATIVE,
    CODE_UNKNOWN
};

struct stack_frame {
    enum code_kind kind;
    struct raw_address address;
    /* Of compiled code: the call, or for the innermost frame the instruction that was next. */
    struct sampled_code *code;
    uint32_t instruction;
    uint32_t frame; /* of the other two kinds of method, in the tree */
    uint32_t token; /* of precompiled code */
};

/* The room is for tail calls, which leave no frame. */
enum { MAX_STACK_FRAMES = 2 * RAW_MAX_DEPTH };

struct stack {
    const struct raw_stack *raw;
    struct stack_frame frames[MAX_STACK_FRAMES]; /* the outermost first */
    size_t count;
};

/* To start, set the first two members and call frame_reader_begin. */
struct frame_reader {
    struct sampled_codes *codes;
    const struct raw_samples *samples;
    struct mapped_file *files;    /* by mapping */
    struct known_caller *callers; /* as in the samples */
};

void frame_reader_begin(struct frame_reader *reader);
void frame_reader_free(struct frame_reader *reader);

void frame_reader_read(struct frame_reader *reader, const struct raw_stack *raw, struct stack *stack);

/* How a frame that is not the innermost made its call. */
enum call_form frame_reader_call_form(struct frame_reader *reader, const struct stack_frame *caller);

static inline bool frame_is_method(const struct stack_frame *frame)
{
    return frame->kind <= CODE_REUSED;
}

/* The method of a compiled frame. */
inlay_entry frame_root(const struct stack_frame *frame, const inlay_table *recording);

/* The name of a method's frame, which lasts as long as the tree. It may be empty. */
const char *frame_name(const struct stack_frame *frame, const struct sampled_codes *codes);

/* What a compiled frame that is not the innermost calls. NULL for any other kind. */
const struct instruction_links *frame_call(const struct stack_frame *caller);

#endif
