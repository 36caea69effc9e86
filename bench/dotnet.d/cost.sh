# shellcheck shell=bash disable=SC2154
# The jobs of bench/dotnet.sh that measure what inlay costs.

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

# pinned_seconds FILE COMMAND...: writes the user and system time of a command with all its processes. On one
# processor the runtime would otherwise choose other settings.
pinned_seconds() {
    local TIMEFORMAT='%3U %3S' core
    core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
    { time DOTNET_PROCESSOR_COUNT=2 taskset --cpu-list "$core" "${@:2}" >&3 2>&3; } 3>&2 2>"$1"
}

# extra_cpu_time INLAY-ARGUMENT...: two runs that share one core at the same time see the same machine, however busy
# it is.
extra_cpu_time() {
    local settings=()
    [[ $* != *--repeatable* ]] || settings=(DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0)
    pinned_seconds unhooked.time env "${settings[@]}" "${program[@]/#*out.dll/&.other.dll}" &
    # In the same shell, `time` would also count the other run when it ends.
    (pinned_seconds hooked.time inlay "$@" --quiet -- "${program[@]}")
    wait $!
    paste hooked.time unhooked.time | awk '{ print 100 * ($1 + $2) / ($3 + $4) - 100 }'
}

# measure_cost TITLE RECORD-TARGET REPLAY-TARGET [--repeatable]
measure_cost() {
    local round
    echo "$1"
    inlay record --quiet "${@:4}" -o recorded.xml -- "${program[@]}"
    inlay convert recorded.xml -o recorded.inlay
    rm -f ./*.rounds
    for ((round = 0; round < ${ROUNDS:-9}; round++)); do
        rm -f again.xml
        extra_cpu_time record "${@:4}" -o again.xml >>record.rounds
        extra_cpu_time replay "${@:4}" recorded.xml >>xml.rounds
        extra_cpu_time replay "${@:4}" recorded.inlay >>image.rounds
    done
    row "  record" "$(mean record.rounds)" "<= $2"
    row "  replay of XML" "$(mean xml.rounds)" "<= $3"
    row "  replay of an image" "$(mean image.rounds)" "<= $3"
}

# Sets `program` to the SDK's F# compiler, compiling a small library to out.dll.
fsharp_compiler() {
    local folder=${dotnet_csc%/Roslyn/*}/FSharp references=("$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll)
    program=("$DOTNET_ROOT/dotnet" "$folder/fsc.dll" --nologo --noframework --optimize+ --targetprofile:netcore
        --parallelcompilation- --nowarn:75 --nocopyfsharpcore --target:library --out:out.dll
        "-r:$folder/FSharp.Core.dll" "${references[@]/#/-r:}" "$source_dir/bench/workloads/Ledger.fs")
}

# Both compilers work on one thread. With several, two unhooked runs of the C# compiler differ by a tenth.
job_cpu() {
    compiler_of 10
    program+=(-parallel-)
    measure_cost "CPU time added to the C# compiler, --repeatable" 10 6 --repeatable
    add_large_source
    measure_cost "the same in the default mode, on a large source file" 4 3
}

job_cpu-fsharp() {
    fsharp_compiler
    measure_cost "CPU time added to the F# compiler, --repeatable" 10 6 --repeatable
    measure_cost "the same in the default mode" 4 3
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
