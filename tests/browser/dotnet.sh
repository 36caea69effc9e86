#!/usr/bin/env bash
# Runs the commands that the page of inlay explore offers on .NET, and shows the results of --check in it.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/browser.sh
. "$SOURCE_DIR/tests/support/browser.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_any_dotnet

compile_csharp Marks.dll "$SOURCE_DIR/tests/browser/Marks.cs"
compile_csharp Cures.dll -debug:portable "$SOURCE_DIR/tests/dotnet/Cures.cs"
drive_page on_dotnet.py "$@"
