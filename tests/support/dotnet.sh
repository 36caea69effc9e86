# shellcheck shell=bash
# Compiling and running C# programs, for the tests, the demo and the benchmark.
#
#     need_dotnet
#     compile_csharp app.dll App.cs
#     inlay record -o app.xml -- dotnet app.dll
#     for runtime in "${dotnet_runtimes[@]}"; do dotnet --fx-version "$runtime" app.dll; done

# The versions that a test runs on. The slower tests of platforms choose others.
read -ra dotnet_majors <<<"${INLAY_DOTNET_VERSIONS:-8 9 10}"

# Ends a test that cannot run here: a skip, but in CI a failure.
skip_without() {
    echo "skipped: this test needs $1" >&2
    [[ -z ${CI-} ]] || exit 1
    exit 77
}

# Puts the `dotnet` that INLAY_DOTNET names, or else the one on PATH, first on PATH, and sets:
#   dotnet_runtimes   the newest installed release of each of `dotnet_majors`, oldest first
#   dotnet_csc        the SDK's csc.dll
need_any_dotnet() {
    local program major runtime
    [[ $(uname -sm) == "Linux x86_64" ]] || skip_without "Linux on x64"
    program=$(command -v "${INLAY_DOTNET:-dotnet}") || skip_without ".NET; tools/dev installs it"
    DOTNET_ROOT=$(dirname "$(realpath "$program")")
    export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_LTTNG=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

    dotnet_csc=$(printf '%s\n' "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll | sort -V | tail -n 1)
    [[ -e $dotnet_csc ]] || skip_without "a .NET SDK"
    dotnet_runtimes=()
    for major in "${dotnet_majors[@]}"; do
        runtime=$(dotnet_runtime "$major")
        [[ -z $runtime ]] || dotnet_runtimes+=("$runtime")
    done
    ((${#dotnet_runtimes[@]})) || skip_without "one of these versions of .NET: ${dotnet_majors[*]}"
}

# The same for a test. It says which versions it leaves out, and in CI it may leave out none.
need_dotnet() {
    local major
    need_any_dotnet
    for major in "${dotnet_majors[@]}"; do
        [[ -z $(dotnet_runtime "$major") ]] || continue
        [[ -z ${CI-} ]] || skip_without ".NET $major"
        echo "skipped: the checks on .NET $major, which is not installed" >&2
    done
}

# dotnet_runtime MAJOR: prints the newest installed release of that version, if there is one.
dotnet_runtime() {
    find "$DOTNET_ROOT/shared/Microsoft.NETCore.App" -maxdepth 1 -name "$1.*" -printf '%f\n' | sort -V | tail -n 1
}

# Prints the compiler's options for the libraries of the oldest runtime, so that a program runs on them all.
csharp_references() {
    local library
    for library in "$DOTNET_ROOT/shared/Microsoft.NETCore.App/${dotnet_runtimes[0]}"/System*.dll; do
        printf -- '-r:"%s"\n' "$library"
    done
}

# compile_csharp OUT.dll ARGUMENT...: an optimised build. `dotnet OUT.dll` runs it on the newest runtime.
# INLAY_DOTNET_FOR_CSC may name another `dotnet` for the compiler, which spares it an emulator.
compile_csharp() {
    local out=$1
    shift
    csharp_references >"$out.rsp"
    DOTNET_gcServer=0 "${INLAY_DOTNET_FOR_CSC:-dotnet}" "$dotnet_csc" -nologo -noconfig -optimize+ -unsafe -deterministic \
        "-out:$out" "@$out.rsp" "$@" >&2 || return
    printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}\n' \
        "${dotnet_runtimes[-1]}" >"${out%.dll}.runtimeconfig.json"
}

# write_large_source OUT.cs: with one small file, the C# compiler is done before much of it has tiered up.
write_large_source() {
    local copy features
    features=$(dirname "${BASH_SOURCE[0]}")/../dotnet/Features.cs
    for ((copy = 0; copy < 150; copy++)); do
        echo "namespace Copy$copy {" && cat "$features" && echo "}"
    done >"$1"
}

# compare_recordings BUILD_DIR RECORDED REPLAYED: prints how many methods reached the same optimised tier in both
# runs, and how many of those have the same inlines and the same code size.
compare_recordings() {
    awk -F '\t' 'NR == FNR { known[$1]; size[$1, $2]; tree[$1, $3]; next }
        $1 in known { methods++; trees += ($1, $3) in tree; sizes += ($1, $2) in size }
        END { print methods + 0, trees + 0, sizes + 0 }' \
        <("$1/tests/dotnet/scripts" trees "$2") <("$1/tests/dotnet/scripts" trees "$3")
}

# inlined SCRIPT ROOT-PATTERN: prints the calls that matching roots inline directly, as "NAME@OFFSET ...".
inlined() {
    inlay show "$1" --method "$2" | sed -n 's/^  \[INL[0-9]* IL=0*\([0-9]\+\) .*\[INLINED[^]]*\] \([^(]*\).*/\2@\1/p' |
        paste -sd ' '
}

# attribute SCRIPT NAME: prints the first value.
attribute() {
    sed -n "/Name=\"$2\"/{s/[^>]*>\([^<]*\).*/\1/p;q}" "$1"
}

# Sets tiering to reach tier 1, on-stack replacement and guarded devirtualization within a short run.
tier_up_quickly() {
    export DOTNET_TC_CallCountThreshold=2 DOTNET_TC_CallCountingDelayMs=0
}
