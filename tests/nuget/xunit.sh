#!/usr/bin/env bash
# The guide's job for CI checks the inlines of an xunit project, and counts only its test host.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/nuget.sh
. "$SOURCE_DIR/tests/support/nuget.sh"
need_sdk

run 0 dotnet new xunit --no-restore -o Tests
cd Tests
with_nuget dotnet restore
sed -n '/^enum/,$p' "$SOURCE_DIR/tests/install/Paint.cs" >Paint.cs
cat >UnitTest1.cs <<'END'
public class DrawTests
{
    [Fact]
    public void Multiplies() => Assert.Equal(156, Image.Draw([200], Mode.Multiply));
}
END
echo 'rules: [{callee: "Pixel:Blend", root: "Image:Draw", inline: true}]' >inlines.yaml

# The package's own test covers the step that installs it.
mkdir .tools
printf '#!/bin/sh\nexec "%s" "$@"\n' "$INLAY" >.tools/inlay
chmod +x .tools/inlay
sed -n '/dotnet tool install/d; s/^ *- run: //p' "$SOURCE_DIR/docs/guide/ci.md" >job.sh

run 1 sh -e job.sh
assert_matches ../out 'Passed: +1,'
assert_contains ../out "FAILED --inlined 'Pixel:Blend' --in 'Image:Draw': 1 of 1 call was not inlined"
assert_equal "$(grep ' error ' ../err)" "$PWD/Paint.cs(9): error INLAY001: Pixel:Blend(int,int,int):int was not inlined in \
Image:Draw(byte[],int):int: too many il bytes [--inlined 'Pixel:Blend' --in 'Image:Draw']"
assert_lacks ../err warning

# Here the build is below inlay too. Each process that was recorded has one entry point.
sed -i 's/public static int Blend/[System.Runtime.CompilerServices.MethodImpl(256)] &/' Paint.cs
run 0 inlay expect inlines.yaml --forced --repeatable --record inlines.xml -- dotnet test -c Release --no-restore
assert_contains ../out "ok --inlined 'Pixel:Blend' --in 'Image:Draw': 1 call"
assert_contains ../out "ok --forced: "
assert_equal "$(grep -oP '(?<=^  <Name>).*:Main\(' inlines.xml)" "Microsoft.VisualStudio.TestPlatform.TestHost.Program:Main("
