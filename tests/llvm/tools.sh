#!/usr/bin/env bash
# The module in opt and in lld, and after a crash.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

plugin=$BUILD_DIR/.libs/inlay-llvm.so
clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c shop.c -o shop.bc

opt=(opt --load-pass-plugin="$plugin" shop.bc)
for inliner in --enable-module-inliner=false --enable-module-inliner; do
    opt -O2 "$inliner" shop.bc -o plain.bc
    run 0 inlay record --host llvm -o opt.xml -- "${opt[@]}" -O2 "$inliner" -o recorded.bc
    cmp plain.bc recorded.bc
    run 0 inlay replay opt.xml --verify -- "${opt[@]}" -O2 "$inliner" -inline-threshold=-1000 -o replayed.bc
    cmp plain.bc replayed.bc
done

INLAY_SCRIPT=missing.xml run 1 "${opt[@]}" -O2 -o replayed.bc
assert_contains err "inlay: missing.xml: "

# A pass that crashes right after the first inline, before the inliner has finished with the module.
cat >cycle.c <<'END'
int tick(int);
int odd(int);
int even(int n) { return n ? odd(tick(n)) + 1 : 0; }
int odd(int n) { return n ? even(n - 1) * 3 : 1; }
END
clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c cycle.c -o cycle.bc
ulimit -c 0
# shellcheck disable=SC2016 # the inner shell expands it
LLVM_DISABLE_SYMBOLIZATION=1 run 1 inlay record --host llvm -o crash.xml -- sh -c \
    'opt --load-pass-plugin="$INLAY_LLVM_PLUGIN" cycle.bc -o /dev/null -passes="default<O2>" \
        -passes-ep-scalar-optimizer-late=trigger-crash-function || exit 1'
assert_contains err "Stack dump"
run 0 inlay show crash.xml
assert_matches out 'INLINED.* (even|odd)$'

# ThinLTO inlines before the link, and again on the linker's threads.
cat >build.sh <<'END'
set -e
clang -O2 -flto=thin ${THRESHOLD:+-mllvm $THRESHOLD} -c shop.c main.c
clang -O2 -flto=thin -fuse-ld=lld shop.o main.o -o app -Wl,--thinlto-jobs=2 -Wl,--export-dynamic \
    ${THRESHOLD:+-Wl,-mllvm,$THRESHOLD} ${1:+-Wl,--load-pass-plugin=$INLAY_LLVM_PLUGIN}
END
sh build.sh
sha256sum shop.o app >plain
run 0 inlay record --host llvm -o lto.xml -- sh build.sh with-plugin
assert_lacks err warning
sha256sum --quiet --check plain
run 0 inlay show lto.xml --method main
assert_matches out 'INLINED.* checkout$'
THRESHOLD=-inline-threshold=-1000 run 0 inlay replay lto.xml --verify -- sh build.sh with-plugin
sha256sum --quiet --check plain

# A link whose options are in a response file, as a long one's are, is the same link.
echo '-o "long app"' >link.rsp
clang -O2 -flto -c shop.c main.c
run 0 inlay record --host llvm -o short.xml -- clang -O2 -flto -fuse-ld=lld shop.o main.o -o "long app"
run 0 inlay record --host llvm -o long.xml -- clang -O2 -flto -fuse-ld=lld shop.o main.o -Wl,@link.rsp
assert_contains long.xml "long app"
assert_same <(inlay show long.xml) < <(inlay show short.xml)

# LLVMgold.so would take the code from its cache, however that is named.
clang -O2 -flto=thin -c shop.c main.c
echo "'-plugin-opt=cache-dir=gold cache'" >cache.rsp
echo @cache.rsp >outer.rsp
link=(clang -O2 -flto=thin -fuse-ld=gold shop.o main.o -o cached "-Wl,--export-dynamic")
for cache in @outer.rsp "-plugin-opt,cache-dir=gold cache"; do
    "${link[@]}" "-Wl,$cache"
    assert_equal "$(calls cached main checkout)" 0
    run 0 inlay replay --host llvm --noinline checkout -- "${link[@]}" "-Wl,$cache"
    assert_equal "$(calls cached main checkout)" 1
done

# A veto before the link holds in the linker too.
run 0 inlay edit lto.xml --noinline scale --in total -o vetoed.xml
run 0 inlay replay vetoed.xml -- sh build.sh with-plugin
assert_equal "$(calls app total scale)" 2
./app

# The linker needs no option. What it inlines no longer counts as a call into another file.
for linker in lld bfd; do
    run 0 inlay record --host llvm -o lto.xml -- clang -O2 -flto=thin -fuse-ld=$linker shop.c main.c -o app
    run 0 inlay expect --inlined checkout --inlined scale --in main lto.xml
    run 0 inlay why lto.xml
    assert_lacks out "defined in another file"
    run 0 inlay show lto.xml --callee tick
    assert_contains out "[FAILED: no body at the link] tick"
done

run 0 inlay record --host llvm -o lto.xml -- clang -O2 -flto=thin -c shop.c
assert_contains err "the linker's inlining was not seen"
