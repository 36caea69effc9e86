#!/usr/bin/env bash
# A replay restores the instruction sets and the async methods of its recording, and says what it cannot restore.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Conditions.dll "$SOURCE_DIR/tests/dotnet/Conditions.cs"
export DOTNET_TieredCompilation=0

# ---- Instruction sets ----

for runtime in "${dotnet_runtimes[@]}"; do
    program=(dotnet --fx-version "$runtime" Conditions.dll)
    for setting in DOTNET_EnableAVX2=0 COMPlus_EnableSSE42=0 DOTNET_MaxVectorTBitWidth=128; do
        # .NET 11 needs SSE4.2, and has no such setting.
        [[ $setting != *SSE42* || $runtime != 11.* ]] || continue
        run 0 inlay record -o narrow.xml -- env "$setting" "${program[@]}"
        assert_equal "$(attribute narrow.xml dotnet-settings)" "${setting#*_}"
        assert_equal "$(inlined narrow.xml Conditions:ByWidth | grep -o 'Conditions:[A-Za-z]*')" Conditions:Narrow
        mv out recorded
        run 0 inlay replay narrow.xml --verify -- "${program[@]}"
        assert_same out <recorded
        assert_lacks err warning
    done
done

# The runtime reads the first in decimal, and ignores the second.
DOTNET_MaxVectorTBitWidth=0x128 DOTNET_EnableAVX2=100000000 run 0 inlay record -o plain.xml -- dotnet Conditions.dll
assert_equal "$(attribute plain.xml dotnet-settings)" MaxVectorTBitWidth=0

DOTNET_EnableBMI2=0 run 0 inlay replay plain.xml -- dotnet Conditions.dll
assert_contains err "warning: the program ran with DOTNET_EnableBMI2=0, unlike the recording"

# ---- The processor ----

processor=" $(attribute plain.xml dotnet-processor) "
for set in sse4_2 popcnt aes bmi2 fma avx2 vaes avx512f avx512bw avx512vbmi; do
    assert_equal "$set $(grep -c " $set " <<<"$processor")" "$set $(grep -m1 ^flags /proc/cpuinfo | grep -cw "$set")"
done
sed '/"dotnet-processor"/s/ sse3 ssse3 / future /' plain.xml >elsewhere.xml
run 0 inlay replay elsewhere.xml --verify -- dotnet Conditions.dll
assert_contains err "warning: this processor differs from the recording's: it has sse3, ssse3 and lacks future,"

# Release 1.1.0 noted neither the processor nor the instruction sets, so nothing is known to differ.
sed '/"dotnet-processor"/d' plain.xml >older.xml
DOTNET_EnableBMI2=0 run 0 inlay replay older.xml -- dotnet Conditions.dll
assert_lacks err warning

# ---- runtimeconfig.json ----

cp Conditions.runtimeconfig.json plain.json
switches='"System.Runtime.TieredPGO": false, /* "System.Comment": 1, */ "System.Count" : "30", "System.Key": "1secret",'
switches+=' "Mine.Pin": 1234, "System.GC.Concurrent": false'
sed "s|\"framework\"|\"configProperties\": {$switches}, &|" plain.json >Conditions.runtimeconfig.json
run 0 inlay record -o configured.xml -- dotnet Conditions.dll
assert_equal "$(attribute configured.xml dotnet-config)" "System.Runtime.TieredPGO=false System.Count=30"
run 0 inlay replay configured.xml --verify -- dotnet Conditions.dll
assert_lacks err warning
run 0 inlay replay configured.xml -- dotnet exec --runtimeconfig plain.json Conditions.dll
assert_contains err "of Conditions.dll differs from the recording's: it lacks System.Runtime.TieredPGO=false, System.Count=30,"

# ---- Async methods that the runtime compiles itself ----

[[ ${dotnet_runtimes[-1]} == 10.* ]] || exit 0
dotnet_runtimes=("${dotnet_runtimes[-1]}")
compile_csharp Async.dll -features:runtime-async=on -nowarn:SYSLIB5007 "$SOURCE_DIR/tests/dotnet/Conditions.cs"

# ids SCRIPT NAME: prints the different ids of the compilations of a method.
ids() {
    grep -A1 "^  <Name>Conditions:$2[[(]" "$1" | sed -n 's/ *<Id>\(.*\)<.*/\1/p' | sort -u
}

DOTNET_RuntimeAsync=1 run 0 inlay record -o async.xml -- dotnet Async.dll async
assert_equal "$(attribute async.xml id-scheme) $(ids async.xml Inner | wc -l) $(ids async.xml Generic | wc -l)" "dotnet-3 2 2"
run 0 inlay replay async.xml --verify -- dotnet Async.dll async
assert_same out <<<519
assert_lacks err warning

# A script of the second scheme keeps its ids, in which the two forms are one.
sed 's/>dotnet-3</>dotnet-2</' async.xml >second.xml
run 0 inlay replay second.xml --record again.xml -- dotnet Async.dll async
assert_equal "$(attribute again.xml id-scheme) $(ids again.xml Inner | wc -l)" "dotnet-2 1"
assert_equal "$(ids again.xml Main)" "$(ids async.xml Main)"
