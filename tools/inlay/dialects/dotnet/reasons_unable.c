/* The reasons for which the JIT is unable to inline a call. They are in its inline.def. */
#include "coreclr/terms.h"
#include "dialects/dotnet/reasons.h"

static const char move_handler[] =
    "Move the try block into a separate method, and keep the common path in a small method without one.";
static const char make_direct[] =
    "Call it on a variable of a sealed class, or through a generic struct argument. With "
    "tiered PGO, which is on by default, the JIT can guess a class that dominates the site.";
static const char no_il[] =
    "None is possible. If the call is hot, make fewer calls or use a managed equivalent.";
static const char bad_il[] = "Check the tool that generated or rewrote the callee's IL.";
static const char no_varargs[] = "Use overloads or a 'params' parameter in place of __arglist.";
static const char caller_buffer[] = "Allocate the buffer in the caller, and pass it as a span.";
static const char move_field[] =
    "Move the field access into a separate method, or pass the value in as an argument.";
static const char exact_types[] =
    "Make the type arguments known at the call, or move the code that depends on them into a separate "
    "method. Code for struct type arguments is not shared, and needs no lookup.";
static const char match_types[] =
    "Make the types at the call agree with the callee's signature. The C# compiler always does, so look "
    "for generated IL or unsafe casts.";
static const char move_await[] = "Answer the common case in a method that is not async and returns a "
                                 "completed task, and return the task of "
                                 "an async method only for the case that waits.";
static const char by_design[] = "None is possible, because the method depends on the call remaining a call.";

const struct reason dotnet_unable_reasons[] = {
    {"target not direct", REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The call is virtual or goes through an interface, and the JIT could not tell which method it "
     "reaches. This is also the reason for the fallback call that remains beside a guessed class.",
     make_direct},
    {DOTNET_REASON_MISSED_GUESS, REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The JIT guessed the target of a virtual call or a delegate from its profile, and this is another one. "
     "These are the words of 'inlay why', which has found the target in the CPU samples.",
     "If the warm-up was unlike the real work, warm up with the real work, or replay a recording of a run "
     "that guessed well. If the site has several common classes, give each its own call, or raise "
     "DOTNET_JitGuardedDevirtualizationMaxTypeChecks."},
    {"virtual", REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The call is virtual, and the JIT could not tell which override it reaches.", make_direct},
    {REASON_TEXT_GENERIC_VIRTUAL, REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The callee is a virtual method with type parameters of its own, so its target is looked up at run "
     "time. The JIT does not report such a call, and this reason is inlay's own.",
     "Move the type parameter from the method to its class or interface, or make the method non-virtual."},
    {REASON_TEXT_LOOKED_UP, REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The caller is generic code that all classes share as type arguments (System.__Canon), so it looks the "
     "target up at run time. The JIT does not report such a call, and this reason is inlay's own.",
     "Make every type argument of the caller a struct, for example by wrapping the class in one. Code for "
     "structs is not shared."},
    {"generic virtual", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee calls a virtual method that has type parameters of its own. .NET 8 and 9 cannot inline a "
     "method that makes such a call.",
     "Move the call of the generic virtual method out of the callee, or move that method's type parameter to "
     "its class or interface."},
    {"call via ldvirtftn", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee makes a call whose target is looked up at run time, as it is for a generic virtual method.",
     "Move the call of the generic virtual method out of the callee, or move that method's type parameter to "
     "its class or interface."},
    {"target not direct managed", REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The call goes through a function pointer, or through an address that is looked up at run time.",
     "Call the method by name, or pass the operation as a generic struct that implements an interface."},
    {"has no body", REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The callee has no IL. It is usually a delegate's Invoke method, which the runtime implements.",
     "Call the method by name, or pass the operation as a generic struct that implements an interface. With "
     "tiered PGO, which is on by default, the JIT can guess the target of a lambda or an instance method, "
     "but never of a static method."},
    {"has exception handling", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee has a try block, perhaps from 'using', 'lock', 'foreach' or 'async'. .NET 8 and 9 never "
     "inline such a method. Later ones can, unless it has a catch without a 'when' clause.",
     move_handler},
    {"has endfilter", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee has an exception filter, the 'when' clause of a catch.", move_handler},
    {"has endfinally", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee has a finally or fault block.", move_handler},
    {"has leave", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee has the instruction that leaves a try or catch block.", move_handler},
    {"callee has eh, eh table is full", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee has a try block, and the root already has as many as the JIT can track.",
     "Split the root into smaller methods."},
    {"within try region, pinned", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee pins memory with 'fixed', and the call is inside a try block. If it were inlined, an "
     "exception could leave the memory pinned.",
     "Move the call out of the try block, or use a span or a reference in place of 'fixed'."},
    {"PInvoke call site with EH", REASON_EXCEPTION_HANDLING, FORCE_DOES_NOT_HELP,
     "The callee is a P/Invoke, and the call is in a try block or handler where the JIT cannot expand the "
     "transition to native code.",
     "Move the call into a separate method that has no try block and is marked NoInlining."},
    {"explicit tail prefix", REASON_TAIL_CALL, FORCE_DOES_NOT_HELP,
     "The call has IL's 'tail.' prefix, which F# emits. The JIT makes it a tail call and does not inline "
     "it.",
     "In F#, mark the function 'inline', or compile with --tailcalls- if no recursion depends on tail "
     "calls."},
    {"explicit tail prefix in callee", REASON_TAIL_CALL, FORCE_DOES_NOT_HELP,
     "The callee makes a call with IL's 'tail.' prefix, which F# emits. That call needs a frame of the "
     "callee's own to replace.",
     "In F#, mark the function 'inline', or compile with --tailcalls- if no recursion depends on tail "
     "calls."},
    {"implicit recursive tail call", REASON_TAIL_CALL, FORCE_DOES_NOT_HELP,
     "The method calls itself as its last action. The JIT prefers to turn that into a loop.",
     "None is needed."},
    {"recursive", REASON_RECURSIVE, FORCE_DOES_NOT_HELP,
     "The callee is already being inlined higher up in the same chain of calls.",
     "Test for the base case before the call, or rewrite the recursion as a loop."},
    {"cannot get method info", REASON_NATIVE, FORCE_DOES_NOT_HELP,
     "The runtime has no IL to give for the callee. It is usually implemented inside the runtime, or is a "
     "P/Invoke.",
     no_il},
    {"has unmanaged calling convention", REASON_NATIVE, FORCE_DOES_NOT_HELP,
     "The callee is native code, called by P/Invoke.", no_il},
    {"target is helper", REASON_NATIVE, FORCE_DOES_NOT_HELP,
     "The call is to one of the runtime's helpers, such as those for allocation and casts.", no_il},
    {"is array method", REASON_NATIVE, FORCE_DOES_NOT_HELP,
     "The callee is an accessor of a multidimensional array, which the runtime generates.",
     "If the access is hot, use a one-dimensional or jagged array."},
    {"localloc size too large", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee uses stackalloc. The JIT inlines that only for a constant size of at most 32 bytes, at a "
     "call that is not in a loop.",
     caller_buffer},
    {"localloc size unknown", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee uses stackalloc with a size that is not a constant at this call.", caller_buffer},
    {"within loop, has localloc", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee uses stackalloc, and the call is in a loop. If it were inlined, the stack would grow on "
     "each iteration.",
     caller_buffer},
    {"too many arguments", REASON_OTHER, FORCE_DOES_NOT_HELP, "The callee has more than 32 parameters.",
     "Group the parameters in a struct."},
    {"is synchronized", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is marked MethodImplOptions.Synchronized, so it takes a lock on entry.",
     "Remove the attribute, and take the lock only on the paths that need it, in a separate method."},
    {"unsupported opcode", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee has an IL instruction that needs a frame of its own, such as jmp, arglist, mkrefany or "
     "rethrow.",
     "Move the instruction that needs a frame into a separate method. In C# it is usually the 'throw;' of a "
     "catch block."},
    {"managed varargs", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee takes a variable number of arguments with __arglist.", no_varargs},
    {"native varargs", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee takes a variable number of arguments in the manner of C.", no_varargs},
    {"can't embed varargs cookie", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee makes an __arglist call whose signature cannot be referred to from the root's code.",
     no_varargs},
    {"can't embed pinvoke cookie", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee makes an indirect native call whose signature cannot be referred to from the root's code.",
     "Move the native call into a separate method."},
    {"argument is mkrefany", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "An argument is a TypedReference that __makeref creates at the call.",
     "Pass a 'ref' parameter in its place."},
    {"ldfld needs helper", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee reads a field that the runtime must locate with a helper, such as a static field of a "
     "shared generic class.",
     move_field},
    {"stfld needs helper", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee writes a field that the runtime must locate with a helper, such as a static field of a "
     "shared generic class.",
     move_field},
    {"runtime dictionary lookup", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is generic code that reference types share, and it needs its exact type arguments, which "
     "the root cannot supply.",
     exact_types},
    {"complex handle access", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee calls a method whose identity must be looked up at run time, as in shared generic code.",
     exact_types},
    {"can't class init", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee's class must be initialised first, and the root cannot do that, usually because the class "
     "is generic and shared.",
     "Replace the class's static constructor with field initialisers, or move the method to a class that "
     "has none."},
    {"uses stack crawl mark", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee calls a method that finds its caller by walking the stack, such as "
     "Assembly.GetCallingAssembly.",
     "Move the call that walks the stack into a separate method, or pass in what it would find."},
    {"uses NextCallReturnAddress intrinsic", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The root is one of the runtime's stubs, and needs the return address of this call.", by_design},
    {"uses AsyncCallContinuation intrinsic", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The root is part of the runtime's support for async methods, and needs the continuation that this "
     "call returns.",
     by_design},
    {"Callsite needs continuation handling", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The call is an await that the runtime implements itself, and it must resume in a particular context.",
     "Test for the synchronous case in an ordinary method, and await only when that fails."},
    {"has await", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is compiled with runtime-async, and awaits something. .NET 11 inlines such a method only if "
     "it "
     "has no await, unless DOTNET_JitAsyncInlining=1 is set.",
     move_await},
    {"has await inside try region", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee awaits inside a try block, so not even DOTNET_JitAsyncInlining=1 lets it be inlined.",
     move_await},
    {"within try region, has await", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee awaits something, and the call is inside a try block.", move_await},
    {"has await, root method is not async", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee awaits something, and the root is not an async method, so it could not be suspended.",
     move_await},
    {"has async suspend", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is the part of the runtime's support for async methods that suspends its caller.",
     by_design},
    {"this pointer argument is null", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The JIT can see that the receiver is null, so the call would throw. This is common on a path that "
     "never runs.",
     "None is needed, unless the path can run: then it is a bug in the caller."},
    {"has null pointer for ldelem", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee indexes an array that is a constant null at this call.",
     "None is needed, unless the callee is hot: then give it an overload without the array."},
    {"argument can't bash to int", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A managed reference is passed where the callee expects a native integer.", match_types},
    {"argument can't bash to ref", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "A value is passed as 'this' where the callee expects an object reference.", match_types},
    {"argument types incompatible", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "An argument's type differs from its parameter's in a way that the JIT cannot reconcile.", match_types},
    {"return type mismatch", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The value that the callee returns does not have the type that the call expects.", match_types},
    {"ldarga not on local var", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee takes the address of a parameter, and the JIT has no local variable for that argument.",
     "Copy the parameter to a local variable in the callee, and take the address of that."},
    {"ldvirtfn on non-virtual", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee looks up a virtual target for a method that is not virtual or is sealed, usually to make "
     "a delegate.",
     "Create the delegate in a separate method, or keep it in a field."},
    {"no return opcode", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee should return a value, but no path that can run at this call does so.",
     "None is needed if the callee always throws here."},
    {"invalid argument number", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee's IL refers to a parameter that does not exist.", bad_il},
    {"invalid local number", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee's IL refers to a local variable that does not exist.", bad_il},
    {"compilation error", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The JIT met an error while reading the callee, such as invalid IL or a type or member that cannot be "
     "loaded.",
     "Check that everything the callee refers to can be loaded, or move the code that refers to it into a "
     "separate method."},
    {"failed to compile", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The JIT abandoned the callee partway through, without noting a more exact reason.",
     "Check that everything the callee refers to can be loaded, or move the code that refers to it into a "
     "separate method."},
    {"not inline candidate", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The call was ruled out at an earlier stage, and the JIT did not keep the reason.",
     "Record the program with 'inlay record', which keeps the first reason."},
    {0},
};
