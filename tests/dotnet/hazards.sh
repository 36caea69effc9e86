#!/usr/bin/env bash
# Programs that are hard on the module, on each runtime.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Library.dll -target:library "$SOURCE_DIR/tests/dotnet/Library.cs"
compile_csharp Hazards.dll -r:Library.dll "$SOURCE_DIR/tests/dotnet/Hazards.cs"
ulimit -c 0

# The program's own methods are optimised. The runtime's stay precompiled, which is much quicker.
export DOTNET_TieredCompilation=0

# hazard NAME INLAY-ARGUMENT...
hazard() {
    run 0 inlay "${@:2}" -- dotnet --fx-version "$runtime" Hazards.dll "$1"
}

# The program prints the same unhooked, recorded and replayed. Leaves that in `out`, and recorded.xml.
unchanged() {
    dotnet --fx-version "$runtime" Hazards.dll "$1" >expected
    hazard "$1" record -o recorded.xml
    assert_same out expected
    hazard "$1" replay recorded.xml --verify --verbose --record replayed.xml
    assert_same out expected
}

check_invalid_tokens() {
    unchanged InvalidTokens
    assert_equal "$(grep -c Exception out)" 2
}

check_assembly_loads() {
    unchanged AssemblyLoads
    assert_lacks out Library
    inlay show recorded.xml --method Hazards:Mention >tree
    assert_matches tree 'FAILED.*Hazards:Meet( ; |$)'
    hazard AssemblyLoads replay --inline Hazards:Meet --noinline 'Hazards:One()'
    assert_same out expected
    # Only a pattern with a signature makes the module ask for it.
    hazard AssemblyLoads replay --noinline 'Hazards:Meet(Stranger)'
    assert_contains out "loaded Library"
}

# The runtime's exception unwinds the compilation, with the module's frames in it.
check_missing_assembly() {
    mv Library.dll Library.away
    unchanged AssemblyLoads
    assert_lacks out Library
    unchanged MissingAssembly
    assert_equal "$(xargs <out)" "FileNotFoundException 3"
    assert_equal "$(inlined replayed.xml Hazards:AfterException)" Hazards:Two@0
    mv Library.away Library.dll
}

check_huge_names() {
    local name
    for name in WideName DeepName; do
        unchanged "$name"
        assert_equal "$(inlined replayed.xml Hazards:Generic)" Hazards:One@0
        (($(wc -L <recorded.xml) < 17000)) || fail "$name was not cut short"
    done
}

check_odd_names() {
    unchanged OddNames
    inlay show replayed.xml --callee Hazards:One >trees
    assert_contains trees ":line\\x0a<Method>\\x09\"a\" & 'b' </Name>():int:"
    assert_contains trees ':café \x5cx41():int:'
    assert_matches trees ':n{3000}\(\):int:'
    assert_equal "$(grep -c 'INLINED.*Hazards:One' trees)" 3
}

check_reused_handles() {
    unchanged ReusedHandles
    hazard ReusedHandles replay recorded.xml --noinline '*' --in Reused7 --record replayed.xml
    assert_same out <<<45
    assert_equal "$(grep -oE ':Reused[0-9]+\(' recorded.xml | sort -u | wc -l)" 30
    assert_equal "$(inlined replayed.xml 'Reused?')" \
        "$(printf 'Hazards:%s@0\n' Two One Two One Two One Two Two One | xargs)"
}

check_optimised_tier0() {
    DOTNET_TieredCompilation=1 unchanged OptimisedTier0
    assert_equal "$(inlined replayed.xml Hazards:Switched)" Hazards:Two@17
    DOTNET_TieredCompilation=1 hazard OptimisedTier0 replay --noinline Hazards:Two
    assert_contains err "vetoed 1 call"
}

# A stand-in replaces each callee: one of a single byte, one that returns, and two that only throw.
check_late_vetoes() {
    local callee
    {
        echo '<InlineForest><Methods><Method><Name>Hazards:Vetoed(int):int</Name><Inlines>'
        for callee in 'Tiny()' 'Returns(int):int' 'Throws()' 'ThrowsAfterCleanup()'; do
            echo "<FailedInline><Name>Hazards:$callee</Name><Attribute Name=\"failed\">late</Attribute></FailedInline>"
        done
        echo '</Inlines></Method></Methods></InlineForest>'
    } >late.xml
    DOTNET_JitAggressiveInlining=1 run 0 inlay replay late.xml --record replayed.xml -- \
        env LD_PRELOAD="${LD_PRELOAD-} $BUILD_DIR/tests/dotnet/.libs/jit_throws.so" \
        dotnet --fx-version "$runtime" Hazards.dll LateVetoes
    assert_equal "$(xargs <out)" "1 FormatException FormatException f"
    assert_lacks err "the JIT threw"
    sed -n '/<Name>Hazards:Vetoed(/,/<\/Method>/p' replayed.xml >tree
    assert_lacks tree "<Inline>"
    (($(grep -c '"failed">late<' tree) >= 3)) || fail "the vetoes were not late: $(<tree)"
}

# These are no faults of the module's, and the manual warns of them.
check_side_effects() {
    unchanged TailRecursion
    run 134 inlay replay --inline Hazards:Exposes -- dotnet --fx-version "$runtime" Hazards.dll TailRecursion
    assert_contains err "Stack overflow"
    assert_matches err "--inline 'Hazards:Exposes' matched [1-9] calls?: [1-9] inlined$"

    unchanged JitBug
    hazard JitBug replay --noinline Touchy:Touch
    assert_same out <<<2
}

for runtime in "${dotnet_runtimes[@]}"; do
    echo "on .NET $runtime" >&2
    check_invalid_tokens
    check_assembly_loads
    check_missing_assembly
    check_huge_names
    check_odd_names
    check_reused_handles
    check_optimised_tier0
    check_late_vetoes
    check_side_effects
done
