/* What the .NET module and the command's .NET host agree on, beyond protocol.h. */
#ifndef INLAY_CORECLR_TERMS_H
#define INLAY_CORECLR_TERMS_H

#include <stdbool.h>
#include <string.h>

/*
 * Add a scheme whenever naming.c would give any method another id, and keep computing the older ones. In the
 * first, the id of a method that is generated at run time leaves out the operands of its IL. The third is
 * used only with runtime-async, where a method that returns a task has a second form with the same
 * name and token. It gives that form an id of its own, and every other method the same id as the second
 * scheme.
 */
#define DOTNET_ID_SCHEME "dotnet-2"
#define DOTNET_FIRST_ID_SCHEME "dotnet-1"
#define DOTNET_ASYNC_ID_SCHEME "dotnet-3"

/* On a method or an inline with a token: "yes" if the runtime made its IL, so its PDB has no lines for it. */
#define KEY_GENERATED_IL "generated-il"

/*
 * For each variable that the command sets for the program alone, one with this prefix has the value for the
 * SDK's tools. That is the user's own, or is empty if the user has none. While SWAPPED_VARIABLE is set, the
 * two values have changed places.
 */
#define OTHER_VALUE_PREFIX "INLAY_OTHER_"
#define SWAPPED_VARIABLE "INLAY_SWAPPED"

/* Attributes of a recording. */
#define KEY_MODE "dotnet-mode"
#define MODE_REPEATABLE "repeatable"
#define MODE_DEFAULT "default"
#define MODE_UNTIERED "untiered"
#define MODE_CUSTOM "custom"
#define KEY_SETTINGS "dotnet-settings"
#define KEY_VERSION "dotnet-version"
#define KEY_PROCESSOR "dotnet-processor"
#define KEY_CONFIG "dotnet-config"
#define KEY_FAILED "failed" /* of a call */
#define FAILED_LATE "late"

/* The JIT's reason both for the NoInlining attribute and for a callee that an earlier refusal has banned. */
#define REASON_TEXT_CACHED "noinline per IL/cached result"

/* The reasons of the calls that the JIT does not report, since it never sees a method to inline. */
#define REASON_TEXT_LOOKED_UP "target looked up at run time"
#define REASON_TEXT_GENERIC_VIRTUAL "target is a generic virtual method"

/* The `flags` of PROCESS_SETTINGS. The texts of the second kind are those of KEY_PROCESSOR and KEY_CONFIG. */
enum { SETTINGS_OF_ENVIRONMENT, SETTINGS_OF_SURROUNDINGS };

/* BenchmarkDotNet's assembly, and the starts of the lines of its log that both sides know. */
#define HARNESS_NAME "BenchmarkDotNet"
#define LOG_CASE "// Benchmark: "
#define LOG_CHILD_BEGINS "// BeforeAnythingElse"
#define LOG_CHILD_MEASURES "// BeforeActualRun"
#define LOG_MEASURED "WorkloadActual "

/* The `flags` of LAUNCH_DESCRIBED. */
enum launch_item {
    LAUNCH_WORD, /* the next one of the command line */
    LAUNCH_EXECUTABLE,
    LAUNCH_VARIABLE, /* NAME=VALUE */
    LAUNCH_FOLDER,   /* to start in; without one, the process cannot be started again */
    LAUNCH_CORES,    /* for each core, "1" if the process may use it and else "0" */
    /*
     * A copy of the folder that the second text names. Its name starts with a dot and that of the run's
     * folder, and the command must remove it.
     */
    LAUNCH_KEPT_FOLDER
};

/* The reasons for PROCESS_LEFT_ALONE. */
enum process_choice {
    PROCESS_IS_CHOSEN,
    PROCESS_IS_SDK_TOOL,
    PROCESS_IS_NOT_CHOSEN,
    PROCESS_IS_SINGLE_FILE,
    PROCESS_HAS_UNKNOWN_RUNTIME
};

static inline bool assembly_is_of_framework(const char *assembly)
{
    static const char *const frameworks[] = {
        "System",          "Microsoft.AspNetCore", "Microsoft.Extensions",  "Microsoft.Net.Http",
        "Microsoft.Win32", "Microsoft.CSharp",     "Microsoft.VisualBasic", "FSharp.Core"};
    for (size_t i = 0; i < sizeof frameworks / sizeof *frameworks; i++) {
        size_t length = strlen(frameworks[i]);
        if (strncmp(assembly, frameworks[i], length) == 0 && (assembly[length] == '.' || !assembly[length]))
            return true;
    }
    return false;
}

#endif
