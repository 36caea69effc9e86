#!/usr/bin/env bash
# Patterns in the source's spelling, against the names that each runtime really gives.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Spellings.dll "$SOURCE_DIR/tests/dotnet/Spellings.cs"
export DOTNET_TieredCompilation=0

for runtime in "${dotnet_runtimes[@]}"; do
    run 0 inlay replay --noinline Twice --in Spellings:Load --noinline Twice --in Spellings::Items \
        --noinline Twice --in 'lambda_method*' --noinline 'Box:Size Box.Size' --noinline 'Box<string>:Size' \
        --noinline 'Spellings!Box<int>:Size' --noinline 'System.*!Box:Size' --noinline Spellings.Twice --in Main \
        -- dotnet --fx-version "$runtime" Spellings.dll
    assert_same out <<<13
    assert_equal "$(grep -c 'vetoed 1 call' err)" 6
    assert_contains err "'Spellings.Twice' --in 'Main' decided no call; did you mean 'Spellings:Twice'?"
    assert_contains err "'System.*!Box:Size' --in 'Main' decided no call; check the name"
done
