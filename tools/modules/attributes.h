/* The attributes that a module records and the command reads, beyond those of inlay.h.
 * docs/reference/formats/xml.md lists them. */
#ifndef INLAY_ATTRIBUTES_H
#define INLAY_ATTRIBUTES_H

/* On a root that a compiler records again: this record replaces its last one. */
#define KEY_REPLACES "replaces"
/* On a root with no calls: its other attributes are added to the last record of that root. */
#define KEY_AMENDS "amends"
/* On a script that `tune` wrote: what its rules gained, or that they are unconfirmed. */
#define KEY_TUNED "tuned"
/* On a root, if the recording has several processes: the program and the number of its process. */
#define KEY_PROCESS "process"
/*
 * With "-1", "-2" and so on after it: on the script the name of a case, and on a root "yes" if that case has
 * it. A dot and another key after that make the case's own value of that key. model/cases.h reads these. By
 * itself, it is the name of the one case that a script was cut down to.
 */
#define KEY_CASE "case"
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
/* On a call: the samples at its return address. They are the caller's, but the callee's last instructions
 * caused them, and for a tiny callee that is nearly all of its time. */
#define KEY_RETURN_SAMPLES "return-samples"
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

/* ---- Evidence for diagnoses, which docs/reference/evidence.md describes ---- */

/* What the metadata declares of a method, as words such as "static no-inlining", which model/facts.h lists.
 * It is on every node of a sampled run, and otherwise only where it can explain a refusal or a tier. */
#define KEY_MODIFIERS "modifiers"
/* Beside those, on a method of a compiler's state machine: the user's method, such as "Stock:Count". */
#define KEY_STANDS_FOR "stands-for"
/* On a root that was optimised at its first call: each cause of that, as words that follow. */
#define KEY_UNTIERED "untiered"
#define UNTIERED_WORD_STACKALLOC "stackalloc"
#define UNTIERED_WORD_LOOP_IN_HANDLER "loop-in-handler"
#define UNTIERED_WORD_TAIL_CALL "tail-call"
#define UNTIERED_WORD_NATIVE_CALLERS "native-callers"
#define UNTIERED_WORD_LOOP "loop"
#define UNTIERED_WORD_ATTRIBUTE "aggressive-optimization"
#define UNTIERED_WORD_DYNAMIC "dynamic"
#define UNTIERED_WORD_COLLECTIBLE "collectible"
#define UNTIERED_WORD_TIERING_OFF "tiering-off"
#define UNTIERED_WORD_QUICK_JIT_OFF "quick-jit-off"
#define UNTIERED_WORD_UNKNOWN "unknown"
/* On a root that is too large ever to be optimised: how, such as "2401 basic blocks, and the limit is 2000".
 */
#define KEY_TOO_LARGE "too-large"
/* On a call that was refused for too many locals, on its root, and on the optimised roots of a sampled run:
 * the locals that the method's IL declares. On such a root also: the arguments and locals of its inlines. */
#define KEY_LOCALS "locals"
#define KEY_INLINED_LOCALS "inlined-locals"
/* On a root or an inline of a sampled run: the classes that its own IL uses and that were not initialised
 * when the root was optimised, such as "Tuning; Limits". Then the IL offset and the line of the first use. */
#define KEY_UNINITIALISED "uninitialised"
#define KEY_UNINITIALISED_OFFSET "uninitialised-offset"
#define KEY_UNINITIALISED_LINE "uninitialised-line"
/* On a call that was not inlined: "yes" if shared generic code looks up its target or its type arguments. */
#define KEY_RUNTIME_LOOKUP "runtime-lookup"
/* On a call of a sampled run that was not inlined: the class of an object that the root or one of its inlines
 * allocates and passes to it, or one of these two words. Then where it is made, the arguments that it is, as
 * bits, and "yes" if nothing else was seen to keep it off the stack. */
#define KEY_RECEIVES_NEW "receives-new"
#define RECEIVES_ARRAY "array"
#define RECEIVES_BOX "boxed value"
#define KEY_NEW_AT "new-at"
#define KEY_NEW_ARGUMENTS "new-arguments"
#define KEY_ONLY_ESCAPE "only-escape"
/* On an optimised root of a sampled run: the arguments that it stores or passes on, as bits. */
#define KEY_ESCAPING_ARGUMENTS "escaping-arguments"
/* On an optimised root of a sampled run: the bytes of its frame, and those that its prolog sets to zero. */
#define KEY_FRAME_SIZE "frame-size"
#define KEY_ZEROED_SIZE "zeroed-size"
/* On an inline of a sampled run: the bytes of the structs among its locals, if it has any. */
#define KEY_STRUCT_BYTES "struct-bytes"
/* Beside KEY_FIRST_REASON: the guessed target that was refused, if the JIT banned the virtual method for it.
 */
#define KEY_FIRST_GUESS "first-guess"
/* On a call that a heuristic refused: the reason for which its callee's IL would be refused if forced. */
#define KEY_OBSTACLE "obstacle"

/* ---- Of a compiler that finishes a callee before it inlines it, which docs/reference/llvm.md describes ----
 */

/* On a root: the id that calls of its method have, in hexadecimal. */
#define KEY_CALLEE_ID "callee-id"
/* On a root: "yes" if it still has code of its own after the inliner. */
#define KEY_KEPT "kept"
/* On a root: whether it is from before or during link-time optimisation, if the build uses that. */
#define KEY_LTO "lto"
#define LTO_BEFORE "before"
#define LTO_DURING "during"
/* On an inline: the compiler's instructions in the callee, with what that had inlined. On a kept root: its
 * own. */
#define KEY_INSTRUCTIONS "instructions"
/* On an inline: the bytes of the callee's local variables that are in memory. */
#define KEY_STACK_BYTES "stack-bytes"
/* On a call that was too costly: the two figures, and "yes" if the compiler may have stopped counting. */
#define KEY_COST "cost"
#define KEY_THRESHOLD "threshold"
#define KEY_COST_IS_PARTIAL "cost-is-partial"
/* On a refusal in a kept root: "yes" if a later pass removed every call of that callee, as for a tail
 * recursion. */
#define KEY_REMOVED "removed"
/* On a call that a kept root makes: the loops around it, and how often the profile says that it ran. */
#define KEY_LOOP_DEPTH "loop-depth"
#define KEY_RUNS "runs"
/* On a call that was not inlined: the method whose source has it, if that was inlined into the call's parent.
 */
#define KEY_WRITTEN_IN "written-in"
/* Only in the view of model/nested.h: on an inline that another root decided, and on that root's own entry.
 */
#define KEY_COPY_OF "copy-of"
#define KEY_ORIGINAL "original"

#endif
