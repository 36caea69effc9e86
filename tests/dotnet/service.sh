#!/usr/bin/env bash
# Replay under a program that runs for a long time: its files stop growing, and it does nothing while idle.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/Service.cs"
note="the summary covers only the start"

run 0 inlay replay --noinline Nobody -- dotnet app.dll 1
assert_contains out " 1 inlined"
assert_lacks err "$note"

# The second round would make the file of the journal grow again.
run 0 inlay replay --noinline 'Service:*' -- dotnet app.dll 430 250
assert_equal "$(uniq out | wc -l)" 1
assert_contains out " 0 inlined"
assert_contains err "$note"

# A process that finds the folder full adds nothing to it, and still obeys.
cat >crowd <<'END'
cd "$INLAY_RUN"
touch {1..1000}.journal
cd "$OLDPWD"
dotnet app.dll 1
ls "$INLAY_RUN" | grep -c journal
END
run 0 inlay replay --noinline Service:Probe -- bash -c 'dotnet app.dll; . ./crowd'
assert_contains out " 0 inlined"
assert_matches out '^1001$'
assert_contains err "$note"
run 0 inlay replay --verify --noinline Service:Probe -- bash crowd
assert_matches out '^1001$'
assert_lacks err "$note"

# The folder is locked, and the command is not woken while the program compiles or waits.
cat >idle <<'END'
flock --nonblock --exclusive "$INLAY_RUN" echo unlocked
wakes() { grep ctxt_switches "/proc/$PPID/status"; }
until [[ $(<"/proc/$PPID/wchan") == *poll* || $((++tries)) -gt 50 ]]; do sleep 0.1; done
wakes >before
dotnet app.dll 5
wakes >after
END
run 0 inlay replay --noinline Service:Probe -- bash idle
assert_lacks out unlocked
assert_same after before
