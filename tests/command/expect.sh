#!/usr/bin/env bash
# inlay expect, on recordings
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cat >app.yaml <<'END'
methods:
  - {name: "A:Hot()", variant: tier0, calls: []}
  - name: "A:Hot()"
    variant: tier1+instrumented
    calls: [{name: "V:Add()", offset: 1, inline: false, reason: early}]
  - name: "A:Other()"
    variant: tier1
    calls:
      - {name: "V:Big()", offset: 1, inline: false, reason: "too many il bytes", il-size: 135}
      - {name: "V:Add()", offset: 2, inline: false, reason: cold}
  - name: "A:Hot()"
    variant: tier1
    attributes: {file: /src/A.cs, first-line: "3"}
    calls:
      - {name: "A:Wrapper()", offset: 1, calls: [{name: "V:Add()", offset: 2, reason: tiny}]}
      - {name: "V:Big()", offset: 6, inline: false, reason: "noinline per IL/cached result", attributes: {call-line: "5"}}
      - {name: "Square:Area()", offset: 9, guarded: true}
      - {name: "Shape:Area()", offset: 9, inline: false, reason: virtual}
  - {name: "V:Big()", variant: tier1, calls: [{name: "W:Inner()", offset: 1}]}
  - {name: "A:Cold()", variant: tier0, calls: []}
END

# holds OPTION...; fails TEXT OPTION...
holds() {
    run 0 inlay expect app.yaml "$@"
    assert_lacks out FAILED
}
fails() {
    run 1 inlay expect app.yaml "${@:2}"
    assert_contains out "$1"
}

# A call that fails is repeated as an error of its compiler, if it has a line.
run 1 inlay expect app.yaml --inlined V:Big
assert_same err <<'END'
/src/A.cs(5): error INLAY001: V:Big() was not inlined in A:Hot(): too many il bytes [--inlined 'V:Big']
END
sed 's|/src/A.cs|/_/src/A.cs|; s|call-line: "5"|&, modifiers: aggressive-inlining|' app.yaml >deterministic.yaml
run 1 inlay expect deterministic.yaml --forced --callee V:Big
assert_equal "$(cut -d' ' -f1-3 err) $(grep -o '\[.*' err)" "src/A.cs(5): error INLAY001: [--forced --callee 'V:Big']"
{ echo 'attributes: {id-scheme: toy-1}' && cat app.yaml; } >other.yaml
run 1 inlay expect other.yaml --inlined V:Big
assert_matches err '^/src/A.cs:5: error: V:Big\(\) was not inlined in '

# Only the last compilation counts, at any depth.
holds --inlined V:Add --not-inlined V:Big --in A:Hot
assert_empty err
assert_same out <<'END'
ok --inlined 'V:Add' --in 'A:Hot': 1 call
ok --not-inlined 'V:Big' --in 'A:Hot': 1 call
END
holds --inlined V:Add --in A:Hot --not-inlined V:Add --in A:Other --quiet
assert_empty out
fails "1 of 2 calls was not inlined" --inlined V:Add
fails "    inlined: tiny" --not-inlined V:Add

# A failure has its site, and the reason behind a cached refusal.
run 1 inlay expect app.yaml --inlined 'V:*' --in Hot
assert_same out <<'END'
FAILED --inlined 'V:*' --in 'Hot': 1 of 2 calls was not inlined
  A:Hot() [tier1] > V:Big() at 6 (A.cs:5)
    not inlined: too many il bytes (135 bytes of IL)
1 of 1 expectation failed; 'inlay explain REASON' says what to change
END

# A guard's fallback does not count against its inline.
holds --inlined Area
fails "1 of 1 call was inlined" --not-inlined Area
fails "not inlined: virtual" --inlined Shape:Area

# Exceptions come last.
holds --inlined 'V:*' --not-inlined V:Big --in Hot
fails "put exceptions last" --not-inlined V:Big --inlined 'V:*' --in Hot
holds --inlined V:Add --inlined V:Add --in Hot

# What nothing tested does not hold.
for option in --inlined --not-inlined; do
    fails "the root was never optimised;" "$option" V:Add --in A:Cold
    fails "the root was never compiled" "$option" V:Add --in A:Absent
    fails "A:Hot() [tier1] > A:Wrapper() at 1" "$option" V:Add --in A:Wrapper
    fails "check the name" "$option" V:Absent --in A:Hot
    fails "check the name" "$option" V:Absent
    fails "V:Add() at 2" "$option" V:Add --in A:Hot --at 3
    fails "the root was never optimised;" "$option" W:Inner --in 'A:*'
done
holds --inlined V:Add --in A:Hot --at 2
fails "> V:Big() at 6" --inlined W:Inner --in A:Hot
holds --not-inlined W:Inner --in A:Hot
holds --not-inlined V:Big --in 'A:*'
assert_contains out "2 calls; not checked in 1 method never optimised"

# So it is with each item of a list, though not with each pair of a callee and a root.
for option in --inlined --not-inlined; do
    fails "nothing tested 'V:Gone': no optimised method has such a call" "$option" 'V:Add V:Gone'
    fails "nothing tested 'A:Gone': the root was never compiled" "$option" V:Add --in 'A:Gone A:Hot'
    fails "nothing tested 'A:Cold': the root was never optimised" "$option" V:Add --in 'A:Hot A:Cold'
done
fails "nothing tested 'A:Hot': the root has no such call" --inlined W:Inner --in 'V:Big A:Hot'
fails "nothing tested 'V:Big': later expectations" --inlined 'V:Add V:Big' --not-inlined V:Big --in Hot
holds --inlined 'W:Inner A:Wrapper' --in 'V:Big A:Hot'
assert_same out <<<"ok --inlined 'W:Inner A:Wrapper' --in 'V:Big A:Hot': 2 calls"
echo 'rules: [{callee: "W:Inner A:Wraper", inline: true}]' >list.yaml
run 1 inlay expect list.yaml app.yaml
assert_same out <<'END'
FAILED --inlined 'W:Inner A:Wraper': nothing tested 'A:Wraper': no optimised method has such a call; check the name, or run for longer
1 of 1 expectation failed
END
assert_contains err "did you mean 'A:Wrapper'?"

# A name with spaces is no list. Calls with no known offset are not one site. A guard is a call of its virtual method.
cat >odd.yaml <<'END'
methods:
  - name: "A:Hot()"
    calls:
      - {name: "F:adds two numbers()", offset: 1}
      - {name: "P:Size()", guarded: true}
      - {name: "Q:Size()", inline: false}
      - {name: "L:Small()", offset: 2, guarded: true, attributes: {declared: "Func`2[int,int]:Invoke"}}
      - {name: "L:Large()", offset: 3, guarded: true, inline: false, attributes: {declared: "Func`2[int,int]:Invoke"}}
      - {name: "U:Parse", id: 0x7, offset: 4, inline: false}
END
run 0 inlay expect odd.yaml --inlined 'F:adds two numbers' --not-inlined 'U:Parse(int) L:Large'
assert_contains err "also chose 1 name whose signature"
run 1 inlay expect odd.yaml --inlined Size
run 1 inlay expect odd.yaml --inlined Func:Invoke
assert_contains out "1 of 2 calls was not inlined"

# The rules of a file come before the options.
printf '\xef\xbb\xbfrules:\r\n- {callee: "V:*", root: "A:Hot", inline: true}\r\n' >rules.yaml
run 1 inlay expect rules.yaml app.yaml
run 0 inlay expect rules.yaml app.yaml --not-inlined V:Big
assert_empty err

refused() {
    run 2 inlay expect "${@:2}"
    assert_contains err "$1"
    assert_empty out
}
refused "needs --inlined, --not-inlined or a file of rules" app.yaml
refused "needs either a recording or a program" --inlined Add
refused "needs either a recording or a program" rules.yaml app.yaml -- true
refused "app.yaml has no rules" app.yaml -- touch started
[ ! -e started ] || fail "the program was started"
cat rules.yaml odd.yaml >both.yaml
refused "both.yaml has methods, which would not be checked" both.yaml app.yaml
refused "rules.yaml has no methods" --inlined Add rules.yaml
refused "--repeatable needs a program" --inlined Add --repeatable app.yaml
refused "--inlined needs a pattern" --inlined '' app.yaml

# ---- The checks that need no names ----

cat >app.yaml <<'END'
attributes: {samples: "1000", samples-outside: "300"}
methods:
  - name: "A:Hot()"
    variant: tier1+instrumented
    attributes: {assembly: App}
    calls: [{name: "V:Add()", offset: 1, inline: false, reason: early, attributes: {modifiers: aggressive-inlining}}]
  - name: "A:Hot()"
    variant: tier1
    attributes: {assembly: App, samples: "100"}
    calls:
      - {name: "V:Add()", offset: 1, attributes: {modifiers: aggressive-inlining}}
      - {name: "Span:Fill()", offset: 2, inline: false, reason: big, attributes: {modifiers: aggressive-inlining, assembly: System.Memory}}
      - {name: "V:Step()", offset: 3, inline: false, reason: "unprofitable inline", attributes: {samples: "80"}}
      - {name: "V:Log()", offset: 4, inline: false, reason: "noinline per IL/cached result", attributes: {samples: "200", modifiers: no-inlining}}
      - {name: "V:Sort()", offset: 5, inline: false, reason: "too many il bytes", attributes: {samples: "300", long-running: "yes"}}
      - {name: "V:Banned()", offset: 6, inline: false, reason: "noinline per IL/cached result", attributes: {samples: "30", modifiers: static}}
  - name: "A:Other()"
    variant: tier1
    attributes: {assembly: App, samples: "5"}
    calls: [{name: "V:Add()", offset: 2, inline: false, reason: "inline exceeds budget", attributes: {modifiers: aggressive-inlining}}]
  - {name: "A:Plain()", variant: tier1, attributes: {assembly: App}, calls: []}
  - {name: "A:Cold()", variant: tier0, attributes: {assembly: App, samples: "285"}, calls: []}
END
fails "FAILED --forced: 1 of 2 calls of marked methods was not inlined; not checked in 1 method never optimised" --forced
assert_contains out "not inlined: inline exceeds budget"
holds --forced --in A:Hot
holds --not-inlined V:Add --in A:Other --forced --in 'A:Hot A:Other'
assert_contains out "exempt: V:Add(): it is expected not to be inlined"
fails "Span:Fill() at 2" --forced --callee 'Span:*'
fails "no optimised code calls a marked method of yours" --forced --in A:Plain
fails "the root was never optimised" --forced --in A:Cold
fails "nothing tested 'A:Renamed'" --forced --in 'A:Hot A:Renamed'

for share in 5% 0.05 .05; do
    fails "FAILED --hot 5%: 1 callee with more of the time was not inlined" --hot "$share"
done
assert_contains out "8.0% of the time"
assert_contains out "not checked in unoptimised code, which has 28%"
assert_contains out "not checked in precompiled or native code, which has 30%"
holds --hot 10%
assert_contains out "exempt: V:Log(), with 20.0%: it is marked not to be inlined"
assert_contains out "exempt: V:Sort(), with 30.0%: its time is in long loops"
holds --hot 5% --not-inlined V:Step
fails "V:Banned() at 6" --hot 2% --not-inlined V:Step
fails "no optimised code with that much of the time" --hot 5% --in A:Other
fails "has such a call" --hot 5% --callee V:Renamed
fails "2 of 3 expectations failed" --hot 5% --forced --not-inlined V:Log
for share in 5 1 0 100% -5% 5%% 0x.1 1e-2 nan % ''; do
    refused "written like 5% or 0.05" app.yaml --hot "$share"
done
refused "--hot 0.5% needs 2000 CPU samples to tell, and the run gave 1000" app.yaml --hot 0.5%
refused "the recording has none" <(sed 1d app.yaml) --hot 5%
refused "--at cannot narrow --forced" app.yaml --forced --at 1
refused "--callee needs --forced or --hot" app.yaml --inlined V:Add --callee V:Add

# A test framework's marked methods are not the user's.
cat >host.yaml <<'END'
methods:
  - name: "Xunit.Runner:Run()"
    attributes: {assembly: xunit.core}
    calls: [{name: "Xunit.Assert:True()", offset: 1, attributes: {assembly: xunit.assert, modifiers: aggressive-inlining}}]
END
run 1 inlay expect host.yaml --forced
assert_contains out "no optimised code calls a marked method of yours"
run 0 inlay expect host.yaml --forced --callee '*'
