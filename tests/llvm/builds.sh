#!/usr/bin/env bash
# Real build tools: CMake with link-time optimisation and each linker, and sccache.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/llvm.sh
. "$SOURCE_DIR/tests/support/llvm.sh"

for tool in cmake sccache; do
    command -v "$tool" >/dev/null || skip "this test needs $tool"
done
mkdir project
cp shop.c main.c project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(shop C)
add_executable(app shop.c main.c)
END
cp -r project checkout
unset MAKEFLAGS

# configure SOURCES FLAGS LINK_FLAGS
configure() {
    cmake -S "$1" -B "$1/build" -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS="-O2 $2 -ffile-prefix-map=$PWD/$1=." \
        -DCMAKE_EXE_LINKER_FLAGS="$3 -Wl,--export-dynamic" >/dev/null
}

# check_link FLAGS LINK_FLAGS
check_link() {
    echo "linking with $*"
    configure project "$@"
    configure checkout "$@"
    cmake --build project/build --clean-first >/dev/null
    llvm-objcopy -O binary --only-section=.text project/build/app plain
    run 0 inlay record --host llvm -o app.xml -- cmake --build project/build --clean-first
    assert_lacks err warning
    run 0 inlay expect --inlined checkout --inlined scale --in main app.xml
    run 0 inlay show app.xml --method main --json
    assert_equal "$(jq '[.methods[].size | numbers] | length' out)" 1
    run 0 inlay replay app.xml --strict --verify -- cmake --build checkout/build --clean-first
    for tree in project checkout; do
        llvm-objcopy -O binary --only-section=.text "$tree/build/app" text
        cmp plain text
    done
    # Only the linker sees this call's callee.
    run 0 inlay replay app.xml --noinline checkout -- cmake --build checkout/build --clean-first
    assert_equal "$(calls checkout/build/app main checkout)" 1
    cmake --build checkout/build --clean-first >/dev/null
    assert_equal "$(calls checkout/build/app main checkout)" 0
}

check_link -flto=thin "-fuse-ld=lld -Wl,--thinlto-cache-dir=$PWD/lld-cache"
check_link -flto=thin "-fuse-ld=bfd -Wl,-plugin-opt=cache-dir=$PWD/gold-cache"
check_link -flto -fuse-ld=lld
check_link -flto -fuse-ld=gold

# The test has a server of its own.
found=
SCCACHE_SERVER_PORT=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
export SCCACHE_SERVER_PORT SCCACHE_DIR=$PWD/sccache SCCACHE_CONF=$PWD/none.toml SCCACHE_IDLE_TIMEOUT=60
sccache --start-server
compile=(sccache clang -O2 -c shop.c -o shop.o)
"${compile[@]}"
for callee in scale total; do
    run 0 inlay replay --host llvm --noinline "$callee" -- "${compile[@]}"
    found+="$(calls shop.o total scale)$(calls shop.o checkout total) "
done
"${compile[@]}"
found+="$(calls shop.o total scale)$(calls shop.o checkout total)"
sccache --stop-server >/dev/null
assert_equal "$found" "20 01 00"
