#!/usr/bin/env bash
# The methods that are found in ReadyToRun images start where the runtime says that they do.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Precompiled.dll "$SOURCE_DIR/tests/dotnet/Precompiled.cs"

for runtime in "${dotnet_runtimes[@]}"; do
    dotnet --fx-version "$runtime" Precompiled.dll >expected
    assert_contains expected System.Version:TryParse
    assert_matches expected 'System\.Linq\.Enumerable:OrderBy$'
    assert_matches expected '`[0-9]\+[A-Za-z]+:'
    "$BUILD_DIR/tests/dotnet/precompiled_names" <expected >found
    assert_same expected <found
done
