#!/usr/bin/env bash
# The command is hard to see between the user and the program, and loses nothing however that ends.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Life.dll "$SOURCE_DIR/tests/dotnet/Life.cs"
cp Life.dll Child.dll
cp Life.runtimeconfig.json Child.runtimeconfig.json
mkdir temporary
export TMPDIR=$SCRATCH/temporary DOTNET_TieredCompilation=0
ulimit -c 0

# roots SCRIPT PATTERN: prints how many methods match.
roots() {
    inlay show "$1" --method "$2" 2>/dev/null | grep -c '^Inlines into' || true
}

# start_waiting OUT: records in the background until the program is ready. Sets `command` and `program`.
start_waiting() {
    rm -f ready
    mkfifo ready
    "$INLAY" record -o "$1" -- dotnet Life.dll wait >ready 2>err &
    command=$!
    read -r program <ready
}

ends_with() {
    local status=0
    wait "$command" || status=$?
    assert_equal "$status" "$1"
}

# Streams and the exit status.
run 7 inlay record --quiet -o life.xml -- dotnet Life.dll echo 7 <<<words
assert_same out <<<"out words"
assert_same err <<<err
run 7 inlay replay life.xml --verify -- dotnet Life.dll echo 7 <<<words
assert_same out <<<"out words"
run 127 inlay record -o life.xml -- ./missing
assert_contains err "cannot run ./missing"

# A run that records nothing leaves the old script alone.
cp life.xml old.xml
run 0 inlay record -o life.xml -- true
assert_contains err "warning: no .NET process was hooked"
assert_same life.xml old.xml
# Nor is the SDK recorded in place of a misspelt program.
DOTNET_CLI_HOME=$SCRATCH DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_TieredCompilation=1 \
    run 1 inlay record -o life.xml -- dotnet Missing.dll
assert_contains err "warning: no .NET process was hooked"
assert_same life.xml old.xml

# The output may be private, a link, or standard output.
chmod 600 life.xml
ln -s old.xml link.xml
for output in life.xml link.xml -; do
    run 0 inlay record -o "$output" -- dotnet Life.dll child
done
assert_equal "$(stat -c %a life.xml) $(readlink link.xml)" "600 old.xml"
assert_equal "$(roots life.xml InChild) $(roots old.xml InChild) $(roots out InChild)" "1 1 1"

# Signals reach the program, and what ends it ends the command.
start_waiting hangup.xml
kill -HUP "$command"
ends_with 9
start_waiting terminated.xml
kill -TERM "$command"
ends_with 143
start_waiting killed.xml
kill -KILL "$program"
ends_with 137
run 134 inlay record -o crashed.xml -- dotnet Life.dll crash
for script in hangup terminated killed crashed; do
    assert_equal "$(roots "$script.xml" Life:LastWords)" 1
done

# Two children at once, and choosing among programs.
family=(dotnet Life.dll parent dotnet Child.dll child)
run 0 inlay record -o family.xml -- "${family[@]}"
assert_contains err "from 3 processes"
assert_equal "$(roots family.xml InParent) $(roots family.xml InChild)" "1 2"
run 0 inlay replay family.xml --verify -- "${family[@]}"
run 0 inlay record -o family.xml --process 'Chi*' -- "${family[@]}"
assert_equal "$(roots family.xml InParent) $(roots family.xml InChild)" "0 2"
run 0 inlay record -o family.xml --process Life.dll -- "${family[@]}"
assert_equal "$(roots family.xml InParent) $(roots family.xml InChild)" "1 0"
run 0 inlay record -o family.xml --process Other -- "${family[@]}"
assert_contains err "Child.dll does not match --process"

# A JIT's own dump names no host. Once a trial has hooked a process, every later one must.
run 2 inlay bisect "$SAMPLES/x6-current.xml" -o culprit.xml -- sh -c 'mkdir once && dotnet Life.dll child; false'
assert_contains err "trial 1: the script as it is: fails"
assert_contains err "the script had no effect on this run"

# A process that outlives the command writes no more into the script.
run 0 inlay record -o survivor.xml -- sh -c 'dotnet Life.dll wait >ready & head -n 1 ready'
program=$(<out)
ls -l "/proc/$program/fd" >files
kill -KILL "$program"
assert_lacks files survivor.xml
assert_contains err "warning: process $program (dotnet Life.dll wait) outlives the command"
assert_equal "$(roots survivor.xml Life:LastWords)" 1

# One that starts even later says so itself.
mkfifo go late
run 0 inlay record -o none.xml -- sh -c '{ read -r _ <go; dotnet Child.dll child 2>late; } &'
echo >go
assert_contains <(cat late) "warning: Child.dll ran untouched, because it started after the command had ended"

# A process under a nested inlay belongs to that one.
run 0 inlay record -o outer.xml -- sh -c "dotnet Life.dll child; '$INLAY' record -q -o inner.xml -- dotnet Child.dll child"
assert_contains err "'dotnet Child.dll' ran under a nested inlay"
assert_equal "$(roots outer.xml InChild) $(roots inner.xml InChild)" "1 1"

# Another user cannot read the run's files. That user gets a copy of the installation, and of the runtime.
if ((EUID == 0)); then
    mkdir -p public/{bin,lib/inlay,dotnet/shared/Microsoft.NETCore.App}
    cp "$BUILD_DIR/.libs/inlay" public/bin
    cp "$BUILD_DIR/.libs/inlay-coreclr.so" public/lib/inlay
    cp -rL "$DOTNET_ROOT"/{dotnet,host} public/dotnet
    cp -rL "$DOTNET_ROOT/shared/Microsoft.NETCore.App/${dotnet_runtimes[-1]}" public/dotnet/shared/Microsoft.NETCore.App
    chmod -R a+rX .
    LD_LIBRARY_PATH=$BUILD_DIR/.libs INLAY=public/bin/inlay run 0 inlay record -o mine.xml -- sh -c \
        'dotnet Life.dll child; setpriv --reuid=65534 --regid=65534 --clear-groups public/dotnet/dotnet Child.dll child 2>&-'
    assert_contains err "warning: Child.dll ran untouched, because it runs as user 65534"
    assert_equal "$(roots mine.xml InChild)" 1
fi

# When files cannot grow, the program still finishes, and the loss is told.
DOTNET_EnableWriteXorExecute=0 run 2 inlay record --repeatable -o full.xml -- \
    bash -c 'ulimit -f 64 && exec dotnet Life.dll echo 0' <<<words
assert_same out <<<"out words"
assert_matches err 'the results of Life.dll are incomplete: .*File too large'
(($(roots full.xml '*') > 0)) || fail "what fitted was lost too"
cp life.xml good.xml
ln -s good.xml good.partial.xml
# shellcheck disable=SC2016 # the inner shell expands it
DOTNET_EnableWriteXorExecute=0 run 2 inlay record --repeatable -o good.xml -- \
    bash -c '(ulimit -f 64 && exec dotnet Life.dll child); "$INLAY" snapshot $$ -o good.xml; echo $? >status'
assert_same status <<<2
assert_same good.xml life.xml
assert_contains err "the incomplete recording goes to good.partial.2.xml"
assert_contains err "the incomplete recording goes to good.partial.3.xml"
(($(roots good.partial.2.xml '*') > 0)) || fail "the incomplete recording was not kept"
DOTNET_EnableWriteXorExecute=0 run 2 inlay bisect life.xml -o culprit.xml -- \
    bash -c 'ulimit -f 1 && dotnet Life.dll child && false'
assert_matches err "results of Life.dll are incomplete: File too large; the search stops"
DOTNET_EnableWriteXorExecute=0 run 2 inlay replay --repeatable --strict --verbose -- \
    bash -c 'ulimit -f 64 && exec dotnet Life.dll echo 0' <<<words
assert_same out <<<"out words"
assert_contains err 'the results of Life.dll are incomplete: File too large'

assert_equal "$(find temporary -name 'inlay-*')" ""

# A trial that is killed leaves none of the runtime's files either.
mkdir empty
# shellcheck disable=SC2016 # the trial expands it
TMPDIR=$SCRATCH/empty run 1 inlay bisect life.xml -o culprit.xml -- sh -c \
    'dotnet Life.dll wait >ready & read -r program <ready; kill -KILL "$program"; wait; false'
assert_equal "$(ls -A empty)" ""

# If the command itself is killed, the recording so far is in its folder.
TMPDIR=$SCRATCH/empty start_waiting orphan.xml
kill -KILL "$command"
ends_with 137
run 0 inlay snapshot empty/inlay-* -o rescued.xml
assert_equal "$(roots rescued.xml Life:LastWords)" 1
