#!/usr/bin/env bash
# inlay try --against, on two builds of a program that prints a cost which depends only on what was inlined.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet

mkdir old new
frames=$SOURCE_DIR/tests/dotnet/Frames.cs
sed 's/static int Step/[MethodImpl(MethodImplOptions.AggressiveInlining)] &/' "$frames" >Edited.cs
compile_csharp old/app.dll "$frames"
compile_csharp new/app.dll Edited.cs
cost=(--metric 'cost (\d+)' --runs 3)

run 0 inlay try --against 'dotnet old/app.dll' "${cost[@]}" --asm -- dotnet new/app.dll
assert_matches out '^1 decision changed in 1 method; code size [0-9]+ -> [0-9]+ bytes'
assert_contains out "now inlined: Frames:Step(int):int"
assert_contains out "unprofitable inline -> aggressive inline attribute"
assert_matches out '^- +call +.*Frames:Step'
assert_contains out "200 -> 150, over 3 pairs of runs"
assert_contains out "faster: speed +33.3% (95% interval +33.3% to +33.3%)"
assert_contains out "The output is the same"
assert_lacks out "inlay replay"

# The old command is the shell's, and two runtimes are two commands.
oldest=${dotnet_runtimes[0]}
run 0 inlay try --against "cd new && dotnet --fx-version $oldest app.dll" "${cost[@]}" --json -- dotnet old/app.dll
assert_equal "$(jq -c '[.speedup, .verdict, .output]' out)" '[0.75,"slower","same"]'
assert_equal "$(jq -c '.callees[] | select(.name | startswith("Frames:"))' out)" \
    '{"name":"Frames:Step(int):int","inlined":false,"calls":1}'
[[ $oldest == "${dotnet_runtimes[-1]}" ]] || assert_contains err "The version differs"

# Rules steer only the new command. This one changes the answer.
run 1 inlay try --against 'dotnet old/app.dll' --inline Frames:Wrong "${cost[@]}" -- dotnet new/app.dll
assert_matches err '^inlay: the new command printed .*43'
assert_contains out "no verdict on speed, since the output differs"
assert_lacks out "JIT bug"
