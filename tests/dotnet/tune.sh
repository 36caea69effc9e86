#!/usr/bin/env bash
# inlay tune, on a program that prints a cost which depends only on what was inlined.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
program=$SOURCE_DIR/tests/dotnet/Frames.cs
compile_csharp app.dll -debug:portable "$program"
cost=(--metric 'cost (\d+)')

# It finds the hot call by itself.
run 0 inlay tune -o hot.yaml "${cost[@]}" --runs 12 -- dotnet app.dll spin
assert_contains out "Confirmed a gain from 1 rule"
assert_contains out "faster: speed +50.0%"
assert_contains out "--inline 'Frames:Hot'"
assert_contains out "or [MethodImpl(MethodImplOptions.AggressiveInlining)] at Frames.cs:$(sed -n '/int Hot(/=' "$program")"
assert_contains hot.yaml "1.500 times as fast"
run 0 inlay replay hot.yaml -- dotnet app.dll spin
assert_contains out "cost 200 "

# Of the rules that it is given, it keeps those that help, and reports those that break the program.
run 0 inlay tune -o rules.yaml "${cost[@]}" --runs 36 --json --inline Frames:Step --noinline Frames:Rare \
    --inline Frames:Idle --inline Frames:Wrong --inline Frames:Crash -- dotnet app.dll
assert_contains out '"speedup": 2,'
assert_contains out '"output": "same"'
assert_matches out '"callee": "Frames:Rare", "verdict": "noinline".*NoInlining'
assert_matches out "printed '43' in place of '42'\", \"repeats\": true, \"rules\": \[\{\"callee\": \"Frames:Wrong\"[^{]*$"
assert_matches out 'exited with 3", "repeats": true, "rules": \[\{"callee": "Frames:Crash"[^{]*$'
assert_equal "$(grep -o 'Frames:[A-Za-z]*' rules.yaml | xargs)" "Frames:Step Frames:Rare"

run 1 inlay tune -o none.yaml "${cost[@]}" --runs 3 --timeout 2 --inline Frames:Crash -- \
    sh -c 'dotnet app.dll || sleep 60'
assert_contains out "Possible JIT bug: the command did not end within 2 s, repeatedly"
assert_contains out "  --inline 'Frames:Crash'"

# A wrong result is seen beside what varies, and the measurement that changes with it is not blamed.
# shellcheck disable=SC2016 # the inner shell expands these
run 0 inlay tune -o right.yaml --metric '"cost":(\d+)' --runs 30 --json --inline Frames:Step --inline Frames:Wrong -- \
    sh -c 'set -- $(dotnet app.dll); echo "{\"cost\":$2,\"answer\":$4,\"pid\":$$} $2 B/op"'
assert_equal "$(jq -c '[.rules[].callee, (.faults[] | .rules[].callee)]' out)" '["Frames:Step","Frames:Wrong"]'

run 1 inlay tune -o none.yaml "${cost[@]}" --runs 4 --inline Frames:Idle -- dotnet app.dll
assert_contains out "No gain was confirmed"
[[ ! -e none.yaml ]] || fail "it wrote rules that gain nothing"

# An interrupted search keeps its best rules, and never in place of an earlier result.
cat >interrupting <<'END'
echo >>runs
[[ $(wc -l <runs) != 20 ]] || kill -TERM "$PPID"
exec dotnet app.dll
END
cp rules.yaml confirmed.yaml
run 143 inlay tune -o rules.yaml "${cost[@]}" --runs 30 --inline Frames:Step -- bash interrupting
assert_contains err "the best rules so far are in rules.unconfirmed.yaml"
assert_contains rules.unconfirmed.yaml '"tuned": "unconfirmed'
assert_contains rules.unconfirmed.yaml "Frames:Step"
assert_same rules.yaml confirmed.yaml

run 2 inlay tune -o none.yaml -- sh -c 'echo broken; exit 4'
assert_contains err "with the JIT's own choices, the command exited with 4"
assert_contains err "| broken"
run 2 inlay tune "$SAMPLES/x6-current.xml" -o none.yaml -- true
assert_contains err "takes only a script of rules"
run 2 inlay tune -- true
assert_contains err "needs -o OUT"
run 2 inlay tune -o none.yaml --time 0.01 --inline Frames:Step -- dotnet app.dll
assert_matches err "no gain could be confirmed in 0.01 s; that needs --time [0-9]+ at least"
