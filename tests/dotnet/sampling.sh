#!/usr/bin/env bash
# Sampling leaves native code alone, can leave out a warm-up, and never costs the recording.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

compile_csharp Sampling.dll "$SOURCE_DIR/tests/dotnet/Sampling.cs"
cp "$BUILD_DIR/tests/dotnet/.libs/native_guest.so" libguest.so

# Native code gets no signal and can run on a small stack, in the main thread or in its own.
run 0 inlay record --sample -o native.xml -- dotnet Sampling.dll native
assert_equal "$(<out)" "0 0 0 0"
run 0 "$BUILD_DIR/tests/sampler/without_perf" "$INLAY" record --sample -o stopped.xml -- dotnet Sampling.dll native
assert_equal "$(<out)" "0 0 0 0"
run 0 inlay heat stopped.xml
assert_contains out libguest.so

run 0 inlay record --sample --after 1 -o late.xml -- dotnet Sampling.dll phases "$(date +%s%3N)"
run 0 inlay show late.xml
assert_matches out 'Sampling:Late.*% of samples'
assert_equal "$(grep 'Sampling:Early.*samples' out)" ""

run 0 inlay record --sample --after 3600 -o none.xml -- dotnet Sampling.dll native
assert_contains err "was not sampled: the run ended within the time that --after leaves out"
assert_contains none.xml "Sampling:Main"

# shellcheck disable=SC2016
run 0 inlay record --sample -o killed.xml -- sh -c \
    'dotnet Sampling.dll native && kill -KILL "$(pgrep -x -P $PPID cpu-sampler)"'
assert_contains err "warning: the sampler was killed, so the CPU samples end early"
assert_contains killed.xml "Sampling:Main"

run 2 inlay record --after 1 -o never.xml -- true
assert_contains err "--after needs --sample"
run 2 inlay why --after 1 late.xml
assert_contains err "--after needs a program to run"
