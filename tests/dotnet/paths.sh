#!/usr/bin/env bash
# Rules that name one call select the same one in a recording and in a live replay.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
# shellcheck source=tests/support/rules.sh
. "$SOURCE_DIR/tests/support/rules.sh"
need_dotnet

compile_csharp Paths.dll -debug:portable "$SOURCE_DIR/tests/dotnet/Paths.cs"

for runtime in "${dotnet_runtimes[@]}"; do
    program=(dotnet --fx-version "$runtime" Paths.dll)
    DOTNET_TieredCompilation=0 run 0 inlay record -o paths.xml -- "${program[@]}"
    list_rules paths.xml
    grep -E "^--[a-z]* '[^']*(Leaf|Calc|Large).* --in 'Paths:Hot'" rules >chosen
    assert_same chosen <<'END'
--noinline 'Paths:Leaf' --in 'Paths:Hot' --depth 1
--noinline '=Util:Calc' --in 'Paths:Hot'
--noinline 'Lib.Util:Calc' --in 'Paths:Hot'
--inline 'Paths:Large' --in 'Paths:Hot' --depth 1
--noinline 'Paths:Leaf' --in 'Paths:Hot' --via 'Paths:Left'
--noinline 'Paths:Leaf' --in 'Paths:Hot' --via 'Paths:Right@14'
--noinline 'Paths:Leaf' --in 'Paths:Hot' --via 'Paths:Right@23'
--noinline 'Paths:Leaf' --in 'Paths:Hot' --via 'Paths:Generic[int]'
--noinline 'Paths:Leaf' --in 'Paths:Hot' --via 'Paths:Generic[long]'
END
    DOTNET_TieredCompilation=0 replay_each_rule paths.xml -- "${program[@]}" <chosen
done

# A line is looked up in a first run, which leaves the piped input to the second.
export DOTNET_TieredCompilation=0
run 0 inlay replay --noinline Leaf --in Hot --at Paths.cs:14 --verify --record line.xml \
    -- sh -c 'cat; exec dotnet Paths.dll' < <(echo input)
assert_equal "$(head -1 out)" input
assert_equal "$(changes paths.xml line.xml)" "Paths:Hot(int):int > Paths:Left@7 > Paths:Leaf@1"
run 0 inlay expect line.xml --inlined Leaf --at Paths.cs:15 --not-inlined Leaf --at Paths.cs:14
run 1 inlay expect line.xml --inlined Leaf --at Paths.cs:12
assert_contains out "no call of 'Leaf' at Paths.cs:12; the nearest is at Paths.cs:14"
