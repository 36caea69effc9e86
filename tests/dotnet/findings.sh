#!/usr/bin/env bash
# why gives the cause and the cure of each slow shape in Findings.cs, and the cure works.
# It checks the newest runtime, or with ALL_RUNTIMES=1 each of them.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

cp "$SOURCE_DIR"/tests/dotnet/{Findings,Tiering}.cs .
python3 "$SOURCE_DIR/tests/dotnet/large_methods.py" >Generated.cs
compile_csharp Findings.dll -debug:portable Findings.cs Tiering.cs Generated.cs
[[ -n ${ALL_RUNTIMES-} ]] || dotnet_runtimes=("${dotnet_runtimes[-1]}")
export DOTNET_TC_CallCountingDelayMs=0

# examine SHAPE [MILLISECONDS]: leaves its recording in SHAPE.xml, and its findings in findings.json.
examine() {
    shape=$1
    program=(dotnet --fx-version "$runtime" Findings.dll "$shape")
    run 0 inlay why --json --record "$shape.xml" -- "${program[@]}" "${2-600}"
    # A busy machine gives fewer samples for the same CPU time.
    if (($# == 1 && $(jq .samples out) < 75)); then
        run 0 inlay why --json --record "$shape.xml" -- "${program[@]}" 2000
    fi
    jq .findings out >findings.json
}

fail_with_findings() {
    fail "$shape on .NET $runtime: $1"$'\n'"$(inlay why "$shape.xml" --top 5)"
}

# finds SHAPE KIND CURE [MILLISECONDS]: the first finding is that, on the marked line. The cured form runs
# too, and must have no finding of that kind.
finds() {
    local place
    examine "$1" "${@:4}"
    place=$(grep -n "// $shape\$" Findings.cs Generated.cs | cut -d: -f1,2)
    jq -e --arg kind "$2" --arg cure "$3" --arg place "/$place" \
        '.[0] | .kind == $kind and (.cure | contains($cure)) and ("\(.file):\(.line)" | endswith($place))' \
        findings.json >/dev/null || fail_with_findings "the first finding is not $2 at $place, with '$3'"
    jq -e --arg kind "$2" 'map(select(.kind == $kind)) | length == 1' findings.json >/dev/null ||
        fail_with_findings "the cured form has the finding too"
}

# lacks SHAPE KIND
lacks() {
    examine "$1"
    jq -e --arg kind "$2" 'all(.kind | test($kind) | not)' findings.json >/dev/null || fail_with_findings "it has $2"
}

# cure_inlines CALLEE ROOT: the cured form inlines what the slow one could not.
cure_inlines() {
    run 0 inlay show "$shape.xml" --final --method "$2" --callee "$1" --json
    jq -e '[.. | objects | select(.inline == true)] | length > 0' out >/dev/null ||
        fail_with_findings "$1 is not inlined in $2"
}

# Runs the program under the first finding's rules, and leaves what that inlined in ruled.xml.
apply_rules() {
    local rules
    mapfile -t rules < <(jq -r '.[0].rules[]' findings.json | xargs printf '%s\n')
    run 0 inlay replay "${rules[@]}" --record ruled.xml -- "${program[@]}" 0
}

# rules_shrink ROOT: its final code is at most half as large under the rules.
rules_shrink() {
    local script sizes=()
    apply_rules
    for script in "$shape.xml" ruled.xml; do
        sizes+=("$(inlay show "$script" --final --method "$1" --json | jq '[.. | .size? | numbers][0]')")
    done
    ((sizes[1] * 2 < sizes[0])) || fail_with_findings "the code went from ${sizes[0]} to ${sizes[1]} bytes"
}

check_indirect_calls() {
    finds Stackalloc no_profile "Move the loop into a method of its own"
    cure_inlines Gauge:Read Stackalloc:Fill
    finds Aggressive no_profile "Remove AggressiveOptimization"
    cure_inlines Gauge:Read Aggressive:Cured
    finds HandlerLoop no_profile "Move the loop out of that handler"
    cure_inlines Gauge:Read HandlerLoop:Cured
    finds MethodGroup static_delegate "pass a lambda"
    cure_inlines MethodGroup:Tax MethodGroup:Cured
    finds Predicate static_delegate "pass a lambda"
    cure_inlines Predicate:IsOdd '*:FindIndex'
    finds SharedTraits shared_generic "a struct"
    cure_inlines '*:Rank' SharedTraits:Total
    finds SharedComparer shared_generic "a struct"
    cure_inlines '*:Of' '*:Total'
    finds GenericVirtual generic_virtual "Move the type parameter"
    cure_inlines '*:Size' GenericVirtual:Cured
    finds Pointer function_pointer "Call the method by name"
    cure_inlines Pointer:Tax Pointer:Cured
    finds WrongGuess unguessed_target "Heavy:Read with 'is'"
    cure_inlines '*Heavy:Read' WrongGuess:Cured
}

check_methods() {
    finds AsyncHit async_call "a method that is not async"
    cure_inlines AsyncHit:CountAtOnce AsyncHit:Cured
    finds AsyncFlush async_call "a method that is not async"
    cure_inlines AsyncFlush:WriteAtOnce AsyncFlush:Cured
    lacks AsyncWait async_call
    finds ManyBlocks unoptimised "Split it"
    cure_inlines ManyBlocks:Step ManyBlocks:Part
    run 1 inlay expect --forced --in ManyBlocks:Table ManyBlocks.xml
    assert_contains out "too large"
    assert_lacks out longer
    run 1 inlay expect --inlined ManyBlocks:Step --at "$(grep -Hn '// ManyBlocks$' Generated.cs | cut -d: -f1,2)" ManyBlocks.xml
    assert_contains out "too large ever to be optimised"
    finds ManyStatements unoptimised "Split it"
    # The older runtimes inline such a method, and so optimise it.
    if ((${runtime%%.*} >= 10)); then
        finds NotOptimised unoptimised "Remove that attribute"
        cure_inlines NotOptimised:Free NotOptimised:Cured
    fi
    finds WideCallee many_locals "Split WideCallee:Wide"
    cure_inlines WideCallee:Half WideCallee:Cured
    finds WideRoot many_locals "Split WideRoot:Slow"
    cure_inlines WideRoot:Step WideRoot:Cured
    finds WideInlines many_locals "Mark WideInlines:Rare with [MethodImpl(MethodImplOptions.NoInlining)]"
    apply_rules
    run 0 inlay expect --inlined WideInlines:Step --in WideInlines:Slow ruled.xml
    finds Budget budget "Mark Budget:Often with [MethodImpl(MethodImplOptions.NoInlining)]"
    run 1 inlay expect --inlined Budget:Step --in Budget:Entry Budget.xml
    assert_equal "$(grep -c ': error ' err)" 1
    apply_rules
    run 0 inlay expect --inlined Budget:Step --in Budget:Often ruled.xml
    finds StaticInit static_init "Initialise StaticInit+Late first"
    finds StaticField static_init "Initialise StaticField+Late first"
    lacks LongCallee .
}

check_harmful_inlines() {
    finds ColdProlog cleared_frame "Mark ColdProlog:Complain with [MethodImpl(MethodImplOptions.NoInlining)]"
    rules_shrink ColdProlog:Step
    lacks OwnProlog cleared_frame
    # .NET 8 does not inline into a finally like this.
    [[ $runtime != 8.* ]] || return 0
    if [[ $runtime == 11.* ]]; then
        lacks PoolInline large_finally # it does not inline Return
    else
        finds PoolInline large_finally "call it through a method of your own"
        apply_rules
        run 0 inlay expect --not-inlined '*ArrayPool*:Return' --in PoolInline:Checksum ruled.xml
    fi
    # The older runtimes do not make these inlines, so their finally stays small.
    ((${runtime%%.*} >= 10)) || return 0
    finds JitHog compile_time "Mark JitHog:Patch with [MethodImpl(MethodImplOptions.NoInlining)]" 0
    rules_shrink JitHog:Slow
    finds LargeFinally large_finally "Mark LargeFinally:Tally"
    rules_shrink LargeFinally:Checksum
}

# escapes SHAPE CALLEE
escapes() {
    finds "$1" escape "Mark $2 with [MethodImpl(MethodImplOptions.AggressiveInlining)]"
    assert_matches err '^allocated [1-9]'
    apply_rules
    assert_matches out '^allocated 0$'
}

# In place of what a runtime would allocate even if the call were inlined, there is no finding.
check_escapes() {
    local major=${runtime%%.*} name
    lacks Kept escape
    lacks PassedOn escape
    if ((major >= 9)); then escapes BoxEscape Large:OfObject; else lacks BoxEscape escape; fi
    if ((major < 10)); then
        for name in Escape ArrayEscape DelegateEscape; do
            lacks "$name" escape
        done
        return
    fi
    escapes Escape Box:Score
    escapes EscapeFromFactory Box:Score
    escapes ArrayEscape Large:OfArray
    escapes DelegateEscape Large:OfDelegate
}

for runtime in "${dotnet_runtimes[@]}"; do
    check_indirect_calls
    check_methods
    check_harmful_inlines
    check_escapes
done
