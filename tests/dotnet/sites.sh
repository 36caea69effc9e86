#!/usr/bin/env bash
# Each site is known by its parent and offset, and can be steered alone. The JIT's own output is the witness.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Sites.dll "$SOURCE_DIR/tests/dotnet/Sites.cs"

# disassemble PATTERN COMMAND...: leaves the JIT's listing of matching methods in the file `listing`.
disassemble() {
    rm -f listing
    DOTNET_JitDisasm=$1 DOTNET_JitDisasmDiffable=1 DOTNET_JitStdOutFile=listing run 0 "${@:2}"
    assert_same out <<<248
}

# calls_left ROOT CALLEE REPLAY-OPTION...: prints how often the root's code calls the callee.
calls_left() {
    disassemble "$1" inlay replay "${@:3}" --record steered.xml -- "${program[@]}"
    grep -cE "(call|jmp) +\[?Sites:$2\(" listing || true
}

check_recording() {
    assert_equal "$(inlined sites.xml Sites:Twice)" "Sites:Small@1 Sites:Small@9"
    assert_equal "$(inlined sites.xml Sites:Leaves)" "Sites:Seven@0 Sites:Seven@5 Sites:Seven@11"
    inlay show sites.xml --method Sites:Direct --method Sites:TwoLarge >trees
    assert_matches trees 'IL=0005 .*INLINED: .* devirt\] Square:Area\(\):int:this ; [0-9]+ bytes of IL$'
    assert_matches trees 'IL=0037 .*INLINED: .* devirt unboxed\] Dot:Area\(\):int:this ; [0-9]+ bytes of IL$'
    assert_matches trees 'IL=0001 .*FAILED: too many il bytes\] Sites:Large ; [0-9]+ bytes of IL$'
    assert_contains sites.xml "<UnlistedMethods>jit</UnlistedMethods>"
    assert_contains sites.xml '<Attribute Name="dotnet-mode">repeatable</Attribute>'
    assert_contains sites.xml "<Attribute Name=\"dotnet-version\">$runtime</Attribute>"

    sed -n '/<Name>Sites:Twice(/,/<\/Method>/p' sites.xml >twice
    assert_equal "$(sed -n 's/ *<ILSize>\(.*\)<.*/\1/p' twice | xargs)" "16 6 6"
    assert_contains twice "<Variant>untiered</Variant>"
    assert_equal "$(grep -cE '<Id>[0-9a-f]{16}</Id>' twice)" 3
    disassemble Twice inlay replay sites.xml -- "${program[@]}"
    assert_contains twice "<HotSize>$(sed -n 's/^; Total bytes of code \([0-9]*\).*/\1/p' listing)</HotSize>"
}

check_names() {
    sed -n 's/^; Assembly listing for method \(.*\) ([^(]*)$/\1/p' listing | sort -u >expected
    inlay show sites.xml | sed -n 's/^Inlines into [0-9A-F]* \(.*\): ; untiered, .*/\1/p' | sort -u >names
    assert_same names expected
}

check_single_sites() {
    assert_equal "$(calls_left Twice Small sites.xml)" 0
    assert_equal "$(calls_left Twice Small sites.xml --noinline Sites:Small --in Sites:Twice --at 9)" 1
    assert_equal "$(inlined steered.xml Sites:Twice)" Sites:Small@1

    assert_equal "$(calls_left TwoEager Eager --repeatable --noinline Sites:Eager --at 1)" 1
    assert_equal "$(inlined steered.xml Sites:TwoEager)" Sites:Eager@9

    # The first call fails, which would make the runtime refuse the callee from then on.
    assert_equal "$(calls_left TwoLarge Large --repeatable --inline Sites:Large --at 9)" 1
    assert_equal "$(inlined steered.xml Sites:TwoLarge)" Sites:Large@9
    run 0 inlay edit sites.xml -o forced.xml --inline Sites:Large --at 1
    assert_equal "$(calls_left TwoLarge Large forced.xml --verify)" 1
    assert_equal "$(inlined steered.xml Sites:TwoLarge)" Sites:Large@1
    inlay show steered.xml --method Sites:TwoLarge >tree
    assert_matches tree '^    .*INLINED.*Sites:Small'

    # A callee with no argument, local, call or field gives no sign of which copy is being expanded.
    assert_equal "$(calls_left Leaves Seven sites.xml --noinline Sites:Seven --at 5)" 1
    assert_equal "$(inlined steered.xml Sites:Leaves)" "Sites:Seven@0 Sites:Seven@11"
}

check_tiers() {
    run 0 inlay record -o tiered.xml -- "${program[@]}" loop
    inlay show tiered.xml --detailed --method Sites:Loop >trees
    assert_contains trees "variant=tier0]"
    assert_contains trees "variant=tier1+osr@19]"
    assert_matches trees 'IL=0008 .*INLINED: .* guarded devirt\] Square:Area'
    run 0 inlay replay tiered.xml --verify --record steered.xml -- "${program[@]}" loop
    assert_equal "$(inlined steered.xml Sites:Loop)" Square:Area@8
    run 0 inlay replay tiered.xml --noinline Square:Area --record steered.xml -- "${program[@]}" loop
    assert_equal "$(inlined steered.xml Sites:Loop)" ""
}

check_against_rich_debug_info() {
    LD_LIBRARY_PATH=$DOTNET_ROOT/shared/Microsoft.NETCore.App/$runtime DOTNET_RichDebugInfo=1 \
        CORECLR_ENABLE_PROFILING=1 CORECLR_PROFILER='{00000000-0000-0000-0000-000000000001}' \
        CORECLR_PROFILER_PATH=$BUILD_DIR/tests/dotnet/.libs/witness.so \
        run 0 inlay record --quiet --repeatable -o witnessed.xml -- dotnet --fx-version "$runtime" Features.dll
    # The JIT tells nothing of stubs and dynamic methods, whose token is 6000000.
    grep -v '^6000000' err | sort >expected
    "$BUILD_DIR/tests/dotnet/scripts" tokens witnessed.xml | grep -v '^6000000' | sort >trees
    (($(grep -o @ expected | wc -l) > 3000)) || fail "the witness saw too few inlines"
    assert_same trees expected
}

check_late_devirtualization() {
    assert_equal "$(inlined sites.xml Sites:Late)" \
        "Sites:MakeSquare@6 Square:Area@11 Sites:MakeSquare@24 Square:Area@29 Sites:MakeDisc@35 Disc:Area@40"
    run 0 inlay replay sites.xml --noinline Square:Area --at 11 --record steered.xml -- "${program[@]}"
    assert_equal "$(inlined steered.xml Sites:Late)" \
        "Sites:MakeSquare@6 Sites:MakeSquare@24 Square:Area@29 Sites:MakeDisc@35 Disc:Area@40"
}

for runtime in "${dotnet_runtimes[@]}"; do
    program=(dotnet --fx-version "$runtime" Sites.dll)
    disassemble '*' inlay record --repeatable -o sites.xml -- "${program[@]}"
    check_names
    check_recording
    check_single_sites
    check_tiers

    # Neither recording nor replaying changes the code.
    disassemble 'Sites:*' env DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0 "${program[@]}"
    mv listing unhooked
    disassemble 'Sites:*' inlay record --repeatable -o sites.xml -- "${program[@]}"
    assert_same listing unhooked
    disassemble 'Sites:*' inlay replay sites.xml --verify -- "${program[@]}"
    assert_same <(grep -v '^;' listing) <(grep -v '^;' unhooked)

    case $runtime in
    9.*)
        compile_csharp Features.dll "$SOURCE_DIR/tests/dotnet/Features.cs"
        check_against_rich_debug_info
        ;;
    1[01].*) check_late_devirtualization ;;
    esac
done
