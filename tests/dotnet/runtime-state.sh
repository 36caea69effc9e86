#!/usr/bin/env bash
# A replay gives the recorded code, although the runtime is in another state when the method is compiled.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp RuntimeState.dll "$SOURCE_DIR"/tests/dotnet/{RuntimeState,Tiering}.cs
export DOTNET_TC_CallCountingDelayMs=0 DOTNET_JitDisasm='Probe*' DOTNET_JitDisasmDiffable=1 DOTNET_JitStdOutFile=listing

# probe NAME WHEN INLAY-ARGUMENT...: leaves the code of the probes in NAME.Helper, NAME.Statics and NAME.Thread.
probe() {
    local method
    rm -f listing
    run 0 inlay "${@:3}" -- dotnet --fx-version "$runtime" RuntimeState.dll "$2"
    assert_same out <<<$'initialised\nfirst 42\nsecond 44'
    for method in Helper Statics Thread; do
        sed -n "/^; Assembly listing.*:Probe$method(/,/^; Total bytes/p" listing >"$1.$method"
    done
}

for runtime in "${dotnet_runtimes[@]}"; do
    echo ".NET $runtime" >&2
    probe before before record -o before.xml
    probe after after record -o after.xml
    assert_matches before.Statics 'call .*CORINFO_HELP_'
    assert_lacks after.Statics call
    if [[ $runtime != 8.* ]]; then
        assert_matches before.Helper 'call +\[CORINFO_HELP_LDELEMA_REF]'
        assert_matches after.Helper 'call +CORINFO_HELP_LDELEMA_REF'
    fi

    probe replayed after replay before.xml --verify
    assert_same replayed.Helper <before.Helper
    assert_same replayed.Statics <before.Statics

    # A thread's own field gets no check for its class. Its place in the thread's table may differ.
    probe replayed before replay before.xml --verify
    assert_contains before.Thread ProbeThread
    grep -E 'call|Total bytes' before.Thread >expected
    grep -E 'call|Total bytes' replayed.Thread >actual
    assert_same actual expected

    # A class is never initialised early, so its checks stay.
    probe replayed before replay after.xml
    assert_same replayed.Helper <after.Helper
    assert_matches replayed.Statics 'call .*CORINFO_HELP_'

    # Finding a helper's entry point must not wait for a thread that is loading a library.
    rm -f entered "done"
    probe replayed "$BUILD_DIR/tests/dotnet/.libs/slow_library.so" replay after.xml
    assert_same replayed.Helper <after.Helper

    probe replayed after replay before.xml --no-profile
    assert_same replayed.Helper <after.Helper
    assert_lacks replayed.Statics CORINFO_HELP_
done
