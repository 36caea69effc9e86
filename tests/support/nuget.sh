# shellcheck shell=bash
# For the tests that take packages from NuGet. It is sourced after cli.sh, in place of dotnet.sh.

# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"

# Like need_dotnet. The SDK leaves no server running, and uses the user's own sources and cache of packages.
need_sdk() {
    need_dotnet
    export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
    export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
    export NuGetAudit=false EnableNETAnalyzers=false
}

# with_nuget COMMAND...: runs a command that restores packages, as `run 0` would, but skips the test if NuGet cannot
# be reached.
with_nuget() {
    "$@" >"$SCRATCH/out" 2>&1 && return
    ! grep -q NU1301 "$SCRATCH/out" || skip_without "NuGet, which cannot be reached"
    fail "failed: $*"$'\n'"$(tail -n 40 "$SCRATCH/out")"
}
