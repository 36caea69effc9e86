#!/usr/bin/env bash
# Usage: first-page.sh FOLDER
#
# Follows the guide's first page as it is written, from installing the tool package in FOLDER to a confirmed gain.
# packages.sh runs it on the package that it has built.
feed=$(realpath "$1")
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/nuget.sh
. "$SOURCE_DIR/tests/support/nuget.sh"
need_sdk

mkdir build home
ln -s "$feed" build/packages
export NUGET_PACKAGES=${NUGET_PACKAGES:-$HOME/.nuget/packages}
export DOTNET_CLI_HOME=$SCRATCH/home PATH=$SCRATCH/home/.dotnet/tools:$PATH

page=$SOURCE_DIR/docs/guide/getting-started.md
with_nuget python3 "$SOURCE_DIR/tests/dotnet/guide.py" --whole "$page"
assert_equal "$(cut -d' ' -f1,2 out | paste -sd,)" "dotnet tool,dotnet new,dotnet add,inlay why,inlay try"
assert_equal "$(type -P inlay)" "$SCRATCH/home/.dotnet/tools/inlay"

# The commands printed what the page shows, so this is the gain.
assert_matches "$page" '^faster: of 2 cases, 2 faster$'
assert_equal "$(find Paint -name '.inlay-*')" ""
