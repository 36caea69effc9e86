# shellcheck shell=bash
# Running the libFuzzer targets. Sourced by tools/dev.

# shellcheck source=tools/dev.d/build.sh
. tools/dev.d/build.sh

# seed_corpus READER FOLDER: our samples, in the reader's own form.
seed_corpus() {
    local sample
    mkdir -p "$2"
    case $1 in
    xml) cp tests/data/samples/*.xml "$2" ;;
    text) cp tests/data/samples/*.txt "$2" ;;
    yaml | image)
        for sample in tests/data/samples/x6-current*.xml tests/data/samples/t8-brief.txt tests/fuzz/xml/seed; do
            build/release/inlay convert "$sample" --to "$1" -o "$2/$(basename "$sample").$1" 2>/dev/null
        done
        ;;
    esac
}

# job_fuzz [SECONDS [READER...]]
job_fuzz() {
    local seconds=${1-600} readers=("${@:2}") reader
    ((${#readers[@]})) || mapfile -t readers < <(basename -a tests/fuzz/*/)
    need_packages "${build_packages[@]}" clang libclang-rt-dev
    build release inlay >/dev/null
    build fuzz tests/fuzz/fuzzer >/dev/null
    for reader in "${readers[@]}"; do
        [[ -d tests/fuzz/$reader ]] || { say "there is no reader '$reader'" && exit 2; }
        say "fuzzing $reader for $seconds seconds; a finding goes to build/fuzz/$reader-*"
        seed_corpus "$reader" "build/fuzz/corpus/$reader"
        FUZZ_READER=$reader build/fuzz/tests/fuzz/fuzzer -max_total_time="$seconds" -timeout=10 -max_len=8192 \
            -verbosity=0 -print_final_stats=1 -artifact_prefix="build/fuzz/$reader-" \
            "build/fuzz/corpus/$reader" "tests/fuzz/$reader"
    done
}
