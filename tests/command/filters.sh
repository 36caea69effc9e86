#!/usr/bin/env bash
# The filters that show, stats, diff and convert share.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cat >app.yaml <<'END'
version: 1
methods:
  - name: "Shop:Main()"
    attributes: {assembly: Shop, hot-size: "80"}
    calls:
      - name: "List:Add(int)"
        offset: 1
        reason: profitable inline
        attributes: {assembly: System.Collections}
        calls:
          - {name: "List:Grow()", offset: 2, inline: false, reason: "too many il bytes", attributes: {note: kept}}
          - {name: "List:Check()", offset: 3, reason: "below [ALWAYS] size"}
      - {name: "Shop:Log()", offset: 4, inline: false, reason: "has exception handling"}
  - name: "List:Grow()"
    attributes: {assembly: System.Collections}
    calls:
      - {name: "List:Check()", offset: 5, reason: "below [ALWAYS] size"}
  - {name: "Shop:Log()", attributes: {assembly: Shop}, calls: []}
END

# The names of the methods and calls that show prints, without their classes.
shown() {
    inlay show --brief "$@" | sed -n 's/.*:\([A-Za-z]*\)().*/\1/p; s/.*:\(Add\)(int).*/\1/p' | xargs
}

assert_equal "$(shown app.yaml --assembly shop)" "Main Add Grow Check Log Log"
assert_equal "$(shown app.yaml --assembly bin/Shop.dll --depth 1)" "Main Add Log Log"
assert_equal "$(shown app.yaml --assembly 'System.*')" "Grow Check"
assert_equal "$(shown app.yaml --depth 0)" "Main Grow Log"
assert_equal "$(shown app.yaml --failed)" "Main Add Grow Log"
assert_equal "$(shown app.yaml --failed --depth 1)" "Main Log"
assert_equal "$(shown app.yaml --reason 'IL bytes')" "Main Add Grow"
assert_equal "$(shown app.yaml --reason 'many*bytes' --reason exception)" "Main Add Grow Log"
assert_equal "$(shown app.yaml --reason '[always]' --method Grow)" "Grow Check"

# A pattern that matches nothing is told apart from filters that together leave nothing.
run 1 inlay show app.yaml --assembly System
assert_contains err "no assembly matches 'System'"
run 1 inlay show "$SAMPLES/x6-current.xml" --assembly Demo
assert_contains err "the script names no assemblies"
run 1 inlay stats app.yaml --reason budget
assert_contains err "no reason matches 'budget'"
run 1 inlay show app.yaml --callee Check --failed
assert_same err <<<"inlay: nothing in the script passes the filters"
assert_empty out
run 2 inlay show app.yaml --depth deep

# stats counts the chosen calls, and not their parents.
run 0 inlay stats app.yaml --failed
assert_equal "$(head -n 3 out | xargs)" "methods 1 inlines 0 failures 2"

# convert keeps attributes, and a replay leaves the calls that were cut to the JIT.
run 0 inlay convert app.yaml --callee Grow -o cut.yaml
assert_equal "$(shown cut.yaml)" "Main Add Grow"
assert_contains cut.yaml kept
assert_contains cut.yaml hot-size
assert_equal "$(grep -c 'unlisted-calls: jit' cut.yaml)" 2
run 0 inlay convert app.yaml --assembly Shop -o -
assert_lacks out 'unlisted-calls: jit'
run 1 inlay convert app.yaml --callee Check --failed -o nothing.yaml
[ ! -e nothing.yaml ] || fail "an empty selection was written"

# Each compilation here that is its method's last optimised one has a call named Yes.
compilation() {
    echo "  - {name: \"A:$1()\", variant: $2, attributes: {${4:-}}, calls: [${3:+{name: \"A:$3()\", offset: 1\}}]}"
}
{
    echo methods:
    compilation Tiered tier0
    compilation Tiered tier1+instrumented No
    compilation Tiered tier1 Yes
    compilation Tiered tier1+osr@5 No
    compilation Warming tier1+instrumented Yes
    compilation Loops tier0+instrumented
    compilation Loops tier1+osr@5 No
    compilation Loops tier1+osr@9 Yes
    compilation Loops tier1+osr@5 Yes
    compilation Cold tier0
    compilation Switched tier0+optimised Yes
    compilation SwitchedInFirstRelease tier0 Yes
    compilation Debug untiered '' 'optimised: "no"'
    compilation Dumped any No
    compilation Dumped any Yes
    compilation Precompiled tier1 Yes
    compilation Precompiled prejit No
    compilation Shared tier1 Yes 'process: "a (1)"'
    compilation Shared tier1 Yes 'process: "a (2)"'
} >tiers.yaml
run 0 inlay show tiers.yaml --final --brief
assert_lacks out A:No
assert_equal "$(grep -c A:Yes out) $(grep -c '^Inlines into' out)" "10 10"
assert_equal "$(grep -c A:Yes tiers.yaml)" 10

# Each item of a list must match, as if it had an option of its own.
assert_equal "$(shown app.yaml --method 'Shop:Log List:Grow')" "Grow Check Log"
for option in --method --callee; do
    run 1 inlay show app.yaml "$option" 'List:Grow List:Gone'
    assert_contains err "matches 'List:Gone'"
done

# A reason is found in each form that a command prints it in.
cat >cached.yaml <<'END'
methods:
- name: "A:Root()"
  calls:
  - {name: "A:Traced()", offset: 1, inline: false, reason: noinline per IL/cached result,
     attributes: {first-reason: cannot get method info, first-root: "A:Other()"}}
  - {name: "A:Marked()", offset: 2, inline: false, reason: noinline per IL/cached result,
     attributes: {modifiers: no-inlining}}
END
assert_equal "$(shown cached.yaml --reason 'cannot get method info')" "Root Traced"
assert_equal "$(shown cached.yaml --reason 'NoInlining attribute')" "Root Marked"
assert_equal "$(shown cached.yaml --reason 'IL/cached')" "Root Traced Marked"
