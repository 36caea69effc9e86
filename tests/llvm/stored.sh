#!/usr/bin/env bash
# What an earlier release recorded still steers clang.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

stored=$SOURCE_DIR/tests/data/stored
cp "$stored/shop.c" .

# With --strict, only the entries that are found by their ids are inlined.
for form in xml yaml inlay; do
    run 0 inlay replay "$stored/1.1.0/llvm-1.$form" --strict --verify -- clang -O2 -c shop.c
    assert_contains err "2 inlines honoured in 2 listed methods"
done

# What is recorded meanwhile keeps that scheme, and the old recording shows its nested inlines.
run 0 inlay replay "$stored/1.1.0/llvm-1.xml" --record again.xml -- clang -O2 -c shop.c
assert_contains again.xml ">llvm-1<"
run 0 inlay diff "$stored/1.1.0/llvm-1.xml" again.xml
run 1 inlay expect --not-inlined tax --in total "$stored/1.1.0/llvm-1.xml"

# It has no loops or profile counts, so nothing is ranked by them, or said of them.
run 0 inlay why "$stored/1.1.0/llvm-1.xml"
assert_contains out "callees are ranked by their number of sites"
assert_equal "$(inlay why "$stored/1.1.0/llvm-1.xml" --json | jq -r .ranked_by)" sites
