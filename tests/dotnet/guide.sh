#!/usr/bin/env bash
# The console program of the guide gives the output that the guide shows.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
[[ -n $(dotnet_runtime 10) ]] || skip_without ".NET 10, whose output the guide shows"

guide=$SOURCE_DIR/docs/guide
awk '/^```/ { inside = $0 == "```csharp"; next } inside' "$guide/any-program.md" >Program.cs

# This does what `dotnet build` does for a new project, in a fraction of the time.
echo 'global using System;' >Usings.cs
mkdir bin paint paint/out
compile_csharp paint/out/Paint.dll -debug:portable Program.cs Usings.cs

printf '#!/bin/sh\nexec "%s" "$@"\n' "$INLAY" >bin/inlay
chmod +x bin/inlay
PATH=$SCRATCH/bin:$PATH env --chdir=paint python3 "$SOURCE_DIR/tests/dotnet/guide.py" "$guide"/{any-program,ci}.md >commands
assert_equal "$(cut -d' ' -f2 commands | xargs)" "why show replay diff expect"
