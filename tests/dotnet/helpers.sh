#!/usr/bin/env bash
# A replay calls the runtime's helpers as the recording did, whenever they tier up.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Helpers.dll "$SOURCE_DIR"/tests/dotnet/{Helpers,Tiering}.cs
export DOTNET_TC_CallCountingDelayMs=0 DOTNET_JitDisasm=Probe DOTNET_JitStdOutFile=listing

# call_in_probe WHEN INLAY-ARGUMENT...: prints how Probe calls its helper.
call_in_probe() {
    rm -f listing
    run 0 inlay "${@:2}" -- dotnet --fx-version "$runtime" Helpers.dll "$1"
    assert_same out <<<$'first\nsecond'
    grep -o '\[\?CORINFO_HELP_LDELEMA_REF]\?' listing
}

direct=CORINFO_HELP_LDELEMA_REF through_cell="[CORINFO_HELP_LDELEMA_REF]"
for runtime in "${dotnet_runtimes[@]}"; do
    [[ $runtime != 8.* ]] || continue
    echo ".NET $runtime" >&2
    assert_equal "$(call_in_probe before record -o before.xml)" "$through_cell"
    assert_equal "$(call_in_probe after record -o after.xml)" "$direct"
    assert_equal "$(call_in_probe after replay before.xml)" "$through_cell"
    assert_equal "$(call_in_probe before replay after.xml)" "$direct"
    assert_equal "$(call_in_probe after replay before.xml --no-profile)" "$direct"
    assert_equal "$(call_in_probe before replay after.xml --no-profile)" "$through_cell"
done
