#include "hosts/dotnet/help.h"

#include "coreclr/versions/known_versions.h"

const struct host_help dotnet_help[] = {
    {"",
     "A Checked JIT of .NET reads the forms .jit-hex.xml and .jit-decimal.xml. Logs of\n"
     "inlining events, from BenchmarkDotNet or PerfView, can be shown and counted too.",
     NULL},
    {"record",
     "By default it records " ANY_KNOWN_VERSION ". The script then also keeps the\n"
     "profile that each optimised method was given, and the runtime's settings that\n"
     "change inlining, so that a replay gets the same code. The SDK's tools under\n"
     "'dotnet run' are left out.",
     "inlay record -o app.xml -- dotnet run -c Release"},
    {"replay",
     "On " ANY_KNOWN_VERSION ", the JIT gets a recording's settings and profiles back\n"
     "too. An offset is in the caller's IL, and may be written as IL_001a.",
     NULL},
    {"show", "A script of .NET is printed as a Checked JIT prints it, with IL= in place of at=.", NULL},
    {"convert",
     "The replay policy of a Checked JIT reads jit-hex in .NET 5 or later, and\n"
     "jit-decimal in .NET Core 3.1 and older.",
     NULL},
    {"rebase", "OLD may be a Checked JIT's dump, whose offsets are those of statements.", NULL},
    {"explain",
     "By default the reasons are those of " ALL_KNOWN_VERSIONS ", where\n"
     "AggressiveInlining in the source is a force too.",
     "inlay explain 'too many il bytes'"},
    {"snapshot", "The run must be of .NET, whose processes record as they go.", NULL},
    {0},
};
