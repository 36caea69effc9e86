/* A small host for the policy's tests. Method N has the token N and the name "Demo.App:MN(int):int". */
#ifndef TESTS_POLICY_HOST_H
#define TESTS_POLICY_HOST_H

#include <criterion/criterion.h>

#include "base/buffer.h"

enum { ROOT = 1, HOST_METHOD_COUNT = 10 };

/* Pieces of a script. A call's offset is its callee's token with a 0 after it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are string literals to join */
#define FOREST(head, methods) "<InlineForest>" head "<Methods>" methods "</Methods></InlineForest>"
#define ELEMENT(name, value) "<" #name ">" value "</" #name ">"
#define METHOD(fields, calls) ELEMENT(Method, ELEMENT(Token, "0x1") fields ELEMENT(Inlines, calls))
#define SITE(token) ELEMENT(Token, "0x" #token) ELEMENT(Offset, #token "0")
#define INLINED(token, fields, calls) ELEMENT(Inline, SITE(token) fields ELEMENT(Inlines, calls))
#define REFUSED(token, fields) ELEMENT(FailedInline, SITE(token) fields)
#define RULE(callee, fields, verdict) ELEMENT(Rule, ELEMENT(Callee, callee) fields ELEMENT(Verdict, verdict))
/* NOLINTEND(bugprone-macro-parentheses) */

struct host {
    inlay_policy policy;
    inlay_compilation compilation;
    inlay_context root;
    struct buffer events; /* a line for each callback */
};

/* Method N with its handle, at its usual offset. */
inlay_call host_call(uint32_t token);

/* Callbacks that note what they were asked in `events`. */
const char *host_name(void *user, void *method, bool signature);
void host_report(void *user, void *caller, void *callee, const inlay_outcome *outcome);
void host_log(void *user, const char *line);
void host_never_inline(void *user, void *callee);

/* Opens `script`, unless it is NULL, and begins compiling ROOT under the policy that `host` holds. */
void host_start(struct host *host, const char *script);
void host_start_root(struct host *host, const char *script, inlay_call root);
void host_stop(struct host *host);

inlay_attempt host_attempt(struct host *host, const inlay_attempt *parent, uint32_t token);
inlay_attempt host_attempt_call(struct host *host, const inlay_attempt *parent, inlay_call call);
inlay_attempt host_attempt_prejit(struct host *host);

/* Notes a decision, which must be legal, and reports it at the stage "test". */
void host_finish(inlay_attempt *attempt, inlay_decision decision, const char *reason);

/* Checks the callbacks since the last check. */
void host_expect_events(struct host *host, const char *expected);

void expect_state(const inlay_attempt *attempt, inlay_decision decision, const char *reason);

#endif
