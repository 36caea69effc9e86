#!/usr/bin/env bash
# A sampled recording has the true stack of each sample, inlines included, and says so where it cannot know.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

source_file=$SOURCE_DIR/tests/dotnet/Stacks.cs
compile_csharp Stacks.dll -debug:portable "$source_file" "$SOURCE_DIR/tests/dotnet/Tiering.cs"
export DOTNET_TC_CallCountingDelayMs=0

line_of() {
    grep -n "// $1\$" "$source_file" | cut -d: -f1
}

# stacks CASE USUAL [OTHER]: the stacks that reach a case end in USUAL for much of its time, and else in OTHER.
# Both are regular expressions. Any of them may be compiling, or in the kernel.
stacks() {
    awk -v start="Stacks:Main;$1" -v usual="^($2)\$" -v other="^(${3-})\$" '
        { sub(/^[^;]*:CallEntryPoint;/, "") } # from .NET 11, managed code calls Main
        { time = $NF; sub(/ [0-9]+$/, ""); sub(/;the (JIT|runtime|kernel).*|;inlay.s recording.*/, "") }
        index($0 ";", start ";") != 1 { next }
        { rest = substr($0, length(start) + 2); all += time }
        rest ~ usual { found += time; next }
        rest !~ other && rest != "" { print "unexpected: " $0; status = 1 }
        END { if (!found || found < all / 20) { print "too little of " usual " in " start; status = 1 }; exit status }
    ' folded >&2 || fail "$(grep -F "$1" folded)"
}

# fact NAME ROOT [CALLEE]: an attribute of the last compilation of a root, or of a call in it; or else 0.
fact() {
    awk -v key="\"$1\": \"" -v root="$2" -v callee="${3-}" '
        /^- / { in_root = index($0, "\"" root "("); if (in_root) value = 0 }
        in_root && (callee == "" ? /^  attributes/ : index($0, "name: \"" callee)) && (at = index($0, key)) {
            value = substr($0, at + length(key))
            sub(/".*/, "", value)
        }
        END { print value }' run.yaml
}

# Each stage's share of the three is right to within 3 points, beyond what chance explains.
check_split() {
    local samples
    samples=$(fact samples Split:Run)
    awk -v samples="$samples" '
        /Stacks:Work;Split:Run/ { all += $NF; count = split($1, frames, ";"); time[frames[count]] += $NF }
        END {
            due["Split:Heavy_[i]"] = 0.6; due["Split:Middle_[i]"] = 0.3; due["Split:Light_[i]"] = 0.1
            for (stage in due) {
                room = 0.03 + 4 * sqrt(due[stage] * (1 - due[stage]) / samples)
                if ((time[stage] / all - due[stage]) ^ 2 > room ^ 2) exit 1
            }
        }' folded || fail "$(grep Split: folded)"
    # Chance has no part in this: the shift of each stage is in the right one.
    run 0 inlay heat run.xml --method Split:Run --asm
    assert_equal "$(awk '/ ; / { stage = $(NF - 1) } / sar / { printf "%s %s ", stage, $NF }' out)" \
        "Split:Heavy 0x1d Split:Middle 0x1f Split:Light 0x1b "
}

# Without perf events the sampler stops threads, and the first runtime has that too.
# The tests of other platforms leave that out, since the stacks are walked in the same way.
ways=("${dotnet_runtimes[@]/%/ env}")
[[ -n ${INLAY_DOTNET_VERSIONS-} ]] || ways+=("${dotnet_runtimes[0]} $BUILD_DIR/tests/sampler/without_perf")
for way in "${ways[@]}"; do
    read -r runtime launcher <<<"$way"
    echo ".NET $way" >&2
    run 0 "$launcher" "$INLAY" record --sample -o run.xml -- dotnet --fx-version "$runtime" Stacks.dll
    inlay heat run.xml --folded >folded
    inlay heat run.xml --json >heat.json
    inlay convert run.xml -o run.yaml
    work=Stacks:Work

    check_split
    stacks "$work;Hidden:Run" 'Hidden:Slow_.i.' 'Hidden:Fast_.i.|Hidden:Run or .*'
    assert_equal "$(jq '.methods[] | select(.name | startswith("Hidden:Slow")) | .lines[0].line' heat.json)" \
        "$(line_of slow)"
    stacks "$work;Twins:Run" 'Twins:Left or Twins:Right_.i.' 'Twins:(Run or .*|Left_.i.)'
    (($(fact shared-samples Twins:Run Twins:Right) > 0 && $(fact own-samples Twins:Run Twins:Right) == 0)) ||
        fail "an inline was given time that may be its twin's"
    stacks "$work;Trap:Run" '' 'Trap:(Fetch|Counted_.i.|.* or .*)'
    (($(fact own-samples Trap:Run) > 2 * $(fact own-samples Trap:Run Trap:Counted))) ||
        fail "an inline was given the rest of its caller's statement"

    stacks "$work;Frameless:Run" 'Frameless:Outer;Frameless:Inner(;Frameless:Leaf)?' 'Frameless:Outer'
    stacks "$work;Tail:Run" 'Tail:Jump;Slowly:Divide' 'Tail:Jump'
    (($(fact samples Tail:Jump Slowly:Divide) > 0)) || fail "a tail call has no samples"
    stacks "Stacks:Replaced" 'Slowly:Divide' 'CORINFO_HELP_.*|libc.*|call stub'
    grep -q 'Stacks:Work;Handler:Run;.*Handler:Run;Slowly:Divide ' folded || fail "$(grep Handler: folded)"
    stacks "$work;Recursion:Run" '(Recursion:Down;)(Recursion:Down;)(Recursion:Down;)Recursion:Down;Hidden:Run.*' \
        'Recursion:Down(;Recursion:Down)*'
    (($(fact total-samples Recursion:Down) <= $(fact total-samples Recursion:Run))) ||
        fail "recursion counted a sample twice"
    stacks "Stacks:RunDynamic;$work;(dynamicClass):First" 'Hidden:Run.*'
    stacks "Stacks:RunDynamic;$work;(dynamicClass):Second" 'Twins:Run.*'

    # No stack has lost a caller.
    ! grep -E '(Stacks:Main|Stacks:Work);(Frameless:(Outer|Inner|Leaf)|Slowly:|Tail:Jump|Gauge:)|^(Stacks:[^M]|Slowly)' \
        folded || fail "a frame is missing"

    stacks "$work;Indirect:ByInterface" 'interface dispatch stub' 'Gauge:Read'
    stacks "$work;Indirect:ByDelegate" 'delegate stub' 'Indirect:Tax'
    (($(fact stub-samples Indirect:ByInterface IMeter:Read) > 0)) || fail "a stub was not charged to its call"
    fact unlisted-calls Indirect:ByPointer >out
    assert_matches out "^[0-9]+ @[0-9]+:$(line_of pointer) Slowly:Divide"
    stacks "$work;Indirect:Allocate" 'CORINFO_HELP_NEWSFAST' 'CORINFO_HELP_.*'
    fact unlisted-calls Indirect:Allocate >out
    assert_matches out "[0-9]+ @[0-9]+:$(line_of new) CORINFO_HELP_NEWSFAST"
    assert_matches folded 'Stacks:Work;Pages:Touch;the kernel '

    jq -e '.kinds | .unexplained < 0.1 and .memory > 0 and .stubs > 0 and .compiling > 0' heat.json >/dev/null ||
        fail "$(jq -c .kinds heat.json)"
    (($(fact compile-microseconds Split:Run) > 0)) || fail "a compilation took no time"
done
