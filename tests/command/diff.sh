#!/usr/bin/env bash
# inlay diff
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

command -v jq >/dev/null || skip "jq is not installed"

# call NAME OFFSET REASON [CALLS], failure NAME OFFSET REASON, method NAME SIZE CALLS
call() { echo "<Inline><Name>$1</Name><Offset>$2</Offset><Reason>$3</Reason><Inlines>${4-}</Inlines></Inline>"; }
failure() { echo "<FailedInline><Name>$1</Name><Offset>$2</Offset><Reason>$3</Reason></FailedInline>"; }
method() { echo "<Method><Name>$1</Name><HotSize>$2</HotSize><Inlines>${3-}</Inlines></Method>"; }
script() { printf '%s\n' '<InlineForest><Methods>' "$@" '</Methods></InlineForest>'; }

script "$(method 'A:Small()' 40 "$(call 'A:F()' 1 tiny)")" \
    "$(method 'A:Same(ushort)' 10 "$(call 'A:F()' 1 tiny)")" \
    "$(method 'A:Large()' 100 "$(call 'A:Kept()' 1 tiny "$(failure 'A:G()' 2 large)")$(call 'A:F()' 9 tiny)")" \
    "$(method 'A:Gone()' 10 "$(call 'A:F()' 1 tiny)")" >a.xml
script "$(method 'A:Small()' 35 "$(failure 'A:F()' 1 'say "no"&#10;.')")" \
    "$(method 'A:Same(char)' 12 "$(call 'A:F()' 3 other)")" \
    "$(method 'A:Large()' 160 "$(call 'A:Kept()' 6 tiny "$(call 'A:G()' 2 hot "$(call 'A:H()' 0 tiny)")")$(call 'A:F()' 14 tiny)")" \
    "$(method 'A:Fresh()' 10)" >b.xml

run 1 inlay diff a.xml b.xml
assert_same out <<'END'
A:Large(): 2 gained, 0 lost, 100 -> 160 bytes (+60)
  A:Kept() at 6
+   A:G() at 2: large -> hot
+     A:H() at 0: tiny

A:Small(): 0 gained, 1 lost, 40 -> 35 bytes (-5)
- A:F() at 1: tiny -> say "no"\x0a.

only in a.xml: A:Gone(), with 1 inline

1 method only in a.xml: 1 inline
1 method only in b.xml: 0 inlines
2 of 3 methods changed: 2 inlines gained, 1 lost, 140 -> 195 bytes (+55)
END

run 1 inlay diff a.xml - --json <b.xml
json() { jq -c "$1" out; }
assert_equal "$(json .totals)" \
    '{"compared":3,"changed":2,"gained":2,"lost":1,"size_change":55,"only_in_a":1,"only_in_b":1,"by_guess":0}'
assert_equal "$(json '.methods | map([.name, .size_change, .a.size, .b.size])')" \
    '[["A:Large()",60,100,160],["A:Small()",-5,40,35],["A:Gone()",null,10,null]]'
assert_equal "$(json '[.methods[0] | recurse(.calls[]) | select(.change) | [.change, .a.offset, .b.offset]]')" \
    '[["none",1,6],["gained",2,2],["gained",null,0]]'
assert_equal "$(json '.methods[1].calls[0] | [.change, .b.inline, .b.reason]')" '["lost",false,"say \"no\"\\x0a."]'

# One forest in many dialects: with and without names, failures and exact offsets.
for sample in x2-decimal.xml x4-hex.xml x5-success-attribute.xml replay-hex.xml t3-ordinal-token.txt \
    t7-verbose.txt t8-brief.txt; do
    run 0 inlay diff "$SAMPLES/$sample" "$SAMPLES/x6-current.xml"
    run 0 inlay diff "$SAMPLES/x6-current.xml" "$SAMPLES/$sample"
    assert_matches out '^0 of [23] methods changed'
done

script "$(method 'A:Small()' 40 "$(call 'A:F()' 1 tiny)")" >one.xml
script "$(method 'A:Small()' 50 "$(call 'A:F()' 1 tiny)$(call 'A:F()' 6 tiny)")" >two.xml
run 1 inlay diff one.xml two.xml
assert_matches out '^\+ A:F\(\) at 6: no such call -> tiny .*pairing is uncertain'

sed 's|<Methods>|<Rules><Rule><Callee>F</Callee><Verdict>noinline</Verdict></Rule></Rules>&|' one.xml >ruled.xml
run 1 inlay diff one.xml ruled.xml
assert_contains out "rules of ruled.xml: --noinline 'F'"
run 0 inlay diff ruled.xml ruled.xml

# A fallback changes what a script means, wherever it is stated. Spelling out the default does not.
sed 's|<Methods>|<UnlistedMethods>jit</UnlistedMethods>&|' one.xml >open.xml
run 1 inlay diff one.xml open.xml
assert_contains out "unlisted methods: noinline -> jit"
run 1 inlay diff one.xml open.xml --json
assert_equal "$(json '[.fallbacks_differ, .fallbacks.a.unlisted_methods, .fallbacks.b.unlisted_methods]')" '[true,"noinline","jit"]'
sed 's|>jit<|>noinline<|' open.xml >closed.xml
run 0 inlay diff one.xml closed.xml
sed 's|<HotSize>|<UnlistedCalls>jit</UnlistedCalls>&|' one.xml >root.xml
run 1 inlay diff one.xml root.xml
assert_matches out '^A:Small\(\): .*\(unlisted calls: noinline -> jit\)$'
sed 's|<Offset>|<UnlistedCalls>inline</UnlistedCalls><Id>00000000000000ab</Id>&|' one.xml >call.xml
run 1 inlay diff one.xml call.xml --json
assert_equal "$(json '.methods[0].calls[0] | [.change, .a.id, .b.id, .b.unlisted_calls]')" '["none",null,"00000000000000ab","inline"]'

run 2 inlay diff a.xml missing.xml
run 2 inlay diff - - <a.xml
