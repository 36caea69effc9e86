#!/usr/bin/env bash
# Dynamic methods and collectible assemblies record and replay like any other code.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Generated.dll "$SOURCE_DIR"/tests/dotnet/{Generated,Tiering}.cs

# generated CASE INLAY-ARGUMENT...
generated() {
    run 0 inlay "${@:2}" -- dotnet --fx-version "$runtime" Generated.dll "$1"
}

for runtime in "${dotnet_runtimes[@]}"; do
    echo ".NET $runtime" >&2
    generated namesakes record -o namesakes.xml
    generated namesakes replay namesakes.xml --verify --record replayed.xml
    assert_equal "$(inlined replayed.xml Same | tr ' ' '\n' | cut -d@ -f1 | sort | uniq -c | xargs)" \
        "150 Generated:Even 150 Generated:Odd"

    generated json record --repeatable -o json.xml
    generated json replay json.xml --verify
    assert_same out <<<'{"Name":"a"}{"Name":"b"}'

    generated compiled record -o compiled.xml
    assert_lacks err warning
    assert_matches <(inlined compiled.xml 'lambda_method*') '^Row:Twice@'
    generated compiled replay --noinline Row:Twice --in 'lambda_method*' --record vetoed.xml
    assert_equal "$(inlined vetoed.xml 'lambda_method*')" ""

    DOTNET_TC_CallCountingDelayMs=0 generated unloaded record -o unloaded.xml
    assert_same out <<<6
    generated unloaded replay unloaded.xml --record replayed.xml
    assert_same out <<<6
    assert_equal "$(inlined replayed.xml Generated:Rows)" "$(inlined unloaded.xml Generated:Rows)"
    assert_equal "$(inlay stats replayed.xml --method Generated:Rows --json | jq .methods)" 6
    assert_equal "$(inlay stats replayed.xml --method Same --json | jq .methods)" 1800
done

# In the first id scheme such methods share an id. A script of that scheme is asked with the ids that it has.
sed 's/>dotnet-[23]</>dotnet-1</' compiled.xml >first.xml
generated namesakes replay first.xml --record first-namesakes.xml
assert_contains first-namesakes.xml '>dotnet-1<'
ids_of_same() {
    inlay show "$1" --method Same --json | jq '[.methods[].id] | unique | length'
}
# There are ten forms of ldc.i4 for the constants from 0 to 74.
assert_equal "$(ids_of_same namesakes.xml) $(ids_of_same first-namesakes.xml)" "150 10"
