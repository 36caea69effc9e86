#!/usr/bin/env bash
# An ORC JIT records on several threads, and replays while its script is replaced.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

read -ra link < <(llvm-config --ldflags --libs | xargs)
clang++ -std=c++17 -DNDEBUG -isystem "$(llvm-config --includedir)" jit.cpp "${link[@]}" -pthread -o jit
plugin=$BUILD_DIR/.libs/inlay-llvm.so

run 0 inlay record --host llvm -o jit.xml -- ./jit "$plugin"
assert_equal "$(sort -u out)" "kept:"
assert_same err <<<"inlay: recorded 144 methods and 96 inlines in jit.xml"

run 0 inlay edit jit.xml --noinline left -o left.xml
run 0 inlay edit jit.xml --noinline right -o right.xml
run 0 inlay replay left.xml --verify -- ./jit "$plugin"
assert_equal "$(sort -u out)" "kept: left"

# Each function follows one script or the other, and never a mixture.
cp right.xml live.xml
INLAY_SCRIPT=live.xml run 0 ./jit "$plugin" left.xml right.xml
assert_empty err
assert_equal "$(wc -l <out)" 48
assert_equal "$(sort -u out)" $'kept: left\nkept: right'

# A damaged script is reported, and the one before it stays.
echo "<InlineForest><Methods><Method>" >damaged.xml
rm live.xml
cp right.xml live.xml
INLAY_SCRIPT=live.xml run 0 ./jit "$plugin" left.xml damaged.xml
assert_contains err "the script stays as it was"
assert_equal "$(wc -l <out)" 48
