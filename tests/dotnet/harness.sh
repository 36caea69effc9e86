#!/usr/bin/env bash
# try and tune on a stand-in for BenchmarkDotNet, whose figures are known. tests/nuget has the real one.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp BenchmarkDotNet.dll "$SOURCE_DIR/tests/dotnet/Harness.cs"
mkdir project
touch project/data
export LOG=$SCRATCH/log
harness=(-- dotnet BenchmarkDotNet.dll)

# How often the harness has built since the last call. No build may be left in the project.
assert_builds() {
    assert_equal "$(grep -c build log) $(ls -A project)" "$1 data"
    rm log
}

cases() {
    jq -c "[.cases[] | [$1]]" out
}

run 0 inlay try --noinline Probe:Both --runs 3 --json "${harness[@]}"
assert_builds 1
assert_equal "$(jq -c '[.verdict, .metric, .needs_metric, .output]' out)" '["mixed","harness",false,"unchecked"]'
assert_equal "$(cases '.name, .verdict, .nanoseconds_before, .nanoseconds_after, .allocated_after')" \
    '[["Sums.Add(Size: 1)","faster",4000,1000,24],["Sums.Add(Size: 2)","slower",100,200,0]]'
assert_contains err "  Time: 4 us -> 1 us; allocated: 24 bytes -> 24 bytes"
assert_contains err "mixed: of 2 cases, 1 faster, 1 slower"
assert_lacks err warning
assert_lacks err "To keep it"

# Nobody reads the report.
inlay try --noinline Probe:Gain --runs 1 --json "${harness[@]}" 2>/dev/null | true || true
assert_builds 1

run 0 inlay try --noinline Probe:Gain --metric alloc --runs 3 --json "${harness[@]}" --inProcess
rm log
assert_equal "$(jq -r .verdict out)" less
assert_equal "$(cases '.name, .verdict, .allocated_before, .allocated_after')" \
    '[["Sums.Add(Size: 1)","less",24,0],["Sums.Add(Size: 2)","unclear",0,0]]'

# A case that cannot run by itself gets the whole command, and one that never works is left out.
NEEDS_HOST=1 FAILING_CASE=2 run 0 inlay try --noinline Probe:Gain --runs 1 --json "${harness[@]}"
assert_builds 4
assert_contains err "Sums.Add(Size: 2) gave no result even without a change, so it is left out"
assert_contains err "so each run is of the whole command"
assert_equal "$(cases '.name, .speedup')" '[["Sums.Add(Size: 1)",2]]'

BROKEN_BY_GAIN=2 run 2 inlay try --noinline Probe:Gain --runs 1 "${harness[@]}"
assert_contains err "with the change, the command gave no result for Sums.Add(Size: 2)"
NO_MEMORY=1 run 2 inlay try --noinline Probe:Gain --metric alloc "${harness[@]}"
assert_contains err "did not count the bytes of Sums.Add(Size: 1); add --memory"
run 2 inlay try --noinline Probe:Gain --together "${harness[@]}"
assert_contains err "leave out --together"
rm log

# The mean of the two cases gains from this rule, and the report must not hide the one that loses.
run 0 inlay tune --noinline Probe:Both --runs 12 --json -o fast.yaml "${harness[@]}"
assert_builds 1
assert_equal "$(jq -c '[.confirmed, .verdict]' out)" '[true,"mixed"]'
assert_equal "$(cases .verdict)" '[["faster"],["slower"]]'
assert_equal "$(jq -c '[.conflicts[] | [.callee, .helps, .harms]]' out)" \
    '[["Probe:Both","Sums.Add(Size: 1)","Sums.Add(Size: 2)"]]'
assert_contains err "It is a gain only on average, and harms 1 case."

# Each of two commands is built once, and its own cases are run again. The edit has the effect of a veto of Gain.
mkdir edited
sed 's/bool Gain() => .*/bool Gain() => false;/' "$SOURCE_DIR/tests/dotnet/Harness.cs" >Edited.cs
compile_csharp edited/BenchmarkDotNet.dll Edited.cs
run 0 inlay try --against 'dotnet BenchmarkDotNet.dll' --runs 3 --json -- dotnet edited/BenchmarkDotNet.dll
assert_builds 2
assert_equal "$(cases '.name, .verdict, .speedup')" '[["Sums.Add(Size: 1)","faster",2],["Sums.Add(Size: 2)","unclear",1]]'
run 2 inlay try --against 'FAILING_CASE=2 dotnet BenchmarkDotNet.dll' "${harness[@]}"
assert_contains err "case 2 is none in the old and Sums.Add(Size: 2) in the new"
