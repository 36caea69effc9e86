#!/usr/bin/env bash
# What `inlay explain` says of the commonest reasons is true on each runtime: their cause, force and cure.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Reasons.dll "$SOURCE_DIR/tests/dotnet/Reasons.cs"
inlay explain --json | jq -r '.reasons[] | "\(.reason)|\(.force_helps)"' >forces

# observe NAME REPLAY-OPTION...: records a run as NAME.xml, and lists in NAME each call below a root of the class
# Site as "ROOT|INLINED or FAILED|REASON|CALLEE".
observe() {
    run 0 inlay replay -q --repeatable --unlisted-methods jit --record "$1.xml" "${@:2}" \
        -- dotnet --fx-version "$runtime" Reasons.dll
    inlay show "$1.xml" --method 'Site:*' |
        sed -En 's/^Inlines into .* Site:(\w+)\(.*/\1/p; s/.*\[(INLINED|FAILED): ([^]]*)\] ([^[( ]*).*/|\1|\2|\3/p' |
        awk '/^[|]/ { print root $0; next } { root = $0 }' >"$1"
}

# refused RUN ROOT REASON
refused() {
    assert_matches "$1" "^$2\|FAILED\|$3\|"
}

# inlines RUN ROOT CALLEE: the root inlines the callee, a regular expression, and refuses it nowhere.
inlines() {
    assert_matches "$1" "^$2\|INLINED\|.*\|$3$"
    assert_equal "$(grep -E "^$2\|FAILED\|.*\|$3$" "$1")" ""
}

# check_reason ROOT CALLEE REASON: the JIT gives this reason, and a force does what the table says.
check_reason() {
    assert_contains plain "$1|FAILED|$3|$2"
    case $(grep -xF -e "$3|yes" -e "$3|no" forces) in
    *yes) inlines forced "$1" "$2" ;;
    *) assert_contains forces "$3|no" && refused forced "$1" "$3" ;;
    esac
}

check_reasons() {
    check_reason Large Callee:Large "too many il bytes"
    check_reason Unprofitable Callee:Unprofitable "unprofitable inline"
    check_reason Blocks Callee:Blocks "too many basic blocks"
    check_reason Stack Callee:Stack "maxstack too big"
    check_reason StaticStruct Callee:StaticStruct "ldsfld of value class"
    check_reason Throws Callee:Throws "does not return"
    check_reason InCatch Callee:InCatch "within catch region"
    check_reason InFilter Callee:InFilter "within filter region"
    check_reason Locked Callee:Locked "is synchronized"
    check_reason Catches Callee:Catches "has exception handling"
    check_reason Recursive Site:Recursive "recursive"
    check_reason TailRecursive Site:TailRecursive "implicit recursive tail call"
    check_reason StackLarge Callee:StackLarge "localloc size too large"
    check_reason StackInLoop Callee:StackSmall "localloc size too large"
    check_reason StackUnknown Callee:StackUnknown "localloc size unknown"
    check_reason Arguments Callee:Arguments "too many arguments"
    check_reason Deep Callee:Deep "too deep"
    check_reason Virtual Shape:Area "target not direct"
    check_reason Delegate 'System.Func`1' "has no body"
    refused plain Locals "too many locals"
    refused forced Locals "too many locals"
    assert_equal "$(grep -c '^Deep|INLINED' plain)" 20
}

# A force overrules a remembered refusal and never the attribute, and the budget only from the top.
check_partial_forces() {
    assert_matches plain '^LargeCured\|FAILED\|.*\|Callee:Large$'
    inlines forced LargeCured Callee:Large
    assert_matches forced '^Marked\|FAILED\|.*\|Callee:Marked$'
    refused plain Budget "inline exceeds budget"
    refused forced Budget "inline exceeds budget"
}

check_source_cures() {
    inlines plain LargeCured Callee:LargeCured
    inlines plain LargeMarked Callee:LargeMarked
    inlines plain UnprofitableCured Callee:UnprofitableCured
    inlines plain StaticStructCured Callee:StaticStructCured
    inlines plain CatchesCured Callee:CatchesCured
    inlines plain StackSmall Callee:StackSmall
    inlines plain Arguments32 Callee:Arguments32
    inlines plain VirtualCured Circle:Area
    inlines plain DelegateCured One:Invoke
    inlines plain BudgetCured "Tree:.*"
    inlines plain LocalsCured "Tree:.*"
    if ((major >= 10)); then
        inlines plain Finally Callee:Finally
    else
        refused plain Finally "has exception handling"
    fi
}

check_settings() {
    DOTNET_JitInlineBudget=400 DOTNET_JitMaxLocalsToTrack=4000 observe raised
    if ((major >= 10)); then
        inlines raised Budget "Tree:.*"
        inlines raised Locals "Tree:.*"
    else
        refused raised Budget "inline exceeds budget"
        refused raised Locals "too many locals"
    fi
}

for runtime in "${dotnet_runtimes[@]}"; do
    major=${runtime%%.*}
    observe plain
    observe forced --inline 'Callee:*' --inline 'Site:*' --inline Area --inline Invoke --inline 'Tree:Mix*' \
        --inline Tree:Leaf
    check_reasons
    check_partial_forces
    check_source_cures
    check_settings

    # Every reason in the whole process, the runtime's start-up included, is in the table.
    sed -En 's/.*<(Fail)?Reason>(.*)<.*/\2/p' plain.xml forced.xml | sort -u >given
    assert_contains given "below ALWAYS_INLINE size"
    assert_equal "$(cut -d '|' -f 1 forces | grep -vxFf - given)" ""
done
