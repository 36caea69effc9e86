/* The attributes that a module records and the command reads, beyond those of inlay.h.
 * docs/reference/formats/xml.md lists them. */
#ifndef INLAY_ATTRIBUTES_H
#define INLAY_ATTRIBUTES_H

/* On a root that such a compiler records again: this record replaces its last one. */
#define KEY_REPLACES "replaces"
/* On a script that `tune` wrote: what its rules gained, or that they are unconfirmed. */
#define KEY_TUNED "tuned"
/* On a root, if the recording has several processes: the program and the number of its process. */
#define KEY_PROCESS "process"
/* On a root: "no" if it was not optimised, although its variant suggests that it was. */
#define KEY_OPTIMISED "optimised"
/* On a root that has a profile: a hash of its IL that does not change when the program is rebuilt. */
#define KEY_IL_SHAPE "il-shape"
/* On a guarded call: the percentage of the profiled calls that had this target. */
#define KEY_LIKELIHOOD "likelihood"
/* On a devirtualized call: the virtual method, or the delegate's Invoke, that the source calls. */
#define KEY_DECLARED "declared"
/* On a virtual call that was not inlined: its profiled targets, such as "60% Circle; 40% Square". */
#define KEY_TARGETS "targets"

/* Source lines, which model/source.h reads. A file is left out if the parent is defined in it. */
#define KEY_FILE "file"             /* root or call: the file that the method is defined in */
#define KEY_FIRST_LINE "first-line" /* root or call: the first line of the method's code */
#define KEY_CALL_FILE "call-file"   /* call: the file in which it is made */
#define KEY_CALL_LINE "call-line"   /* call: the line on which it is made */
/* Beside each of those files: the checksum of the text that was compiled, such as "sha256:9f86...". */
#define KEY_FILE_CHECKSUM "file-checksum"
#define KEY_CALL_FILE_CHECKSUM "call-file-checksum"
/* On a call that was refused for a cached refusal: the reason of that one, and on one such call its root. */
#define KEY_FIRST_REASON "first-reason"
#define KEY_FIRST_ROOT "first-root"
/* On a call that was not inlined: "yes" if it became a jump. */
#define KEY_TAIL_CALL "tail-call"
/* On a call that was not inlined: "yes" if its callee can only throw, and the reason does not say so. */
#define KEY_ONLY_THROWS "only-throws"

/*
 * CPU samples. On the script: all of them. On a root: those in its code. On a call that was not inlined:
 * those in its callee's own code and in the stubs on the way there, when called from there.
 */
#define KEY_SAMPLES "samples"
/* On a root or an inline: the samples that are certain to be in its own statements, and not in an inline's.
 */
#define KEY_OWN_SAMPLES "own-samples"
/* On a root or an inline: the samples that are either its own or another candidate's. */
#define KEY_SHARED_SAMPLES "shared-samples"
/* On a root, an inline or a call: the samples whose stacks are certain to pass through it. */
#define KEY_TOTAL_SAMPLES "total-samples"
/* On a call: the samples in stubs between it and its callee. */
#define KEY_STUB_SAMPLES "stub-samples"
/* On a root or an inline: the samples in and below the runtime's helpers that its own statements call. */
#define KEY_HELPER_SAMPLES "helper-samples"
/*
 * On a root or an inline: its hottest calls that the JIT does not list, each as samples, the IL offset and
 * line of its statement, and what it reached: "412 @23:21 ByWeight:Rank; 90 @0:19 CORINFO_HELP_NEWSFAST".
 */
#define KEY_UNLISTED_CALLS "unlisted-calls"
/* On a root of a sampled run: the CPU time that its compilation took. */
#define KEY_COMPILE_MICROSECONDS "compile-microseconds"
/* On the script: the first piece of its stacks, which model/time/ reads. The others end in -2, -3 and so on.
 */
#define KEY_TIME_TREE "time-tree"
/* On the script: the samples that are not in the code of any root. */
#define KEY_SAMPLES_OUTSIDE "samples-outside"
/* On an indirect call: the methods that its samples fell in, such as "60% Circle:Area; 40% Square:Area". */
#define KEY_SAMPLED_TARGETS "sampled-targets"
/* On a root: the samples in methods that it reached by calls which the JIT does not report. The root then has
 * KEY_SAMPLED_TARGETS too. */
#define KEY_UNREPORTED_SAMPLES "unreported-samples"
/* On a guarded call: the samples in targets that were not guessed, and the name of the hottest of those. */
#define KEY_MISSED_SAMPLES "missed-samples"
#define KEY_MISSED_TARGET "missed-target"
/* On a call of a sampled run: "yes" if it is in a loop of its parent. */
#define KEY_IN_LOOP "in-loop"
/* On a call: "yes" if its callee's samples are in long loops, so that the call itself costs little.
 */
#define KEY_LONG_RUNNING "long-running"

#endif
