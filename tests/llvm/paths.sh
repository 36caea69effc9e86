#!/usr/bin/env bash
# Rules that name one call select the same one in a recording of clang and in a live replay.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"
# shellcheck source=tests/support/rules.sh
. "$SOURCE_DIR/tests/support/rules.sh"

compile=(--host llvm -- clang -O2 -g -c operators.cpp)
run 0 inlay record -o operators.xml "${compile[@]}"
list_rules operators.xml
grep -E "^--[a-z]* '[^']*(Vec|size|pick|leaf).* --in 'ops'" rules | LC_ALL=C sort >chosen
assert_same chosen <<'END'
--inline 'leaf' --in 'ops' --via 'left' --depth 2
--inline 'leaf' --in 'ops' --via 'right@10' --depth 2
--inline 'leaf' --in 'ops' --via 'right@11' --depth 2
--noinline '=pick<int*>' --in 'ops'
--noinline '=shop::Vec::at(int)' --in 'ops'
--noinline '=shop::Vec::operator*' --in 'ops'
--noinline '=shop::Vec::operator*=' --in 'ops'
--noinline '=size' --in 'ops'
--noinline 'Vec::at(int) const' --in 'ops'
--noinline 'pick<int>' --in 'ops'
--noinline 'vector::size' --in 'ops'
END
replay_each_rule operators.xml "${compile[@]}" <chosen

line=$(grep -n 'leaf(x) + 1' operators.cpp | cut -d: -f1)
run 0 inlay replay --inline leaf --in ops --at "operators.cpp:$line" --verify "${compile[@]}"
assert_contains err "--inline 'leaf' --in 'ops' --via 'left@caller' --at 1 matched 1 call"
assert_equal "$(calls operators.o _Z3opsiPiRKSt6vectorIiSaIiEE _Z4leafi)" 2
