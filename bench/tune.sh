#!/usr/bin/env bash
# Measures what try and tune find, and how often they claim what is not there.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tools/dev bench dotnet tune [CASE]...

  xml, linq      tune in the steady state; the targets are 5% and 3%           5 minutes each
  regex, mixed   the same, with no target                                      3 minutes each
  csc            tune the CPU time of the C# compiler, with no target          5 minutes
  budget, prolog one plain fault, with --repeatable; 5 times, by 2 rules       1 minute each
  no-effect      try a change of no effect on speed, 20 times; 2 may be wrong  2 minutes
  no-gain        tune where there is nothing to gain, 10 times; 1 may claim it 3 minutes

With none named it runs them all. TUNE_SECONDS replaces the time that each try or tune gets. The reports and the
rules stay in build/release/tune. It exits 1 if a target is missed.
END
}

source_dir=$(realpath "$(dirname "$0")/..")
build_dir=$(realpath "${1:?the first argument is the build tree}")
shift
(($#)) || set -- xml linq budget prolog no-effect no-gain regex mixed csc
# shellcheck source=bench/jobs.sh
. "$source_dir/bench/jobs.sh"
check_jobs "xml|linq|regex|mixed|csc|budget|prolog|no-effect|no-gain" "$@"

# shellcheck source=tools/dev.d/dotnet.sh
. "$source_dir/tools/dev.d/dotnet.sh"
# shellcheck source=tests/support/dotnet.sh
. "$source_dir/tests/support/dotnet.sh"
setup_dotnet || true
need_dotnet

mkdir -p "$build_dir/tune"
cd "$build_dir/tune"
workloads=$source_dir/bench/workloads
export DOTNET_gcServer=0
missed=0

# row CASE RESULT [TARGET CONDITION]: the condition is for awk.
row() {
    local verdict=${3:+met}
    [[ -z ${3-} ]] || awk "BEGIN { exit !($4) }" || verdict=MISSED missed=1
    printf '%-10s %-62s %-22s %s\n' "$1" "$2" "${3-}" "$verdict"
}

# compile WORKLOAD DRIVER
compile() {
    compile_csharp "$1.dll" -debug:portable "$workloads/"{"$1.cs",Data.cs,"$2.cs"}
}

# measure NAME SECONDS SUBCOMMAND ARGUMENT...: leaves NAME.json and NAME.txt. Only trouble is a failure.
measure() {
    local status=0
    "$build_dir/inlay" "$3" --json --time "${TUNE_SECONDS:-$2}" "${@:4}" >"$1.json" 2>"$1.txt" || status=$?
    ((status < 2)) || { cat "$1.txt" >&2 && exit 2; }
}

# member NAME KEY: a top-level value in NAME.json.
member() {
    sed -n "s/^  \"$2\": \"\?\([^\",]*\).*/\1/p" "$1.json"
}

# tune NAME SECONDS ARGUMENT...: sets `speedup`, which is 1 unless a gain was confirmed, `rules` and `result`.
tune() {
    local start=$SECONDS
    rm -f "$1.yaml"
    measure "$1" "$2" tune -o "$1.yaml" "${@:3}"
    speedup=1 rules=0 result="no gain"
    if [[ $(member "$1" confirmed) == true ]]; then
        speedup=$(member "$1" speedup)
        rules=$(grep -c '"attribute":' "$1.json")
        printf -v result '%.3fx (%.3f to %.3f), %d' "$speedup" "$(member "$1" low)" "$(member "$1" high)" "$rules"
    fi
    result+=" of $(member "$1" rules_tried) rules, $((SECONDS - start)) s"
}

# steady WORKLOAD SECONDS [OPTION]...
steady() {
    compile "$1" Steady
    tune "$@" --together --metric '([0-9]+) ns' -- dotnet "$1.dll"
}

# The twins must not write the same file.
case_csc() {
    csharp_references >references.rsp
    write_large_source large.cs
    # shellcheck disable=SC2016
    tune csc 300 --together -- sh -c '"$@" "-out:out-$$.dll" && rm "out-$$.dll"' sh dotnet "$dotnet_csc" -nologo \
        -noconfig -optimize+ -unsafe -parallel- -target:library @references.rsp large.cs
    row csc "$result"
}

case_no_effect() {
    local round wrong=0
    compile division Fixed
    for ((round = 1; round <= 20; round++)); do
        measure "no-effect-$round" 5 try --repeatable --noinline Workload:Once -- dotnet division.dll 300
        (($(member "no-effect-$round" changed))) || { echo "no-effect changed no decision" >&2 && exit 2; }
        [[ $(member "no-effect-$round" verdict) == unclear ]] || wrong=$((wrong + 1))
    done
    row no-effect "$wrong of 20 verdicts were not 'unclear'" "at most 2" "$wrong <= 2"
}

case_no_gain() {
    local round claims=0 tried=0
    compile division Fixed
    for ((round = 1; round <= 10; round++)); do
        tune "no-gain-$round" 18 --noinline=Workload:{First,Second,Third} -- dotnet division.dll 1000
        claims=$((claims + (rules > 0))) tried=$((tried + $(member "no-gain-$round" rules_tried)))
    done
    row no-gain "$claims of 10 searches claimed a gain; $tried rules were tried" "at most 1" "$claims <= 1 && $tried"
}

for name; do
    case $name in
    xml | linq)
        target=$([[ $name == xml ]] && echo 1.05 || echo 1.03)
        steady "$name" 300
        row "$name" "$result" "${target}x" "$speedup >= $target"
        ;;
    regex | mixed)
        steady "$name" 180
        row "$name" "$result"
        ;;
    budget | prolog)
        steady "$name" 120 --repeatable
        row "$name" "$result" "5x, at most 2 rules" "$speedup >= 5 && $rules <= 2"
        ;;
    *) "case_${name/-/_}" ;;
    esac
done
((missed == 0))
