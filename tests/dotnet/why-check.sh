#!/usr/bin/env bash
# inlay why --check, on a program that prints a cost which depends only on what was inlined.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
compile_csharp app.dll -debug:portable "$SOURCE_DIR/tests/dotnet/Cures.cs"

# Only the first run of each check needs samples, so the others are short.
cat >app <<'END'
hot=$(cat hot)
: >hot
exec dotnet app.dll $hot
END

# check HOT-METHODS OPTION...: the program fails unless every run gets the piped input.
check() {
    echo "$1" >hot
    echo 42 | inlay why --check --metric 'cost (\d+)' "${@:2}" -- sh app
}

# of METHOD FILTER: applies a filter of jq to the check of that method's finding.
of() {
    jq -c --arg name "Cures:$1" ".findings[] | select(.method | startswith(\$name)) | .check | $2" out
}

run 1 check "Idle Wrong" --runs 3 --json
assert_equal "$(of Idle '[.verdict, .timing.speedup, .command]')" '["no_gain",1,null]'
assert_equal "$(of Wrong '[.verdict, .timing.difference, .command]')" "[\"breaks\",\"printed '43' in place of '42'\",null]"

run 1 check "Gain Crash" --runs 3 --json --record app.xml
assert_equal "$(of Gain '[.verdict, .cures_measured, .timing.low, .timing.high, .timing.output]')" \
    '["confirmed",2,1.5,1.5,"same"]'
assert_equal "$(of Crash '[.verdict, .failure, .timing]')" '["breaks","with the change, the command exited with 3",null]'
assert_contains app.xml "Cures:Gain"

# The command that keeps the cure does.
keep=$(of Gain .command | jq -r .)
run 0 eval "$keep" <<<42
assert_contains out "cost 200 answer 42"

run 0 check "Gain Catches" --runs 3
assert_matches out "^[12]\. Needs a change to the source or the settings: Cures:Catches"
assert_matches out "^[12]\. Confirmed: Cures:Gain"
assert_contains out "faster: speed +50.0% (95% interval +50.0% to +50.0%)"
assert_contains out "$keep"
assert_contains out "measure  inlay try --inline 'Cures:Gain' --metric 'cost (\d+)' -- sh app"

# One pair has no interval, and a short time has no pair.
run 0 check Gain --runs 1
assert_matches out "^1\. Unclear: Cures:Gain"
assert_matches out "inlay try --inline 'Cures:Gain' --metric 'cost \(.d\+\)' --time [1-9][0-9]* -- sh app"
run 0 check Gain --time 0.01 --json
assert_equal "$(of Gain '[.verdict, .needs_seconds > 0, .timing]')" '["unmeasured",true,null]'

run 2 inlay why --check --json -- sh -c 'echo broken; exit 4'
assert_contains err "with the JIT's own choices, the command exited with 4"
assert_empty out
run 2 inlay why --check app.xml
assert_contains err "--check needs a program to run"
run 2 inlay why --together app.xml
assert_contains err "--together needs --check"
run 2 inlay why --check --host llvm -- true
assert_contains err "cannot be timed"
