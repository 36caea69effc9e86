#!/usr/bin/env bash
# inlay try, on a program that prints a cost which depends only on what was inlined.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
cat >Budgeted.cs <<END
using System.Runtime.CompilerServices;
static class Budgeted {
    const MethodImplOptions Root = MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization;
    static long Big(long x, int k) => k switch {
        $(for k in {0..150}; do echo "$k => x / $((k + 3)) + x % $((k + 5)) + x / $((k + 7)),"; done) _ => 0 };
    static long Middle(long x) => Big(x, 0);
    [MethodImpl(Root)] static long Hot(long x) => Middle(x) + 1;
    [MethodImpl(Root)] static long Cold(long x) => Big(x, 1) + 1;
    [ModuleInitializer] internal static void Run() {
        long sum = System.Environment.GetEnvironmentVariable("BUDGETED") == null ? 0 : Cold(1);
        for (int i = 0; sum != 0 && i < 30_000_000; i++) sum = Hot(sum) | 1;
    }
}
END
compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/Frames.cs" Budgeted.cs
cost=(--metric 'cost (\d+)')

run 0 inlay try --inline Frames:Step "${cost[@]}" --runs 5 --asm -o rules.yaml -- dotnet app.dll
assert_matches out '^1 decision changed in 1 method; code size [0-9]+ -> [0-9]+ bytes'
assert_contains out "now inlined: Frames:Step(int):int"
assert_matches out '^- +call +.*Frames:Step'
assert_contains out "200 -> 150, over 5 pairs of runs"
assert_contains out "faster: speed +33.3% (95% interval +33.3% to +33.3%)"
assert_contains out "The output is the same"
assert_contains rules.yaml "unlisted-methods: jit"

run 0 inlay try rules.yaml --noinline Frames:Rare "${cost[@]}" --higher-is-better --runs 2 --json -- dotnet app.dll
for member in '"changed": 2' '"speedup": 0.5' '"low": 0.5' '"high": 0.5' '"verdict": "slower"'; do
    assert_contains out "$member"
done

# Rules that agree with the JIT, or match nothing, are not timed.
run 0 inlay try --inline Frames:Tiny --inline Frames:Rare --noinline Frames:Step --inline Nobody --json -- \
    sh -c 'echo >>runs; exec dotnet app.dll'
assert_contains out '"changed": 0'
assert_contains out '"speedup": null'
assert_contains out '"output": "unchecked"'
assert_contains err "No decision changed"
assert_contains err "--inline 'Nobody' decided no call"
assert_equal "$(wc -l <runs)" 2

# The two sides of a pair get the same single core.
run 1 inlay try --inline Frames:Wrong "${cost[@]}" --together --runs 3 --json -o wrong.yaml -- \
    sh -c 'grep Cpus_allowed_list /proc/self/status >>cores; exec dotnet app.dll'
assert_matches <(sed -n 3,4p cores | uniq -d) ':\s*[0-9]+$'
assert_equal "$(jq -c '[.speedup, .verdict, .output]' out)" '[1,"unclear","differs"]'
[[ ! -e wrong.yaml ]] || fail "it saved a rule that changes the result"
assert_contains err "with the change, the command printed '43' in place of '42'"

# A stand-in is quicker. Its first two runs are try's recordings, which need .NET. A later one passes for hooked by a
# journal of theirs, knows from its script whether it has the change, and counts the runs of its side.
cat >stand-in <<'END'
if [[ ! -e recorded-both ]]; then
    [[ ! -e recorded-one ]] || touch recorded-both
    touch recorded-one
    dotnet app.dll >/dev/null && cp "$INLAY_RUN"/*.journal journals
    exit
fi
cp "$(find journals -type f | head -n 1)" "$INLAY_RUN"
changed=$(grep -c -m 1 -a Frames:Step "$INLAY_RUN/script.inlay")
echo >>"runs-$changed"
run=$(wc -l <"runs-$changed")
eval "$1"
END
# try_stand_in STATUS CODE OPTION...: the code prints a run's output from $changed and $run.
try_stand_in() {
    rm -rf recorded-* runs-* journals && mkdir journals
    run "$1" inlay try --inline Frames:Step "${@:3}" -- bash stand-in "$2"
}
# shellcheck disable=SC2016 # the stand-in expands these
{
    # One wrong result is enough, unless the program also prints it now and then with no change.
    try_stand_in 1 'echo "{\"sum\":$((changed && run == 1 ? 41 : 42)),\"pid\":$$}"' --runs 3
    assert_contains err "with the change, the command printed '41' in place of '42'"
    assert_contains out "It differs in some runs with the change, and in none of 30 without."
    assert_lacks out "To keep it"
    try_stand_in 0 'echo "sum 42 retries $((run == (changed ? 2 : 9)))"' --runs 3 --json
    assert_contains out '"output": "same"'

    # Each run reads the input, and a measurement is no result.
    try_stand_in 0 'echo "cost $(($(wc -c) / (1 + changed))), $((88 - 88 * changed)) B/op"' "${cost[@]}" --runs 3 \
        --together < <(head -c 100000 /dev/zero)
    assert_contains out "100000 -> 50000"
    assert_contains out "faster: speed 2x"
    assert_contains out "The output is unchecked"
    assert_contains out "It printed '0 B/op' in place of '88 B/op', which counts as a measurement."

    try_stand_in 0 'echo "cost $((changed ? (run % 10 ? 80 : 960) : 100))"' "${cost[@]}" --runs 30
    assert_contains out "unclear: speed +25.0% in most runs, but -40.5% on average"
    assert_contains out "With the change, 3 of 30 runs were far slower than usual, by up to 12.0 times."

    try_stand_in 0 'echo "cost $((2 - changed))"' "${cost[@]}" --runs 3
    assert_contains out "unclear: one step of the last digit may be rounding"

    try_stand_in 0 'echo "// Validating benchmarks:"' --runs 3 --json
    assert_equal "$(jq -c '[.verdict, .needs_metric]' out)" '["unclear",true]'
    assert_contains err "--metric 'Mean = "
}

# The budget refuses a force at the one site that matters.
BUDGETED=1 run 0 inlay try --inline Budgeted:Big --json -- dotnet app.dll
assert_equal "$(jq -c '[.changed, .pairs, [.refused[].reason]]' out)" '[1,0,["inline exceeds budget"]]'
assert_contains err "Only cold sites changed"
assert_contains err "add: --noinline 'Budgeted:Middle'"

# Only the second run, which has the change, compiles Spin.
cat >longer <<'END'
[[ -e seen ]] || { touch seen; exec dotnet app.dll; }
exec dotnet app.dll spin >/dev/null
END
run 0 inlay try --inline Frames:Step --inline Frames:Hot --metric wall --runs 1 --json -- bash longer
assert_contains out '"changed": 1,'
assert_contains out '"uncompared": 1,'
assert_contains err "1 other decision may have changed too"
assert_matches err '^Wall time: [0-9.]+ -> [0-9.]+ s, over 1 pair'
rm seen
run 0 inlay try --inline Frames:Hot --time 0.01 -- bash longer
assert_contains out "now inlined: Frames:Hot"
assert_contains out "Only the run with the change reached these calls"
assert_matches out '^CPU time: [0-9.]+ -> [0-9.]+ s, over 3 pairs'

run 2 inlay try --inline Frames:Crash -- dotnet app.dll
assert_contains err "with the change, the command exited with 3"
assert_contains err "| cost 200 answer 42"
run 2 inlay try --inline Frames:Step --metric '(\d+) ms' -- dotnet app.dll
assert_contains err "printed no line that matches the metric"
assert_contains err "| cost 200 answer 42"
run 2 inlay try --inline Frames:Step --timeout 0.1 -- sleep 60
assert_contains err "with the JIT's own choices, the command did not end within 0.1 s"
run 2 inlay try --inline Frames:Crash -- sh -c 'dotnet app.dll || sleep 1000'
assert_matches err "with the change, the command did not end within [0-9]+ s \(--timeout allows more\)"
run 2 inlay try --inline Frames:Step -- true
assert_contains err "no .NET process was hooked"
run 2 inlay try --inline Frames:Step -- ./missing
assert_contains err "cannot run ./missing"
run 2 inlay try --inline Frames:Step --together --metric wall -- true
assert_contains err "use CPU time"
run 2 inlay try -- true
assert_contains err "try needs a script"
