#!/usr/bin/env bash
# A quick part of bench/dotnet.sh: the C# compiler, recorded, replayed and steered at random.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp out.dll "$SOURCE_DIR/tests/dotnet/Shop.cs"
mv out.dll expected.dll

# compiles_alike INLAY-ARGUMENT...: the compiler's output must not change.
compiles_alike() {
    rm -f out.dll
    DOTNET_gcServer=0 run 0 inlay "$@" -- dotnet "$dotnet_csc" -nologo -noconfig -optimize+ -unsafe \
        -deterministic -out:out.dll @out.dll.rsp "$SOURCE_DIR/tests/dotnet/Shop.cs"
    cmp out.dll expected.dll
}

compiles_alike record --repeatable -o recorded.xml
compiles_alike replay recorded.xml --record replayed.xml
read -r methods trees sizes < <(compare_recordings "$BUILD_DIR" recorded.xml replayed.xml)
((methods > 5000)) || fail "only $methods methods were compiled in both runs"
((trees * 10000 >= methods * 9999)) || fail "only $trees of $methods methods have the same tree"
((sizes * 1000 >= methods * 998)) || fail "only $sizes of $methods methods have the same size"

"$BUILD_DIR/tests/dotnet/scripts" random 1 recorded.xml random.inlay
compiles_alike replay random.inlay
assert_matches err '^inlay: [0-9]{5,} inlines honoured'

echo '<InlineForest></InlineForest>' >empty.xml
tier_up_quickly
compiles_alike replay empty.xml
assert_matches err '^inlay: [0-9]{3,} calls vetoed only because nobody listed them'
