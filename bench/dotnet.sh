#!/usr/bin/env bash
# Measures record and replay on the C# compiler, which compiles one file with --repeatable.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tools/dev bench dotnet [fidelity | output | cpu]...

  fidelity  methods with the same tree and code size, replayed against recorded
  output    the compiler's output under record, replay, an empty script and SEEDS random ones (20)
  cpu       CPU time over an unhooked run: the median of ROUNDS interleaved ratios (9)

With none named it runs all three. It exits 1 if a target is missed.
END
}

source_dir=$(realpath "$(dirname "$0")/..")
build_dir=$(realpath "${1:?the first argument is the build tree}")
shift
(($#)) || set -- fidelity output cpu
for job; do
    case $job in
    fidelity | output | cpu) ;;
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

# User and system time of a command with all its processes, inlay's own included.
cpu_seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >&3 2>&3; } 3>&2 2>seconds || return
    awk '{ print $1 + $2 }' seconds
}

# median COLUMN: of the overheads in the file `rounds`, with their range.
median() {
    awk -v column="$1" '{ print 200 * $column / ($1 + $NF) - 100 }' rounds | sort -g |
        awk '{ all[NR] = $1 } END { printf "%.1f%% (%.1f to %.1f)", all[int((NR + 1) / 2)], all[1], all[NR] }'
}

# Each ratio is to the mean of the unhooked runs just before and after, so a drifting machine cancels out.
job_cpu() {
    local round before after xml image recording
    "$build_dir/inlay" convert recorded.xml -o recorded.inlay
    after=$(cpu_seconds unhooked)
    for ((round = 0; round < ${ROUNDS:-9}; round++)); do
        rm -f again.xml
        before=$after
        xml=$(cpu_seconds replay recorded.xml)
        image=$(cpu_seconds replay recorded.inlay)
        recording=$(cpu_seconds record again.xml)
        after=$(cpu_seconds unhooked)
        echo "$before $xml $image $recording $after"
    done >rounds
    echo "CPU time over an unhooked run of $after s"
    row "  replay of XML" "$(median 2)" "<= 5"
    row "  replay of an image" "$(median 3)" "<= 5"
    row "  record" "$(median 4)" "<= 10"
}

record recorded.xml
for job; do
    "job_$job"
done
((missed == 0))
