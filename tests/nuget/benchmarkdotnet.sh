#!/usr/bin/env bash
# The newest release of BenchmarkDotNet in and out of process, and a preview that reaches its host in another way.
# tests/install/first-page.sh confirms a gain with it.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/nuget.sh
. "$SOURCE_DIR/tests/support/nuget.sh"
need_sdk

with_nuget dotnet new console -o Bench
cd Bench
with_nuget dotnet add package BenchmarkDotNet
cp "$SOURCE_DIR/tests/nuget/Cases.cs" Program.cs
command=(dotnet run -c Release -- --filter '*' --strategy Monitoring --warmupCount 3 --iterationCount 8)

# check_cases RECORDING NAME...: each case has its own hottest method and line, and none of the time around it.
check_cases() {
    local recording=$1 names
    names=$(jq -cn '$ARGS.positional | sort' --args "${@:2}")
    run 0 inlay heat "$recording" --json
    assert_equal "$(jq -c '[.cases[].name] | sort' "$SCRATCH/out")" "$names"
    assert_equal "$(jq -r '.cases | sort_by(.name)[].methods[0] | "\(.name) \(.lines[0].line) \(.own > 0.8)"' "$SCRATCH/out" | xargs)" \
        "Work:Left(int):int 11 true Work:Right(int):int 14 true Work:Left(int):int 11 true"

    run 0 inlay heat "$recording" --folded
    assert_matches "$SCRATCH/out" '^Cases\.Run\(side: "?left"?\);Cases:Run;Work:Left [0-9]+$'
    assert_lacks "$SCRATCH/out" Slow
    assert_lacks "$SCRATCH/out" Engine:
    assert_lacks "$SCRATCH/out" Runnable
    assert_lacks "$SCRATCH/out" AwaitHelper

    run 0 inlay why "$recording" --all --case right
    assert_equal "$(grep -c '^== ' "$SCRATCH/out")" 1
    assert_lacks "$SCRATCH/out" BenchmarkDotNet
    # This is in the assembly's metadata, which was in the build that the harness has deleted.
    assert_contains "$SCRATCH/out" NoInlining
    run 2 inlay why "$recording" --case nowhere
    assert_contains "$SCRATCH/err" "  Cases.Elsewhere"

    run 0 inlay explore "$recording" --case Elsewhere -o page.html
    page_data page.html . >page.json
    assert_contains page.json Work:Left
    assert_lacks page.json Engines.Engine
}

check_out_of_process() {
    run 0 inlay why --record apart.xml -- "${command[@]}"
    assert_contains "$SCRATCH/out" '== Cases.Run(side: "left") =='
    assert_lacks "$SCRATCH/err" warning
    assert_lacks apart.xml BenchmarkSwitcher
    assert_lacks apart.xml Microsoft.Build
    assert_equal "$(find . -name '.inlay-*' -o -name 'Bench-*.dll')" ""
    check_cases apart.xml Cases.Elsewhere 'Cases.Run(side: "a \"right\" one")' 'Cases.Run(side: "left")'
}

# check_try ARGUMENT...: there are figures for each case.
check_try() {
    rm -r BenchmarkDotNet.Artifacts
    run 0 inlay try --noinline Cases:Tiny --runs 2 --json -- \
        dotnet run -c Release -- --filter '*Run*' --job dry "$@"
    assert_equal "$(jq -c '[.pairs, .metric, [.cases[] | .allocated_after >= 32, .nanoseconds_after > 1e6]]' "$SCRATCH/out")" \
        '[2,"harness",[true,true,true,true]]'
    assert_lacks "$SCRATCH/err" warning
}

check_out_of_process
run 0 inlay heat --record inside.xml -- "${command[@]}" --inProcess
check_cases inside.xml Cases.Elsewhere 'Cases.Run(side: a "right" one)' 'Cases.Run(side: left)'

echo "<Project><Target Name='Note' BeforeTargets='CoreBuild'><Exec Command='echo >>$SCRATCH/builds' /></Target></Project>" \
    >Directory.Build.targets
check_try --inProcess
assert_equal "$(wc -l <"$SCRATCH/builds")" 1

with_nuget dotnet add package BenchmarkDotNet --version 0.16.0-preview.2
check_out_of_process
check_try
assert_equal "$(find BenchmarkDotNet.Artifacts -name '*.log' | wc -l)" 1
