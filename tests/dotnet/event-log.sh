#!/usr/bin/env bash
# The runtime's own inlining events, read as a log, agree with a recording of the same run.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp EventLog.dll -main:EventLog "$SOURCE_DIR"/tests/dotnet/{EventLog,Reasons}.cs

# calls SCRIPT: "ROOT OUTCOME CALLEE" for each call in a root of the class Site, sorted.
calls() {
    inlay show "$1" --method 'Site:*' 2>/dev/null |
        sed -En 's/^Inlines into .* Site:(\w+)\(.*/\1/p; s/.*\[(INLINED|FAILED):[^]]*\] ([^[( ]*).*/ \1 \2/p' |
        awk '/^ / { print root $0; next } { root = $0 }' | sort
}

for runtime in "${dotnet_runtimes[@]}"; do
    inlay record -q --repeatable -o run.xml -- dotnet --fx-version "$runtime" EventLog.dll >events.txt
    assert_contains events.txt TailCall
    calls events.txt >logged
    assert_contains logged "Large FAILED Callee:Large"
    calls run.xml | assert_same logged

    run 0 inlay show events.txt --method Site:LargeCured
    assert_matches out '^    .*FAILED.* Callee:Large\(int32\):int32$'
    run 0 inlay stats events.txt --json
    assert_equal "$(jq -r '"\(.inlines) \(.failures)"' out)" \
        "$(grep -c ^MethodJitInliningSucceeded events.txt) $(grep -c ^MethodJitInliningFailed events.txt)"
done
