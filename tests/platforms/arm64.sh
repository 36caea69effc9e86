#!/usr/bin/env bash
# Files move between x64 and arm64 unchanged, and on arm64 whatever would sample says so or works without.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

x64=$BUILD_DIR/inlay
compile_csharp Shop.dll -debug:portable "$SOURCE_DIR/tests/dotnet/Shop.cs"
export DOTNET_TieredCompilation=0

# ---- Files ----

run 0 inlay record -o arm64.xml -- dotnet Shop.dll
mv out expected
assert_matches <(attribute arm64.xml dotnet-processor) '^arm64 .*atomics'
sed -i 's/"10\.0\.[0-9]*"/"10.0.0"/' Shop.runtimeconfig.json
run 0 "$x64" record --repeatable -o x64.xml -- "$INLAY_DOTNET_FOR_CSC" Shop.dll

# An image holds the index, which vector instructions help to build and to search.
for recording in x64.xml arm64.xml; do
    for form in inlay yaml xml.zst; do
        run 0 "$x64" convert "$recording" -o "by-x64.$form"
        run 0 inlay convert "$recording" -o "by-arm64.$form"
        cmp "by-x64.$form" "by-arm64.$form"
    done
    assert_same <(inlay show by-x64.inlay) <("$x64" show by-arm64.inlay)
done
sed 's/>arm64 />x64 /' arm64.xml >other.xml
run 0 inlay replay other.xml -- dotnet Shop.dll
assert_contains err "warning: the recording is not from arm64"

# ---- Profiles ----

# Whether a helper is called directly depends on its tier, and a replay finds its entry point in the machine code.
compile_csharp RuntimeState.dll "$SOURCE_DIR"/tests/dotnet/{RuntimeState,Tiering}.cs
helper_call() {
    rm -f listing
    DOTNET_TieredCompilation=1 DOTNET_TC_CallCountingDelayMs=0 DOTNET_JitDisasm=ProbeHelper DOTNET_JitDisasmDiffable=1 \
        DOTNET_JitStdOutFile=listing run 0 inlay "${@:2}" -- dotnet RuntimeState.dll "$1"
    tac listing | grep -m 1 -Eo '\bblr?\b.*' | xargs
}
assert_equal "$(helper_call after record -o direct.xml)" "bl CORINFO_HELP_LDELEMA_REF"
assert_equal "$(helper_call before replay direct.xml)" "bl CORINFO_HELP_LDELEMA_REF"
assert_matches <(helper_call before replay direct.xml --no-profile) '^blr x'

# ---- Sampling ----

limit="cannot be sampled on this processor, only on x64"
run 2 inlay record --sample -o none.xml -- touch started
assert_contains err "$limit"
run 2 inlay expect --hot 5% --inlined Cart:Total -- touch started
assert_contains err "$limit"
[[ ! -e started ]] || fail "the program was started"

run 1 inlay heat arm64.xml
assert_contains err "on this processor, only on x64"
run 0 inlay why -- dotnet Shop.dll
assert_contains out "$(head -n 1 expected)"
assert_contains out Audit:Fee

# ---- The tool package's launcher chooses the build for arm64 ----

python3 -m zipfile -e "$PACKAGES"/inlay.*.nupkg tool
rm tool/tools/*/any/linux-arm64/bin/inlay
printf '#!/bin/sh\necho chosen\n' >"$(echo tool/tools/*/any/linux-arm64/bin)/inlay"
run 0 dotnet tool/tools/*/any/Inlay.Launcher.dll
assert_equal "$(<out)" chosen
assert_contains <(tar -tf "$PACKAGES"/inlay-*-linux-arm64.tar.gz) share/man/man1/inlay.1
