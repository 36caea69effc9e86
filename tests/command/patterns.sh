#!/usr/bin/env bash
# Every command reads patterns alike, and suggests one when nothing matches.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

cat >app.yaml <<'END'
methods:
- name: 'Shop.Cart+<Load>d__2:MoveNext():this'
  attributes: {assembly: Shop}
  calls:
  - {name: 'Shop.Cart:Total():int:this', offset: 1}
  - {name: 'Col.List`1[int]:Add(int):this', offset: 2, attributes: {assembly: Col}}
  - {name: 'Col.List`1[long]:Add(long):this', offset: 3, attributes: {assembly: Col}}
END

# chooses COUNT PATTERN
chooses() {
    run 0 inlay show app.yaml --method Cart:Load --callee "$2"
    assert_equal "$(grep -c INLINED out)" "$1"
    run 0 inlay edit app.yaml -o out.yaml --noinline "$2" --in 'Shop!Cart::Load'
    assert_contains out "0 calls forced, $1 vetoed"
}
chooses 2 List:Add
chooses 1 'List<int>::Add'
chooses 2 'Col!*'
chooses 1 'Shop!*'
chooses 2 'Total List<long>:Add'

for command in "show app.yaml --callee" "stats app.yaml --callee" "edit app.yaml -o out.yaml --inline"; do
    # shellcheck disable=SC2086
    run 1 inlay $command Cart.Total
    assert_contains err "; did you mean 'Cart:Total'?"
    # shellcheck disable=SC2086
    run 1 inlay $command 'Col!Cart:Total'
done

# A C function has no signature, so its name alone is an entry.
cat >c.yaml <<'END'
methods:
- name: main
  calls:
  - {name: helper, offset: 1}
  - {name: 'shop::(anonymous namespace)::Cart::total(int, char const*) const', offset: 2}
END
run 0 inlay edit c.yaml -o c.xml --noinline 'shop::Cart::total(int,char const*)' --in main
assert_contains out "0 calls forced, 1 vetoed"
run 1 inlay show c.xml --method 'Lib!*'
assert_contains err "the script names no assemblies"
run 0 inlay convert c.xml --to yaml -o -
assert_lacks out hash
assert_contains out helper
