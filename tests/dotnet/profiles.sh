#!/usr/bin/env bash
# A recording keeps the profiles of the default mode, and a replay gives them back.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

program=("$SOURCE_DIR"/tests/dotnet/{Guesses,Tiering}.cs)
compile_csharp Guesses.dll "${program[@]}"
export DOTNET_TC_CallCountingDelayMs=0

# guesses FARE INLAY-ARGUMENT...
guesses() {
    run 0 inlay "${@:2}" -- dotnet --fx-version "$runtime" "${build:-.}/Guesses.dll" "$1"
}

# guessed SCRIPT: prints what Bill inlines in the end.
guessed() {
    inlay show "$1" --method Guesses:Bill --final | sed -n 's/.*\[INLINED.*\] \([A-Za-z]*\):Price.*/\1/p' | sort -u
}

# size_of_bill SCRIPT
size_of_bill() {
    inlay show "$1" --method Guesses:Bill --final | grep -o '[0-9]* bytes of code'
}

# profile_of_quote SCRIPT
profile_of_quote() {
    inlay convert "$1" --method Guesses:Quote --final -o quote.xml
    grep -o 'v1:.*' quote.xml
}

for runtime in "${dotnet_runtimes[@]}"; do
    echo ".NET $runtime" >&2
    guesses metered record -o all.xml
    assert_matches err '^inlay: by tier: .*[0-9] tier1'
    assert_lacks err warning
    inlay convert all.xml --assembly Guesses -o good.xml
    guesses trial record -o bad.xml
    assert_equal "$(guessed good.xml) $(guessed bad.xml)" "Metered Trial"

    # The good run's guess, and its code, come back in a run that would have guessed otherwise.
    guesses trial replay good.xml --verify --record cured.xml
    assert_equal "$(guessed cured.xml), $(size_of_bill cured.xml)" "Metered, $(size_of_bill good.xml)"
    # So does a guard whose fallback has the same callee.
    run 0 inlay diff good.xml cured.xml --method Guesses:Borrow --final

    run 0 inlay show good.xml --method Guesses:Scratch
    assert_matches out 'Scratch.* tier0\+optimised,'
    assert_equal "$(inlined cured.xml Guesses:Scratch)" "$(inlined good.xml Guesses:Scratch)"

    # A class that this run has not loaded is not loaded for the sake of a profile.
    guesses rare record -o rare.xml
    assert_contains out "Rare is initialised"
    guesses trial replay rare.xml
    assert_same out <<<6
    assert_matches err 'warning: .* could not be found, such as the class or method Rare;'
    # One that is loaded is found, even if the JIT has not met it, and even beside another profiler.
    CORECLR_ENABLE_PROFILING=1 CORECLR_PROFILER='{00000000-0000-0000-0000-000000000001}' \
        CORECLR_PROFILER_PATH=$BUILD_DIR/tests/dotnet/.libs/profiler.so guesses loaded replay rare.xml --record loaded.xml
    assert_contains err "the other profiler saw a compilation"
    assert_same out <<<6
    assert_equal "$(guessed loaded.xml)" Rare
    # So is a delegate's precompiled method, once it has run.
    guesses major record -o major.xml
    guesses loaded replay major.xml --record loaded.xml
    assert_matches <(inlined loaded.xml Guesses:Ask) 'Version:get_Major'
    # And so are rare classes, without which the JIT would think less of the likeliest.
    guesses crowd record -o crowd.xml
    guesses crowd-loaded replay crowd.xml --record loaded.xml
    assert_matches <(profile_of_quote crowd.xml) '(=[0-9a-f*]{10,}){10}'
    assert_equal "$(profile_of_quote loaded.xml)" "$(profile_of_quote crowd.xml)"
done

run 0 inlay show good.xml --method Guesses:Bill --final
assert_matches out 'guarded devirt] Metered:Price.* likelihood 100%'
run 1 inlay diff bad.xml good.xml --method Guesses:Bill --final --json
assert_equal "$(jq -c '[.. | .cause? // empty] | unique' out)" '["guess"]'

guesses trial replay --inline Metered:Price
assert_matches err "'Metered:Price' decided no call: .* guessed another target, Trial:Price"
assert_lacks err "check the name"

# cures SCRIPT [OPTION]...: prints what the bad run guesses under a script.
cures() {
    guesses trial replay "$@" --record replayed.xml
    guessed replayed.xml
}

# Every form and every edit keeps the profiles, unless it is told not to.
inlay convert good.xml -o good.yaml
inlay convert good.yaml -o good.inlay
inlay convert good.inlay -o again.xml
assert_equal "$(grep -A1 '"profile"' again.xml)" "$(grep -A1 '"profile"' good.xml)"
inlay convert good.yaml --method Guesses:Bill -o bill.yaml
inlay edit good.xml --noinline Pool:Rent -o edited.xml
for script in good.inlay bill.yaml edited.xml; do
    assert_equal "$(cures "$script")" Metered
done
assert_equal "$(cures good.xml --no-profile)" ""
inlay convert good.xml --no-profile -o dropped.xml
assert_lacks dropped.xml '"profile"'
guesses metered record --no-profile -o dropped.xml
assert_lacks dropped.xml '"profile"'

# A bisection's trials, and its result, have the profiles too.
cat >is-not-metered <<END
#!/bin/sh
DOTNET_JitDisasm=Bill DOTNET_JitStdOutFile=\$PWD/listing.\$\$ dotnet Guesses.dll trial
! sed -n '/(Tier1)/,\$p' listing.\$\$ | grep -q '[1-9] single block inlinees'
END
chmod +x is-not-metered
run 0 inlay bisect bill.yaml -o culprits.yaml -- ./is-not-metered
assert_contains out Metered:Price
assert_equal "$(cures culprits.yaml)" Metered

# A damaged profile never reaches the JIT.
sed '/"profile"/s/\(;[0-9a-f]*,\)/\11/' good.xml >damaged.xml
assert_equal "$(cures damaged.xml)" ""
assert_matches err '^inlay: warning: ignoring [0-9]+ damaged profiles'
inlay check damaged.xml >out 2>&1 || true
assert_matches out 'the profile of Guesses:Bill.* is damaged'

# After a rebuild, a profile follows its method if the IL is the same, and not if it has changed.
mkdir renumbered changed
echo 'class Added { static void Method() { } }' >Added.cs
compile_csharp renumbered/Guesses.dll Added.cs "${program[@]}"
compile_csharp changed/Guesses.dll -define:CHANGED "${program[@]}"
for build in renumbered changed; do
    guesses trial record -o "$build.xml"
    inlay rebase good.xml "$build.xml" -o "$build-rebased.xml" >/dev/null 2>&1 || (($? == 1))
done
assert_equal "$(build=renumbered cures renumbered-rebased.xml)" Metered
assert_equal "$(build=changed cures changed-rebased.xml | grep -c Metered)" 0
assert_equal "$(build=changed cures good.xml)" ""
