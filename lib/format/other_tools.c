#include "format/other_tools.h"

#include "format/lines.h"

#define NOT_READ ", which inlay does not read; "
#define RECORD_CLANG "build with clang 19 under 'inlay record --host llvm -o app.xml -- COMMAND'"
#define NOTHING_FOR(compiler) "it records .NET and clang, and has nothing for " compiler

static const char clang_remarks[] = "clang's remarks, as from -Rpass=inline" NOT_READ RECORD_CLANG;
static const char llvm_record[] =
    "LLVM's optimisation record, as from clang -fsave-optimization-record" NOT_READ RECORD_CLANG;
static const char gcc_report[] = "gcc's report, as from -fopt-info-inline" NOT_READ
                                 "it has nothing for gcc, but you may be able to " RECORD_CLANG;
static const char gcc_record[] =
    "gcc's optimisation record, as from -fsave-optimization-record" NOT_READ NOTHING_FOR("gcc");
static const char go_report[] =
    "the Go compiler's report, as from go build -gcflags=-m" NOT_READ NOTHING_FOR("Go");
static const char hotspot_report[] =
    "HotSpot's report, as from java -XX:+PrintInlining" NOT_READ NOTHING_FOR("Java");
static const char hotspot_log[] =
    "HotSpot's log, as from java -XX:+LogCompilation" NOT_READ NOTHING_FOR("Java");
static const char archive[] = "compressed, or an archive; unpack it first";
static const char dotnet_trace[] =
    "a .NET trace" NOT_READ
    "export its inlining events from PerfView as CSV, or run 'inlay record -o app.xml -- COMMAND'";

static const struct {
    const char *start, *description;
} magics[] = {
    {"\x1f\x8b", archive}, {"\3757zXZ", archive},   {"\x28\xb5\x2f\xfd", archive}, {"PK\3\4", archive},
    {"BZh", archive},      {"7z\xbc\xaf", archive}, {"RMRK", llvm_record},         {"Nettrace", dotnet_trace},
};

/* A line that has both texts, of which the first may be required at its start. */
static const struct sign {
    bool is_at_start;
    const char *first, *second, *description;
} signs[] = {
    {false, "remark: ", "[-Rpass", clang_remarks},
    {false, "remark: ", " inlined into '", clang_remarks},
    {true, "--- !", "Passed", llvm_record},
    {true, "--- !", "Missed", llvm_record},
    {true, "--- !", "Analysis", llvm_record},
    {false, "optimized: ", " Inlin", gcc_report},
    {false, "missed: ", " inlin", gcc_report},
    {true, "[{\"format\"", "\"GNU ", gcc_record},
    {false, ".go:", ": can inline ", go_report},
    {false, ".go:", ": cannot inline ", go_report},
    {false, ".go:", ": inlining call to ", go_report},
    {false, "@ ", " bytes)", hotspot_report},
    {true, "<hotspot_log", "", hotspot_log},
};

static bool has_sign(struct span line, const struct sign *sign)
{
    bool has_first = sign->is_at_start ? inl_starts_with(line, sign->first) : inl_contains(line, sign->first);
    return has_first && inl_contains(line, sign->second);
}

const char *inl_describe_other_file(struct span text)
{
    for (size_t i = 0; i < sizeof magics / sizeof *magics; i++)
        if (inl_starts_with(text, magics[i].start))
            return magics[i].description;
    while (text.size) {
        struct span line = inl_take_line(&text);
        for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
            if (has_sign(line, &signs[i]))
                return signs[i].description;
    }
    return NULL;
}
