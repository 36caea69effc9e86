/* Finding the call in the recording that a frame of compiled code is making. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_CALLS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_CALLS_H

#include "hosts/dotnet/sampling/stack_frames.h"

enum call_fit {
    CALL_FITS_NOT,
    CALL_MAY_FIT, /* a delegate or a function pointer can reach any method */
    CALL_FITS
};

/* Whether a compiled frame's call can have gone straight to a compiled or precompiled method. */
enum call_fit call_fit(struct sampled_codes *codes, const struct stack_frame *caller,
                       const struct stack_frame *callee);

/*
 * The listed call that a compiled frame is making, or INLAY_NONE if the JIT does not list it, or if it may be
 * any of several that differ in more than their site. The call that remains beside a guess is not listed, so
 * the guarded call stands for it.
 */
inlay_node listed_call_of(struct sampled_codes *codes, const struct stack_frame *caller,
                          const struct stack_frame *callee);

/* Whether that is INLAY_NONE for the second reason. */
bool fits_several_listed_calls(struct sampled_codes *codes, const struct stack_frame *caller,
                               const struct stack_frame *callee);

/* The listed call that an innermost frame has just returned from, if it has. */
inlay_node listed_call_before(struct sampled_codes *codes, const struct stack_frame *frame);

/* Whether a listed call names the method of a frame. */
bool call_names_frame(const struct sampled_codes *codes, inlay_node call, const struct stack_frame *callee);

#endif
