/* The module's own reasons, and those of LLVM's InlineCost.cpp that C and C++ programs commonly meet. */
#include "dialects/llvm/reasons.h"

#include <pthread.h>

#include "base/memory.h"
#include "dialects/edit_reasons.h"
#include "inlay.h"
#include "llvm/terms.h"

static const char split_callee[] = "Move that part of the callee into a function of its own.";
static const char remove_attribute[] = "Remove the attribute.";
static const char calls_setjmp[] = "The callee calls setjmp or another function that returns twice.";
static const char has_computed_goto[] = "The callee has a computed goto.";
static const char remove_recursion[] =
    "Turn the recursion into a loop, or put the base case in a small wrapper.";

/* LLVM words some obstacles in two ways, one for its own choice and one for a force. */
static const struct reason reasons[] = {
    {LLVM_REASON_CHEAP, REASON_INLINED, FORCE_NOT_NEEDED,
     "LLVM's estimate of the added code was below its threshold for this call.", NULL},
    {"benefit over cost", REASON_INLINED, FORCE_NOT_NEEDED,
     "The profile says that the time saved is worth the added code.", NULL},
    {LLVM_REASON_ALWAYS, REASON_INLINED, FORCE_NOT_NEEDED, "The callee is marked always_inline.", NULL},
    {"empty function", REASON_INLINED, FORCE_NOT_NEEDED, "The callee does nothing.", NULL},
    {INLAY_REASON_ACCEPTED, REASON_INLINED, FORCE_NOT_NEEDED,
     "A script, a rule or a fallback forced the inline.", NULL},
    {INLAY_REASON_REJECTED, REASON_VETOED, FORCE_HELPS,
     "LLVM would have inlined the call, but a script, a rule or a fallback vetoed it.",
     "List the call as an inline, or replay with '--unlisted-methods jit --unlisted-calls jit'."},
    EDIT_REASONS,
    {LLVM_REASON_INHERITED, REASON_VETOED, FORCE_HELPS,
     "The call was vetoed in a function that has since been inlined here, and the veto holds for its copies.",
     "Undo the veto in that function, or list the call as an inline here."},
    {LLVM_REASON_COSTLY, REASON_UNPROFITABLE, FORCE_HELPS,
     "LLVM's estimate of the added code was above its threshold for this call.",
     "Move the callee's rare paths into another function, or mark it 'inline', which raises the threshold."},
    {"cost over benefit", REASON_UNPROFITABLE, FORCE_HELPS,
     "The profile says that the time saved is not worth the added code.",
     "Check that the profile is of a typical run."},
    {LLVM_REASON_DEFERRED, REASON_UNPROFITABLE, FORCE_HELPS,
     "The inline would make the caller too large to be inlined into its own callers.",
     "None is needed if the call is inlined there."},
    {LLVM_REASON_NO_REVISIT, REASON_OTHER, FORCE_MAY_HELP,
     "The script inlines the call when LLVM looks at its function again, which in this run it did not.",
     "Remove the entry's attribute '" KEY_VISIT "'."},
    {"noinline function attribute", REASON_NOINLINE, FORCE_DOES_NOT_HELP,
     "The callee is marked noinline, or was compiled with -fno-inline.", remove_attribute},
    {"noinline call site attribute", REASON_NOINLINE, FORCE_DOES_NOT_HELP,
     "The call is marked noinline. With link-time optimisation, a veto before the link does that too.",
     "Remove the attribute or the veto."},
    {"optnone attribute", REASON_NOINLINE, FORCE_DOES_NOT_HELP,
     "The caller is marked optnone, or was compiled with -O0.", remove_attribute},
    {"conflicting attributes", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee was compiled for other processor features, sanitizers or built-in functions than the "
     "caller.",
     "Compile both with the same options and target attributes."},
    {LLVM_REASON_ELSEWHERE, REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The compiler saw only a declaration of the callee, whose body is in another source file or in a "
     "library.",
     "If the callee is yours, define it in a header, or compile and link with -flto."},
    {LLVM_REASON_UNLINKED, REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee was compiled without -flto, or ThinLTO did not import it. That imports only small functions "
     "that are not marked noinline.",
     "If the callee is yours, build everything with -flto=full, or raise ThinLTO's -import-instr-limit."},
    {LLVM_REASON_LIBRARY, REASON_NATIVE, FORCE_DOES_NOT_HELP,
     "The callee belongs to the C library or to the language's runtime, and has no body here.",
     "Make the call less often."},
    {LLVM_REASON_VIRTUAL, REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "LLVM could not tell the class of the object.",
     "Mark the class or the method final, or call it through its exact type. With a profile (-fprofile-use), "
     "LLVM tests for the commonest target."},
    {LLVM_REASON_INDIRECT, REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "LLVM could not tell which function the pointer leads to. With -fno-strict-aliasing, a virtual call "
     "looks the same.",
     "Call the function by its name, or pass it as a template argument. With a profile (-fprofile-use), LLVM "
     "tests for the commonest target."},
    {LLVM_REASON_CLONES, REASON_INDIRECT, FORCE_DOES_NOT_HELP,
     "The callee has a version for each kind of processor, by target_clones, target or ifunc.",
     "Move the attribute to the function that has the loop, so that the choice is made once."},
    {LLVM_REASON_ALIAS, REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is another name of a function, and the linker or the loader may point it elsewhere.",
     "Call the function by its own name, or give it hidden visibility."},
    {LLVM_REASON_MISMATCH, REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The call's arguments or result do not have the types of the callee's definition.",
     "Declare the callee with its true prototype, and remove any cast."},
    {LLVM_REASON_UNASKED, REASON_OTHER, FORCE_DOES_NOT_HELP,
     "LLVM's inliner skipped the call. It would have repeated a recursion, or its target became known too "
     "late.",
     "Call the function by its name, outside any recursion."},
    {"interposable", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is weak, so the linker may replace it with another definition.",
     "Remove the attribute, or call a static function that has the same body."},
    {"recursive", REASON_RECURSIVE, FORCE_DOES_NOT_HELP, "The callee calls itself.", remove_recursion},
    {"recursive call", REASON_RECURSIVE, FORCE_DOES_NOT_HELP, "The callee calls itself.", remove_recursion},
    {"recursive and allocates too much stack space", REASON_RECURSIVE, FORCE_HELPS,
     "The caller is recursive, and each of its frames would grow by the callee's large locals.",
     "Make the callee's locals smaller."},
    {"dynamic alloca", REASON_OTHER, FORCE_HELPS, "The callee uses alloca or an array of variable length.",
     split_callee},
    {"varargs", REASON_OTHER, FORCE_DOES_NOT_HELP, "The callee calls va_start.", split_callee},
    {"contains VarArgs initialized with va_start", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee calls va_start.", split_callee},
    {"exposes returns twice", REASON_OTHER, FORCE_DOES_NOT_HELP, calls_setjmp, split_callee},
    {"exposes returns-twice attribute", REASON_OTHER, FORCE_DOES_NOT_HELP, calls_setjmp, split_callee},
    {"blockaddress used outside of callbr", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee takes the address of a label.", split_callee},
    {"indirect branch", REASON_OTHER, FORCE_DOES_NOT_HELP, has_computed_goto, split_callee},
    {"contains indirect branches", REASON_OTHER, FORCE_DOES_NOT_HELP, has_computed_goto, split_callee},
    {"unsplited coroutine call", REASON_OTHER, FORCE_DOES_NOT_HELP,
     "The callee is a coroutine that LLVM has not yet split into its parts.",
     "None is needed, since LLVM looks at the call again after the split."},
    {"stacksize", REASON_OTHER, FORCE_HELPS,
     "The callee's locals exceed the limit of -finline-max-stacksize.",
     "Raise the limit, or make the callee's locals smaller."},
};

static const struct reason *sorted[COUNT_OF(reasons)];
static struct reason_table table = {.sorted = sorted, .count = COUNT_OF(reasons)};

static void sort_table(void)
{
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        sorted[i] = &reasons[i];
    reason_table_sort(&table);
}

const struct reason_table *llvm_reasons(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, sort_table);
    return &table;
}
