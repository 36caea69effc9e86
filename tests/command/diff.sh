#!/usr/bin/env bash
# inlay diff
# shellcheck disable=SC2016 # a backquote is part of a generic class's name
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

# Filters. A call counts if it passes in either script, and its parents are shown.
run 1 inlay diff a.xml b.xml --callee H
assert_same out <<'END'
A:Large(): 1 gained, 0 lost, 100 -> 160 bytes (+60)
  A:Kept() at 6
+   A:G() at 2: large -> hot
+     A:H() at 0: tiny

1 of 1 method changed: 1 inline gained, 0 lost, 100 -> 160 bytes (+60)
END
totals() {
    inlay diff --json "$@" >out || true
    json '.totals | [.changed, .gained, .lost]'
}
assert_equal "$(totals a.xml b.xml --failed)" '[2,1,1]'
assert_equal "$(totals a.xml b.xml --reason large)" '[1,1,0]'
assert_equal "$(totals a.xml b.xml --depth 1)" '[1,0,1]'
run 0 inlay diff a.xml b.xml --method Same
run 1 inlay diff a.xml b.xml --method Gone
run 2 inlay diff a.xml b.xml --method Absent
assert_contains err "no method matches 'Absent'"

# How far a tiered run gets is no change. By default, only the code that both runs ended with is compared.
# tiered NAME VARIANT [CALLS]
tiered() { method "$1" 10 "${3-}" | sed "s|<HotSize>|<Variant>$2</Variant>&|"; }
cold=$(failure 'A:F()' 1 cold) hot=$(call 'A:F()' 1 hot)
script "$(tiered 'A:Both()' tier1+instrumented "$cold")" "$(tiered 'A:Both()' tier1 "$hot")" \
    "$(tiered 'A:Halfway()' tier1+instrumented "$cold")" "$(tiered 'A:Late()' tier0)" \
    "$(tiered 'A:Loop()' tier1+osr@9 "$cold")" >short.xml
script "$(tiered 'A:Both()' tier1+instrumented "$hot")" "$(tiered 'A:Both()' tier1 "$hot")" \
    "$(tiered 'A:Halfway()' tier1+instrumented "$cold")" "$(tiered 'A:Halfway()' tier1 "$hot")" \
    "$(tiered 'A:Late()' tier0)" "$(tiered 'A:Late()' tier1 "$hot")" "$(tiered 'A:Precompiled()' tier1 "$hot")" \
    "$(tiered 'A:Loop()' tier1 "$hot")" >long.xml
run 0 inlay diff short.xml long.xml
assert_same out <<'END'
2 methods of short.xml not compared: the other run did not reach the same tier
4 methods of long.xml not compared: the other run did not reach the same tier
0 of 1 method changed: 0 inlines gained, 0 lost
END
run 0 inlay diff long.xml short.xml --final --by callee --json
assert_equal "$(json '[.callees, .not_compared]')" '[[],{"a":4,"b":2}]'
assert_equal "$(totals short.xml long.xml --all-tiers)" '[2,2,0]'
run 2 inlay diff short.xml long.xml --all-tiers --final
# A change in the last tier still counts, as does a method that is optimised at its first call.
script "$(tiered 'A:Both()' tier1 "$cold")" >changed.xml
assert_equal "$(totals long.xml changed.xml)" '[1,0,1]'
script "$(tiered 'A:Both()' tier1 "$hot")" "$(tiered 'A:Eager()' untiered "$hot")" >eager.xml
run 1 inlay diff long.xml eager.xml
assert_contains out 'only in eager.xml: A:Eager(), with 1 inline'
# So does a method that the JIT has declined to optimise, as it does one that has grown too large.
declined() { tiered "$@" | sed 's|<HotSize>|<Attribute Name="optimised">no</Attribute>&|'; }
script "$(tiered 'A:Both()' tier1 "$hot")" "$(tiered 'A:Late()' tier0)" "$(declined 'A:Late()' tier1)" >large.xml
run 1 inlay diff long.xml large.xml
assert_contains out '- A:F() at 1: hot -> the method was not optimised'
assert_contains out '1 of 2 methods changed: 0 inlines gained, 1 lost'
script "$(declined 'A:Eager()' untiered)" >debug.xml
assert_equal "$(totals debug.xml eager.xml)" '[1,1,0]'
run 2 inlay diff debug.xml debug.xml
# A comparison of nothing does not pass.
run 2 inlay diff short.xml long.xml --method Late
assert_contains err 'nothing was compared'
script "$(tiered 'A:Late()' tier0)" >quick.xml
run 2 inlay diff quick.xml quick.xml

# Inside a forced call the JIT decides. A recording of its refusal agrees with that, and one of a veto does not.
script "$(method 'A:M()' 10 "$(failure 'A:Big()' 1 large)")" >plain.xml
inlay edit plain.xml --inline Big -o forced.xml >/dev/null
inside() { script "$(method 'A:M()' 10 "$(call 'A:Big()' 1 'accepted by log replay' "$(failure 'A:G()' 2 "$1")")")"; }
inside large >refused.xml
inside 'rejected by log replay' >vetoed.xml
run 0 inlay diff forced.xml refused.xml
run 1 inlay diff forced.xml vetoed.xml
assert_contains out 'A:Big() at 1 (unlisted calls: jit -> noinline)'

# Samples put the hot method first, and source lines are printed where they are known.
attribute() { echo "<Attribute Name=\"$1\">$2</Attribute>"; }
sed -e "s|<Methods>|$(attribute samples 200)&|" \
    -e "s|<HotSize>35|$(attribute samples 150)$(attribute file /src/A.cs)$(attribute first-line 7)&|" \
    -e "s|<Reason>say|$(attribute call-line 9)&|" b.xml >sampled.xml
run 1 inlay diff a.xml sampled.xml
head -n 2 out >first
assert_same first <<'END'
A:Small() (A.cs:7): 0 gained, 1 lost, 40 -> 35 bytes (-5), 75.0% of samples
- A:F() at 1 (A.cs:9): tiny -> say "no"\x0a.
END
run 1 inlay diff a.xml sampled.xml --json
assert_equal "$(json '.methods[0] | [.a.samples, .b.samples, .calls[0].b.file, .calls[0].b.line]')" '[null,150,"/src/A.cs",9]'

# By callee. Block's constructor was edited, and the runtime had cached its first refusal.
cached='noinline per IL/cached result'
sized() { sed "s|<Offset>|<ILSize>$1</ILSize>&|"; }
marked() { sed 's|<Offset>|<Attribute Name="modifiers">static no-inlining</Attribute>&|'; }
many() { for offset in "${@:4}"; do "$1" "$2" "$offset" "$3"; done; }
script "$(method 'A:One()' 10 "$(failure 'N.Block:.ctor()' 1 ldsfld | sized 20)$(many failure 'N.Block:.ctor()' "$cached" 2 3)")" \
    "$(method 'A:Two()' 10 "$(many failure 'N.List`1[int]:Add(int)' cold 1 2 3)$(failure 'N.List`1[long]:Add(long)' 4 cold)")" \
    "$(method 'A:Three()' 10 "$(many call 'N.Noise:F()' hot 1 2 3)$(many failure 'N.Noise:F()' cold 4 5)")" \
    "$(method 'A:Four()' 10 "$(failure 'N.Noise:F(int)' 1 "$cached" | marked)")" >before.xml
script "$(method 'A:One()' 10 "$(call 'N.Block:.ctor()' 1 fine "$(call 'N.Span:.ctor()' 1 tiny)" | sized 24)$(many call 'N.Block:.ctor()' fine 2 3)")" \
    "$(method 'A:Two()' 10 "$(many call 'N.List`1[int]:Add(int)' hot 1 2 3)$(call 'N.List`1[long]:Add(long)' 4 hot)")" \
    "$(method 'A:Three()' 10 "$(many failure 'N.Noise:F()' cold 1 2 3)$(many call 'N.Noise:F()' hot 4 5)")" \
    "$(method 'A:Four()' 10 "$(call 'N.Noise:F(int)' 1 tiny)")" >after.xml
run 1 inlay diff before.xml after.xml --by callee
head -n 4 out >first
assert_same first <<'END'
Block:.ctor        +3 sites  ldsfld -> fine; its IL went from 20 to 24 bytes
N.Noise:F(int)      +1 site  noinline per IL/cached result -> tiny; its no-inline attribute was removed
List`1:Add         +4 sites  cold -> hot
N.Noise:F()     +2 -3 sites  hot -> cold
END
run 1 inlay diff before.xml after.xml --by callee --json
assert_equal "$(json '.callees[0] | [.name, .gained, .inside, .edit, .a.reason, .b.il_size]')" '["N.Block:.ctor()",3,1,"il_size","ldsfld",24]'
# A row's label is a pattern for its sites.
assert_equal "$(totals before.xml after.xml --callee 'List`1:Add')" '[1,4,0]'
run 1 inlay diff before.xml after.xml --by callee --top 1
assert_contains out "and 3 other callees"
run 0 inlay diff before.xml before.xml --by callee
run 2 inlay diff before.xml after.xml --by site

run 2 inlay diff a.xml missing.xml
run 2 inlay diff - - <a.xml

# Two sampled recordings. timed VERSION SIZE INLINED HOT WARM: in the run, a millisecond is one sample.
timed() {
    local find='inline: false, reason: too many il bytes' steady=$4 warm=$5
    [ "$3" = no ] || find='reason: profitable inline'
    cat <<END
attributes: {id-scheme: dotnet-2, dotnet-version: $1, samples: '2000',
  time-tree: '1,run;f,other,native,x,,,;n,1,0,0,2000000000,2000;end'}
methods:
- name: 'App:Steady()'
  id: 0x1
  attributes: {samples: '$steady'}
  calls:
  - {name: 'Map:Find()', id: 0x3, offset: 1, il-size: $2, $find, attributes: {total-samples: '$steady'}}
  - {name: 'Map:Find()', id: 0x3, offset: 2, il-size: $2, $find}
- name: 'App:Warm()'
  id: 0x2
  attributes: {samples: '50'}
  calls:
  - {name: 'Cart:Total()', id: 0x4, offset: 1, il-size: 200, $find, attributes: {total-samples: '$warm'}}
END
}
timed 8.0.15 299 no 0 300 >timed-8.yaml
timed 10.0.12 297 yes 0 40 >timed-10.yaml
run 1 inlay diff timed-8.yaml timed-10.yaml --by callee
assert_same <(head -n 6 out) <<'END'
Cart:Total   +1 site  300 -> 40 ms  too many il bytes -> profitable inline; .NET 10.0.12 allows a larger callee here
Map:Find    +2 sites                too many il bytes -> profitable inline; .NET 10.0.12 allows a larger callee here

a time is that of the sites, with all that they inline and call
the version differs, which can change any decision: .NET 8.0.15 -> .NET 10.0.12
CPU time of the whole run: 2000 -> 2000 ms
END
run 1 inlay diff timed-8.yaml timed-10.yaml --by callee --json
assert_equal "$(json '[.runs.b.version, (.callees[] | [.edit, .limit_differs, .a.seconds])]')" \
    '[".NET 10.0.12",[null,true,0.3],[null,true,0]]'

# The hotter method comes second, since its time is the same: 400 of its own and 400 in the call, then 800.
timed 10.0.12 299 no 400 300 >timed-a.yaml
timed 10.0.12 297 yes 800 40 >timed-b.yaml
run 1 inlay diff timed-a.yaml timed-b.yaml
assert_same <(grep '^App' out) <<'END'
App:Warm(): 1 gained, 0 lost, 2.5% -> 2.5% of samples; with the calls that changed, 350 -> 50 ms
App:Steady(): 2 gained, 0 lost, 20.0% -> 40.0% of samples; with the calls that changed, 800 -> 800 ms
END

# A size is the cause if it crosses the limit, even in another version; but not if the larger callee is inlined.
edit_of_find() {
    timed "$1" "$2" no 0 0 >timed-a.yaml
    timed 10.0.12 "$3" yes 0 0 >timed-b.yaml
    run 1 inlay diff timed-a.yaml timed-b.yaml --by callee --json --callee Find
    json '.callees[0] | [.edit, .limit_differs]'
}
assert_equal "$(edit_of_find 8.0.15 101 99)" '["il_size",false]'
assert_equal "$(edit_of_find 10.0.12 299 297)" '["il_size",false]'
assert_equal "$(edit_of_find 10.0.12 150 160)" '[null,false]'
