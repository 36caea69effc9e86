/* Steering: asking the policy about a call, and making the JIT do as it says. */
#ifndef INLAY_CORECLR_STEERING_H
#define INLAY_CORECLR_STEERING_H

#include "compilation.h"

/* Begins the policy's compilation, and reads the root's profile from the script. */
void steering_begin(struct compilation *compilation, const struct method_body *body);

/* Begins it again, because the JIT optimises a method that it was given as tier 0. No call has been tried
 * yet. */
void steering_switch_to_optimised(struct compilation *compilation);

/* Begins the call's attempt, or begins it again, and returns the policy's decision. */
inlay_outcome steering_attempt(struct compilation *compilation, struct call *call);

/* A callee's attributes as the JIT should see them at the current site: forced, or as they are. */
uint32_t steering_attributes(struct compilation *compilation, struct method *callee, uint32_t attributes);

/* Sets a new call's veto. A late one replaces its body. */
void steering_choose_veto(struct compilation *compilation, struct call *call, struct method_body *body);

/* Whether a call that a rule decided would surely have ended the same way without it. */
bool steering_changed_nothing(struct compilation *compilation, const struct call *call,
                              const inlay_outcome *wanted);

/* Whether the runtime may be told to refuse this callee from now on, in every compilation. */
bool steering_allows_ban(struct compilation *compilation, struct method *callee);

#endif
