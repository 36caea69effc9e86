#!/usr/bin/env bash
# --via, --depth and --at, in the commands that read and write scripts.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/rules.sh
. "$SOURCE_DIR/tests/support/rules.sh"

# script FIRST SECOND: Hot inlines Right at these offsets.
script() {
    local leaf='{name: "A:Leaf()", offset: 1, calls: [], attributes: {call-file: /src/A.cs, call-line: '
    cat <<END
version: 1
methods:
- name: "A:Hot()"
  calls:
  - $leaf 9}}
  - {name: "A:Left()", offset: 7, calls: [$leaf 6}}]}
  - {name: "A:Right()", offset: $1, calls: [$leaf 7}}]}
  - {name: "A:Right()", offset: $2, calls: [$leaf 7}}]}
  - {name: "A:Area()", offset: 50, guarded: true, calls: []}
  - {name: "A:Area()", offset: 50, inline: false}
END
}
script 14 23 >old.yaml
script 23 32 >new.yaml

vetoed() {
    run 0 inlay edit old.yaml -o edited.yaml "$@"
    changes old.yaml edited.yaml | sed 's/A:Hot() > //; s/A://g' | paste -sd ,
}
assert_equal "$(vetoed --noinline Leaf --in Hot --via Left --at 1)" "Left@7 > Leaf@1"
assert_equal "$(vetoed --via Right@23 --noinline Leaf)" "Right@23 > Leaf@1"
assert_equal "$(vetoed --noinline Leaf --depth 1)" "Leaf@1"
assert_equal "$(vetoed --noinline Left --in Hot --noinline Leaf --via Right@14)" "Left@7,Right@14 > Leaf@1"
assert_equal "$(vetoed --noinline Leaf --at A.cs:9)" "Leaf@1"
assert_equal "$(vetoed --noinline Leaf --at src/A.cs:7)" "Right@14 > Leaf@1,Right@23 > Leaf@1"
assert_equal "$(vetoed --noinline Leaf --via Right@23 --at A.cs:7)" "Right@23 > Leaf@1"
run 1 inlay edit old.yaml -o edited.yaml --noinline Leaf --at rc/A.cs:7
run 1 inlay edit old.yaml -o edited.yaml --noinline Leaf --via Lefd
assert_contains err "--noinline 'Leaf' --via 'Lefd' matches no call that the script lists; did you mean 'A:Left'?"
run 2 inlay edit old.yaml -o edited.yaml --noinline Leaf --via Left --depth 1
run 2 inlay edit old.yaml -o edited.yaml --noinline Leaf --at A.cs:

run 0 inlay expect old.yaml --inlined Area --at 50,guarded --not-inlined Area --at 50,unguarded
# A path that leads nowhere tests nothing, so it does not pass as a call that is absent.
run 1 inlay expect old.yaml --not-inlined Leaf --in Hot --via Lefd
assert_contains out "no such call is on that path"

# A line that has no such call is one failure among the other results.
run 1 inlay expect old.yaml --inlined Leaf --at A.cs:5 --inlined Leaf --at A.cs:6
assert_contains out "FAILED --inlined 'Leaf' --at A.cs:5: the recording has no call of 'Leaf' at A.cs:5; the nearest is"
assert_contains out "ok --inlined 'Leaf' --via"
assert_equal "$(tail -1 out)" "1 of 2 expectations failed"

for file in ./A.cs ../../src/A.cs '.\A.cs' '..\src\A.cs' src//./A.cs /src/lib/../A.cs; do
    assert_equal "$(vetoed --noinline Leaf --at "$file:9")" "Leaf@1"
done
for file in ../lib/A.cs /./A.cs ..; do
    run 1 inlay edit old.yaml -o edited.yaml --noinline Leaf --at "$file:9"
done

# The cause of a missing line may be that the code was not optimised, though some other code was.
echo 'methods: [{name: "A:Hot()", variant: tier0, attributes: {file: /src/A.cs, first-line: 8}, calls: []}]' >short.yaml
run 1 inlay expect short.yaml --inlined Leaf --at B.cs:9
assert_contains out "no method was optimised; run a release build for longer"
sed 's/^methods: ./&{name: "B:Other()", variant: tier1, calls: []}, /' short.yaml >partly.yaml
run 1 inlay expect partly.yaml --inlined Leaf --at A.cs:9
assert_contains out "no method of that file was optimised; run a release build for longer"

run 1 inlay edit old.yaml -o edited.yaml --noinline Leef --at A.cs:6
assert_contains err "did you mean 'A:Leaf'?"
run 1 inlay edit old.yaml -o edited.yaml --noinline Leaf --via Hot
assert_contains err "did you mean --in 'Hot'?"
run 1 inlay edit old.yaml -o edited.yaml --noinline Leaf --via Hot --at A.cs:6
assert_contains err "did you mean --in 'Hot'?"
run 1 inlay expect old.yaml --inlined Leaf --via Hot --via Left
assert_contains out "did you mean --in 'Hot'?"
run 2 inlay edit old.yaml -o edited.yaml --noinline Leaf --via Left@A.cs:8
assert_contains err "takes an offset, as in Right@23, and not a line"

# `explain` is offered only for a reason that the script's dialect knows.
echo 'methods: [{name: Hot, calls: [{name: Leaf, offset: 1, inline: false, reason: too many il bytes}]}]' >known.yaml
run 1 inlay expect known.yaml --inlined Leaf
assert_contains out "inlay explain"
sed 's/too many il bytes/on a whim/' known.yaml >unknown.yaml
{ echo 'attributes: {id-scheme: toy-1}' && cat known.yaml; } >toy.yaml
for file in unknown.yaml toy.yaml; do
    run 1 inlay expect "$file" --inlined Leaf
    assert_equal "$(tail -1 out)" "1 of 1 expectation failed"
done

# Each form keeps the conditions, and only a file that has them states a newer version.
echo 'rules: [{callee: Leaf, via: ["Right@14", "=B:a b"], depth: 3, guarded: false, inline: false}]' >rules.yaml
run 0 inlay convert rules.yaml -o rules.xml
run 0 inlay convert rules.xml -o rules.inlay
inlay show rules.inlay --detailed >rules.txt
run 0 inlay convert rules.txt -o again.yaml
assert_contains again.yaml 'version: 3'
assert_equal "$(inlay show again.yaml --json | jq -c '.rules[0] | [.via, .depth, .guarded]')" '[["Right@14","=B:a b"],3,false]'
run 0 inlay check rules.inlay
run 0 inlay diff rules.yaml again.yaml
sed s/@14/@23/ rules.yaml >other.yaml
run 1 inlay diff rules.yaml other.yaml

# A step follows its call when a rebuild moves that.
echo 'rules: [{callee: Leaf, via: Right@23, inline: false}]' >>old.yaml
run 0 inlay rebase old.yaml new.yaml -o rebased.yaml
assert_contains rebased.yaml 'via: ["Right@32"]'
