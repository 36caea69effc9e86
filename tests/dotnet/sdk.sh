#!/usr/bin/env bash
# Under `dotnet run`, only the program is recorded and gets the run's settings, and nothing outlives the command.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

export DOTNET_CLI_HOME=$SCRATCH/home NUGET_PACKAGES=$SCRATCH/packages DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_TieredPGO=0 TMPDIR=$SCRATCH/temporary
mkdir home temporary Shop
cp "$SOURCE_DIR/tests/dotnet/Shop.cs" Shop
echo '<configuration><packageSources><clear /></packageSources></configuration>' >Shop/nuget.config
cat >Shop/Shop.csproj <<END
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(dotnet --version | cut -d. -f1).0</TargetFramework>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <Target Name="ReadStartingEnvironment" BeforeTargets="CoreCompile">
    <Exec Command="xargs -0 -n 1 &lt;/proc/\$PPID/environ >../msbuild.env" />
  </Target>
</Project>
END

DOTNET_ReadyToRun=1 run 0 flock lock "$INLAY" record --repeatable -o shop.xml -- dotnet run -c Release --project Shop
assert_contains out "called from Checkout"
assert_lacks err processes
assert_equal "$(inlined shop.xml Shop:Checkout)" "Cart:Total@1 Cart:get_Count@7"
assert_equal "$(grep -F '<Name>Microsoft.' shop.xml | grep -vF '<Name>Microsoft.Win32.')" ""
assert_equal "$(attribute shop.xml dotnet-mode)" repeatable

# MSBuild started with the user's settings.
assert_equal "$(grep -E '^DOTNET_(ReadyToRun|TieredCompilation)=' msbuild.env)" DOTNET_ReadyToRun=1
assert_equal "$(find temporary -name 'dotnet-diagnostic-*' -o -name 'clr-debug-pipe-*')" ""

# A process that the run left behind would still hold the lock that it inherited.
flock --nonblock lock true || fail "a build server outlived the command"

run 0 inlay replay shop.xml --noinline Cart:Total -- dotnet run -c Release --project Shop --no-build
assert_contains out "called from Total"

# Where the SDK takes part, the CPU time is the program's alone. Here another process uses a whole second.
program=(Shop/bin/Release/*/Shop.dll)
run 0 inlay try --against "dotnet --version >/dev/null; sh -c 'ulimit -t 1; while :; do :; done' 2>&-; dotnet ${program[0]}" \
    --runs 1 --json -- dotnet "${program[0]}"
assert_equal "$(jq '.before > 0 and .before < 1' out)" true

# The compiler is the program if the user starts it, even after a command of the SDK.
# shellcheck disable=SC2016 # the inner shell expands it
run 0 inlay record -o csc.xml -- sh -c 'dotnet --version && dotnet "$0" -version' "$dotnet_csc"
assert_contains csc.xml "<Method>"

run 0 inlay record -o none.xml -- dotnet --version
assert_contains err "left alone as a tool of the SDK; choose it with --process 'dotnet'"
run 0 inlay record -o sdk.xml --process dotnet -- dotnet --version
assert_contains sdk.xml "<Method>"
