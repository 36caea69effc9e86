#!/usr/bin/env bash
# Measures record and replay on the C# and F# compilers, a JSON, LINQ and Regex workload, and a web service.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tools/dev bench dotnet [JOB]...

  fidelity    methods with the same tree and code size, replayed against recorded, in both modes
  output      the programs' output under record, replay, an empty script and SEEDS random ones (20)
  service     an ASP.NET Core service under load: record, snapshot and replay
  cpu         the C# compiler's CPU time over an unhooked run that shares its core, in ROUNDS pairs (9)
  cpu-fsharp  the same for the F# compiler
  sampling    the same for record --sample over record, on the workload in the default mode

With none named it runs them all. It exits 1 if a target is missed.
END
}

source_dir=$(realpath "$(dirname "$0")/..")
build_dir=$(realpath "${1:?the first argument is the build tree}")
shift
(($#)) || set -- fidelity output service cpu cpu-fsharp sampling
# shellcheck source=bench/jobs.sh
. "$source_dir/bench/jobs.sh"
check_jobs "fidelity|output|service|cpu|cpu-fsharp|sampling" "$@"

# shellcheck source=tools/dev.d/build.sh
. "$source_dir/tools/dev.d/build.sh"
# shellcheck source=tools/dev.d/dotnet.sh
. "$source_dir/tools/dev.d/dotnet.sh"
# shellcheck source=tests/support/dotnet.sh
. "$source_dir/tests/support/dotnet.sh"
# shellcheck source=bench/dotnet.d/exactness.sh
. "$source_dir/bench/dotnet.d/exactness.sh"
# shellcheck source=bench/dotnet.d/cost.sh
. "$source_dir/bench/dotnet.d/cost.sh"
setup_dotnet || true
need_dotnet

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
csharp_references >references.rsp
# The command in the tree's top folder is libtool's shell script, whose time would count as inlay's.
export DOTNET_gcServer=0 PATH=$build_dir/.libs:$PATH LD_LIBRARY_PATH=$build_dir/.libs
missed=0

# row MEASURE VALUE TARGET: the target is a comparison for awk, such as ">= 99.8".
row() {
    local verdict=met
    awk "BEGIN { exit !(${2%%[% ]*} $3) }" || verdict=MISSED missed=1
    printf '%-36s %-46s %-10s %s\n' "$1" "$2" "$3" "$verdict"
}

# compiler_of MAJOR: sets `program` to that release's C# compiler, compiling a file of the tests to out.dll.
compiler_of() {
    local root=$DOTNET_ROOT
    [[ $1 == 10 ]] || root=$(conda_dotnet "dotnet-sdk=$1")
    program=("$root/dotnet" "$(printf '%s\n' "$root"/sdk/*/Roslyn/bincore/csc.dll | sort -V | tail -n 1)"
        -nologo -noconfig -optimize+ -unsafe -deterministic "@$scratch/references.rsp" -out:out.dll
        "$source_dir/tests/dotnet/Features.cs")
}

for job; do
    "job_$job"
done
((missed == 0))
