#!/usr/bin/env bash
# Measures record and replay under clang 19. Nothing here is timed, so a busy machine gives the same figures.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tools/dev bench llvm [identity | instructions | peer | bisect]...

  identity      whether plain, recorded and replayed objects are the same, when the replay has
                -inline-threshold=-1000 and -inlinehint-threshold=-1000
  instructions  what record and replay add to the compiler's instructions, counted by valgrind
  peer          the first test for LLVM's own -cgscc-inline-replay
  bisect        finding the inlines behind a -Wframe-larger-than error in Lua's parser

With none named it runs all four, the first three on the INPUTS (sqlite lua c++). SQLite and Lua are built from
Debian's source packages, which it downloads. It exits 1 if a target is missed.
END
}

source_dir=$(realpath "$(dirname "$0")/..")
build_dir=$(realpath "${1:?the first argument is the build tree}")
shift
(($#)) || set -- identity instructions peer bisect
# shellcheck source=bench/jobs.sh
. "$source_dir/bench/jobs.sh"
check_jobs "identity|instructions|peer|bisect" "$@"

inlay=$build_dir/inlay
sources=$build_dir/llvm-bench
read -ra inputs <<<"${INPUTS:-sqlite lua c++}"
declare -A files=([sqlite]=sqlite3.c [lua]=lua.c [c++]=containers.cpp [parser]=lua/lparser.c)
no_inlining=(-mllvm -inline-threshold=-1000 -mllvm -inlinehint-threshold=-1000)
missed=0

# ---- The inputs ----

# apt gets lists of its own, so that the system needs no deb-src line.
download_sources() {
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p lists/partial cache
    # shellcheck disable=SC2016 # apt expands them
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >sources.list
    "${apt[@]}" update
    "${apt[@]}" source --download-only sqlite3 lua5.4
    mkdir sqlite lua
    tar -xf sqlite3_*.orig.tar.* -C sqlite --strip-components=1
    tar -xf lua5.4_*.orig.tar.* -C lua --strip-components=1
}

prepare_sources() {
    local file
    rm -rf "$sources"
    mkdir -p "$sources/download"
    echo "downloading the sources of SQLite and Lua into $sources" >&2
    (
        cd "$sources/download"
        download_sources
        mkdir amalgamation
        cd amalgamation
        ../sqlite/configure
        make sqlite3.c
    ) >"$sources/download.log"
    cp -r "$sources/download/lua/src" "$sources/lua"
    for file in "$sources"/lua/*.c; do
        [[ $file == */luac.c ]] || echo "#include \"lua/${file##*/}\""
    done >"$sources/lua.c"
    cp "$sources/download/amalgamation/sqlite3.c" "$sources"
}

# set_command INPUT OBJECT [OPTION]...: sets the array `command`.
set_command() {
    command=(clang-19 -O2 -w -c "${files[$1]}" -o "$scratch/$2" "${@:3}")
    [[ $1 != lua ]] || command+=(-DLUA_USE_LINUX -DLUA_CORE -DLUA_LIB -Dltable_c -Dlvm_c)
}

# once FILE COMMAND...: runs the command unless an earlier job has made the file.
once() {
    [[ -e $scratch/$1 ]] || "${@:2}"
}

record() {
    set_command "$1" "$1.recorded.o"
    once "$1.xml" "$inlay" record -q --host llvm -o "$scratch/$1.xml" -- "${command[@]}"
}

# ---- The jobs ----

# row MEASURE VALUE [TARGET TEST...]: the target is met if the test passes.
row() {
    local verdict=${3:+met}
    (($# < 4)) || "${@:4}" || verdict=MISSED missed=1
    printf '%-46s %-42s %-10s %s\n' "$1" "$2" "${3-}" "$verdict"
}

sameness() {
    cmp -s "$scratch/$1" "$scratch/$2" && echo identical || echo differs
}

count_of() {
    "$inlay" stats "$1" | awk -v key="$2" '$1 == key { print $2; exit }'
}

job_identity() {
    local input result
    for input in "${inputs[@]}"; do
        set_command "$input" "$input.o"
        once "$input.o" "${command[@]}"
        record "$input"
        row "$input: inlines, failures" \
            "$(count_of "$scratch/$input.xml" inlines), $(count_of "$scratch/$input.xml" failures)"
        result=$(sameness "$input.o" "$input.recorded.o")
        row "$input: recorded object" "$result" identical test "$result" = identical
        set_command "$input" "$input.replayed.o" "${no_inlining[@]}"
        "$inlay" replay -q --verify "$scratch/$input.xml" -- "${command[@]}" || missed=1
        result=$(sameness "$input.o" "$input.replayed.o")
        row "$input: replayed object" "$result" identical test "$result" = identical
    done
}

# count_instructions NAME [PREFIX]...: counts those of clang on $input, and not the prefix's.
count_instructions() {
    local stem=$scratch/$input.$1
    set_command "$input" "$input.$1.o"
    "${@:2}" valgrind -q --tool=cachegrind --cache-sim=no --cachegrind-out-file="$stem.counts" \
        --log-file="$stem.log" "$(realpath "$(llvm-config-19 --bindir)/clang")" "${command[@]:1}"
}

counted() {
    awk '$1 == "summary:" { print $2 }' "$scratch/$input.$1.counts"
}

added_row() {
    local added
    added=$(awk "BEGIN { printf \"%+.2f\", 100 * ($2 / $3 - 1) }")
    row "$1" "$added% of $(($3 / 1000000)) million" "< 1.5%" awk "BEGIN { exit !($added < 1.5) }"
}

# Valgrind takes many minutes on SQLite, so the three counts of an input run at once.
job_instructions() {
    local input
    for input in "${inputs[@]}"; do
        record "$input"
        count_instructions plain &
        count_instructions record "$inlay" record -q --host llvm -o "$scratch/$input.counted.xml" -- &
        count_instructions replay "$inlay" replay -q --verify "$scratch/$input.xml" -- &
        wait -n && wait -n && wait -n || exit 2
        added_row "$input: instructions added by record" "$(counted record)" "$(counted plain)"
        added_row "$input: instructions added by replay" "$(counted replay)" "$(counted plain)"
    done
}

# LLVM's replay reads its own remarks, which name calls by their lines.
job_peer() {
    local input remarks=(-gline-tables-only -Rpass=^inline$ -fno-caret-diagnostics)
    for input in "${inputs[@]}"; do
        set_command "$input" "$input.lines.o" "${remarks[@]}"
        "${command[@]}" 2>&1 | grep "inlined into" >"$scratch/remarks"
        set_command "$input" "$input.peer.o" "${remarks[@]}" "${no_inlining[@]}" \
            -mllvm -cgscc-inline-replay="$scratch/remarks" -mllvm -cgscc-inline-replay-scope=Module \
            -mllvm -cgscc-inline-replay-fallback=NeverInline
        "${command[@]}" 2>"$scratch/peer.remarks"
        row "$input: object of -cgscc-inline-replay" "$(sameness "$input.lines.o" "$input.peer.o"), with $(
            grep -c "inlined into" "$scratch/peer.remarks") of $(grep -c "inlined into" "$scratch/remarks") inlines"
    done
}

largest_frame() {
    set_command parser frames.o -fstack-usage
    "$@" "${command[@]}"
    cut -f2 "$scratch/frames.su" | sort -n | tail -n 1
}

# The limit is the largest frame with no inlining, so only inlines can exceed it.
job_bisect() {
    local limit found=$scratch/bisect.out
    record parser
    limit=$(largest_frame "$inlay" replay -q --host llvm --unlisted-methods noinline --)
    set_command parser frames.o -Werror=frame-larger-than -Wframe-larger-than="$limit"
    "$inlay" bisect "$scratch/parser.xml" -o "$scratch/culprits.yaml" -- "${command[@]/#-w/-Wno-everything}" \
        >"$found" 2>"$scratch/bisect.log" || tail "$scratch/bisect.log" >&2
    row "lparser.c: bisect of a frame over $limit bytes" "$(grep -c ^culprit "$found") named in $(tail -n 1 "$found")" \
        "names them" grep -q ^culprit "$found"
    sed 's/^/    /' "$found"
}

[[ -e $sources/sqlite3.c ]] || prepare_sources
cp "$source_dir/tests/llvm/containers.cpp" "$sources"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$sources"
export CCACHE_DISABLE=1
for job; do
    "job_$job"
done
((missed == 0))
