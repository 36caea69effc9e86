#!/usr/bin/env bash
# inlay rebase
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

verdicts() {
    printf '%s\n' "${@:2}" | inlay query "$1" | xargs
}

cat >old.yaml <<'END'
rules: [{callee: Trace, offset: 3, inline: false}]
methods:
  - name: "A:Main()"
    token: 0x06000001
    calls:
      - {name: "A:Twice()", token: 0x06000002, offset: 0, calls: []}
      - {name: "A:Twice()", token: 0x06000002, offset: 5, inline: false, reason: by hand}
      - name: "A:Big(int)"
        token: 0x06000003
        offset: 10
        calls:
          - {name: "A:Inner()", token: 0x06000004, offset: 2, inline: false}
      - {name: "A:More()", token: 0x06000005, offset: 15, inline: false}
      - {name: "A:Removed()", token: 0x06000006, offset: 20, calls: []}
  - name: "A+<>c:<Main>b__4_1()"
    token: 0x06000007
    calls: [{name: "A:Twice()", token: 0x06000002, offset: 1, inline: false}]
  - {name: "A:Deleted()", token: 0x06000008, calls: [{name: "A:Twice()", token: 0x06000002, offset: 1}]}
END
cat >new.yaml <<'END'
unlisted-methods: jit
methods:
  - name: "A:Main()"
    token: 0x06000002
    calls:
      - {name: "A:Added()", token: 0x06000001, offset: 0, calls: []}
      - {name: "A:Twice()", token: 0x06000003, offset: 5, calls: []}
      - {name: "A:Twice()", token: 0x06000003, offset: 10, calls: []}
      - {name: "A:Big", token: 0x06000004, id: 0x4, offset: 15, inline: false}
      - {name: "A:More()", token: 0x06000006, offset: 20, calls: []}
      - {name: "A:More()", token: 0x06000006, offset: 25, calls: []}
  - name: "A:Big(int)"
    token: 0x06000004
    id: 0x4
    calls:
      - {name: "A:Inner()", token: 0x06000005, offset: 7, calls: []}
      - {name: "A:Added()", token: 0x06000001, offset: 9, calls: []}
  - name: "A+<>c:<Main>b__5_1()"
    token: 0x06000008
    calls: [{name: "A:Twice()", token: 0x06000003, offset: 1, calls: []}]
END

run 0 inlay rebase old.yaml new.yaml -o out.xml
assert_same out <<'END'
vetoed A:Main() > A:Twice() at 10
forced A:Main() > A:Big(int) at 15
vetoed A:Main() > A:Big(int) at 15 > A:Inner() at 7
vetoed A+<>c:<Main>b__5_1() > A:Twice() at 1
paired 2 of 3 methods and carried 5 decisions, which force 1 call and veto 3
not carried: 1 method and 1 call not found, 1 callee whose calls changed
END
assert_contains err 'A:Main(): the number of calls of A:More() changed from 1 to 2'
assert_contains err 'A:Main() > A:Removed() at 20: the new script has no such call'
assert_contains err 'A:Deleted(): no method'
assert_contains err "--noinline 'Trace' --at 3 was kept"
main=06000002:0 big=06000004:0
assert_equal "$(verdicts out.xml "$main 06000001:0@0" "$main 06000003:0@5" "$main 06000003:0@10")" 'inline inline noinline'
assert_equal "$(verdicts out.xml "$main 06000006:0@20" "$main 06000006:0@25")" 'inline inline'
assert_equal "$(verdicts out.xml "$main $big@15" "$main $big@15 06000005:0@7" "$main $big@15 06000001:0@9")" \
    'inline noinline unlisted'
assert_equal "$(verdicts out.xml "$big 06000005:0@7" '06000008:0 06000003:0@1')" 'inline noinline'
assert_contains out.xml '<UnlistedMethods>jit'
assert_contains out.xml '<UnlistedCalls>jit'
assert_contains out.xml '<Reason>by hand'
assert_contains out.xml '<Callee>Trace'

# A script rebased onto itself is unchanged.
run 0 inlay rebase "$SAMPLES/x6-current.xml" "$SAMPLES/x6-current.xml" -o same.xml
assert_empty err
inlay convert "$SAMPLES/x6-current.xml" -o - --to xml | assert_same same.xml

# A Checked JIT's dump has the offsets of statements. The result has the recording's.
inlay edit "$SAMPLES/x6-current.xml" -o dump.xml --noinline Add --at 12 >/dev/null
sed -i 's|<Offset>5<|<Offset>0<|; s|<Offset>12<|<Offset>0<|; s|<Offset>24<|<Offset>4294967295<|' dump.xml
run 0 inlay rebase dump.xml "$SAMPLES/x6-current.xml" -o out.xml
assert_empty err
assert_equal "$(verdicts out.xml '06000001:0 06000002:0@5' '06000001:0 06000002:0@12' '06000001:0 06000003:0@24')" \
    'inline noinline inline'

# In unchanged code, deleting an entry vetoes it.
method() {
    printf '<InlineForest><Methods><Method><Name>A:M()</Name><Token>06000001</Token><ILSize>%s</ILSize><Inlines>' "$1"
    for offset in "${@:2}"; do
        printf '<Inline><Name>A:F%s()</Name><Token>0600001%s</Token><Offset>%s</Offset></Inline>' "$offset"{,,}
    done
    echo '</Inlines></Method></Methods></InlineForest>'
}
method 20 1 >cut.xml
method 20 1 6 >whole.xml
method 25 1 6 >grown.xml
run 0 inlay rebase cut.xml whole.xml -o out.xml
assert_equal "$(verdicts out.xml '06000001:0 06000016:0@6')" noinline
run 0 inlay rebase cut.xml grown.xml -o out.xml
assert_equal "$(verdicts out.xml '06000001:0 06000016:0@6')" inline

# A Checked JIT's replay file has no sizes, and no other way to veto.
sed 's|<ILSize>20</ILSize>||' cut.xml >jit.xml
run 0 inlay rebase jit.xml whole.xml -o out.xml
assert_equal "$(verdicts out.xml '06000001:0 06000011:0@1' '06000001:0 06000016:0@6')" 'inline noinline'

# The calls below a failed call are carried, from either script, or else named.
# nested INLINE [INNER-TOKEN]
nested() {
    local inner=
    [[ -z ${2-} ]] || inner="{name: 'A:Inner()', token: $2, offset: 2}"
    echo "methods: [{name: 'A:M()', calls: [{name: 'A:Off()', offset: 1, inline: $1, calls: [$inner]}]}]"
}
nested false 0x06000003 >dormant.yaml
nested true 0x06000004 >live.yaml
nested false >bare.yaml
run 0 inlay rebase dormant.yaml dormant.yaml -o out.xml
inlay convert dormant.yaml -o - --to xml | assert_same out.xml
run 0 inlay rebase dormant.yaml live.yaml -o out.xml
assert_contains out "vetoed A:M() > A:Off() at 1"
assert_contains out.xml 06000004
run 0 inlay rebase bare.yaml dormant.yaml -o out.xml
assert_contains out.xml A:Inner
run 0 inlay rebase dormant.yaml bare.yaml -o out.xml
assert_contains err "A:M() > A:Off() at 1 > A:Inner() at 2: the new script has no such call"

# A rule follows its call. A new method has moved the tokens and a lambda, and Main has a new first statement.
call() { echo "{name: 'A:$1()', token: 0x0600000$2, offset: $3, calls: [${4-}]}"; }
root() { echo "- {name: '$1()', token: 0x0600000$2, calls: [$(IFS=, && echo "${*:3}")]}"; }
{
    echo methods:
    root A:Main 1 "$(call F 3 0)" "$(call F 3 5)" "$(call Gone 4 10)"
    root A:Other 2 "$(call F 3 5)"
    root 'A+<>c:<Main>b__4_0' 5 "$(call F 3 1)"
} >before.yaml
{
    echo methods:
    root A:Main 2 "$(call Added 1 0)" "$(call F 4 5)" "$(call F 4 10)"
    root A:Other 3 "$(call F 4 5)"
    root 'A+<>c:<Main>b__5_0' 6 "$(call F 4 1)"
} >after.yaml
# carry STATUS RULE [OLD]
carry() {
    rm -f out.xml
    echo "rules: [{$2, inline: false}]" | cat - "${3:-before.yaml}" >ruled.yaml
    run "$1" inlay rebase ruled.yaml after.yaml -o out.xml
    if (($1)); then
        assert_contains err 'cannot carry the rule'
        [ ! -e out.xml ] || fail 'a refused rebase wrote a script'
    fi
}
# The rules of the result, each as its callee, root and offset.
rules() {
    sed -n '/<Rules>/,/<\/Rules>/{s/<\/Rule>/;/; s/<Verdict>.*<\/Verdict>//; s/<[^>]*>/ /g; p}' out.xml | xargs
}
carry 0 'callee: F, root: Main, offset: 5'
assert_equal "$(rules)" 'F Main 10 ;'
assert_contains out "the rule --noinline 'F' --in 'Main' --at 5 became --noinline 'F' --in 'Main' --at 10"
carry 0 'callee: F, root: Other, offset: 5'
assert_equal "$(rules)" 'F Other 5 ;'
assert_lacks out became
# At 5 it would now also decide Main's first call, so it is divided by root.
carry 0 'callee: F, offset: 5'
assert_equal "$(rules | tr ';' '\n' | sort | xargs)" 'F A:Main 10 F A:Other 5'
carry 0 "callee: '06000003 Gone', root: '100663297'"
assert_equal "$(rules)" '06000004 Gone 06000002 ;'
carry 0 "callee: F, root: '*b__4_0'"
assert_contains out "became --noinline 'F' --in 'A+<>c:<Main>b__5_0'"
carry 1 'callee: Gone, offset: 10'
carry 1 "callee: '06000004'"
# Rules alone do not say where their calls were.
carry 1 'callee: F, root: Main, offset: 5' /dev/null
carry 1 "callee: '06000003'" /dev/null
carry 0 'callee: F, root: Other, offset: 5' /dev/null
carry 0 'callee: F' /dev/null

# Two calls of F change places, and the one that was vetoed must stay so.
# on LINE CALL, vetoed CALL, swapped OLD-CALLS NEW-CALLS
on() { echo "${2%\}}, attributes: {call-file: A.cs, call-line: '$1'}}"; }
vetoed() { echo "${1/calls: \[\]/inline: false}"; }
swapped() {
    { echo methods: && root A:Main 1 "$1"; } >before.yaml
    { echo methods: && root A:Main 1 "$2"; } >after.yaml
    run 0 inlay rebase before.yaml after.yaml -o out.xml
}
swapped "$(on 7 "$(call G 4 0)"), $(on 7 "$(vetoed "$(call F 3 5)")"), $(on 8 "$(call F 3 11)")" \
    "$(on 7 "$(call F 3 1)"), $(on 8 "$(call G 4 6)"), $(on 8 "$(call F 3 11)")"
assert_equal "$(verdicts out.xml '06000001:0 06000003:0@1' '06000001:0 06000003:0@11')" 'inline noinline'
swapped "$(vetoed "$(call F 3 1)"), $(call F 3 7 "$(call Two 6 9)")" \
    "$(call F 3 1 "$(call Two 6 9)"), $(call F 3 7 "$(call One 5 3)")"
assert_equal "$(verdicts out.xml '06000001:0 06000003:0@1' '06000001:0 06000003:0@7')" 'inline noinline'
# Without lines, it may be G that moved.
swapped "$(call G 4 0), $(vetoed "$(call F 3 5)"), $(call F 3 11)" "$(call F 3 1), $(call G 4 6), $(call F 3 11)"
assert_contains err 'the calls of A:F() may have changed places'
assert_lacks out vetoed

run 1 inlay rebase old.yaml "$SAMPLES/x6-current.xml" -o none.xml
assert_contains err 'no method in common'
[ ! -e none.xml ] || fail 'a refused rebase wrote a script'
run 2 inlay rebase old.yaml new.yaml

# A typed sidecar keeps its fallbacks, and its "calls: []" still inlines nothing.
recording=$SOURCE_DIR/tests/data/stored/1.0.0/dotnet-1.xml
echo 'methods: [{name: "Shop:Total(IPrice,int):int", calls: []}]' >typed.yaml
run 0 inlay rebase typed.yaml "$recording" -o typed.xml
run 0 inlay show typed.xml --method Shop:Total
assert_contains out 'Inline script: unlisted-methods=jit unlisted-calls=jit'
assert_matches out 'FAILED.*Shop:Gross'
