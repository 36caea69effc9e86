#!/usr/bin/env bash
# A script replays in another checkout, and files and static functions of one name stay apart.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

mkdir -p first/net first/disk "elsewhere/second copy"
cat >first/util.c <<'END'
int tick(int);
static int helper(int x) { return tick(tick(x)); }
int ENTRY(int x) { return helper(x) + helper(x + 1); }
END
cp first/util.c first/net
cp first/util.c first/disk
cp shop.c first
cp -r first/. "elsewhere/second copy"

# Like CMake it gives whole paths, and like make it compiles some files in their own folders.
cat >build.sh <<'END'
set -e
top=$(realpath "$1")
shift
clang -O2 "$@" -c "$top/shop.c" -o shop.o
clang -O2 "$@" -DENTRY=top -c "$top/util.c" -o top.o
for part in net disk; do (cd "$top/$part" && clang -O2 "$@" -DENTRY=$part -c util.c -o "$OLDPWD/$part.o"); done
END
run 0 inlay record --host llvm -o first.xml -- sh build.sh first
assert_lacks err warning
sha256sum ./*.o >objects
run 0 inlay replay first.xml --strict --verify -- sh build.sh "elsewhere/second copy" "${no_inlining[@]}"
assert_lacks err warning
sha256sum --quiet --check objects

(cd elsewhere && inlay record --quiet --host llvm -o ../second.xml -- sh ../build.sh "second copy")
assert_same <(grep '<Id>' second.xml) <(grep '<Id>' first.xml)
run 0 inlay diff first.xml second.xml

kept_calls() {
    echo "$(calls top.o top helper) $(calls net.o net helper) $(calls disk.o disk helper)"
}
run 0 inlay stats first.xml --json
assert_equal "$(jq -c '[.callees[] | select(.callee | endswith("helper")) | .callee]' out)" \
    '["first/disk/util.c!helper","first/net/util.c!helper","first/util.c!helper"]'
run 0 inlay replay --host llvm --noinline 'net/util.c!helper' -- sh build.sh first
assert_equal "$(kept_calls)" "0 2 0"
run 0 inlay edit first.xml --noinline 'disk/util.c!helper' -o edited.xml
run 0 inlay replay edited.xml --verify --record again.xml -- sh build.sh "elsewhere/second copy"
assert_equal "$(kept_calls)" "0 0 2"
run 0 inlay replay again.xml --verify -- sh build.sh first
assert_equal "$(kept_calls)" "0 0 2"

run 0 inlay replay first.xml --noinline helper --record none.xml -- sh build.sh first
run 1 inlay diff first.xml none.xml --by callee
assert_matches out '^first/net/util.c!helper +-2 sites'
run 0 inlay why none.xml --callee helper
assert_equal "$(grep -c 'util.c!helper, at 2 sites' out)" 3
run 1 inlay expect --inlined helper --not-inlined 'disk/util.c!helper' none.xml
assert_contains out "4 of 4 calls were not inlined"
run 0 inlay show none.xml --assembly net/util.c --method helper
assert_equal "$(grep -c '^Inlines into helper: ; in first/net/util.c' out) $(grep -c '^Inlines' out)" "1 1"

cat >net_calls_helper.sh <<'END'
sh build.sh first && llvm-nm net.o | grep -q helper
END
run 0 inlay bisect first.xml --by callee -o culprits.yaml -- sh net_calls_helper.sh
assert_contains out "culprit, here and at 1 other site:"
assert_contains out "first/net/util.c!helper at"
