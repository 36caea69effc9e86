#!/usr/bin/env bash
# why finds the hot call that was not inlined, with its line and its true cause.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

source_file=$SOURCE_DIR/tests/dotnet/Why.cs
compile_csharp Why.dll -debug:portable "$source_file" "$SOURCE_DIR/tests/dotnet/Tiering.cs"
export DOTNET_TC_CallCountingDelayMs=0

# why CASE OPTION...: leaves the report in why.json, and the recording in CASE.xml.
why() {
    run 0 inlay why --json --record "$1.xml" "${@:2}" -- dotnet --fx-version "$runtime" Why.dll "$1"
    assert_matches err '^done$'
    mv out why.json
}

# holds JQ-CONDITION: about the first callee.
holds() {
    jq -e ".calls[0] | $1" why.json >/dev/null || fail "not $1:"$'\n'"$(jq -c '.calls[:2][]' why.json)"
}

finds_planted() {
    why planted "$@"
    holds '.callee == "Why:Guarded(long):long" and .share > 0.15 and .share <= 1'
    holds '.reason == "has exception handling" and .force_helps == "no" and .il_size > 16'
    holds '.cached_sites == 2 and .first_root == "Why:First(long):long" and (.sites | length) == 3'
    holds ".sites[0] | .root == \"Why:Planted(long):long\" and .file == \"$source_file\""
    holds ".sites[0].line == $(grep -n '// planted' "$source_file" | cut -d: -f1)"
    holds '.sites[0].share > 10 * .sites[1].share'
    assert_lacks why.json Why:Fail
}

for runtime in "${dotnet_runtimes[@]}"; do
    echo ".NET $runtime" >&2
    finds_planted
    DOTNET_TieredCompilation=0 why jump
    holds '.callee == "Why:Last(long):long" and .tail_calls == 1 and .share > 0.15'
    holds '.reason == "noinline per IL (NoInlining attribute)" and .cached_sites == 0 and .command == null'
    run 0 inlay show jump.xml --callee Why:Last
    assert_contains out "; tail call, "
done
finds_planted --repeatable

run 0 inlay why planted.xml
assert_matches out '^[0-9]+ CPU samples: [0-9]+% in optimised code'
assert_matches out '^1\. Why:Guarded does little in each call'
(($(wc -l <out) <= 50)) || fail "the report does not fit on a screen"
run 0 inlay why planted.xml --all
assert_matches out '^1\. [0-9.]+%  Why:Guarded\(long\):long, at 3 sites; defined at Why.cs:[0-9]+$'
assert_matches out '^   hottest  Why.cs:[0-9]+ in Why:Planted'

# The samples are part of the script, in every form, and do not stand in the way of a replay.
inlay convert planted.xml -o planted.yaml
assert_same out <(inlay why planted.yaml --all)
run 0 inlay replay planted.yaml -- dotnet Why.dll planted

# The class of the warm-up is not that of the work.
why virtual
holds '.callee == "Ring:Area(long):long:this" and .reason == "target not direct (another class was guessed)"'
why virtual --repeatable
holds '.callee == "Shape:Area" and .reason == "target not direct"'
holds '.targets | test("^[0-9]+% Ring:Area; [0-9]+% Disc:Area$")'

# The same for a delegate. A call of a function pointer is not in the recording, but its time is.
why delegate
holds '.callee == "Why:Churn(long):long" and .reason == "target not direct (another class was guessed)"'
why pointer
assert_equal "$(jq -c '.unreported | [.root, .share > 0.15, (.targets | test("^[0-9]+% Why:Churn"))]' why.json)" \
    '["Why:Pointed(long):long",true,true]'

why faults
assert_equal "$(jq '.precompiled_or_native > 0.5' why.json)" true

export DOTNET_TieredCompilation=0
why budget --reason budget
holds '.used_by[0].callee == "Why:Step(int):int" and (.cure | contains("DOTNET_JitInlineBudget"))'
holds '.command | startswith("inlay try --noinline \u0027Why:Step\u0027 --in \u0027Why:Entry\u0027 -- dotnet")'
# The JIT's map cannot tell the many calls of Plus apart, but they are all listed, and none is through an address.
assert_equal "$(jq -c '[.calls[0].share > 0.1, .unreported, any(.findings[]; .kind == "function_pointer")]' why.json)" \
    '[true,null,false]'
run 0 inlay replay --noinline Why:Step --in Why:Entry --record cured.xml -- dotnet --fx-version "$runtime" Why.dll budget
assert_lacks cured.xml "inline exceeds budget"

why seldom --callee Why:Spin
holds '.long_running and .command == null'

# The runtime's own reason, which it does not tell the JIT.
cat >Marked.cs <<'END'
class Marked { [System.Security.DynamicSecurityMethod] static int Callee() => 0; static int Main() => Callee(); }
namespace System.Security { class DynamicSecurityMethodAttribute : Attribute { } }
END
compile_csharp Marked.dll Marked.cs
for runtime in "${dotnet_runtimes[@]}"; do
    run 0 inlay why --callee Marked:Callee -- dotnet --fx-version "$runtime" Marked.dll
    assert_contains out "Inlinee requires a security object"
done

# explore samples the program too, and its page has the same answer and the way to run the program again.
run 0 inlay explore --source-folder "$SOURCE_DIR/tests" -o - -- dotnet "$PWD/Why.dll" planted
page_data out '{calls: .refusals, program, sources}' >why.json
holds '.callee == "Why:Guarded(long):long" and .share > 0.15'
assert_equal "$(jq -r .program why.json)" "-- dotnet ./Why.dll ARGUMENTS"
assert_equal "$(page_data out '[.title, .sources[0].file, (.. | strings | select(test("(^| )/\\w")))]')" \
    '["Why.dll","dotnet/Why.cs"]'
assert_contains why.json "// planted"
