#!/usr/bin/env bash
# Replay in front of a service: whatever becomes of TMPDIR and of inlay's files, the program runs with its rules.
# shellcheck disable=SC2016 # the programs expand their own variables
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/Probe.cs"
export DOTNET_TieredCompilation=0
mkdir tmp
export TMPDIR=$SCRATCH/tmp
echo 'rules: [{callee: "Probe:Callee", inline: false}]' >veto.yaml
no_summary="the script still applied, but there is no summary"

assert_vetoed() {
    run 0 "$@"
    assert_same out <<<vetoed
}

assert_equal "$(dotnet app.dll)" inlined

TMPDIR=$SCRATCH/missing assert_vetoed inlay replay veto.yaml --verify -- dotnet app.dll
assert_contains err "vetoed 1 call"

# The program's files are truncated under it, the user's image among them.
inlay convert veto.yaml -o veto.inlay
chmod u+w veto.inlay
assert_vetoed inlay replay veto.inlay -- dotnet app.dll 'chmod u+w "$INLAY_RUN"/*; truncate -s 0 veto.inlay "$INLAY_RUN"/*'
assert_contains err "$no_summary"

# An entry point empties TMPDIR before it starts the program. Only a check then fails.
assert_vetoed inlay replay veto.yaml -- sh -c 'rm -r "$TMPDIR"/*; exec dotnet app.dll'
assert_contains err "$no_summary"
assert_lacks err "no .NET process"
run 2 inlay replay veto.yaml --verify --record again.xml -- sh -c 'rm -r "$TMPDIR"/*; exec dotnet app.dll'
assert_same out <<<vetoed

# A process that may not look into the command reads the folder.
assert_vetoed inlay replay veto.yaml -- env INLAY_RUN_SETTINGS=/proc/self/fd/0 dotnet app.dll
assert_contains err "vetoed 1 call"

# A bad script is still refused before the start.
echo 'rules: [{callee: "Probe:Callee", inline: perhaps}]' >bad.yaml
TMPDIR=$SCRATCH/missing run 2 inlay replay bad.yaml -- touch started
[[ ! -e started ]] || fail "the program ran"

if ! unshare --map-root-user --mount true; then
    echo "skipped: full and read-only file systems, which need a mount namespace" >&2
    [[ -z ${CI-} ]] || exit 1
    exit
fi

# after_mounts COMMANDS PROGRAM...: runs the program in a namespace of its own, after those commands.
after_mounts() {
    unshare --map-root-user --mount sh -ec "$1"'; exec "$@"' - "${@:2}"
}

small='mount -t tmpfs -o size=64k none tmp'
fill='cat /dev/zero >tmp/filler 2>/dev/null || true'
assert_vetoed after_mounts "$small; $fill" "$INLAY" replay veto.yaml --verify -- dotnet app.dll
assert_vetoed after_mounts "$small" "$INLAY" replay veto.yaml -- sh -c "$fill; exec dotnet app.dll"
assert_matches err "$no_summary.*No space left"

# Nothing at all can be written.
read_only='for folder in "$TMPDIR" /tmp /dev/shm; do mount --rbind "$folder" "$folder"; mount -o remount,bind,ro "$folder"; done'
assert_vetoed after_mounts "$read_only" "$INLAY" replay veto.yaml -- sh -c 'dotnet app.dll'
assert_matches err "$no_summary.*Read-only file system"
run 2 after_mounts "$read_only" "$INLAY" replay veto.yaml --verify -- dotnet app.dll
assert_same out <<<vetoed

# The same holds for a compiler that embeds the library.
run 0 after_mounts "$read_only" "$INLAY" replay --host own --unlisted-methods noinline -- "$BUILD_DIR/examples/driver"
assert_lacks out " at "
assert_contains <("$BUILD_DIR/examples/driver") " at "

# The command has no memory left to make the recording, so that stays in its folder.
mkdir starved
TMPDIR=$SCRATCH/starved run 2 inlay record -o unsaved.xml -- sh -c \
    'dotnet app.dll; prlimit --pid $PPID --as=$(($(cut -d " " -f 1 /proc/$PPID/statm) * $(getconf PAGESIZE) + 500000))'
assert_contains err "out of memory"
assert_contains err "run: inlay snapshot $(echo "$SCRATCH"/starved/inlay-*) -o FILE"
run 0 inlay snapshot starved/inlay-* -o rescued.xml
assert_contains rescued.xml ":Main("

# What a damaged journal still has goes beside the output, and one with nothing left is no empty run.
journal=$(echo starved/inlay-*/*.journal)
truncate -s $(($(stat -c %s "$journal") * 3 / 4)) "$journal"
run 2 inlay snapshot starved/inlay-* -o rescued.xml
assert_contains err "the incomplete recording goes to rescued.partial.xml"
truncate -s 20 "$journal"
run 2 inlay snapshot starved/inlay-* -o rescued.xml
assert_contains err "are incomplete"
printf 1.1.0 >"${journal%/*}/settings"
run 2 inlay snapshot starved/inlay-* -o rescued.xml
assert_contains err "started by inlay 1.1.0"
