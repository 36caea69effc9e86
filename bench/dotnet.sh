#!/usr/bin/env bash
# Measures record and replay on the C# compiler, which compiles one file with --repeatable.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tools/dev bench dotnet [fidelity | output | cpu | samples]...

  fidelity  methods with the same tree and code size, replayed against recorded
  output    the compiler's output under record, replay, an empty script and SEEDS random ones (20)
  cpu       CPU time over an unhooked run that shares its core, in ROUNDS pairs (9)
  samples   inlay's share of the samples that perf takes, in ROUNDS runs (9)

With none named it runs the first three. The last two give a mean and its 95% interval.
It exits 1 if a target is missed.
END
}

source_dir=$(realpath "$(dirname "$0")/..")
build_dir=$(realpath "${1:?the first argument is the build tree}")
shift
(($#)) || set -- fidelity output cpu
for job; do
    case $job in
    fidelity | output | cpu | samples) ;;
    -h | --help) usage && exit 0 ;;
    *) usage >&2 && exit 2 ;;
    esac
done

# shellcheck source=tools/dev.d/dotnet.sh
. "$source_dir/tools/dev.d/dotnet.sh"
# shellcheck source=tests/support/dotnet.sh
. "$source_dir/tests/support/dotnet.sh"
setup_dotnet || true
need_dotnet

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
csharp_references >references.rsp
compiler=(dotnet "$dotnet_csc" -nologo -noconfig -optimize+ -unsafe -deterministic @references.rsp -out:out.dll
    "$source_dir/tests/dotnet/Features.cs")
export DOTNET_gcServer=0
missed=0

# row MEASURE VALUE TARGET: the target is a comparison for awk, such as ">= 99.8".
row() {
    local verdict=met
    awk "BEGIN { exit !(${2%%[% ]*} $3) }" || verdict=MISSED missed=1
    printf '%-44s %-30s %-10s %s\n' "$1" "$2" "$3" "$verdict"
}

unhooked() {
    DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0 "${compiler[@]}"
}

record() {
    "$build_dir/inlay" record --quiet --repeatable -o "$1" -- "${compiler[@]}"
}

replay() {
    "$build_dir/inlay" replay --quiet --repeatable "$@" -- "${compiler[@]}"
}

job_fidelity() {
    local methods trees sizes
    replay recorded.xml --record replayed.xml
    read -r methods trees sizes < <(compare_recordings "$build_dir" recorded.xml replayed.xml)
    share() {
        awk -v part="$1" -v all="$methods" 'BEGIN { printf "%.4f%% (%d of %d)", 100 * part / all, part, all }'
    }
    row "methods with the same tree" "$(share "$trees")" ">= 99.99"
    row "methods with the same code size" "$(share "$sizes")" ">= 99.8"
}

job_output() {
    local runs=0 different=0 seed
    check() {
        rm -f out.dll
        runs=$((runs + 1))
        "$@" && cmp out.dll expected.dll || different=$((different + 1))
    }
    unhooked
    mv out.dll expected.dll
    echo '<InlineForest></InlineForest>' >empty.xml
    check record again.xml
    check replay recorded.xml
    check replay empty.xml
    for ((seed = 1; seed <= ${SEEDS:-20}; seed++)); do
        "$build_dir/tests/dotnet/scripts" random "$seed" recorded.xml random.inlay
        check replay random.inlay
    done
    row "runs whose output differs" "$different of $runs" "== 0"
}

# mean FILE: of the percentages in it, with its 95% interval. The series approximates Student's t.
mean() {
    awk '{ sum += $1; squares += $1 * $1 }
        END {
            mean = sum / NR
            printf "%.1f%%", mean
            if (NR < 4)
                exit
            t = 1.96 + 2.373 / (NR - 1) + 2.823 / (NR - 1) ^ 2 + 2.556 / (NR - 1) ^ 3
            error = t * sqrt((squares - NR * mean * mean) / (NR - 1) / NR)
            printf " (%.1f to %.1f)", mean - error, mean + error
        }' "$1"
}

# measure_hooked FUNCTION XML-TARGET IMAGE-TARGET RECORD-TARGET: the function runs a command and prints a percentage.
measure_hooked() {
    local round
    "$build_dir/inlay" convert recorded.xml -o recorded.inlay
    rm -f ./*.rounds
    for ((round = 0; round < ${ROUNDS:-9}; round++)); do
        rm -f again.xml
        "$1" replay recorded.xml >>xml.rounds
        "$1" replay recorded.inlay >>image.rounds
        "$1" record -o again.xml >>record.rounds
    done
    row "  replay of XML" "$(mean xml.rounds)" "<= $2"
    row "  replay of an image" "$(mean image.rounds)" "<= $3"
    row "  record" "$(mean record.rounds)" "<= $4"
}

# pinned_seconds FILE COMMAND...: writes the user and system time of a command with all its processes. On one
# processor the runtime would otherwise choose other settings.
pinned_seconds() {
    local TIMEFORMAT='%3U %3S' core
    core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
    { time DOTNET_PROCESSOR_COUNT=2 taskset --cpu-list "$core" "${@:2}" >&3 2>&3; } 3>&2 2>"$1"
}

# Two runs that share one core at the same time see the same machine, however busy it is.
extra_cpu_time() {
    DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0 pinned_seconds unhooked.time "${compiler[@]/#-out:/-out:other-}" &
    # In the same shell, `time` would also count the other run when it ends.
    (pinned_seconds hooked.time "$build_dir/inlay" "$@" --quiet --repeatable -- "${compiler[@]}")
    wait $!
    paste hooked.time unhooked.time | awk '{ print 100 * ($1 + $2) / ($3 + $4) - 100 }'
}

job_cpu() {
    echo "CPU time over an unhooked run"
    measure_hooked extra_cpu_time 5 5 10
}

# Counts the module's own code and the whole command. What the module asks of the runtime, the C library and the
# kernel is left out; the job `cpu` includes it.
share_of_samples() {
    perf record --quiet --no-buildid-cache --event cpu-clock --freq 2000 --output samples.data -- \
        "$build_dir/inlay" "$@" --quiet --repeatable -- "${compiler[@]}" >&2
    perf script --input samples.data --fields comm,ip,dso |
        awk '$1 ~ /^(lt-)?inlay$/ || /inlay-coreclr\.so/ { own++ } END { print 100 * own / NR }'
}

job_samples() {
    echo "inlay's share of the samples"
    measure_hooked share_of_samples 4 3 6
}

record recorded.xml
for job; do
    "job_$job"
done
((missed == 0))
