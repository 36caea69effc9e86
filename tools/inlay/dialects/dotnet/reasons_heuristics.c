/* The reasons for which the JIT chooses to inline a call or not, such as its limits on size. They are in its
 * inline.def. */
#include "dialects/dotnet/reasons.h"
#include "inlay.h"

static const char cold_site[] =
    "None is needed unless the handler is hot. If it is, mark the callee AggressiveInlining, or stop "
    "using exceptions for ordinary control flow.";
static const char unprofitable_cure[] =
    "Mark the callee AggressiveInlining if a measurement shows a gain, or move its rare paths into a "
    "separate method.";
static const char unset_it[] = "Unset the variable.";

const struct reason dotnet_heuristic_reasons[] = {
    {"below ALWAYS_INLINE size", REASON_INLINED, FORCE_NOT_NEEDED,
     "The callee has at most 16 bytes of IL, so the JIT inlined it without weighing the cost.", NULL},
    {"profitable inline", REASON_INLINED, FORCE_NOT_NEEDED,
     "The JIT estimated that the gain outweighs the growth in code. Loops, constant arguments, struct "
     "arguments and a hot profile all raise that estimate.",
     NULL},
    {INLAY_REASON_FORCED, REASON_INLINED, FORCE_NOT_NEEDED,
     "The callee is marked AggressiveInlining, so the JIT skipped its size and profit checks.", NULL},
    {"size decreasing inline", REASON_INLINED, FORCE_NOT_NEEDED,
     "One of the JIT's experimental policies estimated that the inline makes the code smaller.", NULL},
    {"random accept", REASON_INLINED, FORCE_NOT_NEEDED,
     "A Checked JIT chose at random, as it does under stress testing.", NULL},
    {"can inline, check heuristics", REASON_OTHER, FORCE_HELPS,
     "The callee passed the first checks, and the JIT had yet to weigh its cost. This is an intermediate "
     "result, which the runtime's events can report before the final one.",
     "Look for a later result for the same call."},
    {"too many il bytes", REASON_TOO_LARGE, FORCE_HELPS,
     "The callee's IL is over the size limit. The limit is 128 bytes, and rises to as much as 1,024 with "
     "profile data. In a block that throws, it is only 9 bytes. The runtime can remember this refusal and "
     "apply it to every later call. The JIT reads no further, so the callee may hold another obstacle.",
     "Move the rare paths into a separate method so that the common path is small, or mark the callee "
     "AggressiveInlining."},
    {INLAY_REASON_UNPROFITABLE, REASON_UNPROFITABLE, FORCE_HELPS,
     "The JIT estimated that the code would grow by more than the call is worth. The estimate depends on "
     "the site: a call in a loop, with constant arguments or with a hot profile is allowed more.",
     unprofitable_cure},
    {"too many basic blocks", REASON_TOO_MANY_BLOCKS, FORCE_HELPS,
     "The callee has more branches than the JIT accepts without profile data. The limit is 7 basic blocks, "
     "and more if constant arguments would remove some.",
     "Move the rare branches into a separate method, or mark the callee AggressiveInlining. Tiered PGO, "
     "which is on by default, lifts the limit for profiled calls."},
    {DOTNET_REASON_OVER_BUDGET, REASON_BUDGET, FORCE_MAY_HELP,
     "The callee does not fit in what is left of the root's budget of compile time, which is proportional to "
     "the root's own IL size. A small root with deep inlines reaches it first. Only a forced call directly "
     "in the root is exempt. An inline costs nothing afterwards if it and all above it are forced, but it "
     "must still fit.",
     "Mark the callee AggressiveInlining. If an inlined method makes the call, also mark that method "
     "NoInlining, so that the call is directly in a root; this adds a call, so it pays only if the refused "
     "call is in a loop or is one of several. From .NET 10, DOTNET_JitInlineBudget raises the budget; it is "
     "hexadecimal, and the default is 16 (22 in decimal)."},
    {INLAY_REASON_TOO_MANY_LOCALS, REASON_TOO_MANY_LOCALS, FORCE_DOES_NOT_HELP,
     "Either the root is near the JIT's limit on local variables, to which each inline adds its arguments, "
     "locals and temporaries, or the callee itself declares more than 32.",
     "Split the root, or mark a large inlined method NoInlining so that it is compiled alone. On .NET "
     "10, DOTNET_JitMaxLocalsToTrack raises the root's limit; it is hexadecimal, and the default is "
     "400 (1,024 in decimal)."},
    {DOTNET_REASON_TOO_DEEP, REASON_TOO_DEEP, FORCE_DOES_NOT_HELP,
     "The call is inside 20 nested inlines, which is the JIT's limit.",
     "Remove some layers of wrappers, or mark one method in the chain NoInlining so that the count starts "
     "again there."},
    {"Native estimate for function size exceeds threshold.", REASON_UNPROFITABLE, FORCE_HELPS,
     "This is an older JIT's wording of 'unprofitable inline'. It estimated that the code would grow by more "
     "than the call is worth.",
     unprofitable_cure},
    {"Method is marked as no inline or has a cached result.", REASON_NOINLINE, FORCE_MAY_HELP,
     "This is an older JIT's wording of 'noinline per IL/cached result'. Either the callee is marked "
     "NoInlining, or the runtime remembered an earlier refusal.",
     "If the callee has the NoInlining attribute, remove it; otherwise cure its first refusal."},
    {INLAY_REASON_NOINLINE, REASON_NOINLINE, FORCE_MAY_HELP,
     "Either the callee is marked NoInlining, or the JIT refused it earlier in this process and the runtime "
     "remembered that. A force overrules a remembered refusal if it would overrule the first reason. It "
     "never overrules the attribute.",
     "The reason alone cannot tell which it is. 'inlay why -- COMMAND' reads the attribute, or else names "
     "the first reason and the root where it arose."},
    {DOTNET_REASON_ATTRIBUTE, REASON_NOINLINE, FORCE_DOES_NOT_HELP,
     "The callee itself is marked NoInlining. These are the words of 'inlay why', for an attribute that was "
     "read from the callee's assembly.",
     "Remove NoInlining from the callee, unless it keeps a rare path out of line or a frame on the stack."},
    {DOTNET_REASON_NO_OPTIMIZATION, REASON_NOINLINE, FORCE_DOES_NOT_HELP,
     "The callee is marked NoOptimization, which from .NET 10 also keeps it from being inlined. These are "
     "the "
     "words of 'inlay why', for an attribute that was read from the callee's assembly.",
     "Remove NoOptimization from the callee."},
    {DOTNET_REASON_BANNED_FOR_GUESS, REASON_NOINLINE, FORCE_MAY_HELP,
     "The JIT guessed that a virtual call would reach an override of the callee, and refused that override. "
     "It then had the runtime remember the refusal for the callee itself, which may have no fault. These are "
     "the words of 'inlay why'.",
     "Cure the refusal of the override, or move the callee's body into a method that is not virtual and call "
     "that where the class is known."},
    {DOTNET_REASON_UNKNOWN_BAN, REASON_NOINLINE, FORCE_MAY_HELP,
     "The callee has no attribute against inlining, and the script does not hold the refusal that the "
     "runtime has remembered, so inlay cannot tell the cause. These are the words of 'inlay why'.",
     "Record the whole process again, and look for the callee's first refusal."},
    {INLAY_REASON_NO_RETURN, REASON_DOES_NOT_RETURN, FORCE_HELPS,
     "The callee always throws. The JIT leaves such a throw helper as a call on purpose, and treats the "
     "path to it as cold.",
     "None is needed. Inlining a throw helper only makes its caller larger."},
    {"within catch region", REASON_RARE_SITE, FORCE_HELPS,
     "The call is in a catch block, which the JIT assumes to run rarely.", cold_site},
    {"within filter region", REASON_RARE_SITE, FORCE_HELPS,
     "The call is in an exception filter, the 'when' clause of a catch, which the JIT assumes to run "
     "rarely.",
     cold_site},
    {"rarely called, has gc struct", REASON_RARE_SITE, FORCE_HELPS,
     "The call seems to run rarely, and the callee needs a struct that holds references. Inlining would "
     "make the root clear that struct on every entry, even when the call is not reached.",
     "None is needed unless the call is hot. If it is, mark the callee AggressiveInlining."},
    {"ldsfld of value class", REASON_OTHER, FORCE_HELPS,
     "The callee loads a whole struct from a static field. The JIT expects the copy to be costly, and "
     "gives up.",
     "Return the field by 'ref readonly', read only the members that are needed, or mark the callee "
     "AggressiveInlining."},
    {"maxstack too big", REASON_OTHER, FORCE_HELPS,
     "The callee's IL needs more than 16 slots of evaluation stack, usually for a call with many "
     "arguments.",
     "Move the longest call or expression of the callee into a separate method, or mark the callee "
     "AggressiveInlining."},
    {"debug codegen", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The root was compiled without optimisation, so nothing is inlined into it.",
     "Build with '-c Release', and run without a debugger and without DOTNET_JITMinOpts."},
    {"noinline per JitNoinline", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "DOTNET_JitNoInline is set, which turns inlining off.", unset_it},
    {"noinline per JitNoInlineRange", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The root is in the range of methods that DOTNET_JitNoInlineRange names. Only a Checked JIT reads "
     "that variable.",
     unset_it},
    {"limited by JitInlineLimit", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The root already has as many inlines as DOTNET_JitInlineLimit allows. Only a Checked JIT reads that "
     "variable.",
     unset_it},
    {"skipped by complus request", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A DOTNET_ setting for JIT developers, such as AltJit, told this JIT to skip the callee.", unset_it},
    {"random reject", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A Checked JIT chose at random, as it does under stress testing.",
     "Unset DOTNET_JitStress and DOTNET_JitInlinePolicyRandom."},
    {0},
};
