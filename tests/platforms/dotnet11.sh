#!/usr/bin/env bash
# What is new in .NET 11: the two forms of a method that returns a task, and more kinds of devirtualization.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp AsyncForms.dll -debug:portable -features:runtime-async=on -nowarn:CS1998 \
    "$SOURCE_DIR/tests/platforms/AsyncForms.cs"
export DOTNET_TieredCompilation=0
dotnet AsyncForms.dll 100 >expected

passes() {
    run 0 inlay "$@" -- dotnet AsyncForms.dll 100
    assert_same out <expected
}

# calls SCRIPT ROOT: prints the direct calls of the program's own methods, with their offsets and fates.
calls() {
    inlay show "$1" --method "AsyncForms:$2" |
        sed -n 's/^  \[INL[0-9]* IL=0*\([0-9]\+\) [^]]*\] \[\([^]]*\)\] \(AsyncForms\|Source\|Sizer\|Boxed\):\([^ ]*\).*/\4@\1 \2/p'
}

passes record -o recorded.xml
assert_same <(calls recorded.xml Awaits) <<'END'
Ready(int):int@1 INLINED: below ALWAYS_INLINE size
Forward(int):int@12 INLINED: below ALWAYS_INLINE size
Nested@26 FAILED: has await
Guarded@40 FAILED: has await
END
assert_contains <(calls recorded.xml Blocks) 'Forward(int):System.Threading.Tasks.Task`1[int]@1 INLINED'
assert_matches <(calls recorded.xml AwaitsVirtual) '^Read.*@6 INLINED.* devirt$'
assert_matches <(calls recorded.xml GenericVirtual) '^Size.*@6 INLINED.* devirt$'
assert_matches <(calls recorded.xml Unboxes) '^CompareTo.* INLINED.* devirt unboxed$'
# The cure of "has await" works.
assert_matches <(calls recorded.xml AwaitsCured) '^Cured.* INLINED'

# Both forms are compiled, with one token and two ids. The thunk's calls are on no line of the source.
run 0 inlay show recorded.xml --method AsyncForms:Ready --json
assert_equal "$(jq -c '[.methods[].token], [.methods[].id] | unique | length' out | xargs)" "1 2"
assert_equal "$(inlay show recorded.xml --method 'AsyncForms:Main(System.String[]):System.Threading.Tasks.Task' |
    grep -c 'AsyncForms.cs:')" 1

# One of two awaits of a method is vetoed alone.
passes replay recorded.xml --verify --record replayed.xml
run 0 inlay diff recorded.xml replayed.xml
passes replay --noinline AsyncForms:Ready --in AsyncForms:AwaitsTwice --at 14 --verify --record vetoed.xml
assert_equal "$(calls vetoed.xml AwaitsTwice | cut -d: -f1,2 | cut -d@ -f2 | cut -d: -f1 | xargs)" "1 INLINED 14 FAILED"

# A store into an array has no token, yet it has its own offset, and so can be forced alone.
passes replay --inline '*CastHelpers:StelemRef' --in AsyncForms:Stores --at 14 --verify --record stores.xml
assert_matches <(inlay show stores.xml --method AsyncForms:Stores) 'IL=0003 .*StelemRef'
assert_matches <(inlay show stores.xml --method AsyncForms:Stores) 'IL=0014 .*INLINED: accepted.*StelemRef'

# A replay brings back the setting under which methods that await are inlined too.
DOTNET_JitAsyncInlining=1 passes record -o awaiting.xml
assert_contains <(calls awaiting.xml Awaits) 'Nested(int):int@26 INLINED'
passes replay awaiting.xml --verify
for reason in 'has await inside try region' 'within try region, has await'; do
    assert_contains awaiting.xml "<Reason>$reason<"
    run 0 inlay explain "$reason"
done

for seed in 1 2 3; do
    "$BUILD_DIR/tests/dotnet/scripts" random "$seed" awaiting.xml random.inlay
    DOTNET_JitAsyncInlining=1 passes replay random.inlay
done

# ---- Samples, with tiers ----

echo 'global using System;' >Usings.cs
compile_csharp Paint.dll -debug:portable Usings.cs "$SOURCE_DIR/tests/install/Paint.cs"
DOTNET_TieredCompilation=1 run 0 inlay why -- dotnet Paint.dll
assert_matches out '^[0-9]\. Pixel:Blend does little in each call, and is not inlined'

# ---- Beside .NET 10 ----

# The codes of types differ, yet a method keeps its name and its id, and so a recording of 10 steers 11.
export DOTNET_ROLL_FORWARD=Major
cat >Types.cs <<'END'
struct Pair<T> { }
static unsafe class Types
{
    static int Count<T>(T item, string name, int* pointer, ref int place, int*[] pointers) => place;
    static int Main() { int place = 0; return Count(new Pair<long>(), "", null, ref place, null); }
}
END
DOTNET_ROOT=$(dirname "$(realpath "$INLAY_DOTNET_FOR_CSC")")
dotnet_runtimes=("$(dotnet_runtime 10)")
compile_csharp Types.dll Types.cs
run 0 inlay record -o 10.xml -- "$INLAY_DOTNET_FOR_CSC" Types.dll
run 0 inlay record -o 11.xml -- dotnet Types.dll
assert_equal "$(attribute 11.xml dotnet-version)" 11.0.0
assert_same <(grep -A1 '<Name>Types:' 11.xml) <(grep -A1 '<Name>Types:' 10.xml)
assert_contains 11.xml '(Pair`1[long],System.String,ptr,byref,ptr[]):int'
run 0 inlay diff 10.xml 11.xml --method 'Types:*'
