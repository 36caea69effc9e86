#!/usr/bin/env bash
# The bytes that try and tune report are those that the runtime counts.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/Allocates.cs"
change=(--inline Allocates:Make)

# assert_counted PROCESSES OPTION... -- COMMAND...: each side's count is that which the program itself wrote last.
assert_counted() {
    run 0 inlay try "${change[@]}" --runs 1 --json "${@:2}"
    assert_equal "$(tail -n $((2 * $1)) totals | jq -s --argjson processes "$1" --slurpfile report out '
        [$report[0].allocated_before - max * $processes, $report[0].allocated_after - min * $processes] |
        all(fabs < 200000 * $processes)')" true
    assert_matches err "^Allocated: $((50 * $1))[.0-9]* MB -> $((20 * $1))[.0-9]* MB a run"
}
for runtime in "${dotnet_runtimes[@]}"; do
    assert_counted 1 -- dotnet --fx-version "$runtime" app.dll
    assert_counted 1 --preload -- dotnet --fx-version "$runtime" app.dll exit
done
assert_counted 2 -- sh -c 'dotnet app.dll; dotnet app.dll'

run 0 inlay try "${change[@]}" --metric alloc --runs 3 --json -- dotnet app.dll
assert_equal "$(jq -c '[.verdict, .allocation_varies, (.speedup * 10 | round)]' out)" '["less",false,25]'
assert_matches err '^less: allocation -(59|60)\.[0-9]% \(95% interval'
run 0 inlay try "${change[@]}" --runs 2 -- dotnet app.dll vary
assert_contains out "The amount varies from"

run 0 inlay tune -o lean.yaml "${change[@]}" --metric alloc --runs 6 -- dotnet app.dll
assert_matches out '^Allocated: 50[.0-9]* MB -> 20[.0-9]* MB a run'
assert_contains lean.yaml "times as few bytes"

# One process with no count leaves the run with none.
killed=(sh -c 'dotnet app.dll; dotnet app.dll kill; true')
run 0 inlay try "${change[@]}" --runs 1 --json -- "${killed[@]}"
assert_equal "$(jq -c '[.allocated_before, .allocated_after]' out)" '[null,null]'
assert_contains err "The bytes allocated are not known: app.dll gave no count"
run 2 inlay try "${change[@]}" --metric alloc -- "${killed[@]}"
assert_contains err "the bytes allocated are not known"
