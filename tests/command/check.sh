#!/usr/bin/env bash
# inlay check
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

for sample in "$SAMPLES"/*.xml; do
    run 0 inlay check "$sample"
done
run 0 inlay check - <"$SAMPLES/x6-current.xml"
assert_same out <<<"<stdin>: 0 problems, 0 notes"
assert_empty err

# Every problem is listed, not only the first.
cat >damaged.xml <<'END'
<InlineForest><Methods>
<Method><Token>06000001</Token><ILSize>big</ILSize></Method>
<Method><Token>06000002</Token><Ofset>1</Ofset></Method>
<Method><Token>06000003</Token><Hash>xyz</Hash></Method>
<Method><Token>06000004</Token>
END
run 1 inlay check damaged.xml
assert_same out <<<"damaged.xml: 4 problems, 0 notes"
assert_matches err '^damaged.xml:2:[0-9]+: '
assert_matches err '^damaged.xml:3:[0-9]+: .*Ofset'
assert_matches err '^damaged.xml:4:[0-9]+: '

# A script that cannot be loaded is a negative answer; a file that cannot be read is trouble.
run 1 inlay check - <<<'<!DOCTYPE x><InlineForest/>'
assert_matches err '^<stdin>:1:[0-9]+: .*DOCTYPE'
assert_same out <<<"<stdin>: 1 problem, 0 notes"
run 2 inlay check missing.xml
assert_empty out

# call ELEMENT NAME OFFSET [CALLS], and method NAME CALLS [FIELDS]
call() {
    echo "<$1><Name>C:$2()</Name>${3:+<Offset>$3</Offset>}<Inlines>${4-}</Inlines></$1>"
}
method() {
    echo "<Method><Name>C:$1()</Name>${3-}<Inlines>$2</Inlines></Method>"
}
forest() {
    echo "<InlineForest><Methods>$*</Methods></InlineForest>"
}
a=$(call Inline A 1) b=$(call Inline B 2) not_a=$(call FailedInline A 1)

forest "$(method Reordered "$a$b")" "$(method Reordered "$b$a$(call FailedInline D 3)")" \
    "$(method Tiers "$a" '<Variant>tier1</Variant>')" "$(method Tiers "$b" '<Variant>untiered</Variant>')" \
    "$(method Twice "$a$a")" "$(method Exception "$(call Inline A '')$(call FailedInline A 0)")" >agree.xml
run 0 inlay check agree.xml
assert_empty err

forest "$(method Roots "$a" '<Variant>tier1</Variant>')" "$(method Roots "$b" '<Variant>tier1</Variant>')" \
    "$(method Verdicts "$(call Inline B -1 "$not_a$a")")" \
    "$(method Inner "$(call Inline D '' "$a")$(call Inline D '' "$b")")" >disagree.xml
run 0 inlay check disagree.xml
assert_same out <<<"disagree.xml: 0 problems, 3 notes"
assert_same err <<'END'
disagree.xml: note: C:Roots() [tier1] is listed again with other inlines, which are never replayed
disagree.xml: note: C:Verdicts() > C:B() at ? > C:A() at 1 is listed as both inlined and not; the inline wins
disagree.xml: note: C:Inner() > C:D() at any offset is listed again with other inlines, which are never replayed
END

# A duplicate with no inlines loses none, but its veto may be overruled.
forest "$(method Empty '')" "$(method Empty "$a")" "$(method Vetoed "$a")" "$(method Vetoed "$not_a")" >empty.xml
run 0 inlay check empty.xml
assert_same err <<<"empty.xml: note: C:Vetoed() is listed again with a failed call that its first entry inlines; the inline wins"

forest "$(for i in {1..12}; do method "M$i" "$a$not_a"; done)" >many.xml
run 0 inlay check many.xml
assert_contains err "and 2 more; --verbose lists them"
assert_lacks err M11
run 0 inlay check many.xml --verbose
assert_equal "$(grep -c "the inline wins" err)" 12

# A tree with no offsets or tokens is warned of when it is read. What has no identity is noted in any form.
run 1 inlay check "$SAMPLES/t8-brief.txt"
assert_matches err 't8-brief.txt:[0-9]+:[0-9]+: '
unidentified="<Token>00000000</Token><Offset>1</Offset>"
run 0 inlay check - < <(forest "$(method M "<Inline>$unidentified</Inline><FailedInline>$unidentified</FailedInline>")")
assert_same err <<<"<stdin>: note: C:M() > <unknown> at 1 has no token, hash or id, so it is never replayed"

# Hand edits that replay will not follow.
cat >edited.yaml <<'END'
methods:
- name: "C:M()"
  calls:
  - {name: "C:Vetoed()", offset: 1, inline: false, calls: [{name: "C:A()"}, {name: "C:B()", inline: false}]}
  - {name: "C:Large", offset: 2, inline: false, token: 0x06000002, id: 7}
  - {name: "C:Large(int)", offset: 2}
  - {name: "C:Large(int)", offset: 3}
  - {name: "C:Larger(int)", offset: 2}
END
run 0 inlay check edited.yaml
assert_same err <<'END'
edited.yaml: note: C:M() > C:Vetoed() at 1 > C:A() at any offset is inside a call that is not inlined, so it is never replayed
edited.yaml: note: C:M() > C:Large(int) at 2 is also listed as a failure with an id, which wins; edit that entry instead
END
