# shellcheck shell=bash disable=SC2154
# The jobs of bench/dotnet.sh that measure what inlay costs, on the C# compiler with --repeatable.

# shellcheck disable=SC2034 # overhead takes it by name
unhooked=(env DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0)

prepare_cost() {
    compiler_of 10
    [[ -e cost.xml ]] && return
    inlay record --quiet --repeatable -o cost.xml -- "${program[@]}"
    inlay convert cost.xml -o cost.inlay
}

# timed FOLDER COMMAND...: on the last core. The user and system time of all its processes go to FOLDER/seconds.
timed() (
    TIMEFORMAT='%3U %3S'
    rm -rf "$1" && mkdir "$1" && cd "$1" || exit
    export DOTNET_PROCESSOR_COUNT=2
    { time taskset --cpu-list "$(($(nproc) - 1))" "${@:2}" "${program[@]}" 2>&3; } 3>&2 2>seconds
)

# overhead BASELINE-ARRAY COMMAND...: prints the mean overhead, with its 95% interval. The two sides share a core,
# so that both meet the same machine.
overhead() {
    local -n baseline=$1
    local round
    for ((round = 0; round < ${ROUNDS:-6}; round++)); do
        timed baseline "${baseline[@]}" &
        timed measured "${@:2}"
        wait $!
        paste baseline/seconds measured/seconds
    done | awk '{ x = 100 * ($3 + $4) / ($1 + $2) - 100; sum += x; squares += x * x }
        END { mean = sum / NR; n = NR - 1
            t = 1.96 + 2.37 / n + 2.82 / n ^ 2 + 2.56 / n ^ 3
            margin = t * sqrt((squares - NR * mean ^ 2) / n / NR)
            printf "%.1f%% (%.1f to %.1f)", mean, mean - margin, mean + margin }'
}

job_cpu() {
    local recording=(inlay record --quiet --repeatable -o again.xml --)
    prepare_cost
    echo "CPU time over an unhooked run of the compiler"
    row "  replay of XML" "$(overhead unhooked inlay replay --quiet "$scratch/cost.xml" --)" "<= 5"
    row "  replay of an image" "$(overhead unhooked inlay replay --quiet "$scratch/cost.inlay" --)" "<= 5"
    row "  record" "$(overhead unhooked "${recording[@]}")" "<= 10"
    echo "CPU time of record --sample over record, in the default mode"
    recording=(inlay record --quiet -o again.xml --)
    workload_of 10
    program=(dotnet "$scratch/mixed.dll" 3000)
    row "  JSON, LINQ and Regex" "$(overhead recording inlay record --quiet --sample -o again.xml --)" "<= 3"
}

# inlay_share INLAY-ARGUMENT...: the samples in the command's process, its kernel time included, and in the module.
inlay_share() {
    perf record --quiet --event cpu-clock --freq 2000 --output perf.data -- \
        inlay "$1" --quiet "${@:2}" -- "${program[@]}"
    perf script --input perf.data --fields comm,ip,dso |
        awk '$1 ~ /^(lt-)?inlay$/ || /inlay-coreclr/ { own++ }
            END { share = own / NR; margin = 196 * sqrt(share * (1 - share) / NR)
                printf "%.1f%% (%.1f to %.1f)", 100 * share, 100 * share - margin, 100 * share + margin }'
}

job_share() {
    need_packages linux-perf
    prepare_cost
    echo "inlay's share of the samples in a run of the compiler"
    row "  replay of XML" "$(inlay_share replay cost.xml)" "<= 4"
    row "  replay of an image" "$(inlay_share replay cost.inlay)" "<= 3"
    row "  record" "$(inlay_share record --repeatable -o again.xml)" "<= 6"
}
