#!/usr/bin/env bash
# The module records and steers each runtime of a platform, by both ways into a process. It is short, for an emulator.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

echo 'public static class Missing { public static int Value() => 1; }' >Missing.cs
compile_csharp Missing.dll -target:library Missing.cs
compile_csharp Steering.dll -r:Missing.dll "$SOURCE_DIR/tests/platforms/Steering.cs"
rm Missing.dll

# prints CALLER INLAY-ARGUMENT...
prints() {
    run 0 inlay "${@:2}" -- dotnet --fx-version "$runtime" Steering.dll
    assert_equal "$(xargs <out)" "$1. caught"
}

for runtime in "${dotnet_runtimes[@]}"; do
    echo ".NET $runtime" >&2
    DOTNET_TieredCompilation=0 prints Main record -o recorded.xml
    assert_equal "$(attribute recorded.xml dotnet-version)" "$runtime"
    assert_matches <(inlined recorded.xml Steering:Main) '^Steering:Total@0( |$)'
    run 0 inlay edit recorded.xml -o vetoed.inlay --noinline Steering:Total
    prints Total replay vetoed.inlay --verify --preload
done

# The framework's own code, on the newest.
prints Main record --repeatable -o all.xml
prints Main replay all.xml --verify --record again.xml
read -r methods trees sizes < <(compare_recordings "$BUILD_DIR" all.xml again.xml)
((methods > 200)) || fail "only $methods methods were compiled in both runs"
assert_equal "$trees" "$methods"
# On arm64, an address takes more or fewer instructions depending on where things lie in that run.
((sizes == methods)) || assert_matches <(attribute all.xml dotnet-processor) '^arm64'
((sizes * 10 >= methods * 9)) || fail "only $sizes of $methods methods have the same size"

# The runtime reads only one of these lists, and the module must be in it.
for list in {CORECLR,DOTNET}_NOTIFICATION_PROFILERS_{64,ARM64}; do
    declare -x "$list=/nowhere.so={00000000-0000-0000-0000-000000000001};"
done
CORECLR_ENABLE_NOTIFICATION_PROFILERS=1 prints Total replay vetoed.inlay --verify
DOTNET_ENABLE_NOTIFICATION_PROFILERS=0 prints Total replay vetoed.inlay --verify
