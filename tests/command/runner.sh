#!/usr/bin/env bash
# Running a program: signals, private and temporary files, and inlay's own trouble. The programs are shell scripts.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

[[ -e $BUILD_DIR/.libs/inlay-coreclr.so ]] || skip "there is no .NET module"
mkdir tmp
export TMPDIR=$SCRATCH/tmp
ulimit -c 0
cp "$SAMPLES/x6-current.xml" app.xml
mkfifo ready

assert_no_temporary_file() {
    assert_equal "$(find . -mindepth 1 '(' -path './tmp/*' -o -name '.inlay*' ')')" ""
}

# It counts the deliveries of a real-time signal, which never merge, and of SIGTERM. SIGUSR1 ends it.
cat >counter.py <<'END'
import os, signal
counted = {signal.SIGTERM, signal.SIGRTMIN}
signal.pthread_sigmask(signal.SIG_BLOCK, counted | {signal.SIGUSR1})
with open("ready", "w") as ready:
    print(os.getpid(), file=ready)
count = 0
while signal.sigwait(counted | {signal.SIGUSR1}) != signal.SIGUSR1:
    count += 1
print(count + len(signal.sigpending()))
END

# start_counter [WRAPPER]: sets `command`, which leads a process group.
start_counter() {
    setsid "$INLAY" record -q -o none.xml -- "$@" python3 counter.py >count 2>err &
    command=$!
    read -r _ <ready
}

# The command handles its signals in turn, lowest first, so the last must wait until the others are taken.
assert_counted() {
    while grep -qE '^ShdPnd:.*[1-9a-f]' "/proc/$command/status"; do sleep 0.02; done
    kill -USR1 "$command"
    wait "$command"
    assert_same count <<<"$1"
    assert_no_temporary_file
}

for signal in TERM RTMIN; do
    start_counter
    kill -s "$signal" -- "-$command"
    assert_counted 1
    start_counter
    kill -s "$signal" "$command"
    assert_counted 1
done
# A program that has left the group gets the group's signal from the command.
start_counter setsid
kill -s RTMIN -- "-$command"
assert_counted 1
# pkill finds the command by its name, and must not take another process for it.
start_counter
pkill -TERM --session "$command" inlay
assert_counted 1

# Whatever signal ends the program ends the command, and no file stays behind.
for signal in HUP ALRM XCPU VTALRM PWR; do
    "$INLAY" replay app.xml -- sh -c 'echo >ready; exec sleep 1000' 2>err &
    read -r _ <ready
    kill -s "$signal" $!
    run $((128 + $(kill -l "$signal"))) wait $!
    assert_no_temporary_file
done

# The run's files are private, whatever the umask, and the program still gets that umask.
# shellcheck disable=SC2016 # the program expands it
(umask 0 && run 0 inlay replay app.xml -- sh -c 'umask; ls "$INLAY_RUN"; find "$INLAY_RUN" -perm /077')
assert_same out <<<$'0000\nscript.inlay\nsettings'

# Trouble of inlay's own is never the program's.
many_methods() {
    echo methods:
    for i in {1..500}; do echo "- {name: 'A:M$i()', calls: [{name: 'A:F()'}]}"; done
}
many_methods >large.yaml
limited() {
    ulimit -f 8 && inlay "$@"
}
(run 2 limited bisect large.yaml -o out.yaml -- touch started)
assert_contains err "File too large"
assert_lacks err "fails"
(run 2 limited replay large.yaml -- touch started)
(run 2 limited convert large.yaml -o large.xml)
TMPDIR=$SCRATCH/missing run 2 inlay bisect app.xml -o out.yaml -- touch started
assert_contains err "set TMPDIR"
[[ ! -e started ]] || fail "the program ran"
assert_no_temporary_file

# A trial's script is ready before its clock starts, and the command is the trial's parent.
# shellcheck disable=SC2016
run 1 inlay bisect app.xml --host own -o out.yaml -- \
    sh -c 'cp app.xml "$INLAY_RECORD"; test -s "$INLAY_RUN/script.inlay" && tr "\0" " " </proc/$PPID/cmdline'
assert_contains err "bisect app.xml --host own -o out.yaml"
assert_contains err "passes under the script"

# A timeout stops all that the trial started, even what ignores SIGTERM.
run 2 inlay bisect app.xml -o out.yaml --timeout 0.3 -- sh -c '(trap "" TERM; sleep 1000) & sleep 1000'
assert_contains err "no effect on this run (timed out)"
assert_lacks err "outlives"
assert_no_temporary_file

# bisect takes the options of a run. A module with AddressSanitizer cannot be preloaded into a plain program.
if ! grep -q __asan_init "$BUILD_DIR/.libs/inlay-coreclr.so"; then
    run 2 inlay bisect app.xml -o out.yaml --preload --repeatable -- printenv LD_PRELOAD DOTNET_ReadyToRun
    assert_matches err '^  \| .*inlay-coreclr.so'
    assert_contains err '  | 0'
fi

# A recording has no effect on a run in which no process is hooked.
sed 's|<Methods>|<Attribute Name="id-scheme">dotnet-1</Attribute>&|' app.xml >recorded.xml
for program in true false; do
    run 2 inlay bisect recorded.xml -o out.yaml -- "$program"
    assert_contains err "no .NET process was hooked"
    assert_contains err "add --preload"
    assert_lacks err "trial 2"
done
# That advice would mislead if the run was cut short.
run 2 inlay bisect recorded.xml -o out.yaml --timeout 0.05 -- sleep 1000
assert_contains err "try a longer --timeout"
# shellcheck disable=SC2016
run 143 inlay record -o none.xml -- sh -c 'kill $$'
assert_contains err "a signal ended the command"
assert_lacks err "--preload"

# A script that names no host is for .NET too.
for program in true false; do
    run 2 inlay bisect app.xml -o out.yaml -- "$program"
    assert_contains err "the script had no effect"
done

# What the run does not cover is named.
# shellcheck disable=SC2016
run 0 inlay record -q -o none.xml -- sh -c 'sleep 1000 >/dev/null 2>&1 & echo $!'
kill "$(<out)"
assert_contains err "warning: process $(<out) (sleep 1000) outlives the command"
run 0 inlay record -q -o none.xml -- sh -c "'$INLAY' record -o inner.xml -- printenv CORECLR_NOTIFICATION_PROFILERS 2>/dev/null"
assert_contains err "warning: 'printenv CORECLR_NOTIFICATION_PROFILERS' ran under a nested inlay"
assert_equal "$(grep -o inlay-coreclr out | wc -l)" 1

# Scripts that will not do what their author expects.
sed 's/dotnet-1/other-7/' recorded.xml >foreign.xml
run 0 inlay replay foreign.xml -q -- true
assert_contains err "warning: the script's id scheme is 'other-7', which is taken for that of a compiler of your own"
run 0 inlay replay foreign.xml --host dotnet -q -- true
assert_contains err "warning: the script's id scheme is 'other-7', and that of .NET is"
run 0 inlay replay recorded.xml -q -- true
assert_lacks err "id scheme"
assert_no_temporary_file
