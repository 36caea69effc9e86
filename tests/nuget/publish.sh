#!/usr/bin/env bash
# Each way of publishing a program either works, or gets a message that says what to publish instead.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/nuget.sh
. "$SOURCE_DIR/tests/support/nuget.sh"
need_sdk

with_nuget dotnet new console -o Paint
cp "$SOURCE_DIR/tests/install/Paint.cs" Paint/Program.cs

# publish FOLDER OPTION...
publish() {
    with_nuget dotnet publish Paint -r linux-x64 -p:InvariantGlobalization=true -o "$@"
}

check_advice() {
    run 0 inlay why -- "$1"
    assert_contains out 49820460000
    assert_matches out '^[0-9]\. Pixel:Blend does little in each call, and is not inlined'
    assert_contains out Program.cs:17
    assert_lacks err warning
}

check_steering() {
    run 0 inlay replay --inline Pixel:Blend --record forced.xml -- "$1"
    run 0 inlay expect --inlined Pixel:Blend --in Image:Draw forced.xml
}

publish contained --self-contained
DOTNET_ROOT=/nowhere check_advice contained/Paint
DOTNET_ROOT=/nowhere check_steering contained/Paint

# The hot methods are precompiled, and are optimised again as any others are.
publish precompiled --no-self-contained -p:PublishReadyToRun=true
check_advice precompiled/Paint
check_steering precompiled/Paint

# The installed runtime has the JIT. Only the source lines are missing, since the assembly is no file.
publish bundled --no-self-contained -p:PublishSingleFile=true
check_steering bundled/Paint

publish single --self-contained -p:PublishSingleFile=true
run 2 inlay why -- single/Paint
assert_contains out 49820460000
assert_contains err "Paint ran untouched: a self-contained single file has no separate JIT; publish it with -p:PublishSingleFile=false"

publish native -p:PublishAot=true
run 2 inlay why -- native/Paint
assert_contains out 49820460000
assert_contains err "native/Paint was compiled by NativeAOT, and has no JIT; publish it with -p:PublishAot=false"
