/* The runtime's reasons, from its CEEInfo::canInline, and those that inlay records in their place. */
#include "dialects/dotnet/reasons.h"
#include "dialects/edit_reasons.h"
#include "inlay.h"

static const char no_profiler[] =
    "Run without the profiler or monitoring agent, or set it to allow inlining.";
static const char runtime_refused[] =
    "The runtime refused the inline, and the JIT was not told why. The usual causes are a Debug build of "
    "the callee, a profiler, and a method that inspects its caller's frame.";
static const char find_cause[] =
    "Build the callee with '-c Release', and run without other profilers. The runtime's "
    "MethodJitInliningFailed event gives the exact cause.";
static const char remove_mark[] =
    "If the method has the NoInlining attribute, remove it. Otherwise find its first refusal, and cure "
    "that reason.";

const struct reason dotnet_runtime_reasons[] = {
    {INLAY_REASON_ACCEPTED, REASON_INLINED, FORCE_NOT_NEEDED,
     "A script, a rule or a fallback forced the inline. The JIT might have chosen it anyway.", NULL},
    {INLAY_REASON_REJECTED, REASON_VETOED, FORCE_HELPS,
     "A script, a rule or a fallback vetoed the call. A script vetoes every call that it does not list, "
     "unless its fallback says otherwise.",
     "List the call as an inline, or replay with '--unlisted-methods jit --unlisted-calls jit'."},
    EDIT_REASONS,
    {"candidate never attempted", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The JIT accepted the call as a candidate but never came back to it, usually because it removed the "
     "code around the call. This reason is inlay's own.",
     "None is needed."},
    {"VM Reported !CanInline", REASON_OTHER, FORCE_DOES_NOT_HELP, runtime_refused, find_cause},
    {"noinline per VM", REASON_OTHER, FORCE_DOES_NOT_HELP, runtime_refused, find_cause},
    {"Inlinee is marked as no inline", REASON_NOINLINE, FORCE_MAY_HELP,
     "The runtime has the callee marked as not to be inlined, either by the NoInlining attribute or after "
     "an earlier refusal.",
     remove_mark},
    {"Caller is marked as no inline", REASON_TAIL_CALL, FORCE_DOES_NOT_HELP,
     "The runtime refused a tail call, not an inline: a method marked NoInlining keeps its own frame. .NET "
     "8 and 9 use this wording.",
     "Remove NoInlining from the caller if the tail call matters."},
    {"Caller is marked as NoInlining", REASON_TAIL_CALL, FORCE_DOES_NOT_HELP,
     "The runtime refused a tail call, not an inline: a method marked NoInlining keeps its own frame. .NET "
     "10 uses this wording.",
     "Remove NoInlining from the caller if the tail call matters."},
    {"Inlinee is debuggable", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee's assembly was built without optimisation, or a debugger has turned its optimisation off.",
     "Build the callee's assembly with '-c Release', and run without a debugger."},
    {"Inlinee is NoMetadata", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is a DynamicMethod, a compiled expression or one of the runtime's stubs, none of which "
     "can be inlined.",
     "Generate the caller's loop inside the same dynamic method, or use a source generator."},
    {"Inlinee is MethodImpl'd by another method within the same type", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "Another method of the callee's class explicitly overrides it, so its own body may not be the one "
     "that runs.",
     "Call the overriding method directly."},
    {"Inlinee requires a security object (or contains StackCrawlMark)", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee finds its caller by walking the stack, as Type.GetType and Assembly.GetCallingAssembly "
     "do, so it needs a frame of its own.",
     "Call the callee once, and keep the result."},
    {"Inlinee and root method have different wrapped exception behavior", REASON_EXCEPTION_HANDLING,
     FORCE_DOES_NOT_HELP,
     "The callee has a try block, and its assembly differs from the root's in the setting "
     "WrapNonExceptionThrows. This is common when the root is a dynamic method or a compiled expression.",
     "Move the try block into a separate method, or give both assemblies the same RuntimeCompatibility "
     "attribute."},
    {"Profiler disabled inlining globally", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A profiler has turned inlining off for the whole process.", no_profiler},
    {"Profiler disabled inlining locally", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A profiler vetoed this call, usually because it instruments the callee.", no_profiler},
    {"Inlining is disabled in the compiled method's module by a profiler", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A profiler had turned inlining off when the root's module was loaded.", no_profiler},
    {"ReJIT methods cannot be inlined.", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A profiler has replaced the callee's IL, and an inline would bypass the replacement.", no_profiler},
    {"ReJIT request disabled inlining from caller", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A profiler had the root compiled again, and asked for no inlining in it.", no_profiler},
    {0},
};
