#!/usr/bin/env bash
# The ways into a process, and the processes that cannot be entered.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Shop.dll "$SOURCE_DIR/tests/dotnet/Shop.cs"
export DOTNET_TieredCompilation=0
module=$BUILD_DIR/.libs/inlay-coreclr.so
newest=$DOTNET_ROOT/shared/Microsoft.NETCore.App/${dotnet_runtimes[-1]}

# steered [OPTION]... -- COMMAND...: a veto shows in what the program prints.
steered() {
    run 0 inlay replay --noinline Cart:Total "$@"
    assert_contains "$SCRATCH/out" "called from Total"
}

untouched() {
    run 0 inlay replay --noinline Cart:Total "$@"
    assert_contains "$SCRATCH/out" "called from Checkout"
    assert_contains "$SCRATCH/err" "warning: no .NET process was hooked"
}

# overwrite FILE OLD NEW: OLD is a pattern for grep -P, and NEW is text with escapes.
overwrite() {
    local place places
    mapfile -t places < <(LC_ALL=C grep -obUaP "$2" "$1" | LC_ALL=C cut -d: -f1)
    for place in "${places[@]}"; do
        printf %b "$3" | dd of="$1" bs=1 seek="$place" conv=notrunc status=none
    done
}

# make_host TEMPLATE OUT: an executable for the Shop.dll beside it, made as the SDK makes one.
make_host() {
    local template
    template=$(find "$DOTNET_ROOT/packs" -name "$1" | sort -V | tail -n 1)
    [[ -n $template ]] || skip_without "the SDK's $1"
    install "$template" "$2"
    overwrite "$2" c3ab8ff13720e8ad9047dd39466b3c8974e592c2fa383d4a3960714caef0c4f2 'Shop.dll\0'
}

assert_equal "$(nm --dynamic --defined-only --format=just-symbols "$module" | LC_ALL=C sort | xargs)" \
    "DllGetClassObject dlopen"

other_profiler=$BUILD_DIR/tests/dotnet/.libs/profiler.so
other_class='{00000000-0000-0000-0000-000000000001}'
for runtime in "${dotnet_runtimes[@]}"; do
    program=(dotnet --fx-version "$runtime" Shop.dll)
    CORECLR_ENABLE_PROFILING=1 CORECLR_PROFILER=$other_class CORECLR_PROFILER_PATH=$other_profiler \
        steered -- "${program[@]}"
    assert_contains err "the other profiler saw a compilation"
    DOTNET_EnableDiagnostics=0 steered -- "${program[@]}"
    DOTNET_EnableDiagnostics_Profiler=0 steered -- "${program[@]}"
    steered --preload -- env DOTNET_EnableDiagnostics=0 "${program[@]}"
done
for list in CORECLR_NOTIFICATION_PROFILERS{,_64}; do
    declare -x "$list=$other_profiler=$other_class;"
    CORECLR_ENABLE_NOTIFICATION_PROFILERS=1 run 0 inlay record -o none.xml -- printenv "$list"
    assert_contains out ";${!list}"
    CORECLR_ENABLE_NOTIFICATION_PROFILERS=1 steered -- dotnet Shop.dll
    unset "$list"
done
untouched -- env DOTNET_EnableDiagnostics=0 dotnet Shop.dll
assert_contains err "add --preload"

# An apphost, and a wrapper that changes its directory.
make_host apphost Shop
steered -- ./Shop
mkdir temporary
TMPDIR=temporary steered --process Shop.dll -- env --chdir=/ "$SCRATCH/Shop"

# An installation whose path has a space, which would split LD_PRELOAD.
mkdir -p 'my prefix/bin' 'my prefix/lib/inlay'
cp "$BUILD_DIR/.libs/inlay" 'my prefix/bin'
cp "$module" 'my prefix/lib/inlay'
LD_LIBRARY_PATH=$BUILD_DIR/.libs INLAY='my prefix/bin/inlay' steered -- dotnet Shop.dll
LD_LIBRARY_PATH=$BUILD_DIR/.libs INLAY='my prefix/bin/inlay' steered --preload -- dotnet Shop.dll

# Preloading breaks neither a child that finds a library by RUNPATH nor one built with AddressSanitizer.
mkdir plugins
cc -shared -o plugins/libplugin.so -x c /dev/null
cat >child.c <<'END'
#include <dlfcn.h>
int main(void) { return !dlopen("libplugin.so", RTLD_NOW); }
END
# shellcheck disable=SC2016 # the loader expands it
cc -o finder child.c -ldl -Wl,--enable-new-dtags,-rpath,'$ORIGIN/plugins'
run 0 inlay record --preload -o none.xml -- ./finder
cc -fsanitize=address -o sanitized child.c -ldl
LD_LIBRARY_PATH=plugins run 0 inlay record --preload -o none.xml -- ./sanitized

# A self-contained program can be steered, but not as a single file, whose host has the JIT inside it.
mkdir contained
cp -s "$newest"/*.{dll,so} contained
cp --remove-destination Shop Shop.dll "$newest"/lib{coreclr,clrjit}.so contained
cp "$(printf '%s\n' "$DOTNET_ROOT"/host/fxr/*/libhostfxr.so | sort -V | tail -n 1)" contained
cd contained
steered -- ./Shop
make_host singlefilehost ./Single
untouched -- ./Single
assert_contains ../err "Single ran untouched: a self-contained single file"

# A runtime from the future: both sides of the JIT's interface have another GUID.
for library in lib{coreclr,clrjit}.so; do
    overwrite "$library" '\x05\xb9\xce\x4b|\x78\x8a\x21\xd6|\x56\xbc\x8c\x7a' next
done
untouched -- ./Shop
assert_contains ../err "Shop ran untouched: its runtime is unknown"
untouched --preload -- ./Shop
