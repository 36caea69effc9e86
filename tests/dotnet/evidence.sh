#!/usr/bin/env bash
# Each fact of docs/reference/evidence.md is recorded, with the right value, on each runtime.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

program=$SOURCE_DIR/tests/dotnet/Evidence.cs
compile_csharp Evidence.dll -debug:portable "$program"
export DOTNET_TC_CallCountingDelayMs=0

# Lists each attribute and reason of a recording as "ROOT>INLINE>CALLEE KEY=VALUE".
list_facts() {
    python3 - "$1" <<'END'
import sys
from xml.etree import ElementTree

def show(node, path):
    path = path + [node.findtext("Name", "").rsplit("(", 1)[0]]
    facts = [(it.get("Name"), it.text) for it in node.findall("Attribute")]
    for key, value in facts + [("reason", it.text) for it in node if it.tag.endswith("Reason")]:
        print(f"{'>'.join(path)} {key}={value}")
    for call in node.findall("Inlines/*"):
        show(call, path)

for method in ElementTree.parse(sys.argv[1]).iter("Method"):
    show(method, [])
END
}

# is NODE KEY VALUE: an empty value means that the node lacks the fact.
is() {
    assert_contains facts "$1 "
    assert_equal "$1 $2=$(awk -v start="$1 $2=" 'index($0, start) == 1 { print substr($0, length(start) + 1) }' facts |
        sort -u)" "$1 $2=$3"
}

line_of() {
    grep -n -F "$1" "$program" | cut -d : -f 1
}

check_declarations() {
    is 'Site:Declares>Callee:Marked' modifiers 'static no-inlining in-sealed-class'
    is 'Site:Declares>Callee:Slow' modifiers 'static no-optimization in-sealed-class'
    is 'Site:Declares>Callee:Locked' modifiers 'static synchronized in-sealed-class'
    is 'Site:Locals>Callee:Swap' modifiers 'static aggressive-inlining in-sealed-class'
    is 'Site:Owners>IMeter:Read' modifiers 'instance virtual abstract in-interface'
    is 'Site:Owners>IMeter:Convert[int]' modifiers 'instance virtual abstract generic in-interface'
    is 'Site:Owners>Gauge:Read' modifiers 'instance virtual no-inlining in-sealed-class'
    is 'Site:Owners>Point:Sum' modifiers 'instance no-inlining in-struct'
    is 'Site:Owners>System.Func`1[int]:Invoke' modifiers 'instance virtual in-delegate'
    assert_matches facts '^Callee\+<Count>d__[0-9]+:MoveNext modifiers=instance virtual final in-struct async$'
    assert_matches facts '^Callee\+<Count>d__[0-9]+:MoveNext stands-for=Callee:Count$'
    assert_matches facts '^Callee\+<Items>d__[0-9]+:MoveNext stands-for=Callee:Items$'
    is Callee:Items modifiers 'static in-sealed-class iterator'
}

check_tiers() {
    is Site:Scratch untiered stackalloc
    is Site:Retries untiered loop-in-handler
    is Site:Native untiered native-callers
    is Site:Leaf untiered aggressive-optimization
    is Made:Tail untiered tail-call
    is Made:Collectible untiered collectible
    assert_matches facts 'Dynamic untiered=dynamic$'
    is Site:PlainLoop untiered ''
    is Program:Guesses untiered ''
    is Made:Bytes too-large '60011 bytes of IL, and the limit is 60000'
    is Made:Instructions too-large '20002 IL instructions, and the limit is 20000'
    is Made:Blocks too-large '2002 basic blocks, and the limit is 2000'
    is Made:Locals too-large '2001 arguments and locals, and the limit is 2000'
    is Made:Uses too-large '8002 uses of arguments and locals, and the limit is 8000'
}

check_code() {
    is Site:Locals locals 1
    is Site:Locals inlined-locals 2
    is Site:Frame frame-size 200
    is Site:Frame zeroed-size 192
    is Site:Leaf frame-size 0
    is Site:Statics uninitialised Limits
    is Site:Statics uninitialised-line "$(line_of '// the use of Limits')"
    is 'Site:Statics>Tuning:Bucket' uninitialised Tuning
    is 'Site:Statics>Tuning:Bucket' uninitialised-line "$(line_of 'int Bucket(')"
    is 'Site:Escapes>Box:WeighTwice>Box:Weigh' receives-new Box
    is 'Site:Escapes>Box:WeighTwice>Box:Weigh' only-escape "$( ((major < 9)) || echo yes)"
    is 'Site:BesideChoice>Box:Weigh' only-escape "$( ((major < 9)) || echo yes)"
    for site in EscapesAnyway KeptByChoice KeptByOtherChoice KeptUnlessNull KeptUnlessReplaced; do
        is "Site:$site>Box:Weigh" receives-new Box
        is "Site:$site>Box:Weigh" only-escape ''
    done
    is 'Site:NothingNew>Box:Weigh' receives-new ''
}

check_refusals() {
    local shared='Program:Shared[System.__Canon,ByLength]>IOrder`1[System.__Canon]:Rank'
    is "$shared" reason 'target looked up at run time'
    is "$shared" runtime-lookup yes
    is 'Site:Owners>IMeter:Convert[int]' reason 'target is a generic virtual method'
    is 'Site:Owners>IMeter:Read' runtime-lookup ''
    is 'Site:Obstacle>Callee:LargeWithBuffer' obstacle 'localloc size too large'
    if ((major >= 10)); then
        is 'Site:Filtered>Callee:Filtered' reason 'aggressive inline attribute'
    else
        is 'Program:AfterGuess>Source:Take' first-guess Safe:Take
        is 'Program:AfterGuess>Source:Take' first-reason 'has exception handling'
    fi
}

# observe RECORD-OPTION...
observe() {
    run 0 inlay record -q -o app.xml "$@" -- dotnet --fx-version "$runtime" Evidence.dll
    list_facts app.xml >facts
}

for runtime in "${dotnet_runtimes[@]}"; do
    major=${runtime%%.*}
    observe --sample
    check_declarations
    check_tiers
    check_code
    check_refusals
done

# A plain recording keeps what explains a refusal or a tier, and no more.
DOTNET_TC_QuickJitForLoops=0 observe
is Site:PlainLoop untiered loop
is 'Site:Declares>Callee:Marked' modifiers 'static no-inlining in-sealed-class'
is 'Site:Escapes>Box:WeighTwice' modifiers ''
is Site:Frame frame-size ''

run 1 inlay expect app.xml --inlined Rank --in Shared
assert_contains out 'target looked up at run time'
run 1 inlay expect app.xml --inlined Step --in Made:Blocks
assert_contains out 'is too large ever to be optimised: it has 2002 basic blocks, and the limit is 2000; split it'
