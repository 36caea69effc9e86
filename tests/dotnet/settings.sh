#!/usr/bin/env bash
# A recording notes the runtime's settings, and a replay applies them. A running program can be saved.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Sites.dll "$SOURCE_DIR/tests/dotnet/Sites.cs"

DOTNET_TieredCompilation=0 COMPlus_JitInlineBudget=0x40 run 0 inlay record -o untiered.xml -- dotnet Sites.dll
assert_equal "$(attribute untiered.xml dotnet-mode) $(attribute untiered.xml dotnet-settings)" "untiered JitInlineBudget=40"
run 0 inlay replay untiered.xml --verify -- sh -c 'env; dotnet Sites.dll'
assert_contains err "running with the script's settings: DOTNET_TieredCompilation=0 DOTNET_JitInlineBudget=40"
assert_contains out DOTNET_JitInlineBudget=40
DOTNET_TieredPGO=0 run 0 inlay replay untiered.xml -- dotnet Sites.dll
assert_contains err "warning: the program ran with DOTNET_TieredPGO=0, unlike the recording"

sed 's/JitInlineBudget=40/& JitName=1/' untiered.xml >unlisted.xml
run 2 inlay replay unlisted.xml -- touch started
assert_contains err "dotnet-settings has 'JitName=1'"
[[ ! -e started ]] || fail "the program ran"

export DOTNET_TieredCompilation=0
for runtime in "${dotnet_runtimes[@]}"; do
    DOTNET_JitNoInline=1 run 0 inlay record -o none.xml -- dotnet --fx-version "$runtime" Sites.dll
    if [[ $runtime == 8.* ]]; then
        assert_equal "$(inlined none.xml Sites:Twice)" "Sites:Small@1 Sites:Small@9"
        assert_lacks err warning
    else
        assert_contains err " and 0 inlines"
        assert_contains err "warning: DOTNET_JitNoInline turns inlining off"
    fi
done

# The runtime looks for another JIT in its own folder, so this needs a copy of that.
shared=shared/Microsoft.NETCore.App/${dotnet_runtimes[-1]}
mkdir -p "copy/$shared"
cp -r "$DOTNET_ROOT"/{dotnet,host} copy
cp "$DOTNET_ROOT/$shared"/* "copy/$shared"
cp "copy/$shared"/{libclrjit,libotherjit}.so
for way in "" --preload; do
    DOTNET_JitName=libotherjit.so run 0 inlay record ${way:+"$way"} -o other.xml -- copy/dotnet Sites.dll
    assert_equal "$(inlined other.xml Sites:Twice)" "Sites:Small@1 Sites:Small@9"
done
DOTNET_AltJit=Twice DOTNET_AltJitName=libotherjit.so run 0 inlay record -o other.xml -- copy/dotnet Sites.dll
assert_contains err "warning: the methods that DOTNET_AltJit names go to libotherjit.so first"

# A rule that the JIT agrees with is not reported as a change, and unused rules share a line.
run 0 inlay replay --inline Sites:Small --in Sites:Twice --inline Nothing:One --inline Nothing:Two -- dotnet Sites.dll
assert_matches err "'Sites:Twice' changed nothing: it matched 2 calls that are inlined anyway"
assert_equal "$(grep -c warning err)" 1
assert_lacks err repeatable

# The first process has ended, and the second waits for its input.
cat >Waiter.cs <<'END'
class Waiter { static void Main() { System.Console.WriteLine("ready"); System.Console.ReadLine(); Late(); }
    [System.Runtime.CompilerServices.MethodImpl(8)] static void Late() { } }
END
compile_csharp Waiter.dll Waiter.cs
coproc inlay record -q -o final.xml -- sh -c 'dotnet Sites.dll >/dev/null; echo $$; exec dotnet Waiter.dll'
recorder=$COPROC_PID
read -r waiter <&"${COPROC[0]}"
read -r _ <&"${COPROC[0]}"
for pid in "$waiter" "$(ps -o ppid= -p "$waiter" | xargs)"; do
    run 0 inlay snapshot "$pid" -o warm.xml
    run 0 inlay show warm.xml --assembly Waiter
    assert_contains out Waiter:Main
    assert_lacks out "Waiter:Late():"
done
assert_contains warm.xml ">Waiter.dll ($waiter)<"
assert_matches warm.xml '"process">Sites.dll \([0-9]+\)<'
echo >&"${COPROC[1]}"
wait "$recorder"
run 0 inlay show final.xml --method Waiter:Late
run 2 inlay snapshot $$ -o other.xml
assert_contains err "is neither 'inlay record' nor a program that it is recording"
