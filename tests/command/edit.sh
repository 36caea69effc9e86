#!/usr/bin/env bash
# inlay edit
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cp "$SAMPLES/x6-current.xml" app.xml
main=06000001:0 add=06000002:0 get=06000003:0@24

# verdicts SCRIPT PATH...
verdicts() {
    printf '%s\n' "${@:2}" | inlay query "$1" | xargs
}

run 0 inlay edit app.xml -o out.xml --noinline 'App:Add'
assert_matches out '^vetoed Demo.App:Main\(\):int > Demo.App:Add\(int,int\):int at 5 \(was: .+\)$'
assert_contains out '0 calls forced, 2 vetoed'
assert_equal "$(verdicts out.xml "$main $add@5" "$main $add@12" "$main $get")" 'noinline noinline inline'
# The changed method's size is no longer known; the others keep theirs.
assert_equal "$(grep -c '<HotSize>' out.xml)" "$(($(grep -c '<HotSize>' app.xml) - 1))"

for offset in 12 0xc IL_000c 0012; do
    run 0 inlay edit app.xml -o out.yaml --noinline Add --in Main --at "$offset"
    assert_equal "$(verdicts out.yaml "$main $add@5" "$main $add@12")" 'inline noinline'
done
run 0 inlay edit app.xml -o out.inlay --noinline Zero --at '?'
assert_equal "$(verdicts out.inlay "$main 06000006:0@?")" noinline

# The last pattern wins; each of several --at narrows its own.
run 0 inlay edit app.xml -o out.xml --noinline '*' --inline Get
assert_equal "$(verdicts out.xml "$main $add@5" "$main $get" "$main $get 06000004:0@1")" 'noinline inline noinline'
run 0 inlay edit app.xml -o out.xml --noinline Add --at 5 --inline WriteLine --at 31
assert_equal "$(verdicts out.xml "$main $add@5" "$main $add@12" "$main 06000080:0@31")" 'noinline inline inline'
assert_equal "$(grep -c '<UnlistedCalls>jit' out.xml)" 1

run 0 inlay edit app.xml -o out.xml --noinline Get --inline Fail
assert_contains out '0 calls forced, 1 vetoed (with 1 inline inside)'
assert_lacks out.xml Twice
run 0 inlay edit app.xml -o out.xml --inline Add
assert_contains out '2 already as asked'

# Standard output carries the script alone, and a script may be edited in place.
run 0 inlay edit - -o - --noinline Add <app.xml
assert_contains err '2 vetoed'
cp out piped.xml
run 0 inlay edit piped.xml -o piped.xml --inline Add --at 5
assert_equal "$(verdicts piped.xml "$main $add@5" "$main $add@12")" 'inline noinline'

# Every variant and duplicate; a signature that only the callee's root has; an entry with no offset.
cat >tiers.yaml <<'END'
methods:
  - {name: "A:Main()", token: 0x06000001, variant: tier1, calls: [{name: "A:F", id: 0x2, offset: 1, inline: false}]}
  - {name: "A:Main()", token: 0x06000001, variant: tier1, calls: [{name: "A:F", id: 0x2, offset: 1, inline: false}]}
  - name: "A:Main()"
    token: 0x06000001
    variant: tier1+osr@4
    calls: [{name: "A:F", id: 0x2, offset: 1, inline: false}, {name: "A:F", id: 0x3, offset: 6, inline: false}]
  - {name: "A:F(int)", id: 0x2}
  - {name: "A:H()", token: 0x06000002, calls: [{name: "A:G()", token: 0x06000007}]}
END
run 0 inlay edit tiers.yaml -o out.xml --inline 'A:F(int)'
assert_contains out '3 calls forced'
assert_contains out 'forced A:Main() [tier1+osr@4] > A:F(int) at 1'
run 0 inlay edit tiers.yaml -o out.xml --noinline G --at 9
assert_equal "$(verdicts out.xml '06000002:0 06000007:0@9' '06000002:0 06000007:0@3')" 'noinline inline'

# A rule of the script's own would overrule the tree.
printf 'rules: [{callee: G, inline: true}]\n' | cat - tiers.yaml >ruled.yaml
run 0 inlay edit ruled.yaml -o out.xml --noinline G
assert_contains out 'added as later rules'
assert_equal "$(grep -o '<Verdict>[a-z]*' out.xml | xargs)" '<Verdict>inline <Verdict>noinline'

# The calls below a failed call stay, and count again once it is forced.
cat >dormant.yaml <<'END'
methods:
  - name: "A:Main()"
    token: 0x06000001
    calls:
      - {name: "A:Off()", token: 0x06000002, offset: 1, inline: false, calls: [{name: "A:Inner()", token: 0x06000003, offset: 2}]}
      - {name: "A:Other()", offset: 6}
END
run 0 inlay edit dormant.yaml -o out.xml --noinline Other
assert_contains out.xml A:Inner
run 0 inlay edit out.xml -o out.xml --inline Off
assert_equal "$(verdicts out.xml '06000001:0 06000002:0@1 06000003:0@2')" inline

rm out.xml
run 1 inlay edit app.xml -o out.xml --noinline Add --inline Missing
assert_contains err "--inline 'Missing' matches no call"
run 1 inlay edit app.xml -o out.xml --noinline 'Add Missing'
assert_contains err "--noinline 'Missing' matches no call"
run 1 inlay edit app.xml -o out.xml --noinline Add --in '* Idle'
assert_contains err "--noinline 'Add' --in 'Idle' matches no call"
run 1 inlay edit app.xml -o out.xml --noinline Add --in Idle
run 1 inlay edit app.xml -o out.xml --noinline Add --at 6
run 1 inlay edit "$SAMPLES/x4-hex.xml" -o out.xml --noinline Add
assert_contains err 'have no name'
[ ! -e out.xml ] || fail 'a refused edit wrote a script'

run 2 inlay edit app.xml -o missing/out.xml --noinline Add
assert_empty out
run 2 inlay edit app.xml --noinline Add
run 2 inlay edit app.xml -o out.xml
run 2 inlay edit app.xml -o out.xml --noinline ''
run 2 inlay edit app.xml -o out.xml --at 5 --noinline Add --at 12
for offset in '' -1 5x 0x IL_ 4294967296 99999999999999999999999; do
    run 2 inlay edit app.xml -o out.xml --noinline Add --at "$offset"
    assert_contains err 'needs an offset'
done
