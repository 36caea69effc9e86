# shellcheck shell=bash disable=SC2154
# The jobs of bench/dotnet.sh that measure what inlay costs, on the C# compiler with --repeatable.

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
    compiler_of 10
    inlay record --quiet --repeatable -o recorded.xml -- "${program[@]}"
    inlay convert recorded.xml -o recorded.inlay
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
    DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0 pinned_seconds unhooked.time "${program[@]/#-out:/-out:other-}" &
    # In the same shell, `time` would also count the other run when it ends.
    (pinned_seconds hooked.time inlay "$@" --quiet --repeatable -- "${program[@]}")
    wait $!
    paste hooked.time unhooked.time | awk '{ print 100 * ($1 + $2) / ($3 + $4) - 100 }'
}

job_cpu() {
    echo "CPU time over an unhooked run"
    measure_hooked extra_cpu_time 5 5 10
}

# measure_sampling LABEL WORK: in the default mode, where `why` is used.
measure_sampling() {
    local round
    workload_of 10
    program[-1]=$2
    for ((round = 0; round < ${ROUNDS:-9}; round++)); do
        pinned_seconds plain.time inlay record --quiet -o plain.xml -- "${program[@]}" 2>/dev/null &
        (pinned_seconds sampled.time inlay record --quiet --sample -o sampled.xml -- "${program[@]}" 2>/dev/null)
        wait $!
        paste sampled.time plain.time | awk '{ print 100 * ($1 + $2) / ($3 + $4) - 100 }'
    done >sampling.rounds
    row "  $1" "$(mean sampling.rounds)" "<= 3"
}

job_sampling() {
    echo "CPU time of record --sample, over record"
    measure_sampling "a run that is all warm-up" 1500
    measure_sampling "a longer run" 25000
}

# Counts the module's own code and the whole command. What the module asks of the runtime, the C library and the
# kernel is left out; the job `cpu` includes it.
share_of_samples() {
    perf record --quiet --no-buildid-cache --event cpu-clock --freq 2000 --output samples.data -- \
        inlay "$@" --quiet --repeatable -- "${program[@]}" >&2
    perf script --input samples.data --fields comm,ip,dso |
        awk '$1 ~ /^(lt-)?inlay$/ || /inlay-coreclr\.so/ { own++ } END { print 100 * own / NR }'
}

job_samples() {
    echo "inlay's share of the samples"
    measure_hooked share_of_samples 4 3 6
}
