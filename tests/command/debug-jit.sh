#!/usr/bin/env bash
# What a real Debug JIT writes: XML whose calls have no names, and text trees with no hashes.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp "$SOURCE_DIR"/tests/data/debug-jit/{two.txt,two.xml,tiered.xml} .

# Two assemblies share a token, and each form knows only a part of a method's identity.
for pair in "two.txt two.xml" "two.xml two.txt"; do
    # shellcheck disable=SC2086 # two words
    run 0 inlay diff $pair
    assert_same out <<<"0 of 15 methods changed: 0 inlines gained, 0 lost"
done
run 0 inlay edit two.txt -o edited.xml --noinline Lib:Inc
run 0 inlay rebase edited.xml two.xml -o rebased.xml
assert_contains out "vetoed Lib:Work(int):int > Lib:Inc(int):int at 1"
assert_equal "$(printf '%s\n' '06000003:0986b924 06000001:0@1' '06000003:590fd524 06000001:0@1' | inlay query rebased.xml | xargs)" \
    "noinline inline"

# A token is a pattern, as show prints it and as the file spells it.
for token in 06000001 0x06000001 0x6000001 100663297 06000001:0; do
    run 0 inlay edit two.xml -o out.xml --noinline "$token"
    assert_contains out "3 vetoed"
done
run 0 inlay edit two.xml -o out.xml --noinline 06000001:7e869b01
assert_contains out "vetoed Work > 06000001:7e869b01 at 1"
assert_contains out "1 vetoed"
run 0 inlay edit two.xml -o out.xml --noinline 06000001 --in 06000003:590fd524
assert_contains out "2 vetoed"
run 1 inlay edit two.xml -o out.xml --noinline 06000009
run 0 inlay show two.xml --method 06000003 --callee 06000001:7e869b01 --brief
assert_same out <<'END'
Inlines into Work:
  [INLINED: below ALWAYS_INLINE size] 06000001:7e869b01
END

# A call takes its name from the root with the same identity.
run 0 inlay edit two.xml -o out.xml --inline Work
assert_contains out "forced Main > Work at 6"
run 0 inlay show two.xml --callee Work
assert_matches out 'FAILED.*\] Work$'

# A method's record at tier 0 has no inlines to lose.
run 0 inlay check tiered.xml
assert_same out <<<"tiered.xml: 0 problems, 0 notes"
