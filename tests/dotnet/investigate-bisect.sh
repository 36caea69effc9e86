#!/usr/bin/env bash
# inlay bisect on .NET: a logger names the wrong caller when Orders.Submit or Orders.Cancel is inlined.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/dotnet.sh
. "$SOURCE_DIR/tests/support/dotnet.sh"
need_dotnet
ulimit -c 0

# 100 methods of 100 inlines each.
{
    echo 'static partial class App { static int total; static void Count() => total++;'
    for method in {1..100}; do
        echo "[System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]"
        echo "static void Work$method() { $(printf 'Count(); %.0s' {1..100})}"
    done
    echo "static partial void OtherWork() { $(printf 'Work%d(); ' {1..100})} }"
} >Work.cs
compile_csharp app.dll "$SOURCE_DIR/tests/dotnet/InvestigateLogger.cs" Work.cs

# record STATUS SCENARIO
record() {
    run "$1" inlay record --repeatable -o "$2.inlay" -- dotnet app.dll "$2"
}

# bisect SCENARIO [OPTION]...
bisect() {
    run 0 inlay bisect "$1.inlay" -o smallest.inlay "${@:2}" -- dotnet app.dll "$1"
}

names_in() {
    inlay convert "$1" --to xml -o - | sed -n 's|.*<Name>\(.*\)(.*</Name>|\1|p' | xargs
}

# One culprit among more than 10,000.
record 1 checkout
bisect checkout
inlines=$(sed -n 's/^smallest.inlay still fails, with 2 of \([0-9]*\) inlines$/\1/p' out)
runs=$(sed -n 's/ runs$//p' out)
assert_same out <<END
culprit:
  App:Checkout():bool
    Orders:Place():bool at 0
      Orders:Submit():bool at 0
smallest.inlay still fails, with 2 of $inlines inlines
cured: the whole script passes with the culprit vetoed only there
$runs runs
END
((inlines > 10000)) || fail "only $inlines inlines"
((runs <= 2 * 13 + 10)) || fail "$runs runs are more than 2 log2 N + 10"
assert_equal "$(names_in smallest.inlay)" 'App:Checkout Orders:Place Orders:Submit'
run 1 inlay replay smallest.inlay -- dotnet app.dll checkout

# That search passed two traps. A vetoed Place is a new root, where the JIT inlines Submit again; and where
# the JIT may not, vetoing the innocent Place hides the bug.
run 0 inlay edit checkout.inlay -o no-place.inlay --noinline Orders:Place
run 1 inlay replay no-place.inlay --record moved.inlay -- dotnet app.dll checkout
run 0 inlay replay no-place.inlay --strict -- dotnet app.dll checkout

# A culprit that the script does not list is not pinned on another call.
run 1 inlay bisect no-place.inlay -o none.inlay -- dotnet app.dll checkout
assert_contains err 'leaves to the compiler'

# The recording lists it. Compared with a good script, it took both the veto and the new root's inline.
run 0 inlay replay checkout.inlay --noinline Orders:Submit --record good.inlay -- dotnet app.dll checkout
run 0 inlay bisect moved.inlay --good good.inlay -o smallest.inlay -- dotnet app.dll checkout
head -n 7 out >culprits
assert_same culprits <<'END'
2 culprits fail only together
culprit, by not being inlined:
  App:Checkout():bool
    Orders:Place():bool at 0
culprit:
  Orders:Place():bool
    Orders:Submit():bool at 0
END
assert_matches out '^cured: '

# Submit is inlined in two roots, and the program dies by a signal.
record 134 retry
bisect retry
assert_contains err 'fails (Aborted)'
assert_contains out 'not cured: the whole script still fails with the culprit vetoed only there'
assert_matches out '^cured: .* at every site'
bisect retry --by callee
assert_contains out 'culprit, here and at 1 other site:'
assert_contains out 'Orders:Submit():bool at 0'
assert_lacks out 'not cured'
assert_matches out '^cured: .* at every site'

# Either right answer is enough.
record 1 refund
bisect refund
assert_contains out '2 culprits fail only together'
assert_equal "$(names_in smallest.inlay)" 'App:Checkout Orders:Place Orders:Submit App:Refund Orders:Cancel'

# The README's example is a real miscompile, so a later runtime may have fixed it.
compile_csharp till.dll -debug:portable "$SOURCE_DIR/tests/dotnet/NullOrder.cs"
if inlay record --quiet --repeatable -o till.inlay -- dotnet till.dll >out; then
    assert_contains out "7 left in the basket"
    run 1 inlay bisect till.inlay -o smallest.inlay -- dotnet till.dll
else
    run 0 inlay bisect till.inlay -o smallest.inlay -- dotnet till.dll
    assert_equal "$(names_in smallest.inlay)" "NullOrder:Pay Till:Settle"
    assert_matches out '^    Till:Settle.* at [0-9]+ \(NullOrder.cs:32\)$'
    assert_contains out "cured: "
fi
