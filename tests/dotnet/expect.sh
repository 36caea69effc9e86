#!/usr/bin/env bash
# inlay expect and diff --by callee find a regression of one line on .NET.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

mkdir good bad
program=$SOURCE_DIR/tests/dotnet/Expect.cs
compile_csharp good/app.dll -debug:portable "$program"
compile_csharp bad/app.dll -debug:portable -define:REGRESSED "$program"
call_line=$(grep -n 'sum += Scale' "$program" | cut -d: -f1)
expected=(--inlined Mesh:Scale --not-inlined Mesh:Log --in Mesh:Sum)

# A long loop is optimised by on-stack replacement before it goes on, so no timing is involved.
for runtime in "${dotnet_runtimes[@]}"; do
    dotnet=(dotnet --fx-version "$runtime")
    run 0 inlay expect "${expected[@]}" --inlined Area --record good.xml -- "${dotnet[@]}" good/app.dll 200000
    assert_equal "$(head -n 1 out) $(grep -c '^ok ' out)" "done 3"

    # A guarded call is also one of the method that its source names.
    run 0 inlay expect --inlined 'IShape:Area Func:Invoke' --in Mesh:Sum good.xml
    run 1 inlay expect --not-inlined Func:Invoke --in Mesh:Sum good.xml
    assert_contains out "1 of 1 call was inlined"

    # why tells a throw helper by its IL. A check that returns is none, and nor is an endless loop.
    run 0 inlay why good.xml --method Mesh:Sum --json
    assert_equal "$(jq -r '.calls[].callee | select(startswith("Mesh:")) | split("(")[0]' out | sort | xargs)" \
        "Mesh:Log Mesh:Serve Mesh:ThrowIfNegative"
    run 0 inlay expect --not-inlined Mesh:Reject good.xml

    run 1 inlay expect "${expected[@]}" --record bad.xml -- "${dotnet[@]}" bad/app.dll 200000
    assert_matches out "^  Mesh:Sum.* > Mesh:Scale.*\(Expect.cs:$call_line\)$"
    assert_matches out '^    not inlined: .*exception handling'
    run 1 inlay expect "${expected[@]}" bad.xml

    run 0 inlay expect --forced good.xml
    assert_matches out '^ok --forced: 1 call'
    run 1 inlay expect --forced bad.xml
    assert_matches out "^  Mesh:Sum.* > Mesh:Shift"

    run 1 inlay diff good.xml bad.xml --final --by callee
    assert_matches <(head -n 1 out) '^Mesh:Scale +-1 site  below ALWAYS_INLINE size -> .*exception handling'
done

# --hot samples the program by itself. A busy machine gives few samples a second, so each is then made to count for many.
SPIN=1 run 2 inlay expect --hot 0.01% --record hot.xml -- dotnet bad/app.dll 1
assert_matches err "needs 100000 CPU samples to tell, and the run gave [1-9]"
sed -Ei 's/Name="samples"[^>]*>[0-9]+/&000/' hot.xml
run 1 inlay expect --hot 1% --in Mesh:Sum hot.xml
assert_matches out "^  Mesh:Sum.* > Mesh:(Scale|Shift)"
assert_lacks out "> Mesh:Log"

run 1 inlay expect "${expected[@]}" -- dotnet good/app.dll 1
assert_contains out "the root was never optimised"
run 0 inlay expect "${expected[@]}" --repeatable -- dotnet good/app.dll 1
run 7 inlay expect "${expected[@]}" --repeatable -- dotnet good/app.dll 1 fail
assert_contains out "ok --inlined"
run 2 inlay expect "${expected[@]}" -- true
assert_contains err "no .NET process was hooked"
